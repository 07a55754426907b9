"""From spoken clauses to turns: who has the floor changes only between two of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lcr.document import Span
from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE
from lcr.speech.turns.clauses import Clause

# Words of narration after which unmarked speech in the same paragraph is a new turn.
_LONGEST_INSERT = 40
_LEAST_QUOTED_WORDS = 4


@dataclass(eq=False)
class Turn:
    """`pieces` and `inserts` are ranges of tokens, end excluded. A turn that another quotes has a `parent`.

    `voice` is the place in `Document.voices` of a letter or of a speech in a play, and `is_signed` says
    that the book names its speaker.
    """

    pieces: list[Span] = field(default_factory=list)
    inserts: list[Span] = field(default_factory=list)
    parent: "Turn | None" = None
    announcement: Span = (0, 0)
    kind: str = "speech"
    voice: int | None = None
    is_signed: bool = False

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]


def turns_of(clauses: Sequence[Clause], spoken: Sequence[bool], parent: Turn | None = None) -> list[Turn]:
    """Each turn, followed by those that it quotes."""
    turns = []
    for said, inserts in _outer(clauses, spoken):
        turns.append(Turn(_ranges(said), _ranges(inserts), parent))
        turns += quoted_in(said, turns[-1])
    return turns


def quoted_in(clauses: Sequence[Clause], parent: Turn) -> list[Turn]:
    """Only marks show these, since all the words around them are spoken too."""
    found: list[tuple[list[Clause], list[Clause], bool]] = []
    is_open = False
    for before, clause in zip(clauses, clauses[1:], strict=False):
        announced, marks = before.closing.endswith(":"), clause.opening
        if clause.opens_paragraph and not announced:
            # A tale or a letter repeats its opening mark at each paragraph.
            opens, is_open = DASH in marks, False
        else:
            answers = DASH in marks and (announced or (is_open and before.ends_sentence))
            opens = (answers or OPENING_QUOTE in marks) and clause.capitals[:1] == [True]
        if opens:
            found.append(([clause], [], announced or DASH in marks))
        elif clause.is_insert and found and found[-1][0][-1] is before:
            found[-1][1].append(clause)
        elif is_open:
            found[-1][0].append(clause)
        is_open = (is_open or opens) and CLOSING_QUOTE not in clause.closing
    return [
        Turn(_ranges(said), _ranges(inserts), parent)
        for said, inserts, is_sure in found
        if is_sure or inserts or sum(len(clause.words) for clause in said) >= _LEAST_QUOTED_WORDS
    ]


def _outer(clauses: Sequence[Clause], spoken: Sequence[bool]) -> Iterator[tuple[list[Clause], list[Clause]]]:
    said: list[Clause] = []
    inserts: list[Clause] = []
    told: list[Clause] = []
    depth, in_insert, by_dash = 0, False, False
    for clause, is_spoken in zip(clauses, spoken, strict=True):
        if is_spoken:
            is_closed = bool(said) and CLOSING_QUOTE in said[-1].closing and not depth and not by_dash
            if not said or _takes_floor(clause, said, told, in_insert, is_closed):
                if said:
                    yield said, inserts
                said, inserts, depth = [], [], int(depth > 0 and not told)
                by_dash = (
                    clause.opening.startswith(DASH) and OPENING_QUOTE not in clause.opening and not depth
                )
            repeated = clause.opens_paragraph and depth and not (said and said[-1].closing.endswith(":"))
            depth += OPENING_QUOTE in clause.opening and not repeated
            depth = max(depth - clause.closing.count(CLOSING_QUOTE), 0)
            said.append(clause)
            told, in_insert = [], False
        elif said and len(told) <= _LONGEST_INSERT:
            goes_on = in_insert and told[-1].closing == "," if told else clause.goes_on
            if in_insert := goes_on and not clause.opens_paragraph:
                inserts.append(clause)
            told.append(clause)
    if said:
        yield said, inserts


def _takes_floor(
    clause: Clause, said: list[Clause], told: list[Clause], in_insert: bool, is_closed: bool
) -> bool:
    """`said` is the turn so far, and `told` the narration since."""
    marks, before = clause.opening, (told or said)[-1]
    is_long = sum(len(earlier.words) for earlier in told) > _LONGEST_INSERT
    if is_long or any(earlier.opens_paragraph for earlier in told):
        return True
    if clause.opens_paragraph:
        is_quoted = marks.startswith((OPENING_QUOTE, CLOSING_QUOTE))
        return bool(told) or is_closed or (DASH in marks and not is_quoted)
    if DASH in marks and clause.capitals[:1] != [False]:
        return before.ends_sentence or (bool(told) and before.closing.endswith(":"))
    opens_sentence = not marks and clause.capitals[:1] == [True] and not before.closing.endswith(":")
    if told and opens_sentence and not in_insert:
        # Speech goes on after a sentence of narration only where its paragraph opened with it.
        return is_closed or not said[0].opens_paragraph
    if OPENING_QUOTE in marks:
        return (not in_insert or before.ends_sentence) if told else is_closed
    return is_closed and not in_insert


def _ranges(clauses: Sequence[Clause]) -> list[Span]:
    ranges: list[Span] = []
    for clause in clauses:
        start = ranges.pop()[0] if ranges and ranges[-1][1] == clause.start else clause.start
        ranges.append((start, clause.end))
    return ranges
