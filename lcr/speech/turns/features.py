"""Clauses as the tagger reads them: hashed features of their marks, their place and their words."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from lcr.arrays import Floats, Ints
from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE, Tokens
from lcr.language.marks import find_speech
from lcr.speech.turns.clauses import Clause, find_clauses
from lcr.speech.turns.marks import quote_depths

BUCKETS = 1 << 15
# Of the narration's clauses, over 0.25 say `je` in books told in the first person, and under 0.1 in others.
_FIRST_PERSON = 0.18
_PERSON_REACH = 1200  # clauses


@dataclass(frozen=True)
class Features:
    """`shapes` has a row a clause. Clause `i` has `words[offsets[i] : offsets[i + 1]]`."""

    shapes: Ints
    words: Ints
    offsets: Ints

    def between(self, start: int, end: int) -> "Features":
        offsets = self.offsets[start : end + 1]
        return Features(self.shapes[start:end], self.words[offsets[0] : offsets[-1]], offsets - offsets[0])


@dataclass(frozen=True)
class Prose:
    """A row a clause. `marked` is speech by the marks alone. `first_person` is of the story there."""

    clauses: list[Clause]
    marked: NDArray[np.bool_]
    depths: Ints
    first_person: NDArray[np.bool_]

    @classmethod
    def of(cls, tokens: Tokens) -> "Prose":
        clauses = find_clauses(tokens)
        depths = quote_depths(clauses)
        marked = (find_speech(tokens).spoken[[clause.start for clause in clauses]] + depths) > 0
        return cls(clauses, marked, depths, _first_person_share(tokens, clauses, marked) > _FIRST_PERSON)

    def features(self) -> Features:
        clauses, shapes, words, offsets = self.clauses, [], [], [0]
        rows = zip(
            self.marked.tolist(), self.depths.clip(0, 2).tolist(), self.first_person.tolist(), strict=True
        )
        paragraph_mark, last_quote, since_mark, since_insert = "", "", 0, 99
        for index, (clause, (marked, depth, first_person)) in enumerate(zip(clauses, rows, strict=True)):
            if clause.opens_paragraph:
                paragraph_mark, since_mark, since_insert = clause.opening[:1], 0, 99
            if DASH in clause.opening or OPENING_QUOTE in clause.opening:
                since_mark, since_insert = 0, 99
            last_quote = OPENING_QUOTE if OPENING_QUOTE in clause.opening else last_quote
            masked = _masked(clause)
            first, second, third = [*masked[:3], "", "", ""][:3]
            ends_paragraph = index + 1 == len(clauses) or clauses[index + 1].opens_paragraph
            described = (
                clause.opening[:3],
                clause.closing[-4:],
                (clause.opens_paragraph, ends_paragraph, bool(clause.capitals and clause.capitals[0])),
                (paragraph_mark, last_quote, depth),
                (marked, first_person),
                since_mark.bit_length(),
                min(since_insert, 15).bit_length(),
                len(masked).bit_length(),
                (clause.is_insert, depth),
                first,
                second,
                third,
                first[-3:],
                second[-3:],
            )
            shapes.append([_hashed(slot, value) for slot, value in enumerate(described)])
            words += [key for word in masked for key in _keys(word)]
            offsets.append(len(words))
            last_quote = CLOSING_QUOTE if CLOSING_QUOTE in clause.closing else last_quote
            since_mark, since_insert = since_mark + 1, 0 if clause.is_insert else since_insert + 1
        return Features(*(np.array(column, dtype=np.int64) for column in (shapes, words, offsets)))


def _first_person_share(tokens: Tokens, clauses: list[Clause], marked: NDArray[np.bool_]) -> Floats:
    """Of the clauses around each that have no mark, and are not near an insert."""
    sentences = tokens.sentences[[clause.start for clause in clauses]]
    tagged = sentences[[clause.is_insert for clause in clauses]]
    told = ~marked & ~np.isin(sentences, tagged[:, None] + np.arange(-1, 4))
    in_first_person = np.array([clause.has_first_person for clause in clauses], bool)
    count = uniform_filter1d((told & in_first_person).astype(np.float32), _PERSON_REACH)
    total = uniform_filter1d(told.astype(np.float32), _PERSON_REACH)
    share: Floats = count / np.maximum(total, 1e-3)
    return share


def _masked(clause: Clause) -> list[str]:
    """A name says nothing of who is talking, and a tagger would learn it by heart."""
    pairs = enumerate(zip(clause.words, clause.capitals, strict=True))
    return ["NAME" if capital and place else word for place, (word, capital) in pairs]


@lru_cache(maxsize=100_000)
def _keys(word: str) -> tuple[int, int, int]:
    return _hashed(-1, word), _hashed(-2, word[-2:]), _hashed(-3, word[-4:])


@lru_cache(maxsize=100_000)
def _hashed(slot: int, value: object) -> int:
    return zlib.crc32(f"{slot} {value}".encode(errors="replace")) % BUCKETS
