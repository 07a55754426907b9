"""A text cut at its punctuation. Speech begins and ends only at such a cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lcr.attributes.phrases import plain
from lcr.language.inserts import is_insert
from lcr.language.lexicon import FIRST_SINGULAR, PRONOUN_CLASSES
from lcr.language.tokens import CLOSING_QUOTE, DASH, OPENING_QUOTE, Tokens

_OPENERS = {DASH, OPENING_QUOTE, "(", "["}
_CLOSERS = {",", ";", ":", ".", "...", "!", "?", CLOSING_QUOTE, ")", "]"}


@dataclass(frozen=True)
class Clause:
    """Tokens `start` to `end`: the marks that open it, its `words`, and the marks that close it."""

    start: int
    end: int
    opening: str
    words: list[str]
    capitals: list[bool]
    closing: str
    opens_paragraph: bool

    @cached_property
    def is_insert(self) -> bool:
        return is_insert(self.words, self.capitals)

    @property
    def says_je(self) -> bool:
        return not PRONOUN_CLASSES[FIRST_SINGULAR].isdisjoint(self.words)

    @property
    def ends_sentence(self) -> bool:
        return self.closing.rstrip(f"{CLOSING_QUOTE})").endswith((".", "!", "?"))


def find_clauses(tokens: Tokens) -> list[Clause]:
    forms, clauses = tokens.forms, []
    new_paragraph = (np.diff(tokens.paragraphs, prepend=-1) != 0).tolist()
    for start, end in pairwise([*_cuts(forms, new_paragraph), len(forms)]):
        worded = [i for i in range(start, end) if forms[i][0].isalnum()] or [end, end - 1]
        words = forms[worded[0] : worded[-1] + 1]
        clauses.append(
            Clause(
                start,
                end,
                "".join(forms[start : worded[0]]),
                [plain(word) for word in words],
                [word[0].isupper() for word in words],
                "".join(forms[worded[-1] + 1 : end]),
                new_paragraph[start],
            )
        )
    return clauses


def _cuts(forms: list[str], new_paragraph: list[bool]) -> Iterator[int]:
    has_word = False
    for index, form in enumerate(forms):
        before = forms[index - 1]
        abbreviated = before == "." and forms[index - 2] in ("M", "MM") if index > 1 else False
        after_stop = before in _CLOSERS and form not in _CLOSERS and not abbreviated
        if new_paragraph[index] or (has_word and (after_stop or form in _OPENERS)):
            has_word = False
            yield index
        has_word = has_word or form[0].isalnum()
