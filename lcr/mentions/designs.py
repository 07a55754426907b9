"""The detectors that a model may have, told apart by the sizes that describe them."""

from collections.abc import Mapping
from typing import Any

from lcr.elephant.detector import Detector, DetectorSizes
from lcr.mentions.spans import SpanDetector, SpanSizes

AnyDetector = Detector | SpanDetector


def untrained_detector(width: int, sizes: Mapping[str, Any]) -> AnyDetector:
    """Only a CRF has `levels`."""
    if "levels" in sizes:
        return Detector(width, DetectorSizes(**sizes))
    return SpanDetector(width, SpanSizes(**sizes))
