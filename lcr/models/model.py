"""Our model: its trained parts as one."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from torch import Tensor, nn

from lcr.clustering.confidence import Calibrator
from lcr.clustering.merger import Merger, MergerSettings
from lcr.encoding.encoder import EncoderSettings
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.mentions.spans import SpanDetector, SpanSizes
from lcr.papers.elephant.detector import Detector, DetectorSizes
from lcr.training.detectors import MentionDetector


def untrained_detector(width: int, sizes: Mapping[str, Any]) -> MentionDetector:
    """Only a CRF has `levels`."""
    if "levels" in sizes:
        return Detector(width, DetectorSizes(**sizes))
    return SpanDetector(width, SpanSizes(**sizes))


class Model(nn.Module):
    """Everything that is trained. The encoder is frozen, so only its name is kept."""

    def __init__(
        self,
        encoder: EncoderSettings,
        detector: MentionDetector,
        ranker: Ranker,
        merger: Merger,
        calibrator: Calibrator,
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.detector, self.ranker, self.merger, self.calibrator = detector, ranker, merger, calibrator

    @property
    def width(self) -> int:
        return len(self.ranker.standardise.mean)

    def settings(self) -> dict[str, Any]:
        return {
            "design": "ranking",
            "width": self.width,
            "encoder": asdict(self.encoder),
            "detector": asdict(self.detector.sizes),
            "ranker": {name: value for name, value in asdict(self.ranker.sizes).items() if value != ()},
            "merger": asdict(self.merger.settings),
        }

    def learned(self) -> dict[str, Tensor]:
        return self.state_dict()

    @classmethod
    def stored(cls, config: dict[str, Any], weights: dict[str, Tensor]) -> "Model":
        model = cls(
            EncoderSettings(**config["encoder"]),
            untrained_detector(config["width"], config["detector"]),
            Ranker(config["width"], RankerSizes(**config["ranker"])),
            Merger(MergerSettings(**config["merger"])),
            Calibrator(),
        )
        model.load_state_dict(weights)
        return model.eval()
