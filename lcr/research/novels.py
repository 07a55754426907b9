"""Novels from outside the corpus, with the mentions, scores and chains of the weights that ship."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Ints
from lcr.corpus.store import read_lines
from lcr.document import Document, Span
from lcr.language import MentionTable, Tokens, tokenize
from lcr.linking.scores import AntecedentScores, load_scores
from lcr.mentions.table import describe
from lcr.research.workspace import Workspace

CASTS = "build/casts/novels.jsonl"


@dataclass(frozen=True)
class Novel:
    """`known` are spans with a person's name: gold names and their owners, or turns and their hidden tags."""

    document: Document
    known: list[tuple[int, int, str]]
    tokens: Tokens
    spans: list[Span]
    table: MentionTable
    scores: AntecedentScores
    chains: Ints


def shelf_folder(shelf: str, system: str = "") -> str:
    """Each system links `casts`, and one links `unlabelled`."""
    return f"build/linked/{system}" if shelf == "casts" else "build/unlabelled"


def linked_novels(workspace: Workspace, shelf: str, system: str = "") -> Iterator[Novel]:
    folder = workspace.source(shelf_folder(shelf, system))
    scores = load_scores(folder / "scores.npz")
    for record in read_lines(folder / "novels.jsonl"):
        tokens = tokenize(record["text"], workspace.language)
        spans = [(start, end) for start, end in record["spans"]]
        name, known = record["name"], [(start, end, owner) for start, end, owner in record["known"]]
        table, chains = describe(tokens, tokens.covering(spans)), np.array(record["chains"], dtype=np.int64)
        yield Novel(Document(name, record["text"]), known, tokens, spans, table, scores[name], chains)
