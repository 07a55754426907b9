"""Words, sentences and paragraphs, the same whatever the typography."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lcr.arrays import Ints
from lcr.document import Span
from lcr.language.interface import Language, Words
from lcr.language.spelling import plain

# The forms of these marks, in any language and typography.
DASH, OPENING_QUOTE, CLOSING_QUOTE = "—", "«", "»"
# Longer sentences are cut, so that a text with no punctuation costs no more than another.
LONGEST_SENTENCE = 200

_SENTENCE_ENDS = {".", "...", "!", "?"}
_COLUMNS = ("starts", "ends", "sentences", "paragraphs")


@dataclass(frozen=True)
class Tokens:
    """One entry a token: its standard form, its offsets, its sentence and its paragraph."""

    forms: list[str]
    starts: Ints
    ends: Ints
    sentences: Ints
    paragraphs: Ints
    language: Language

    def __len__(self) -> int:
        return len(self.forms)

    def between(self, start: int, end: int) -> "Tokens":
        """Tokens `start` to `end`, as a text of their own that keeps its offsets."""
        return self.rows(np.arange(start, min(end, len(self))))

    def rows(self, chosen: Ints) -> "Tokens":
        columns = {name: getattr(self, name)[chosen] for name in _COLUMNS}
        return replace(self, forms=[self.forms[token] for token in chosen.tolist()], **columns)

    def words(self, start: int, end: int) -> list[str]:
        return [plain(form) for form in self.forms[start:end]]

    def covering(self, spans: Iterable[Span]) -> Ints:
        """The first and last token of each span of characters, as [spans, 2]."""
        return covering(self.starts, self.ends, spans)

    def offsets(self, spans: Ints) -> list[Span]:
        """The characters that each [first token, last token] covers."""
        return [(int(self.starts[first]), int(self.ends[last])) for first, last in spans]

    def sentence_ranges(self) -> list[Span]:
        """Each sentence's tokens, end excluded."""
        edges = [*np.flatnonzero(np.diff(self.sentences, prepend=-1)).tolist(), len(self)]
        return list(zip(edges, edges[1:], strict=False))

    def standard_text(self) -> tuple[str, list[Span]]:
        """The text as the encoder reads it, and each token's place in it."""
        spelled, are_apart = self.language.writing.spelled, (self.starts > np.roll(self.ends, 1)).tolist()
        pieces, places, end = [], [], 0
        for index, form in enumerate(self.forms):
            piece = spelled(self.forms[index - 1], form, are_apart[index])
            pieces.append(piece if index else piece.removeprefix(" "))
            end += len(pieces[-1])
            places.append((end - len(piece.removeprefix(" ")), end))
        return "".join(pieces), places

    def record(self) -> dict[str, list[Any]]:
        return {"forms": self.forms} | {name: getattr(self, name).tolist() for name in _COLUMNS}

    @classmethod
    def from_record(cls, record: dict[str, Any], language: Language) -> "Tokens":
        columns = {name: np.array(record[name], np.int64) for name in _COLUMNS}
        return cls(record["forms"], **columns, language=language)


def covering(starts: Ints, ends: Ints, spans: Iterable[Span]) -> Ints:
    """Of the pieces of a text with these offsets, the first and last that each span touches."""
    offsets = np.array(list(spans), dtype=np.int64).reshape(-1, 2)
    first = np.minimum(np.searchsorted(ends, offsets[:, 0], side="right"), len(starts) - 1)
    last = np.searchsorted(starts, offsets[:, 1]) - 1
    return np.stack([first, np.maximum(first, last)], axis=1)


def tokenize(text: str, language: Language) -> Tokens:
    forms: list[str] = []
    starts, ends, paragraphs = [], [], []
    paragraph = previous_end = 0
    for form, start, end in language.writing.split(text):
        paragraph += bool(forms) and "\n" in text[previous_end:start]
        forms.append(form)
        starts.append(start)
        ends.append(previous_end := end)
        paragraphs.append(paragraph)
    sentences = _number_sentences(forms, paragraphs, language.writing.ABBREVIATIONS)
    columns = dict(zip(_COLUMNS, (starts, ends, sentences, paragraphs), strict=True))
    return Tokens.from_record({"forms": forms} | columns, language)


def name_key(forms: Sequence[str], language: Language) -> tuple[str, ...]:
    """The same for `M. Morrel` and `monsieur MORREL`."""
    words = (word for word in map(plain, forms) if word[:1].isalnum())
    return tuple(language.naming.ABBREVIATED_TITLES.get(word, word) for word in words)


def _number_sentences(forms: list[str], paragraphs: list[int], abbreviations: Words) -> list[int]:
    numbers, sentence, start = [], 0, 0
    for index in range(len(forms)):
        must_end = paragraphs[index] != paragraphs[index - 1] or index - start >= LONGEST_SENTENCE
        if index and (must_end or _opens_sentence(forms, index, abbreviations)):
            sentence, start = sentence + 1, index
        numbers.append(sentence)
    return numbers


def _opens_sentence(forms: list[str], index: int, abbreviations: Words) -> bool:
    if not (forms[index][0].isupper() or forms[index] in (DASH, OPENING_QUOTE)):
        return False
    end = index - 2 if forms[index - 1] == CLOSING_QUOTE and index > 1 else index - 1
    word = forms[end - 1] if end else ""
    abbreviated = word in abbreviations or (len(word) == 1 and word.isupper())
    return forms[end] in _SENTENCE_ENDS and not (abbreviated and forms[end] != "?")
