"""For CPUs without bfloat16: a linear layer in int8 on oneDNN, and attention in float32."""

from typing import Any

import torch
from torch import Tensor, nn

_LEVELS = 127
_ZERO = 128
# From 2**23 on, float32 holds whole numbers only. Adding it rounds, and leaves the result in the lowest byte.
_ROUNDER = 2.0**23


class Int8Linear(nn.Module):
    """Weights scaled by output channel, and activations by token.

    A few input channels are far larger than the rest and would take the whole range. So each is centred,
    and half its spread in `sample` moves into the weights (Xiao et al. 2023, SmoothQuant).
    """

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        weight, sample = linear.weight.detach(), sample.flatten(0, -2)
        centre = sample.mean(dim=0)
        spread = (_largest(sample - centre, 0, 0.1) / _largest(weight, 0)).sqrt()
        self._scale, self._shift = 1 / spread, -centre / spread
        # A whole row, since PyTorch does not vectorise an operation with two operands that are broadcast.
        self._rounder = torch.full_like(centre, _ROUNDER + _ZERO)
        self._bias = linear(centre).detach()
        weight = weight * spread
        steps = _largest(weight, 1) / _weight_levels()
        packed = torch.ops.onednn.qlinear_prepack(weight.div_(steps).round_().to(torch.int8), None)
        self._weight = (packed, steps[:, 0], torch.zeros(len(weight), dtype=torch.int64))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = torch.addcmul(self._shift, inputs.flatten(0, -2), self._scale)
        steps = _largest(rows, 1) / _LEVELS
        torch.addcmul(self._rounder, rows, 1 / steps, out=rows)
        # Unsigned, because oneDNN has a fast kernel for signed activations only on the newest processors.
        products = self.products(rows.view(torch.int32).to(torch.uint8))
        return torch.addcmul(self._bias, products, steps, out=products).view(*inputs.shape[:-1], -1)

    def products(self, levels: Tensor) -> Tensor:
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return products


def attention_by_head(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, *arguments: Any, **options: Any
) -> tuple[Tensor, None]:
    """The fused kernel reads a head's keys and values many times, and is faster when they lie together."""
    from transformers.integrations.sdpa_attention import sdpa_attention_forward

    return sdpa_attention_forward(module, query, key.contiguous(), value.contiguous(), *arguments, **options)


def has_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2") and torch.backends.mkldnn.is_available())  # type: ignore[no-untyped-call]


def _weight_levels() -> int:
    """Without VNNI, products are summed two by two in 16 bits, which weights of 8 bits would overflow."""
    has_vnni = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))
    return _LEVELS if has_vnni else _LEVELS // 2


def _largest(values: Tensor, dim: int, least: float = 1e-6) -> Tensor:
    return torch.maximum(values.amax(dim, keepdim=True), -values.amin(dim, keepdim=True)).clamp(min=least)
