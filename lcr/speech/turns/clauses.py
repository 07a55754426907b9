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


# In clauses from a turn's opening mark, and in tokens.
_TAG_REACH, _LONGEST_VERSE = 6, 22


@dataclass(frozen=True)
class Clause:
    """Tokens `start` to `end`: the marks that open it, its `words`, and the marks that close it.

    `is_insert` says that it tags a turn. A line of verse that runs on opens no paragraph.
    """

    start: int
    end: int
    opening: str
    words: list[str]
    capitals: list[bool]
    closing: str
    opens_paragraph: bool
    language: Language
    is_insert: bool

    @cached_property
    def pronouns(self) -> set[int | None]:
        """The classes of its words."""
        return set(map(self.language.phrases.PRONOUNS.get, self.words))

    @property
    def goes_on(self) -> bool:
        """Whether it is in the same sentence as the clause before, as `Tom said` is despite its capital."""
        return self.capitals[:1] == [False] or self.is_insert

    @property
    def narrates(self) -> bool:
        pairs = zip(self.words, self.capitals, strict=True)
        return self.language.speech.narrates([word for word, is_capital in pairs if not is_capital])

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
    forms, clauses = tokens.forms, list[Clause]()
    new_paragraph = (np.diff(tokens.paragraphs, prepend=-1) != 0).tolist()
    run_on = set(_run_on_lines(forms, np.flatnonzero(new_paragraph).tolist()))
    speech, due, by_dash = tokens.language.speech, 0, False
    for start, end in pairwise([*_cuts(forms, new_paragraph, tokens.language.writing.INITIALS), len(forms)]):
        worded = [i for i in range(start, end) if forms[i][0].isalnum()] or [end, end - 1]
        words = forms[worded[0] : worded[-1] + 1]
        opening, closing = "".join(forms[start : worded[0]]), "".join(forms[worded[-1] + 1 : end])
        read = [plain(word) for word in words], [word[0].isupper() for word in words]
        if DASH in opening or OPENING_QUOTE in opening:
            due, by_dash = _TAG_REACH * (read[1][:1] == [True]), DASH in opening
        elif new_paragraph[start] and start not in run_on:
            due = 0
        is_insert = speech.is_insert(*read)
        if due and not opening and not is_insert:
            is_set_off = clauses[-1].closing.endswith(("?", "!", "...", CLOSING_QUOTE))
            is_insert = speech.has_insert_form(*read, is_set_off)
        opens_paragraph = new_paragraph[start] and start not in run_on
        clauses.append(
            Clause(start, end, opening, *read, closing, opens_paragraph, tokens.language, is_insert)
        )
        # A turn has one tag, near its start. In one that tells a story, `, salua Pierre` is no tag.
        has_ended = (
            not opening and bool(clauses[-2:-1]) and CLOSING_QUOTE in clauses[-2].closing and not by_dash
        )
        due = 0 if not due or is_insert or has_ended or clauses[-1].narrates else due - 1
    return clauses


def _run_on_lines(forms: list[str], starts: list[int]) -> Iterator[int]:
    """The first tokens of the lines of verse that go on with a sentence, or with a quotation."""
    quoted: list[int] = []
    is_open = is_verse = False
    for (before, start), (_, end) in pairwise(pairwise([*starts, len(forms)])):
        line = forms[before:start]
        marks = [form for form in line if form in (OPENING_QUOTE, CLOSING_QUOTE)]
        if marks:
            yield from quoted if is_verse and marks[0] == CLOSING_QUOTE else ()
            quoted, is_open, is_verse = [], marks[-1] == OPENING_QUOTE, False
        if max(len(line), end - start) > _LONGEST_VERSE:
            quoted, is_open = [], False
        elif forms[start][0].isalnum():
            runs_on = line[-1] in (",", ";") or (is_open and line[-1][0].isalnum())
            is_verse |= runs_on
            yield from [start] * runs_on
            quoted += [start] * is_open
    yield from quoted if is_verse and CLOSING_QUOTE in forms[starts[-1] :] else ()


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
