"""Words, sentences and paragraphs, the same whatever the typography."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Ints
from lcr.document import Span

DASH, OPENING_QUOTE, CLOSING_QUOTE = "—", "«", "»"
# Longer sentences are cut, so that a text with no punctuation costs no more than another.
LONGEST_SENTENCE = 200

_TOKEN = re.compile(
    r"""(?P<word>[^\W_ʼ]+(?:['’ʼ‘´`](?!(?<!\b[cdjlmnst].)(?<!qu.)(?![^\W_])))?)
      | (?P<hyphen>(?<=[^\W_])[-‐‑](?=[^\W_]))
      | (?P<dash>[-‐‑‒–—―−─]+)
      | (?P<ellipsis>\.{3,}|…\.*)
      | (?P<opening>[«“„‹])
      | (?P<closing>[»”›])
      | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_APOSTROPHES = str.maketrans(dict.fromkeys("’ʼ‘´`", "'"))
_FIXED_FORMS = {
    "hyphen": "-",
    "dash": DASH,
    "ellipsis": "...",
    "opening": OPENING_QUOTE,
    "closing": CLOSING_QUOTE,
}
_SPACE_BEFORE = {";", ":", "!", "?", OPENING_QUOTE, CLOSING_QUOTE, DASH}
_NO_SPACE_BEFORE = {",", ".", "...", ")", "-"}
_SENTENCE_ENDS = {".", "...", "!", "?"}
_ABBREVIATIONS = {"MM", "Mm", "Mme", "Mlle", "Mgr", "Mr", "Mrs", "Dr", "St", "Ste", "Me"}


@dataclass(frozen=True)
class Tokens:
    """One entry a token: its standard form, its offsets, its sentence and its paragraph."""

    forms: list[str]
    starts: Ints
    ends: Ints
    sentences: Ints
    paragraphs: Ints

    def __len__(self) -> int:
        return len(self.forms)

    def between(self, start: int, end: int) -> "Tokens":
        """Tokens `start` to `end`, as a text of their own that keeps its offsets."""
        columns = (self.starts, self.ends, self.sentences, self.paragraphs)
        return Tokens(self.forms[start:end], *(column[start:end] for column in columns))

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
        """The text with standard forms and French spacing, and each token's place in it."""
        pieces, places, position = [], [], 0
        for index, form in enumerate(self.forms):
            space = index > 0 and _spaced(
                self.forms[index - 1], form, bool(self.starts[index] > self.ends[index - 1])
            )
            pieces.append(" " * space + form)
            places.append((position + space, position + space + len(form)))
            position = places[-1][1]
        return "".join(pieces), places


def covering(starts: Ints, ends: Ints, spans: Iterable[Span]) -> Ints:
    """Of the pieces of a text with these offsets, the first and last that each span touches."""
    offsets = np.array(list(spans), dtype=np.int64).reshape(-1, 2)
    first = np.minimum(np.searchsorted(ends, offsets[:, 0], side="right"), len(starts) - 1)
    last = np.searchsorted(starts, offsets[:, 1]) - 1
    return np.stack([first, np.maximum(first, last)], axis=1)


def tokenize(text: str) -> Tokens:
    """Split at every hyphen and after every elision: mentions end there (`dit-il`, `j'ai`)."""
    forms: list[str] = []
    starts, ends, paragraphs = [], [], []
    paragraph = previous_end = 0
    for match in _TOKEN.finditer(text):
        paragraph += bool(forms) and "\n" in text[previous_end : match.start()]
        forms.append(_standard_form(match))
        starts.append(match.start())
        ends.append(previous_end := match.end())
        paragraphs.append(paragraph)
    columns = (starts, ends, _number_sentences(forms, paragraphs), paragraphs)
    return Tokens(forms, *(np.array(column, dtype=np.int64) for column in columns))


def _standard_form(match: re.Match[str]) -> str:
    if match[0] == '"':
        before = match.string[match.start() - 1 : match.start()].strip("(['’")
        return CLOSING_QUOTE if before.strip() else OPENING_QUOTE
    return _FIXED_FORMS.get(match.lastgroup or "") or match[0].translate(_APOSTROPHES)


def _spaced(previous: str, form: str, as_written: bool) -> bool:
    if form in _NO_SPACE_BEFORE or previous in ("-", "(") or previous[1:].endswith("'"):
        return False
    return as_written or form in _SPACE_BEFORE or previous in _SPACE_BEFORE or previous == "..."


def _number_sentences(forms: list[str], paragraphs: list[int]) -> list[int]:
    numbers, sentence, start = [], 0, 0
    for index in range(len(forms)):
        if index and (
            paragraphs[index] != paragraphs[index - 1]
            or index - start >= LONGEST_SENTENCE
            or _opens_sentence(forms, index)
        ):
            sentence, start = sentence + 1, index
        numbers.append(sentence)
    return numbers


def _opens_sentence(forms: list[str], index: int) -> bool:
    if not (forms[index][0].isupper() or forms[index] in (DASH, OPENING_QUOTE)):
        return False
    end = index - 2 if forms[index - 1] == CLOSING_QUOTE and index > 1 else index - 1
    word = forms[end - 1] if end else ""
    abbreviated = word in _ABBREVIATIONS or (len(word) == 1 and word.isupper())
    return forms[end] in _SENTENCE_ENDS and not (abbreviated and forms[end] != "?")
