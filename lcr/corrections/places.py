"""Finding a correction's place in a text, which may have been edited since, and telling books apart."""

import heapq
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass

from lcr.document import Span

_MARKS, _SHINGLE = 16, 5


@dataclass(frozen=True)
class Place:
    """Words and what surrounds them. Unless they are `repeated`, no other passage had all three."""

    start: int
    text: str
    before: str = ""
    after: str = ""
    repeated: bool = False

    def span_in(self, text: str) -> Span | None:
        """Where it was, or else the one passage that still reads the same."""
        passage, start = self.before + self.text + self.after, self.start - len(self.before)
        if start < 0 or not text.startswith(passage, start):
            start = text.find(passage)
            is_unique = start >= 0 and text.find(passage, start + 1) < 0
            if self.repeated or not (self.before or self.after) or not is_unique:
                return None
        return start + len(self.before), start + len(self.before) + len(self.text)


def fingerprint(text: str) -> list[str]:
    """The least hashes of a text's runs of words, most of which outlast an edit."""
    return [f"{mark:08x}" for mark in heapq.nsmallest(_MARKS, _hashes(text))]


def is_same_book(marks: Collection[str], text: str) -> bool:
    return 2 * len(set(marks) & set(fingerprint(text))) >= max(len(marks), 1)


def _hashes(text: str) -> set[int]:
    words = re.findall(r"\w+", text.lower())
    starts = range(max(len(words) - _SHINGLE + 1, 1))
    return {zlib.crc32(" ".join(words[start : start + _SHINGLE]).encode()) for start in starts}
