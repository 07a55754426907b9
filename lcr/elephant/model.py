"""The paper's whole pipeline as one model, and its folder."""

import json
from dataclasses import asdict, dataclass
from typing import Any

import safetensors.torch
from torch import Tensor, nn

from lcr.elephant.detector import Detector, DetectorSizes
from lcr.elephant.pair_scorer import PairScorer, ScorerSizes
from lcr.encoding.encoder import EncoderSettings
from lcr.models.catalogue import CONFIG, WEIGHTS

FORMAT, PAIRWISE = 5, "pairwise"


@dataclass(frozen=True)
class Pairing:
    """`parser` is a pipeline of spaCy. `candidates` is as `paired_text` takes it."""

    parser: str
    candidates: dict[str, int]
    threshold: float


class PaperModel(nn.Module):
    def __init__(
        self, encoder: EncoderSettings, detector: Detector, scorer: PairScorer, pairing: Pairing
    ) -> None:
        super().__init__()
        self.encoder, self.detector, self.scorer, self.pairing = encoder, detector, scorer, pairing

    @property
    def width(self) -> int:
        return len(self.scorer.standardise.mean)

    def files(self) -> dict[str, bytes]:
        config = {
            "format": FORMAT,
            "design": PAIRWISE,
            "width": self.width,
            "encoder": asdict(self.encoder),
            "detector": asdict(self.detector.sizes),
            "scorer": asdict(self.scorer.sizes),
            "pairing": asdict(self.pairing),
        }
        weights = safetensors.torch.save({name: weight.cpu() for name, weight in self.state_dict().items()})
        return {CONFIG: (json.dumps(config, indent=2) + "\n").encode(), WEIGHTS: weights}

    @classmethod
    def stored(cls, config: dict[str, Any], weights: dict[str, Tensor]) -> "PaperModel":
        model = cls(
            EncoderSettings(**config["encoder"]),
            Detector(config["width"], DetectorSizes(**config["detector"])),
            PairScorer(config["width"], ScorerSizes(**config["scorer"])),
            Pairing(**config["pairing"]),
        )
        model.load_state_dict(weights)
        return model.eval()
