"""What the two CoNLL formats share: mentions as brackets on the rows of tokens."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from lcr.document import Chapter, Document, Labelled, Mention, Span, annotated
from lcr.errors import broken_line
from lcr.formats.entity_types import typed


@dataclass
class Row:
    """A token and its brackets. A one-token mention is in `whole` alone."""

    start: int
    end: int
    opens: list[Mention] = field(default_factory=list)
    whole: list[Mention] = field(default_factory=list)
    closes: list[Mention] = field(default_factory=list)


def bracketed(document: Document, sentences: list[list[Span]]) -> tuple[list[list[Row]], list[str]]:
    """Rows by sentence, and what was lost. Tokens are cut, and sentences joined, to fit mentions."""
    edges = sorted({offset for span in document.spans() for offset in span})
    rows: list[Row] = []
    sentence_starts = set()
    for sentence in sentences:
        sentence_starts.add(len(rows))
        for start, end in sentence:
            inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
            rows += [Row(*span) for span in pairwise([start, *inside, end])]
    starts = [row.start for row in rows]
    open_ends: dict[int, list[int]] = defaultdict(list)
    dropped = 0
    for mention in document.mentions:
        ends = open_ends[mention.character]
        while ends and ends[-1] <= mention.start:
            ends.pop()
        if ends and mention.end > ends[-1]:
            dropped += 1
            continue
        ends.append(mention.end)
        first, last = bisect_left(starts, mention.start), bisect_left(starts, mention.end) - 1
        sentence_starts.difference_update(range(first + 1, last + 1))
        if first == last:
            rows[first].whole.append(mention)
        else:
            rows[first].opens.append(mention)
            rows[last].closes.append(mention)
    grouped = [rows[a:b] for a, b in pairwise([*sorted(sentence_starts), len(rows)])]
    loss = f"brackets cannot hold {dropped} mentions that cross another of their own chain"
    return grouped, [loss] if dropped else []


def marks(row: Row, opening: Callable[[Mention], str], closing: Callable[[Mention], str]) -> list[str]:
    """Inner mentions close first. `(a` before `b)` would read as one name, so closings lead."""
    whole = [f"({opening(mention)})" for mention in row.whole]
    closes = [f"{closing(mention)})" for mention in reversed(row.closes)]
    opens = [f"({opening(mention)}" for mention in row.opens]
    return closes + opens + whole if opens else whole + closes


class BracketReader:
    """Builds a text token by token, and pairs the brackets on it."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.token: Span = (0, 0)
        self._pieces: list[str] = []
        self._gap = ""
        self._opened: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        self._labelled: list[Labelled] = []
        self._parts: list[Chapter] = []
        self._next_part: str | None = None

    def add_token(self, form: str, space_after: str) -> None:
        start = self.token[1] + len(self._gap)
        self._pieces += [self._gap, form]
        self.token, self._gap = (start, start + len(form)), space_after
        if self._next_part is not None:
            self._parts.append(Chapter(start, self._next_part))
            self._next_part = None

    def end_paragraph(self) -> None:
        if self._pieces and "\n" not in self._gap:
            self._gap = "\n\n"

    def begin_document(self, title: str) -> None:
        """Documents of one file become chapters, and share no chain."""
        self._check_closed()
        self.end_paragraph()
        self._next_part = title

    def open(self, chain: str, category: str, line: int, after_token: bool = False) -> None:
        self._opened[chain].append((self.token[1] if after_token else self.token[0], line, category))

    def close(self, chain: str, line: int) -> bool:
        """False for a mention that holds no token, which is not kept."""
        if not self._opened[chain]:
            raise broken_line(self.file, line, f"closes a mention of {chain} that is not open")
        start, _, category = self._opened[chain].pop()
        name = f"{chain}.{len(self._parts)}" if len(self._parts) > 1 else chain
        if start < self.token[1]:
            self._labelled.append((start, self.token[1], name, category))
        return start < self.token[1]

    def document(self) -> Document:
        self._check_closed()
        document = annotated(self.file, "".join(self._pieces), typed(self._labelled, self.file))
        document.chapters = self._parts if len(self._parts) > 1 else []
        return document

    def _check_closed(self) -> None:
        for chain, opened in self._opened.items():
            if opened:
                raise broken_line(self.file, opened[0][1], f"a mention of {chain} is never closed")
        self._opened.clear()
