"""A transformer's linear layers and attention, in each arithmetic of a CPU."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

_LEVELS = 127
_ZERO = 128
# From 2**23 on, float32 holds whole numbers only. Adding it rounds, and leaves the result in the lowest byte.
_ROUNDER = 2.0**23
# SmoothQuant's alpha.
_SMOOTHING = 0.65
# A GELU gives no less than -0.17, so few of the 256 levels need to lie below zero.
_GELU_DEPTH, _GELU_ZERO = 0.17, 32
# oneDNN chooses a weight's layout for this many rows, and takes any other number too.
_USUAL_ROWS = 512
# So that their scores stay in a core's own cache.
_HEADS_AT_ONCE = 2
# Rounding costs the probe under 1%. A lost bias, GELU or zero point costs it far more.
_PROBE_TOLERANCE = 0.04


@dataclass(frozen=True)
class Dense:
    """A linear layer in floating point. With `gelu`, that function follows it."""

    weight: Tensor
    bias: Tensor
    gelu: bool = False

    def __call__(self, rows: Tensor) -> Tensor:
        outputs = functional.linear(rows, self.weight, self.bias)
        return functional.gelu(outputs) if self.gelu else outputs


class PackedDense:
    """Laid out for oneDNN once, where PyTorch would do it at every product."""

    def __init__(self, dense: Dense) -> None:
        self._weight = torch.ops.mkldnn._reorder_linear_weight(dense.weight, _USUAL_ROWS)
        self._bias, self._gelu = dense.bias, dense.gelu

    def __call__(self, rows: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(
            rows, self._weight, self._bias, *_then(self._gelu)
        )
        return outputs


class Int8Weight:
    """Scaled by output channel, and laid out for oneDNN."""

    def __init__(self, weight: Tensor) -> None:
        steps = _largest(weight, 1) / _weight_levels()
        packed = torch.ops.onednn.qlinear_prepack((weight / steps).round_().to(torch.int8), None)
        self._packed = (packed, steps[:, 0], torch.zeros(len(weight), dtype=torch.int64))

    def times(
        self, levels: Tensor, step: float, zero: int, bias: Tensor | None = None, gelu: bool = False
    ) -> Tensor:
        """`levels` is unsigned, since oneDNN has a fast kernel for signed ones only on the newest CPUs."""
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, step, zero, *self._packed, bias, 1.0, 0, torch.float32, *_then(gelu)
        )
        return outputs


class Int8Dense:
    """One scale for a window's inputs, which lets oneDNN add the bias and the GELU as it multiplies.

    A few input channels are far larger than the rest and would take the whole range. So each is centred,
    and part of its spread in `sample` moves into the weights (Xiao et al. 2023, SmoothQuant).
    """

    def __init__(self, dense: Dense, sample: Tensor) -> None:
        centre = sample.mean(dim=0)
        spread = _largest(sample - centre, 0, 0.1) ** _SMOOTHING
        spread /= _largest(dense.weight, 0) ** (1 - _SMOOTHING)
        self._scale, self._shift = 1 / spread, -centre / spread
        self._weight, self._gelu = Int8Weight(dense.weight * spread), dense.gelu
        self._bias = functional.linear(centre, dense.weight, dense.bias)
        self._rounder = _rounder(len(centre), _ZERO)

    def __call__(self, rows: Tensor) -> Tensor:
        rows = torch.addcmul(self._shift, rows, self._scale)
        least, most = rows.aminmax()
        step = max(-float(least), float(most), 1e-6) / _LEVELS
        torch.add(self._rounder, rows, alpha=1 / step, out=rows)
        return self._weight.times(_lowest_bytes(rows), step, _ZERO, self._bias, self._gelu)


class Int8AfterGelu:
    """One scale a token, since some tokens' inputs dwarf the others'. It overwrites its input."""

    def __init__(self, dense: Dense) -> None:
        self._weight, self._bias = Int8Weight(dense.weight), dense.bias
        self._rounder = _rounder(dense.weight.shape[1], _GELU_ZERO)

    def __call__(self, rows: Tensor) -> Tensor:
        steps = (rows.amax(1, keepdim=True) / (255 - _GELU_ZERO)).clamp_(min=_GELU_DEPTH / _GELU_ZERO)
        torch.addcmul(self._rounder, rows, 1 / steps, out=rows)
        products = self._weight.times(_lowest_bytes(rows), 1.0, _GELU_ZERO)
        return torch.addcmul(self._bias, products, steps, out=products)


def attention(projected: Tensor, heads: int) -> Tensor:
    """From each subword's query, key and value, side by side in a row."""
    query, key, value = projected.view(1, len(projected), 3, heads, -1).permute(2, 0, 3, 1, 4)
    if projected.dtype == torch.bfloat16 and not torch.cpu.get_capabilities().get("amx_bf16"):
        # In bfloat16 without AMX, the fused kernel is the slower one.
        groups = (part[0].contiguous().split(_HEADS_AT_ONCE) for part in (query, key, value))
        scale = math.sqrt(query.shape[-1])
        mixed = torch.cat([(q / scale @ k.mT).softmax(-1) @ v for q, k, v in zip(*groups, strict=True)])[None]
    else:
        # It reads a head's keys and values many times, and is faster when they lie together.
        mixed = functional.scaled_dot_product_attention(query, key.contiguous(), value.contiguous())
    return mixed.transpose(1, 2).reshape(len(projected), -1)


