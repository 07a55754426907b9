"""Which documents each of the paper's models learns from, and which it is tested on."""

from collections.abc import Iterator

from lcr.document import Document
from lcr.experiment.splits import PAPER_TEST, Corpus

LITBANK, MERGE = "litbank", "merge"


def part(corpus: Corpus, name: str, novels: list[str]) -> list[Document]:
    """`litbank` is the corpus without its whole novels, and `merge` is all of it."""
    return [document for document in corpus.documents if name == MERGE or document.name not in novels]


def tested_together(
    corpus: Corpus, pool: list[Document], held_out: str, leave_one_out: bool
) -> Iterator[set[str]]:
    """The pool's held-out documents: all for one model, or one for each."""
    names = {document.name for document in corpus.held_out(held_out)} & {document.name for document in pool}
    if leave_one_out and held_out != PAPER_TEST:
        yield from ({name} for name in sorted(names))
    elif names:
        yield names
