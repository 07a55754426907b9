"""The pipeline's trained parts that read no vectors. Each is named after what it never saw."""

from lcr.clustering.merger import Merger, MergerSettings
from lcr.models.speech import SpeechModel
from lcr.names.judge import NameJudge
from lcr.research.splits import NOTHING
from lcr.research.weights import with_weights
from lcr.research.workspace import Workspace
from lcr.speech.speakers.network import SpeakerNetwork, SpeakerSizes
from lcr.speech.turns.tagger import SpeechTagger, TaggerSizes

TAGGER, FIRST_NAMES = "results/speech/tagger.safetensors", "results/names/first_names.txt"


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
    untrained = Merger(merger_settings(workspace, variant))
    return with_weights(untrained, workspace.source(merger_file(system, held_out, variant)))


def trained_tagger(workspace: Workspace) -> SpeechTagger:
    sizes = TaggerSizes(**workspace.params["speech"]["tagger"]["sizes"])
    return with_weights(SpeechTagger(sizes), workspace.source(TAGGER))


def fold_speech(workspace: Workspace, held_out: str) -> SpeechModel:
    untrained = SpeakerNetwork(SpeakerSizes(**workspace.params["speech"]["speakers"]["sizes"]))
    return SpeechModel(
        trained_tagger(workspace), with_weights(untrained, workspace.source(speakers_file(held_out)))
    )


def speakers_file(held_out: str) -> str:
    return f"results/speech/speakers/{held_out}.safetensors"


def judge_file(held_out: str) -> str:
    return f"results/names/{held_out}.json"


def fold_judge(workspace: Workspace, held_out: str = NOTHING) -> NameJudge:
    return NameJudge.read(workspace.source(judge_file(held_out)), workspace.source(FIRST_NAMES))