def can_pack(dtype: torch.dtype) -> bool:
    """In float32, only in the place of MKL, whose products are slow on AMD's processors."""
    if not torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        return False
    if dtype == torch.bfloat16:
        return bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
    return bool(torch.backends.mkl.is_available())  # type: ignore[no-untyped-call]


def has_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2") and torch.backends.mkldnn.is_available())  # type: ignore[no-untyped-call]


def operators_work(dtype: torch.dtype) -> bool:
    """Whether those that this CPU would use give the right result: they are private, and may change."""
    draw = torch.Generator().manual_seed(0)
    weight, bias, rows = (torch.randn(shape, generator=draw) for shape in ((32, 64), (32,), (8, 64)))
    plain, then_gelu = (Dense((weight / 8).to(dtype), bias.to(dtype), gelu) for gelu in (False, True))
    rows = functional.gelu(rows).to(dtype)
    trials: list[tuple[Dense, Callable[[Tensor], Tensor]]] = []
    try:
        if dtype == torch.float32 and has_int8():
            trials = [(then_gelu, Int8Dense(then_gelu, rows)), (plain, Int8AfterGelu(plain))]
        elif can_pack(dtype):
            trials = [(dense, PackedDense(dense)) for dense in (plain, then_gelu)]
        return all(_is_near(fast(rows.clone()), dense(rows)) for dense, fast in trials)
    except (AttributeError, RuntimeError, TypeError, ValueError):
        return False


def _is_near(found: Tensor, expected: Tensor) -> bool:
    alike = (found.shape, found.dtype) == (expected.shape, expected.dtype)
    return alike and bool(torch.dist(found, expected) < _PROBE_TOLERANCE * torch.linalg.norm(expected))


def _then(gelu: bool) -> tuple[str, list[float], str]:
    """What follows a product in oneDNN, which calls the exact GELU's algorithm "none"."""
    return ("gelu", [], "none") if gelu else ("none", [], "")


def _weight_levels() -> int:
    """Without VNNI, products are summed two by two in 16 bits, which weights of 8 bits would overflow."""
    has_vnni = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))
    return _LEVELS if has_vnni else _LEVELS // 2


def _rounder(width: int, zero: int) -> Tensor:
    """A whole row, since PyTorch does not vectorise an operation with two operands that are broadcast."""
    return torch.full((width,), _ROUNDER + zero)


def _lowest_bytes(rounded: Tensor) -> Tensor:
    return rounded.view(torch.int32).to(torch.uint8)


def _largest(values: Tensor, dim: int, least: float = 1e-6) -> Tensor:
    return torch.maximum(values.amax(dim, keepdim=True), -values.amin(dim, keepdim=True)).clamp(min=least)
