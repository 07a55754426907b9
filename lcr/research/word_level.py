"""The word-level model's experiments: their texts, their recipes and the arms of the ablations."""

from dataclasses import dataclass, replace
from typing import Any

from lcr.encoding.encoder import Encoder
from lcr.papers.mscaw.encoder import Tuning
from lcr.papers.mscaw.learning import WordSchedule, new_model, train_words
from lcr.papers.mscaw.model import WordModel
from lcr.papers.mscaw.scorer import Singletons, WordSizes
from lcr.papers.mscaw.texts import AnnotatedText
from lcr.research.weights import corpus_encoder, use_threads
from lcr.research.workspace import Workspace

TREEBANKS = "build/mscaw/treebanks.jsonl"

SINGLETONS: dict[str, Singletons] = {"naive": "none", "apart": "apart"}


@dataclass(frozen=True)
class Recipe:
    """`name` is `main`, `ablation` or `novels`, under `mscaw` in params.yaml."""

    workspace: Workspace
    name: str

    @property
    def params(self) -> Any:
        return self.workspace.params["mscaw"][self.name]

    def encoder(self) -> Encoder:
        return corpus_encoder(self.params)

    def trained(
        self, texts: list[AnnotatedText], encoder: Encoder, arm: str = "full", run: int = 0
    ) -> WordModel:
        use_threads(self.workspace.params)
        seed, singletons = self.workspace.params["seed"] + run, SINGLETONS.get(arm, "with_starts")
        sizes, tuning = WordSizes(**self.params["sizes"]), Tuning(**self.params["tuning"])
        sizes = replace(sizes, opening_reads_word=False) if arm == "scores_only" else sizes
        model = new_model(texts, encoder, sizes, tuning, singletons, seed)
        train_words(model, texts, encoder, WordSchedule(**self.params["schedule"]), seed)
        return model
