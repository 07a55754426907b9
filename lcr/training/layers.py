"""Small layers that several models use."""

import torch
from torch import Tensor, nn


class Standardise(nn.Module):
    """Centres and scales each dimension: a few of an encoder's would otherwise drown the rest."""

    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def measure(self, sample: Tensor) -> None:
        self.mean.copy_(sample.float().mean(0))
        self.scale.copy_(sample.float().std(0, correction=0).clamp(min=0.01))

    def forward(self, values: Tensor) -> Tensor:
        return (values.to(self.mean) - self.mean) / self.scale


def dropped(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout from uniform noise, which a CPU draws several times faster than Bernoulli's."""
    return values * ((torch.rand_like(values) >= rate) / (1 - rate)) if training and rate else values
