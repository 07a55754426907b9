"""The word-level model's experiments: their texts, their recipes and the arms of the ablations."""

from dataclasses import dataclass, replace
from typing import Any

from lcr.encoding.cache import corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.experiment.weights import use_threads
from lcr.experiment.workspace import Workspace
from lcr.mscaw.encoder import Tuning
from lcr.mscaw.learning import WordSchedule, new_model, train_words
from lcr.mscaw.model import WordModel
from lcr.mscaw.scorer import Singletons, WordSizes
from lcr.mscaw.texts import AnnotatedText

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
        return Encoder(EncoderSettings(**self.params["encoder"]), corpus_cache(), choose_device())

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
