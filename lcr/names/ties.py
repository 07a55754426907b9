"""What a book says of two names, apart from how they are written. It is read once, mention by mention."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints
from lcr.clustering.columns import Columns
from lcr.language import MentionTable, Tokens
from lcr.language.terms import FEMALE, MALE, PLURAL, PRONOUN
from lcr.linking.scores import AntecedentScores
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.cues import Cues
from lcr.speech.turns.dialogue import Dialogue

NOBODY = -1
_RANKED = ("scored", "coreferent", "mass", "scored_through", "coreferent_through", "mass_through")
_NEAR = 150  # tokens
_NEIGHBOURS = 5  # names
_LONGEST_GAP = 6  # tokens between a name and its alias
_LONGEST_PAUSE = 60  # tokens between two turns of one exchange

Pairs = tuple[Ints, Ints, NDArray[np.generic]]


@dataclass(frozen=True)
class Ties:
    """`pairs` has, for each kind of tie, two named mentions and a weight. The rest have a row a mention.

    `chains` are the merger's own, with no name bound.
    """

    pairs: dict[str, Pairs]
    tallies: Columns
    chains: Ints


def find_ties(
    tokens: Tokens,
    table: MentionTable,
    scores: AntecedentScores,
    chains: Ints,
    dialogue: Dialogue,
    cues: Cues,
    is_named: NDArray[np.bool_],
) -> Ties:
    roots = _roots(scores, is_named)
    pairs = _ranked(scores, roots, is_named) | _written(tokens, table, cues.frame, is_named)
    pairs |= _spoken(dialogue, cues, roots, is_named)
    pronouns = (roots != NOBODY) & (table.kind == PRONOUN)
    male, female, plural = (
        scores.marks[:, column] * is_named
        + np.bincount(roots[pronouns], table.marks[pronouns] == marks, len(table)).clip(max=2)
        for column, marks in enumerate((MALE, FEMALE, PLURAL))
    )
    return Ties(pairs, Columns.of(male=male, female=female, plural=plural), chains)


def _roots(scores: AntecedentScores, is_named: NDArray[np.bool_]) -> Ints:
    """The name that each mention leads back to, by links that are likelier than not."""
    roots = np.where(is_named, np.arange(len(scores)), NOBODY).tolist()
    likely = np.argwhere((scores.antecedent > 0.5) & ~is_named[:, None])
    for mention, antecedent in zip(likely[:, 0].tolist(), scores.candidates[*likely.T].tolist(), strict=True):
        roots[mention] = roots[antecedent]
    return np.array(roots, dtype=np.int64)


def _ranked(scores: AntecedentScores, roots: Ints, is_named: NDArray[np.bool_]) -> dict[str, Pairs]:
    later, earlier, mass, coreferent = scores.pairs()
    weights = np.ones(len(later)), coreferent, mass
    direct = is_named[later] & is_named[earlier]
    through = ~direct & (roots[later] != NOBODY) & (roots[earlier] != NOBODY)
    found = [(roots[later[way]], roots[earlier[way]], of[way]) for way in (direct, through) for of in weights]
    return dict(zip(_RANKED, found, strict=True))


def _written(
    tokens: Tokens, table: MentionTable, frames: Ints, is_named: NDArray[np.bool_]
) -> dict[str, Pairs]:
    named, naming = np.flatnonzero(is_named), tokens.language.naming
    gaps = [
        tokens.words(end + 1, start) if 1 < start - end <= _LONGEST_GAP + 1 else []
        for end, start in zip(table.last[named[:-1]].tolist(), table.first[named[1:]].tolist(), strict=True)
    ]
    in_sentence = np.diff(table.sentence[named]) == 0
    joined = np.array([0 < len(gap) < 3 and gap[0] in naming.CONJUNCTIONS for gap in gaps], dtype=bool)
    set_off = np.array([gap[:1] in ([","], ["("]) and len(gap) < 3 for gap in gaps], dtype=bool)
    in_list = set_off & np.isin(np.arange(len(gaps)), np.flatnonzero(joined | set_off)[:, None] + [-1, 1])
    aliased = np.array([bool(naming.ALIASING.fullmatch(" ".join(gap))) for gap in gaps], dtype=bool)
    # `Viens, Jean, dit Marie` leaves its turn.
    aliased &= np.diff(frames[named]) == 0
    next_to = {"apposed": set_off & ~in_list, "aliased": aliased, "listed": joined | in_list}
    found = {name: _counted(named[1:], named[:-1], kept & in_sentence) for name, kept in next_to.items()}
    later = np.concatenate([named[gap:] for gap in range(1, _NEIGHBOURS + 1)])
    earlier = np.concatenate([named[:-gap] for gap in range(1, _NEIGHBOURS + 1)])
    together = (table.sentence[later] == table.sentence[earlier]) & ~np.isin(later, found["aliased"][0])
    near = table.first[later] - table.first[earlier] < _NEAR
    return found | {"sentence": _counted(later, earlier, together), "near": _counted(later, earlier, near)}


def _spoken(dialogue: Dialogue, cues: Cues, roots: Ints, is_named: NDArray[np.bool_]) -> dict[str, Pairs]:
    """Whom one addresses or answers is another. Who answers a call is the one called."""
    speakers, hearers = np.full((2, len(dialogue.turns)), NOBODY)
    cued = (speakers, (roles.ANNOUNCER, roles.TAG)), (hearers, (roles.TAG_OBJECT, roles.CALL))
    for party, wanted in cued:
        for role in wanted:
            turns, mentions = cues.of(role)
            party[turns] = roots[mentions]
    starts, ends = (np.array([getattr(turn, edge) for turn in dialogue.turns]) for edge in ("start", "end"))
    goes_on = (starts[1:] - ends[:-1] < _LONGEST_PAUSE) & (np.diff(dialogue.parents) == 0)
    turns, mentions = cues.of(roles.OTHER)
    return {
        "addresses": _counted(speakers, hearers, speakers != NOBODY),
        "speaks_of": _counted(
            np.r_[speakers[turns], hearers[turns]], np.tile(mentions, 2), np.tile(is_named[mentions], 2)
        ),
        "alternates": _counted(speakers[1:], speakers[:-1], goes_on),
        "resumes": _counted(speakers[2:], speakers[:-2], goes_on[1:] & goes_on[:-1]),
        "answers": _counted(
            np.r_[speakers[1:], hearers[1:]], np.r_[hearers[:-1], speakers[:-1]], np.tile(goes_on, 2)
        ),
    }


def _counted(one: Ints, other: Ints, wanted: NDArray[np.bool_]) -> Pairs:
    wanted = wanted & (one != NOBODY) & (other != NOBODY)
    return one[wanted], other[wanted], np.ones(np.count_nonzero(wanted))
