"""A linear layer in int8 on oneDNN, for CPUs without bfloat16."""

import torch
from torch import Tensor, nn

_LEVELS = 127
_ZERO = 128


class Int8Linear(nn.Module):
    """Weights scaled by output channel, and activations by token.

    A few input channels are far larger than the rest and would take the whole range. So each is centred,
    and half its spread in `sample` moves into the weights (Xiao et al. 2023, SmoothQuant).
    """

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        weight, sample = linear.weight.detach(), sample.flatten(0, -2)
        self._centre = sample.mean(dim=0)
        self._spread = (_largest(sample - self._centre, 0, 0.1) / _largest(weight, 0)).sqrt()
        self._bias = linear(self._centre).detach()
        weight = weight * self._spread
        steps = _largest(weight, 1) / _weight_levels()
        packed = torch.ops.onednn.qlinear_prepack((weight / steps).round().to(torch.int8), None)
        self._weight = (packed, steps[:, 0], torch.zeros(len(weight), dtype=torch.int64))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = (inputs.flatten(0, -2) - self._centre).div_(self._spread)
        steps = _largest(rows, 1) / _LEVELS
        # Unsigned, because oneDNN has a fast kernel for signed activations only on the newest processors.
        levels = torch.addcdiv(torch.tensor(_ZERO + 0.5), rows, steps).to(torch.uint8)
        return torch.addcmul(self._bias, self.products(levels), steps).view(*inputs.shape[:-1], -1)

    def products(self, levels: Tensor) -> Tensor:
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return products


def has_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2") and torch.backends.mkldnn.is_available())  # type: ignore[no-untyped-call]


def _weight_levels() -> int:
    """Without VNNI, products are summed two by two in 16 bits, which weights of 8 bits would overflow."""
    has_vnni = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))
    return _LEVELS if has_vnni else _LEVELS // 2


def _largest(values: Tensor, dim: int, least: float = 1e-6) -> Tensor:
    return values.abs().amax(dim=dim, keepdim=True).clamp(min=least)
