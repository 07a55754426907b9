"""Plain data for a book once its characters are known."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from lcr.document import Document, Mention, Span
from lcr.language import Language, language_named
from lcr.speech.quote import Quote

STANDINGS = PROPER, WALK_ON, PIECE = ("character", "walk-on", "piece")


@dataclass(frozen=True)
class Question:
    """Is `second` the same as `first`? Each is a mention. If not, `aliases` go with the second."""

    first: Span
    second: Span
    aliases: tuple[str, ...]
    probability: float
    mentions: int


def is_minor_alias(uses: int, names: int) -> bool:
    """With under a fifth of a character's `names` it may be a stranger's, so a yes moves it alone."""
    return 0 < 5 * uses < names


@dataclass(frozen=True)
class Attribute:
    """A word that says what the character of `mention` does, undergoes, owns or is."""

    start: int
    end: int
    role: str
    lemma: str
    negated: bool
    mention: Span


@dataclass
class Resolved(Document):
    """A Document with its turns, by start, and with what corrections need.

    `aliases` spells the name of each mention that has one, and `follows` gives the mention that another
    depends on. Both are by span. `standing` is by character's id, and is PROPER where it has none.
    `attributes` are None until they have been looked for. `language` is the code of the rules that read it.
    """

    language: str = field(kw_only=True, repr=False)
    quotes: list[Quote] = field(default_factory=list, repr=False)
    aliases: dict[Span, str] = field(default_factory=dict, repr=False)
    follows: dict[Span, Span] = field(default_factory=dict, repr=False)
    standing: dict[int, str] = field(default_factory=dict, repr=False)
    questions: list[Question] = field(default_factory=list, repr=False)
    attributes: list[Attribute] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, document: Document, **changes: Any) -> "Resolved":
        return cls(**{part.name: getattr(document, part.name) for part in fields(Document)} | changes)

    @property
    def rules(self) -> Language:
        return language_named(self.language)

    def is_proper(self, character: int) -> bool:
        return self.standing.get(character, PROPER) == PROPER

    def chapters_at(self, offsets: Iterable[int]) -> list[int]:
        starts = [chapter.start for chapter in self.chapters] or [0]
        return [bisect_right(starts, offset) for offset in offsets]

    def work_numbers(self) -> dict[int, int]:
        """Where each character first appears: 0 before the first work, and 1 in a book that is one."""
        starts, firsts = [work.start for work in self.works] or [0], dict[int | None, int]()
        for quote in reversed(self.quotes):
            firsts |= {quote.speaker: quote.start, quote.addressee: quote.start}
        firsts |= {mention.character: mention.start for mention in reversed(self.mentions)}
        return {
            character.id: bisect_right(starts, firsts.get(character.id, 0)) for character in self.characters
        }

    def alias_counts(self) -> dict[int, Counter[str]]:
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for mention in self.mentions:
            if alias := self.aliases.get(span_of(mention)):
                counts[mention.character][alias] += 1
        return counts


def span_of(mention: Mention) -> Span:
    return mention.start, mention.end
