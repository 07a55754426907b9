"""What every resolver does, and the one path from its chains to a book's characters."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from lcr.arrays import Floats, Ints
from lcr.attributes.phrases import KINDS
from lcr.attributes.table import MentionTable
from lcr.characters.profiles import profiles
from lcr.clustering.constraints import Rows
from lcr.corrections.cast import bind, corrected
from lcr.document import Character, Document, Mention, Span
from lcr.encoding.encoder import Progress
from lcr.formats.cast_list import CastRow
from lcr.language.tokens import Tokens

# The rows of a cast list that some mentions may be.
Bound = dict[int, Rows]


@dataclass
class Run:
    """What is asked of a run, then what it has to tell: seconds a step, and rows that matched no one.

    With `gold_mentions`, the document's own mentions are kept and only linked.
    """

    cast: Sequence[CastRow] = ()
    gold_mentions: bool = False
    progress: Progress | None = None
    seconds: dict[str, float] = field(default_factory=dict)
    unmatched: list[CastRow] = field(default_factory=list)

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[step] = self.seconds.get(step, 0) + time.perf_counter() - start


@dataclass(frozen=True)
class Chains:
    """A row a mention. `bound` is as linking left it, and `marks` guesses male, female and plural."""

    numbers: Ints
    confidence: Floats
    bound: Bound
    marks: Floats | None = None


@dataclass(frozen=True)
class Mentions:
    """In reading order. `link` makes their chains, once a cast list has bound some."""

    tokens: Tokens
    spans: list[Span]
    table: MentionTable
    link: Callable[[Bound], Chains]


class Resolver(ABC):
    @abstractmethod
    def mentions(self, document: Document, run: Run) -> Mentions: ...

    def named(self, document: Document, characters: dict[int, Character]) -> dict[int, Character]:
        """For a resolver that knows better names than the mentions give."""
        return characters

    def resolve(self, document: Document, run: Run | None = None) -> Document:
        run = run or Run()
        found = self.mentions(document, run)
        tokens, spans, table = found.tokens, found.spans, found.table
        with run.timing("clustering"):
            chains = found.link(bind(run.cast, tokens, spans, table) if run.cast else {})
        with run.timing("characters"):
            characters = self.named(
                document, profiles(document.text, tokens, spans, table, chains.numbers, chains.marks)
            )
            characters, run.unmatched = corrected(characters, run.cast, chains.bound, chains.numbers)
            rows = zip(
                spans, chains.numbers.tolist(), table.kind.tolist(), chains.confidence.tolist(), strict=True
            )
            mentions = [
                Mention(*span, characters[chain].id, KINDS[kind], round(sure, 2))
                for span, chain, kind, sure in rows
            ]
            return replace(document, mentions=mentions, characters=list(characters.values()))
