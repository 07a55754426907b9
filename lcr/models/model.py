"""A trained model, and its folder: `config.json` and `weights.safetensors`."""

import json
from dataclasses import asdict
from typing import Any

import safetensors.torch
from torch import Tensor, nn

from lcr.clustering.confidence import Calibrator
from lcr.clustering.merger import Merger, MergerSettings
from lcr.elephant.detector import Detector
from lcr.encoding.encoder import EncoderSettings
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.mentions.designs import AnyDetector, untrained_detector
from lcr.mentions.spans import SpanDetector
from lcr.models.catalogue import CONFIG, WEIGHTS

# The earliest format that holds each detector, so that earlier releases open what they can.
FORMATS = {Detector: 2, SpanDetector: 4}


class Model(nn.Module):
    """Everything that is trained. The encoder is frozen, so only its name is kept."""

    def __init__(
        self,
        encoder: EncoderSettings,
        detector: AnyDetector,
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

    def files(self) -> dict[str, bytes]:
        config = {
            "format": FORMATS[type(self.detector)],
            "width": self.width,
            "encoder": asdict(self.encoder),
            "detector": asdict(self.detector.sizes),
            "ranker": {name: value for name, value in asdict(self.ranker.sizes).items() if value != ()},
            "merger": asdict(self.merger.settings),
        }
        weights = safetensors.torch.save(self.state_dict())
        return {CONFIG: (json.dumps(config, indent=2) + "\n").encode(), WEIGHTS: weights}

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
