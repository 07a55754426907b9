"""The merged corpus, and which of its documents a model may learn from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lcr.arrays import Vectors
from lcr.corpus.store import load_corpus, read_lines, table_from
from lcr.document import Document
from lcr.language import MentionTable, Tokens
from lcr.research.workspace import Workspace

if TYPE_CHECKING:
    from lcr.encoding.encoder import Encoder

CORPUS = "build/corpus.jsonl"
TOKENS = "build/described/tokens.jsonl"
TABLES = "build/described/mentions.jsonl"
NOTHING, PAPER_TEST = "none", "test"


@dataclass(frozen=True)
class Corpus:
    """A model is named after what it holds out: `0`, `0-2`, `test` (the paper's set) or `none`."""

    documents: list[Document]
    folds: dict[str, int]
    workspace: Workspace

    @classmethod
    def load(cls, workspace: Workspace) -> "Corpus":
        return cls(*load_corpus(workspace.source(CORPUS)), workspace)

    @cached_property
    def tokens(self) -> dict[str, Tokens]:
        """By document, as the stage `describe` wrote them."""
        records = read_lines(self.workspace.source(TOKENS))
        return {row["document"]: Tokens.from_record(row, self.workspace.language) for row in records}

    @cached_property
    def tables(self) -> dict[str, MentionTable]:
        """Those of the gold mentions, likewise."""
        return {
            row["document"]: table_from(row["table"]) for row in read_lines(self.workspace.source(TABLES))
        }

    def encoded(
        self, encoder: "Encoder", documents: Iterable[Document]
    ) -> Iterator[tuple[Document, Tokens, Vectors]]:
        for document in documents:
            yield document, self.tokens[document.name], encoder.encode(self.tokens[document.name])

    def fold_names(self) -> list[str]:
        return [str(fold) for fold in sorted(set(self.folds.values()))]

    def held_out(self, name: str) -> list[Document]:
        if name == PAPER_TEST:
            by_name = {document.name: document for document in self.documents}
            return [by_name[wanted] for wanted in self.workspace.params["paper_test_set"]]
        return [document for document in self.documents if str(self.folds[document.name]) in name.split("-")]

    def training(self, name: str) -> list[Document]:
        unseen = {document.name for document in self.held_out(name)}
        return [document for document in self.documents if document.name not in unseen]
