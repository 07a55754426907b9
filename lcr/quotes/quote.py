"""Plain data for a book's speech."""

from dataclasses import dataclass, field

from lcr.document import Document

KINDS = ("speech", "thought", "letter", "play")


@dataclass(frozen=True)
class Quote:
    """A turn. `speaker` and `addressee` are ids of characters. `words` and `text` leave its inserts out."""

    start: int
    end: int
    speaker: int | None
    addressee: int | None
    words: int
    kind: str
    confidence: float
    text: str


@dataclass
class Resolved(Document):
    """A Document with its turns, by start."""

    quotes: list[Quote] = field(default_factory=list, repr=False)
