"""What a text's marks settle, whatever the tagger makes of its words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Floats, Ints
from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE
from lcr.language.terms import FIRST_SINGULAR, SECOND_PERSON, TALKING
from lcr.speech.turns.clauses import Clause

# Clauses with no mark, after which a quotation is taken to have been left open.
_LONGEST_QUOTATION = 120
_INSERT_REACH = 30
_SURELY_TOLD = 0.03
_LONGEST_REPLY = 80
_SIGNS = {"?", "!", CLOSING_QUOTE}


def quote_depths(clauses: Sequence[Clause]) -> Ints:
    """How many quotations each clause lies in, of those that close or that repeat their mark."""
    depths = np.zeros(len(clauses) + 1, np.int64)
    opened: list[int] = []

    def confirm(end: int) -> None:
        depths[opened[-1]] += 1
        depths[end] -= 1
        opened[-1] = end

    for index, clause in enumerate(clauses):
        announced = index > 0 and clauses[index - 1].closing.endswith(":")
        unmarked_paragraph = clause.opens_paragraph and not clause.opening
        if opened and (unmarked_paragraph or index - opened[-1] > _LONGEST_QUOTATION):
            opened.clear()
        if OPENING_QUOTE in clause.opening or clause.opening.startswith(CLOSING_QUOTE):
            repeats = opened and not announced and clauses[index - 1].ends_sentence
            if repeats and clause.opens_paragraph:
                confirm(index)
            elif repeats:
                opened[-1] = index
            else:
                opened.append(index)
        for _ in range(min(clause.closing.count(CLOSING_QUOTE), len(opened))):
            confirm(index + 1)
            opened.pop()
    return depths.cumsum()[:-1]


def settled(
    clauses: Sequence[Clause], probabilities: Floats, depths: Ints, first_person: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Which clauses are spoken.

    A quotation is, but for its inserts, and so is a sentence that `pensa-t-il` tags. Where a narrator
    says `je`, speech needs a mark, a colon or an insert. Where none does, `je` is a character's.
    """
    spoken: NDArray[np.bool_] = probabilities > 0.5
    sentence_start, anchored, in_insert, is_cited, is_tale, by_dash = 0, False, False, False, False, False
    is_after_quotation = False
    for index, clause in enumerate(clauses):
        before, goes_on, depth = clauses[index - 1], clause.goes_on, depths[index]
        if clause.opens_paragraph or (before.ends_sentence and not goes_on):
            sentence_start, in_insert = index, False
        if clause.opens_paragraph:
            anchored, by_dash, is_after_quotation = False, clause.opening == DASH, False
        if OPENING_QUOTE in clause.opening:
            # In a tale or within a turn, an insert is spoken too: it tags a turn that is quoted.
            is_cited, is_tale = goes_on, depth > 1 or by_dash or DASH in clause.opening[1:]
        has_closed = index > 0 and CLOSING_QUOTE in before.closing and not depth and not by_dash
        has_mark = DASH in clause.opening or OPENING_QUOTE in clause.opening
        is_after_quotation |= has_closed and not clause.opens_paragraph
        # Between two quotations, the sentence that announces the second is the narrator's.
        if (
            OPENING_QUOTE in clause.opening
            and before.closing.endswith(":")
            and is_after_quotation
            and not anchored
        ):
            spoken[sentence_start:index] = False
        anchored = has_mark or before.closing.endswith(":") or (anchored and not has_closed)
        in_insert |= goes_on and (clause.is_insert or probabilities[index] < _SURELY_TOLD)
        if clause.is_insert and not (depth and is_tale):
            if not anchored and not depth and not has_closed:
                is_likely = probabilities[sentence_start:index] > 0.2
                spoken[sentence_start:index] |= is_likely | clause.language.speech.is_thought(
                    clause.words[:6]
                )
            anchored, spoken[index] = anchored or not has_closed, False
        elif in_insert and not spoken[index - 1] and before.closing == "," and clause.opens_with_participle:
            spoken[index] = False
        elif depth and not is_cited:
            spoken[index] |= depth > 1 or not in_insert
        elif not anchored and (first_person[index] or (has_closed and goes_on)):
            spoken[index] = False
    spoken &= ~_plainly_told(clauses, depths) & ~_told_after_a_turn(clauses, depths)
    return spoken | (_first_person_near_an_insert(clauses) & ~first_person)


def _plainly_told(clauses: Sequence[Clause], depths: Ints) -> NDArray[np.bool_]:
    """The paragraphs with no sign of speech, unless a colon announces them."""
    signs = [
        bool(clause.opening or clause.is_insert or clause.pronouns & {FIRST_SINGULAR, *SECOND_PERSON})
        or not _SIGNS.isdisjoint(clause.closing)
        for clause in clauses
    ]
    paragraphs = np.cumsum([clause.opens_paragraph for clause in clauses], dtype=np.int64)
    counts = np.bincount(paragraphs, np.array(signs, dtype=bool) | (depths > 0), 1)
    announced = paragraphs[[clause.closing.endswith(":") for clause in clauses]] + 1
    return np.asarray((counts[paragraphs] == 0) & ~np.isin(paragraphs, announced))


def _told_after_a_turn(clauses: Sequence[Clause], depths: Ints) -> NDArray[np.bool_]:
    """After a short turn with a dash, a sentence of narration that announces more, or closes with `and`.

    As in `— Adieu. Et il sortit.` A turn that is a story has had that tense before, or goes on in it.
    """
    told, start, length, is_due = np.zeros(len(clauses), bool), 0, 0, False
    for index, clause in enumerate(clauses):
        if clause.opens_paragraph:
            start, length, is_due = index, 0, clause.opening == DASH and not depths[index]
        elif clauses[index - 1].ends_sentence or clause.words[:1] == [clause.language.phrases.AND]:
            start = index
        length += len(clause.words)
        if not is_due or clause.is_insert or not clause.narrates:
            continue
        is_due, end = False, index
        while not (is_last := end + 1 == len(clauses) or clauses[end + 1].opens_paragraph):
            if clauses[end].ends_sentence or ":" in clauses[end].closing:
                break
            end += 1
        sentence = clauses[start : end + 1]
        talks = any(
            part.pronouns & TALKING or not _SIGNS.isdisjoint(part.closing) or part.opening
            for part in sentence
        )
        is_sure = ":" in clauses[end].closing or (
            is_last and sentence[0].words[:1] == [clause.language.phrases.AND]
        )
        told[start : end + 1] = is_sure and not talks and length <= _LONGEST_REPLY
    return told


def _first_person_near_an_insert(clauses: Sequence[Clause]) -> NDArray[np.bool_]:
    """The clauses of such sentences, without their inserts. Further off, `je` may be the author."""
    is_insert = np.array([clause.is_insert for clause in clauses], dtype=bool)
    paragraphs = np.cumsum([clause.opens_paragraph for clause in clauses])
    # A stretch is a sentence, or its part on one side of a colon or an insert.
    ends = is_insert | np.array([c.ends_sentence or ":" in c.closing for c in clauses], dtype=bool)
    stretches = np.cumsum(np.roll(ends, 1) | is_insert) + paragraphs
    says_i = np.array([clause.has_first_person for clause in clauses], dtype=bool) & ~is_insert
    places = np.arange(len(clauses)) + _INSERT_REACH * paragraphs
    low, high = (np.searchsorted(places[is_insert], places + side * _INSERT_REACH) for side in (-1, 1))
    return np.isin(stretches, stretches[says_i & (low < high)])
