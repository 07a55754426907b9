"""Rankers that also learned from a teacher's chains in unlabelled novels."""

from lcr.experiment.systems import System
from lcr.experiment.weights import with_weights
from lcr.linking.ranker import Ranker, RankerSizes

UNLABELLED = "build/unlabelled/novels.jsonl"


def labels_file(held_out: str) -> str:
    return f"build/teacher/{held_out}.jsonl"


def taught_file(system: System, held_out: str) -> str:
    return f"build/taught/{system.name}/{held_out}.safetensors"


def tool_ranker(system: System, held_out: str) -> Ranker:
    """The one that `lcr resolve` runs: a student's is taught, and any other system's saw gold alone."""
    workspace = system.workspace
    if system.name not in workspace.params["students"]:
        return system.ranker(held_out)
    untrained = Ranker(system.width, RankerSizes(**workspace.params["ranker"]["sizes"]))
    return with_weights(untrained, workspace.source(taught_file(system, held_out)))
