"""The resolver of `lcr resolve`, with the weights that hold out a fold."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import torch

from lcr.clustering.confidence import Calibrator
from lcr.encoding.encoder import Encoder
from lcr.experiment.assembly import fold_model
from lcr.experiment.systems import System
from lcr.resolvers.ours import OurResolver

# The processor's features to do without, for each arithmetic that it would not choose by itself.
_HIDDEN = {"int8": ("bf16",), "float32": ("bf16", "avx2")}


def fold_resolver(system: System, held_out: str, encoder: Encoder) -> OurResolver:
    """Its calibrator is untrained, since confidence changes no chain."""
    return OurResolver(fold_model(system, held_out, Calibrator()), encoder)


@contextmanager
def computing_in(arithmetic: str) -> Iterator[None]:
    """As on an older processor, whose encoder runs in `int8` or `float32`."""
    hidden = _HIDDEN.get(arithmetic, ())
    features = {
        name: has
        for name, has in torch.cpu.get_capabilities().items()
        if not any(flag in name for flag in hidden)
    }
    with patch.object(torch.cpu, "get_capabilities", lambda: features):
        yield
