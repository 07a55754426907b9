"""What the local scores of two names say about them in the whole text."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lcr.language import MentionTable
from lcr.language.terms import NAME, UNMARKED
from lcr.papers.elephant.pairs import PairScores

# Two numbers of `MentionTable.form`, the smaller first.
NamePair = tuple[int, int]


@dataclass(frozen=True)
class NameRules:
    """The paper leaves these open. The defaults are those of its authors' code."""

    least_mentions: int = 5
    linked_over: float = 2 / 3
    forbidden_under: float = 1 / 3
    least_coordinations: int = 2


def name_agreement(
    table: MentionTable, scores: PairScores, threshold: float, rules: NameRules
) -> dict[NamePair, float]:
    """For each two frequent names, or a name and itself, the share of their scored pairs that pass."""
    named = table.kind == NAME
    frequent = named & (np.bincount(table.form, named)[table.form] >= rules.least_mentions)
    places = np.flatnonzero(frequent[scores.later] & frequent[scores.earlier])
    names = np.sort(table.form[np.stack([scores.later[places], scores.earlier[places]], axis=1)], axis=1)
    keys, groups = np.unique(names[:, 0] * len(table) + names[:, 1], return_inverse=True)
    shares = np.bincount(groups, scores.probability[places] > threshold) / np.bincount(groups)
    return {divmod(key, len(table)): share for key, share in zip(keys.tolist(), shares.tolist(), strict=True)}


def forbidden_names(table: MentionTable, agreement: dict[NamePair, float], rules: NameRules) -> set[NamePair]:
    """Names that the scorer keeps apart, that are coordinated, or that differ in gender or number."""
    pairs = {pair for pair, share in agreement.items() if share < rules.forbidden_under}
    pairs |= {pair for pair, count in _coordinated(table).items() if count >= rules.least_coordinations}
    bearers = defaultdict(set)
    for mention in np.flatnonzero((table.kind == NAME) & (table.marks != UNMARKED)):
        bearers[table.surname[mention]].add((int(table.form[mention]), table.marks[mention]))
    for namesakes in bearers.values():
        pairs |= {(a, b) for (a, marks), (b, other) in combinations(sorted(namesakes), 2) if marks != other}
    return {(one, other) for one, other in pairs if one != other}


def _coordinated(table: MentionTable) -> Counter[NamePair]:
    starting_at = defaultdict(list)
    names = np.flatnonzero(table.kind == NAME)
    for mention in names:
        starting_at[table.first[mention]].append(int(table.form[mention]))
    return Counter(
        (min(form, other), max(form, other))
        for mention in names[table.before_et[names]]
        for form in [int(table.form[mention])]
        for other in starting_at[table.last[mention] + 2]
    )
