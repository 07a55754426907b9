"""Each document with the mentions and scores of models that never saw it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lcr.arrays import Floats, Ints, numbered
from lcr.clustering.evidence import Evidence, gather
from lcr.corpus.store import read_lines
from lcr.document import Document, Span
from lcr.language import Tokens
from lcr.linking.scores import load_scores
from lcr.mentions.table import describe
from lcr.research.splits import Corpus
from lcr.research.workspace import Workspace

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


def detected_mentions(workspace: Workspace, system: str) -> dict[str, dict[str, Any]]:
    """By document: `spans`, which are offsets into its text, and their `confidence`."""
    records = read_lines(workspace.source(f"results/scores/{system}/mentions.jsonl"))
    return {record["document"]: record for record in records}


def scored_documents(workspace: Workspace, setting: str, system: str = "lcr") -> Iterator[Scored]:
    """`setting` is `gold` or `predicted` mentions."""
    corpus = Corpus.load(workspace)
    scores = load_scores(workspace.source(f"results/scores/{system}/ranker.{setting}.npz"))
    mentions = detected_mentions(workspace, system)
    for document in corpus.documents:
        tokens, found = corpus.tokens[document.name], mentions[document.name]
        spans = document.spans()
        labels = numbered(document.chains())
        detected = [1.0] * len(document.mentions)
        comparable = tokens.offsets(tokens.covering(spans)) if setting == PREDICTED else spans
        key = dict(zip(comparable, labels.tolist(), strict=True))
        if setting == PREDICTED:
            spans, detected = [(start, end) for start, end in found["spans"]], found["confidence"]
            labels = np.array([key.get(span, -1) for span in spans], dtype=np.int64)
        table = (
            describe(tokens, tokens.covering(spans)) if setting == PREDICTED else corpus.tables[document.name]
        )
        evidence = gather(table, scores[document.name])
        fold = corpus.folds[document.name]
        yield Scored(document, fold, tokens, spans, np.array(detected, np.float32), labels, key, evidence)
