"""The detectors and rankers that ship, which also learned from a teacher's chains in unlabelled novels."""

from lcr.experiment.systems import System
from lcr.experiment.weights import with_weights
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.mentions.designs import AnyDetector, untrained_detector

UNLABELLED = "build/unlabelled/novels.jsonl"


def labels_file(held_out: str) -> str:
    return f"build/teacher/{held_out}.jsonl"


def taught_file(system: System, held_out: str, part: str) -> str:
    return f"build/{system.name}/taught/{held_out}/{part}.safetensors"


def taught_heads(system: System, held_out: str) -> tuple[AnyDetector, Ranker]:
    params, source = system.workspace.params, system.workspace.source
    detector = untrained_detector(system.width, params["detectors"][system.params["detector"]]["sizes"])
    ranker = Ranker(system.width, RankerSizes(**params["ranker"]["sizes"]))
    return (
        with_weights(detector, source(taught_file(system, held_out, "detector"))),
        with_weights(ranker, source(taught_file(system, held_out, "ranker"))),
    )
