"""A book's turns and their candidates, as the arrays that the network of speakers reads."""

from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.language.terms import KINDS, SECOND_PLURAL
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers import inputs
from lcr.speech.speakers.candidates import CANDIDATES, Candidates, Linked
from lcr.speech.speakers.cues import Cues
from lcr.speech.speakers.inputs import Inputs
from lcr.speech.turns.dialogue import Dialogue

# The mentions whose chain the speakers decide.
_MOVABLE = {
    "first person": roles.FIRST,
    "second person": roles.SECOND,
    "call": roles.CALL,
    "tag": roles.TAG,
    "tag's object": roles.TAG_OBJECT,
}


@dataclass(frozen=True)
class Scene:
    """`order` and `chains` are those of Candidates. `groups` and `context` add an axis of `names`.

    A movable mention has a row in `mentions`, `rows` (its turn's) and `of_mentions`.
    """

    order: Ints
    parents: Ints
    chains: Ints
    names: list[str]
    groups: list[Floats]
    context: Floats
    mentions: Ints
    rows: Ints
    of_mentions: Floats


def scene_of(text: Linked, dialogue: Dialogue, cues: Cues) -> Scene:
    turns = Candidates(text, dialogue, cues)
    # A mention that tags a quoted turn is also spoken in the turn around it. Its last row is the tag's.
    last = np.flatnonzero(np.isin(cues.role, list(_MOVABLE.values())))[::-1]
    movable = last[np.unique(cues.mention[last], return_index=True)[1]]
    mentions, rows = cues.mention[movable], turns.row_of[cues.turn[movable]]
    of_mentions = inputs.links(turns, mentions, rows) | {
        **{f"is a {name}": cues.role[movable] == role for name, role in _MOVABLE.items()},
        **{f"is a {name}": text.table.kind[mentions] == kind for kind, name in enumerate(KINDS)},
        "is formal or plural": text.table.pronoun_class[mentions] == SECOND_PLURAL,
        "times spoken of": np.log1p(turns.by_chain(turns.counts(roles.OTHER), rows)),
    }
    groups = [inputs.cued(turns, group) for group in inputs.GROUPS]
    context = inputs.narration(turns) | inputs.characters(turns) | inputs.company(turns) | inputs.form(turns)
    names = [name for part in (*groups, context) for name in part]
    of_turns = list(map(_stacked, groups)), _stacked(context)
    return Scene(
        turns.order, turns.parents, turns.chains, names, *of_turns, mentions, rows, _stacked(of_mentions)
    )


def _stacked(named: Inputs) -> Floats:
    columns = (
        column if column.ndim == 2 else column[:, None].repeat(CANDIDATES, 1) for column in named.values()
    )
    return np.stack(list(columns), axis=2, dtype=np.float32)
