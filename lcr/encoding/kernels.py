"""Linear layers on oneDNN, for CPUs without bfloat16."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_LEVELS = 127
_ZERO = 128


class Float32Linear(nn.Module):
    """PyTorch gives float32 products to MKL, which runs at half the speed on AMD processors."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight, self._bias = linear.weight.detach().to_mkldnn(), _bias(linear).to_mkldnn()

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs.to_mkldnn(), self._weight, self._bias).to_dense()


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
        self._bias = _bias(linear) + weight @ self._centre
        weight = weight * self._spread
        steps = _largest(weight, 1) / _LEVELS
        packed = torch.ops.onednn.qlinear_prepack((weight / steps).round().to(torch.int8), None)
        self._weight = (packed, steps[:, 0], torch.zeros(len(weight), dtype=torch.int64))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = (inputs.flatten(0, -2) - self._centre).div_(self._spread)
        steps = _largest(rows, 1) / _LEVELS
        # Unsigned, because oneDNN has a fast kernel for signed activations only on the newest processors.
        levels = torch.addcdiv(torch.tensor(_ZERO + 0.5), rows, steps).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, products, steps).view(*inputs.shape[:-1], -1)


def _bias(linear: nn.Linear) -> Tensor:
    return torch.zeros(linear.out_features) if linear.bias is None else linear.bias.detach()


def _largest(values: Tensor, dim: int, least: float = 1e-6) -> Tensor:
    return values.abs().amax(dim=dim, keepdim=True).clamp(min=least)
