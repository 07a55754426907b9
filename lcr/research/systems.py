"""One of our systems, `lcr` or `lcr_fast`: its encoder, and the parts trained on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import torch

from lcr.clustering.confidence import Calibrator
from lcr.encoding.cache import corpus_cache
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.models.model import Model, untrained_detector
from lcr.models.resolvers.ours import OurResolver
from lcr.research.parts import fold_judge, fold_merger, fold_speech
from lcr.research.weights import corpus_encoder, with_weights
from lcr.research.workspace import Workspace
from lcr.training.detectors import MentionDetector

# The processor's features to do without, for each arithmetic that it would not choose by itself.
_HIDDEN = {"int8": ("bf16",), "float32": ("bf16", "avx2")}


@dataclass(frozen=True)
class System:
    workspace: Workspace
    name: str

    @property
    def params(self) -> Any:
        return self.workspace.params["systems"][self.name]

    @property
    def width(self) -> int:
        return int(self.workspace.read_metrics(f"{self.name}_encoding")["width"])

    def encoder(self) -> Encoder:
        return corpus_encoder(self.params)

    def book_encoder(self, device: str | None = None) -> TunedEncoder:
        """As `lcr resolve` runs it."""
        settings = EncoderSettings(**self.params["encoder"])
        return TunedEncoder(settings, corpus_cache(), choose_device(device), self.workspace.language)

    def detector(self, held_out: str) -> MentionDetector:
        sizes = self.workspace.params["detectors"][self.params["detector"]]["sizes"]
        untrained = untrained_detector(self.width, sizes)
        weights = self.workspace.source(f"build/{self.name}/detectors/{held_out}.safetensors")
        return with_weights(untrained, weights)

    def ranker(self, held_out: str, run: int = 0) -> Ranker:
        untrained = Ranker(self.width, RankerSizes(**self.workspace.params["ranker"]["sizes"]))
        weights = self.workspace.source(f"build/{self.name}/rankers/{run}/{held_out}.safetensors")
        return with_weights(untrained, weights)

    def resolver(self, held_out: str, encoder: Encoder) -> OurResolver:
        """That of `lcr resolve`. Its calibrator is untrained, since confidence changes no chain."""
        workspace = self.workspace
        speech, judge = fold_speech(workspace, held_out), fold_judge(workspace, held_out)
        return OurResolver(workspace.language, speech, self.model(held_out, Calibrator()), encoder, judge)

    def model(self, held_out: str, calibrator: Calibrator) -> Model:
        merger = fold_merger(self.workspace, held_out, self.name)
        parts = self.detector(held_out), self.ranker(held_out), merger
        return Model(EncoderSettings(**self.params["encoder"]), *parts, calibrator).eval()


@contextmanager
def computing_in(arithmetic: str) -> Iterator[None]:
    """As on an older processor, whose encoder runs in `int8` or `float32`."""
    hidden = _HIDDEN.get(arithmetic, ())
    present = torch.cpu.get_capabilities().items()
    features = {name: has for name, has in present if not any(flag in name for flag in hidden)}
    with patch.object(torch.cpu, "get_capabilities", lambda: features):
        yield
