"""The paper's whole pipeline as one model."""

from dataclasses import asdict, dataclass
from typing import Any

from torch import Tensor, nn

from lcr.encoding.encoder import EncoderSettings
from lcr.papers.elephant.detector import Detector, DetectorSizes
from lcr.papers.elephant.pair_scorer import PairScorer, ScorerSizes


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

    def settings(self) -> dict[str, Any]:
        return {
            "design": "pairwise",
            "width": self.width,
            "encoder": asdict(self.encoder),
            "detector": asdict(self.detector.sizes),
            "scorer": asdict(self.scorer.sizes),
            "pairing": asdict(self.pairing),
        }

    def learned(self) -> dict[str, Tensor]:
        return self.state_dict()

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
