"""The word-level model's experiments: their texts, their recipes and the arms of the ablations."""

from dataclasses import dataclass, replace
from typing import Any

from lcr.corpus.store import read_lines
from lcr.encoding.cache import corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.errors import LcrError
from lcr.experiment.weights import use_threads
from lcr.experiment.workspace import Workspace
from lcr.mscaw.encoder import Tuning
from lcr.mscaw.learning import WordSchedule, new_model, train_words
from lcr.mscaw.model import WordModel
from lcr.mscaw.scorer import Singletons, WordSizes
from lcr.mscaw.texts import AnnotatedText

TREEBANKS = "build/mscaw/treebanks.jsonl"

_SINGLETONS: dict[str, Singletons] = {"naive": "none", "apart": "apart"}


def treebanks(workspace: Workspace) -> dict[tuple[str, str], list[AnnotatedText]]:
    """The documents of each dataset and split."""
    found: dict[tuple[str, str], list[AnnotatedText]] = {}
    for record in read_lines(workspace.source(TREEBANKS)):
        found.setdefault((record["dataset"], record["split"]), []).append(AnnotatedText.from_record(record))
    return found


def training_texts(texts: dict[tuple[str, str], list[AnnotatedText]], arm: str) -> list[AnnotatedText]:
    languages = {dataset: f"without_{dataset.partition('_')[0]}" for dataset, _ in texts}
    if arm not in {"full", "scores_only", "plain_heads", *_SINGLETONS, *languages.values()}:
        raise LcrError(f"{arm}: is no arm of an ablation, and withholds no language of the data")
    kept = [
        text
        for (name, split), own in texts.items()
        if split == "train" and languages[name] != arm
        for text in own
    ]
    return [text.with_plain_heads() for text in kept] if arm == "plain_heads" else kept


@dataclass(frozen=True)
class Recipe:
    """`name` is `main`, `ablation` or `novels`, under `mscaw` in params.yaml."""

    workspace: Workspace
    name: str

    @property
    def params(self) -> Any:
        return self.workspace.params["mscaw"][self.name]

    def encoder(self) -> Encoder:
        return Encoder(EncoderSettings(**self.params["encoder"]), corpus_cache(), choose_device())

    def trained(
        self, texts: list[AnnotatedText], encoder: Encoder, arm: str = "full", run: int = 0
    ) -> WordModel:
        use_threads(self.workspace.params)
        seed, singletons = self.workspace.params["seed"] + run, _SINGLETONS.get(arm, "with_starts")
        sizes, tuning = WordSizes(**self.params["sizes"]), Tuning(**self.params["tuning"])
        sizes = replace(sizes, opening_reads_word=False) if arm == "scores_only" else sizes
        model = new_model(texts, encoder, sizes, tuning, singletons, seed)
        train_words(model, texts, encoder, WordSchedule(**self.params["schedule"]), seed)
        return model
