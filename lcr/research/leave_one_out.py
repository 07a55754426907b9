"""Each document with the scores of the paper's pair scorer that never saw it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any

from lcr.arrays import Ints
from lcr.corpus.store import read_lines
from lcr.document import Document
from lcr.evaluation.samples import Sample
from lcr.papers.elephant.pairs import PairScores, load_pair_scores
from lcr.research.splits import Corpus
from lcr.research.workspace import Workspace


@dataclass(frozen=True)
class Strategies:
    """The clustering functions that params.yaml names, with their options."""

    params: dict[str, Any]

    def __getitem__(self, name: str) -> Callable[..., Ints]:
        options = dict(self.params["strategies"][name])
        return partial(resolve_name(options.pop("function")), threshold=self.params["threshold"], **options)


def whole_texts(workspace: Workspace, setting: str) -> list[tuple[Document, Sample[PairScores]]]:
    """`setting` is `gold` or `predicted` mentions."""
    corpus = Corpus.load(workspace)
    scores: dict[str, PairScores] = {}
    detected = {}
    for fold in corpus.fold_names():
        scores |= load_pair_scores(workspace.source(f"results/scores/pairs/{setting}-{fold}.npz"))
        for record in read_lines(workspace.source(f"results/scores/paper_mentions/merge-{fold}.jsonl")):
            detected[record["document"]] = record["spans"]
    texts = []
    for document in corpus.documents:
        tokens = corpus.tokens[document.name]
        gold = tokens.covering(document.spans())
        spans = gold if setting == "gold" else tokens.covering(detected[document.name])
        texts.append((document, Sample(tokens, gold, document.chains(), spans, scores[document.name])))
    return texts
