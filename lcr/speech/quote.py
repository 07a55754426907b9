"""Plain data for a book's speech."""

from dataclasses import dataclass

KINDS = ("speech", "thought", "letter", "play")


@dataclass(frozen=True)
class Quote:
    """A turn between characters with these ids. `words` and `text` leave its `inserts` out."""

    start: int
    end: int
    speaker: int | None
    addressee: int | None
    words: int
    kind: str
    confidence: float
    text: str
    inserts: tuple[tuple[int, int], ...] = ()
