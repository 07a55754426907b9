"""Finding a correction's place in a text, which may have been edited since, and telling books apart."""

import heapq
import re
import zlib
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from lcr.corrections.correction import Place
from lcr.corrections.revision import Revision
from lcr.document import Span

_MARKS, _SHINGLE = 16, 5
CONTEXT, LONGEST_QUOTED = 32, 60


def place_of(text: str, span: Span) -> Place:
    start, end = span
    onward = text[start : min(end, start + LONGEST_QUOTED) + CONTEXT]
    return Place(start, end, text[max(start - CONTEXT, 0) : start], onward)


class Finder:
    """Finds places among a run's mentions and turns."""

    def __init__(self, revision: Revision) -> None:
        self._revision, self._text, self._shift = revision, revision.book.text, 0
        self._names_by_edge: dict[int, list[Span]] = defaultdict(list)
        self._turns_by_start: dict[int, list[Span]] = defaultdict(list)
        for span in revision.aliases:
            self._names_by_edge[span[0]].append(span)
            self._names_by_edge[-span[1]].append(span)
        for span in revision.turns:
            self._turns_by_start[span[0]].append(span)

    def span(self, place: Place, may_shift: bool = True) -> Span | None:
        """Where it was, or has moved with its neighbour, or else the one passage that reads the same."""
        passage, was = place.before + place.onward, place.start - len(place.before)
        tried = (was, was + self._shift) if may_shift else (was,)
        start = next((at for at in tried if at >= 0 and self._text.startswith(passage, at)), None)
        if start is None:
            start = self._text.find(passage) if may_shift else -1
            if start < 0 or self._text.find(passage, start + 1) >= 0:
                return None
        self._shift = start - was
        return place.start + self._shift, place.end + self._shift

    def mention(self, span: Span, exactly: bool = True) -> Span | None:
        """Another model may draw a name a word longer. It then stands for the same name alone."""
        mentions, words = self._revision.mentions, self._text[slice(*span)].lower()
        if span in mentions:
            return span
        for other in (*self._names_by_edge[-span[1]], *self._names_by_edge[span[0]]):
            alias = self._revision.aliases.get(other, "").lower()
            if (
                alias
                and other in mentions
                and (words.endswith(alias) or not exactly and alias.endswith(words))
            ):
                return other
        return None

    def turn(self, span: Span) -> Span | None:
        """Another model may end it elsewhere."""
        turns = (turn for turn in self._turns_by_start[span[0]] if turn in self._revision.turns)
        return min(turns, key=lambda turn: abs(turn[1] - span[1]), default=None)


@lru_cache(maxsize=1)
def fingerprint(text: str) -> list[str]:
    """The least hashes of a text's runs of words, most of which outlast an edit."""
    return [f"{mark:08x}" for mark in heapq.nsmallest(_MARKS, _hashes(text))]


def is_same_book(marks: Collection[str], text: str) -> bool:
    return 2 * len(set(marks) & set(fingerprint(text))) >= max(len(marks), 1)


def _hashes(text: str) -> set[int]:
    words = re.findall(r"\w+", text.lower())
    starts = range(max(len(words) - _SHINGLE + 1, 1))
    return {zlib.crc32(" ".join(words[start : start + _SHINGLE]).encode()) for start in starts}
