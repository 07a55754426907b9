"""The mergers of the pipeline: a system's own, those of other seeds, and the ablations."""

from lcr.clustering.merger import Merger, MergerSettings
from lcr.experiment.weights import with_weights
from lcr.experiment.workspace import Workspace


def merger_settings(workspace: Workspace, variant: str | None = None) -> MergerSettings:
    changes = workspace.params["ablations"].get(variant, {}) if variant else {}
    return MergerSettings(**workspace.params["merger"]["settings"] | changes)


def merger_file(system: str, held_out: int | str, variant: str | None = None) -> str:
    """`variant` is an ablation's name or a run's number. Only a system's own mergers are committed."""
    if variant:
        return f"build/{system}/mergers/{held_out}/{variant}.safetensors"
    return f"results/mergers/{system}/{held_out}.safetensors"


def fold_merger(
    workspace: Workspace, held_out: int | str, system: str = "lcr", variant: str | None = None
) -> Merger:
    """The merger that never saw this fold."""
    untrained = Merger(merger_settings(workspace, variant))
    return with_weights(untrained, workspace.source(merger_file(system, held_out, variant)))
