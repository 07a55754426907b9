"""A text cut at its punctuation. Speech begins and ends only at such a cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE, Language, Tokens, Words, plain
from lcr.language.terms import FIRST_SINGULAR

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
    language: Language

    @cached_property
    def is_insert(self) -> bool:
        return self.language.speech.is_insert(self.words, self.capitals)

    @cached_property
    def pronouns(self) -> set[int | None]:
        """The classes of its words."""
        return set(map(self.language.phrases.PRONOUNS.get, self.words))

    @property
    def goes_on(self) -> bool:
        """Whether it is in the same sentence as the clause before, as `Tom said` is despite its capital."""
        return self.capitals[:1] == [False] or self.is_insert

    @property
    def opens_with_participle(self) -> bool:
        return self.language.speech.opens_with_participle(self.words)

    @property
    def has_first_person(self) -> bool:
        return FIRST_SINGULAR in self.pronouns

    @property
    def ends_sentence(self) -> bool:
        return self.closing.rstrip(f"{CLOSING_QUOTE})").endswith((".", "!", "?"))


def find_clauses(tokens: Tokens) -> list[Clause]:
    forms, clauses = tokens.forms, []
    new_paragraph = (np.diff(tokens.paragraphs, prepend=-1) != 0).tolist()
    for start, end in pairwise([*_cuts(forms, new_paragraph, tokens.language.writing.INITIALS), len(forms)]):
        worded = [i for i in range(start, end) if forms[i][0].isalnum()] or [end, end - 1]
        words = forms[worded[0] : worded[-1] + 1]
        opening, closing = "".join(forms[start : worded[0]]), "".join(forms[worded[-1] + 1 : end])
        read = [plain(word) for word in words], [word[0].isupper() for word in words]
        clauses.append(Clause(start, end, opening, *read, closing, new_paragraph[start], tokens.language))
    return clauses


def _cuts(forms: list[str], new_paragraph: list[bool], initials: Words) -> Iterator[int]:
    has_word = False
    for index, form in enumerate(forms):
        before = forms[index - 1]
        abbreviated = before == "." and forms[index - 2] in initials if index > 1 else False
        after_stop = before in _CLOSERS and form not in _CLOSERS and not abbreviated
        if new_paragraph[index] or (has_word and (after_stop or form in _OPENERS)):
            has_word = False
            yield index
        has_word = has_word or form[0].isalnum()
