"""Each document with the mentions and scores of models that never saw it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints, numbered
from lcr.attributes.table import describe
from lcr.clustering.evidence import Evidence, gather
from lcr.document import Document, Span
from lcr.experiment.detected import detected_mentions
from lcr.experiment.splits import Corpus
from lcr.experiment.workspace import Workspace
from lcr.language.tokens import Tokens, tokenize
from lcr.linking.scores import load_scores

GOLD, PREDICTED = SETTINGS = ("gold", "predicted")


@dataclass(frozen=True)
class Scored:
    """`labels` are the gold chains of `spans`, and -1 for no mention. `key` is what to score against."""

    document: Document
    fold: int
    tokens: Tokens
    spans: list[Span]
    detected: Floats
    labels: Ints
    key: dict[Span, int]
    evidence: Evidence


def scored_documents(workspace: Workspace, setting: str, system: str = "lcr") -> Iterator[Scored]:
    """`setting` is `gold` or `predicted` mentions."""
    corpus = Corpus.load(workspace)
    scores = load_scores(workspace.source(f"results/scores/{system}/ranker.{setting}.npz"))
    mentions = detected_mentions(workspace, system)
    for document in corpus.documents:
        tokens, found = tokenize(document.text), mentions[document.name]
        spans, labels, detected = (
            document.spans(),
            numbered(document.chains()),
            [1.0] * len(document.mentions),
        )
        comparable = tokens.offsets(tokens.covering(spans)) if setting == PREDICTED else spans
        key = dict(zip(comparable, labels.tolist(), strict=True))
        if setting == PREDICTED:
            spans, detected = [(start, end) for start, end in found["spans"]], found["confidence"]
            labels = np.array([key.get(span, -1) for span in spans], dtype=np.int64)
        evidence = gather(describe(tokens, tokens.covering(spans)), scores[document.name])
        fold = corpus.folds[document.name]
        yield Scored(document, fold, tokens, spans, np.array(detected, np.float32), labels, key, evidence)
