"""What each mention says of a turn: that it names the speaker, that it is spoken to, and so on."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints
from lcr.document import Span
from lcr.language import MentionTable, Tokens, plain, terms
from lcr.language.terms import NAME, PRONOUN
from lcr.speech.turns.dialogue import NARRATION, Dialogue
from lcr.speech.turns.floor import Turn

# In a turn: `je`, `vous`, a call such as `, monsieur,`, and any other mention.
# Around it: the subject and the indirect object of an insert, then of the sentence that announces it,
# which has a main subject and a last one.
ROLES = range(9)
FIRST, SECOND, CALL, OTHER, TAG, TAG_OBJECT, ANNOUNCER, LAST_SUBJECT, ANNOUNCED_TO = ROLES
SPEAKING, HEARING = (TAG, FIRST, ANNOUNCER, LAST_SUBJECT), (SECOND, CALL, TAG_OBJECT, ANNOUNCED_TO)

_TOLD_AND_SAID = (
    (terms.TOLD, terms.SAID),
    (terms.NARRATOR, terms.SPEAKER),
    (terms.READER, terms.ADDRESSEE),
    (terms.WE_TOLD, terms.WE_SAID),
)
# Tokens between a verb and its inverted subject, as in `s'écria tout à coup Julien`.
_TAG_REACH = 5


@dataclass(frozen=True)
class Cues:
    """A row for each mention's `role` towards a `turn`. A mention may have two, for a turn and its parent.

    `frame` is the turn that each mention lies in, and `subject` says that it looks like one.
    """

    mention: Ints
    turn: Ints
    role: Ints
    frame: Ints
    subject: NDArray[np.bool_]

    def of(self, *roles: int) -> tuple[Ints, Ints]:
        """The turns and mentions of the rows with these roles."""
        chosen = np.isin(self.role, roles)
        return self.turn[chosen], self.mention[chosen]


def find_cues(
    tokens: Tokens, table: MentionTable, dialogue: Dialogue, labels: list[tuple[int, int, int]]
) -> Cues:
    """`labels` are rows for the mentions in headings: a mention, its turn, its role."""
    frame = dialogue.owner[table.first]
    subject = np.array([_is_subject(tokens, table, mention) for mention in range(len(table))], dtype=bool)
    rows = [
        (mention, int(frame[mention]), _spoken_role(tokens, table, mention, dialogue.turns[frame[mention]]))
        for mention in np.flatnonzero(frame != NARRATION).tolist()
    ]
    for number, turn in enumerate(dialogue.turns):
        for span in turn.inserts[:1]:
            if (tag := _tag(tokens, table, span, subject)) is not None:
                rows.append((tag, number, TAG))
            rows += [(row, number, TAG_OBJECT) for row in _objects(tokens, table, span) if row != tag][:1]
        subjects = [row for row in _within(table, turn.announcement) if subject[row]]
        main = [row for row in subjects if _opens_main_clause(tokens, table, row)] or subjects[:1]
        rows += [(row, number, ANNOUNCER) for row in main[-1:]]
        rows += [(row, number, LAST_SUBJECT) for row in subjects[-1:]]
        objects = [row for row in _objects(tokens, table, turn.announcement) if row not in subjects]
        rows += [(row, number, ANNOUNCED_TO) for row in objects[-1:]]
    mentions, turns, roles = np.array(rows + labels, dtype=np.int64).reshape(-1, 3).T
    return Cues(mentions, turns, roles, frame, subject)


def in_dialogue(table: MentionTable, dialogue: Dialogue) -> MentionTable:
    """With the dialogue's roles and turns. By marks alone, the `je` of a thought is a narrator's."""
    # The unnamed writer of a letter is a narrator.
    is_spoken = np.array([turn.voice is None or turn.is_signed for turn in dialogue.turns] + [False])
    spoken, role = is_spoken[dialogue.owner[table.first]], table.role.copy()
    for told, said in _TOLD_AND_SAID:
        role = np.where(np.isin(role, (told, said)), np.where(spoken, said, told), role)
    starts = [turn.start for turn in dialogue.turns]
    return replace(table, role=role, turn=np.searchsorted(starts, table.first, side="right"))


def _spoken_role(tokens: Tokens, table: MentionTable, mention: int, turn: Turn) -> int:
    person, first, last = table.pronoun_class[mention], table.first[mention], table.last[mention]
    if person == terms.FIRST_SINGULAR:
        return FIRST
    if person in terms.SECOND_PERSON:
        return SECOND
    around = [_before(tokens, first), *tokens.forms[last + 1 : last + 2]]
    is_call = (
        table.kind[mention] != PRONOUN
        and table.parent[mention] < 0
        and not any(form[0].isalnum() or form == "-" for form in around)
        and plain(tokens.forms[first]) not in tokens.language.speech.OPEN_NO_CALL
        and table.phrases[mention].head not in tokens.language.speech.EXCLAIMED
    )
    if is_call and table.kind[mention] == NAME and _signs(tokens, first, last, turn):
        return TAG
    return CALL if is_call else OTHER


def _signs(tokens: Tokens, first: int, last: int, turn: Turn) -> bool:
    """Whether these tokens are all the words of the last of a turn's several paragraphs."""
    start = int(np.searchsorted(tokens.paragraphs, tokens.paragraphs[first]))
    if turn.voice is not None or start <= turn.start or first - start > 2 or turn.end - last > 4:
        return False
    around = tokens.forms[start:first] + tokens.forms[last + 1 : turn.end]
    return not any(form[0].isalnum() or form in "!?" for form in around)


