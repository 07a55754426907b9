"""The pipeline's judges of names."""

from lcr.experiment.splits import NOTHING
from lcr.experiment.workspace import Workspace
from lcr.names.judge import NameJudge

FIRST_NAMES = "results/names/first_names.txt"


def judge_file(held_out: str) -> str:
    return f"results/names/{held_out}.json"


def fold_judge(workspace: Workspace, held_out: str = NOTHING) -> NameJudge:
    """The one that never saw this fold, or this novel."""
    return NameJudge.decoded(
        *(workspace.source(name).read_bytes() for name in (judge_file(held_out), FIRST_NAMES))
    )
