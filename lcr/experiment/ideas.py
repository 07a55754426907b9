"""Ideas that are tried on the tuning fold alone, each against the same system without it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from lcr.arrays import Ints, Vectors
from lcr.clustering.evidence import Evidence
from lcr.experiment.head_scores import by_merger, detected, head_scores
from lcr.experiment.mergers import fold_merger
from lcr.experiment.splits import Corpus
from lcr.experiment.systems import System
from lcr.experiment.workspace import Workspace
from lcr.language.tokens import Tokens, tokenize
from lcr.linking.learning import linked_text, new_ranker, train_ranker
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.mentions.designs import AnyDetector
from lcr.nn.fitting import Schedule

TUNING_FOLD = "0"
Encode = Callable[[Tokens], Vectors]


@dataclass(frozen=True)
class Idea:
    workspace: Workspace
    name: str

    @property
    def params(self) -> Any:
        return self.workspace.params["ideas"][self.name]

    @property
    def system(self) -> System:
        return System(self.workspace, self.workspace.params["ideas"]["system"])

    def new_ranker(self, encode: Encode) -> Ranker:
        """By the system's own recipe, on other vectors."""
        params, seed = self.workspace.params["ranker"], self.workspace.params["seed"]
        texts = []
        for document in Corpus.load(self.workspace).training(TUNING_FOLD):
            tokens = tokenize(document.text)
            texts.append(linked_text(document, tokens, encode(tokens)))
        ranker = new_ranker(texts, RankerSizes(**params["sizes"]), seed)
        train_ranker(ranker, texts, Schedule(**params["schedule"]), params["batch"], seed)
        return ranker

    def write_scores(
        self,
        ranker: Ranker,
        encode: Encode | None = None,
        detector: AnyDetector | None = None,
        chained: Callable[[Evidence], Ints] | None = None,
    ) -> pd.DataFrame:
        """What is not given is the system's own. Its own detector reads its own vectors."""
        chained = chained or by_merger(fold_merger(self.workspace, TUNING_FOLD, self.system.name))
        plain_detector, rows = self.system.detector(TUNING_FOLD), []
        documents = Corpus.load(self.workspace).held_out(TUNING_FOLD)
        for document, tokens, frozen in self.system.encoder().each(documents):
            vectors = encode(tokens) if encode else frozen
            found = detected(tokens, vectors if detector else frozen, detector or plain_detector)
            scores = head_scores(document, tokens, vectors, found, ranker, chained)
            rows.append({"document": document.name} | scores)
        table, path = pd.DataFrame(rows).round(3), self.workspace.target(f"results/ideas/{self.name}.csv")
        table.to_csv(path, index=False, encoding="utf-8", lineterminator="\n")
        return table