def _is_subject(tokens: Tokens, table: MentionTable, mention: int) -> bool:
    speech, before = tokens.language.speech, _before(tokens, table.first[mention])
    if table.kind[mention] == PRONOUN:
        word = table.phrases[mention].head
        return word in speech.SUBJECTS and before not in speech.PREPOSITIONS
    return bool(table.parent[mention] < 0) and (before in speech.BEFORE_A_SUBJECT or not before[0].isalnum())


def _opens_main_clause(tokens: Tokens, table: MentionTable, mention: int) -> bool:
    """Not a relative or a subordinate clause, nor an apposition between two commas."""
    first, last = table.first[mention], table.last[mention]
    speech, before = tokens.language.speech, _before(tokens, first)
    is_apposed = before == "," and tokens.forms[last + 1 : last + 2] == [","]
    is_relative = table.phrases[mention].head in speech.RELATIVE_SUBJECTS
    return not (is_relative or before in speech.SUBORDINATORS or is_apposed)


def _before(tokens: Tokens, token: int) -> str:
    """A heading or a label may end with no full stop."""
    is_inside = token and tokens.paragraphs[token - 1] == tokens.paragraphs[token]
    return plain(tokens.forms[token - 1]) or "." if is_inside else "."


def _within(table: MentionTable, span: Span) -> range:
    return range(*np.searchsorted(table.first, span))


def _tag(tokens: Tokens, table: MentionTable, span: Span, subject: NDArray[np.bool_]) -> int | None:
    """The subject that follows the insert's verb, or else one that opens the insert."""
    speech = tokens.language.speech
    verb = span[0] + speech.subject_from(tokens.words(span[0], min(span[1], span[0] + _TAG_REACH)))
    for mention in _within(table, (verb, min(span[1], verb + 1 + _TAG_REACH))):
        first = table.first[mention]
        if first == verb or table.kind[mention] == PRONOUN:
            if subject[mention]:
                return mention
        elif plain(tokens.forms[first - 1]) not in speech.PREPOSITIONS and table.parent[mention] < 0:
            return mention
    return None


def _objects(tokens: Tokens, table: MentionTable, span: Span) -> list[int]:
    def is_object(mention: int) -> bool:
        first, speech = table.first[mention], tokens.language.speech
        if table.phrases[mention].head in speech.INDIRECT_OBJECTS:
            return True
        opening = tokens.words(max(first - 1, 0), first + 1)
        return bool(table.parent[mention] < 0) and not speech.TOWARDS.isdisjoint(opening)

    return list(filter(is_object, _within(table, span)))
