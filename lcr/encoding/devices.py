"""Where the encoder runs, and in what precision."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from lcr.errors import LcrError


def choose_device(name: str | None = None) -> torch.device:
    """The device named, or else CUDA, MPS or the CPU, whichever is present."""
    if name is None:
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise LcrError(f"the device {name!r} is not available: use cpu, cuda or mps") from error


def precision(device: torch.device) -> torch.dtype:
    """bfloat16 only where the hardware has it: emulated, it is several times slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        features = torch.cpu.get_capabilities() if device.type == "cpu" else {}
        native = any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


@contextmanager
def threads(count: int) -> Iterator[None]:
    """PyTorch's threads, for the caller and for any thread that starts meanwhile."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
