"""A source's lines, and how parts of them are left out."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from lcr.document import Cut
from lcr.language import Language, bare
from lcr.language.headings import LONGEST_HEADING

ENDS_SENTENCE = tuple('.!?…»”":')

_OPENS_SPEECH = re.compile(r"[-—–«“\"]")


class Line(NamedTuple):
    """`level` is that of a heading that the source marks as one, from 1."""

    text: str
    level: int = 0


class Passage(NamedTuple):
    """Lines to leave out, end excluded."""

    start: int
    end: int
    reason: str


BLANK = Line("")

# Is given the lines without their outer blanks, and yields passages in order.
Finder = Callable[[Sequence[str], Language], Iterable[Passage]]


def without(lines: list[Line], finder: Finder, cuts: list[Cut], language: Language) -> list[Line]:
    """A blank line stands for each passage, and `cuts` gains it."""
    texts = [line.text.strip() for line in lines]
    kept: list[Line] = []
    position = 0
    for start, end, reason in finder(texts, language):
        start = max(start, position)
        if start < end:
            kept += [*lines[position:start], BLANK]
            cuts.append(Cut.of(reason, "\n".join(texts[start:end])))
            position = end
    return kept + lines[position:]


def filled(texts: Sequence[str], start: int, step: int = 1) -> Iterator[int]:
    """The lines that are not blank, from `start` on or back."""
    return (index for index in range(start, len(texts) if step > 0 else -1, step) if texts[index])


def sentence_words(text: str, language: Language) -> int:
    return len(language.paratext.SENTENCE_WORD.findall(text))


def opens_speech(text: str) -> bool:
    return bool(_OPENS_SPEECH.match(text))


def may_be_prose(text: str, language: Language) -> bool:
    """False only for what is no sentence: a title, a name, an address."""
    has_letters = any(map(str.isalpha, text))
    return has_letters and (
        opens_speech(text) or text.rstrip(")]_").endswith(ENDS_SENTENCE) or sentence_words(text, language) > 1
    )


def is_title_like(text: str, language: Language) -> bool:
    """By its own words: a line in capitals, or a phrase that is no sentence."""
    if not 2 < len(text) <= LONGEST_HEADING or not text[0].isupper() or text[-1] in ",;:»":
        return False
    if text.endswith((*"!?…", "..")) and not text.isupper():
        return False
    if text.upper().rstrip(". ").partition(" ")[0] == language.headings.THE_END or len(bare(text)) < 3:
        return False
    return language.headings.reads_as_title(text)


def continues(line: str, following: str) -> bool:
    return following.lstrip()[:1].islower() and not line.rstrip().endswith(ENDS_SENTENCE)
