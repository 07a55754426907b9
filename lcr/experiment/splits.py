"""The merged corpus, and which of its documents a model may learn from."""

from dataclasses import dataclass

from lcr.corpus.store import load_corpus
from lcr.document import Document
from lcr.experiment.workspace import Workspace

CORPUS = "build/corpus.jsonl"
NOTHING, PAPER_TEST = "none", "test"


@dataclass(frozen=True)
class Corpus:
    """A model is named after what it holds out: `0`, `0-2`, `test` (the paper's set) or `none`."""

    documents: list[Document]
    folds: dict[str, int]
    paper_test_set: list[str]

    @classmethod
    def load(cls, workspace: Workspace) -> "Corpus":
        return cls(*load_corpus(workspace.source(CORPUS)), workspace.params["paper_test_set"])

    def fold_names(self) -> list[str]:
        return [str(fold) for fold in sorted(set(self.folds.values()))]

    def held_out(self, name: str) -> list[Document]:
        if name == PAPER_TEST:
            by_name = {document.name: document for document in self.documents}
            return [by_name[wanted] for wanted in self.paper_test_set]
        return [document for document in self.documents if self.folds[document.name] in _folds(name)]

    def training(self, name: str) -> list[Document]:
        unseen = {document.name for document in self.held_out(name)}
        return [document for document in self.documents if document.name not in unseen]


def without_both(one: str, other: str) -> str:
    """The name of the model that holds out what two others do."""
    return "-".join(map(str, sorted(_folds(one) | _folds(other))))


def _folds(name: str) -> set[int]:
    return set() if name == NOTHING else set(map(int, name.split("-")))
