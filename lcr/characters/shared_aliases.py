"""Which row a mention is, when its alias stands in several rows of a cast list."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.clustering.constraints import Rows
from lcr.clustering.evidence import Evidence
from lcr.encoding.tokens import Ints

# Mentions that vote, on each side.
_NEIGHBOURS = 20
# Tokens within which a vote hardly weakens.
_CLOSE = 50
# The vote of a row that is merely present, where a pair that the ranker is sure of gives 1.
_PRESENCE = 0.1


def settled(evidence: Evidence, bound: dict[int, Rows]) -> dict[int, Rows]:
    """Give each such mention the row whose own aliases are nearest and likeliest to corefer with it.

    Clustering cannot do this, since the model takes two mentions of one name for one character.
    A mention stays open if one of its rows has no alias of its own in the text.
    """
    groups = defaultdict(list)
    for mention, rows in sorted(bound.items()):
        groups[rows].append(mention)
    scores, places = evidence.scores, evidence.table.first
    later = np.indices(scores.candidates.shape)[0]
    pairs = sparse.csr_array(
        (scores.coreferent.ravel(), (later.ravel(), scores.candidates.ravel())), (len(scores), len(scores))
    )
    pairs = pairs + pairs.T
    decided = dict(bound)
    for rows, listed in groups.items():
        choices, shared = [frozenset({row}) for row in sorted(rows)], np.array(listed)
        if len(choices) > 1 and all(choice in groups for choice in choices):
            votes = np.column_stack([_votes(shared, np.array(groups[c]), places, pairs) for c in choices])
            # A passage keeps to one bearer of a name, so the alias's other mentions have a say.
            around, weights = _neighbours(shared, shared, places)
            pooled = (weights[:, :, None] * votes[around]).sum(axis=1)
            decided |= {m: choices[best] for m, best in zip(listed, pooled.argmax(axis=1), strict=True)}
    return decided


def _votes(shared: Ints, own: Ints, places: Ints, pairs: sparse.csr_array) -> NDArray[np.float64]:
    around, weights = _neighbours(shared, own, places)
    coreferent = pairs[np.repeat(shared, around.shape[1]), own[around].ravel()].reshape(around.shape)
    return np.asarray((weights * (_PRESENCE + coreferent)).sum(axis=1))


def _neighbours(mentions: Ints, others: Ints, places: Ints) -> tuple[Ints, NDArray[np.float64]]:
    """For each mention, the indices of the `others` around it, and their weights by distance."""
    wanted = np.searchsorted(others, mentions)[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)
    around = wanted.clip(0, len(others) - 1)
    distance = np.abs(places[others[around]] - places[mentions, None])
    return around, (around == wanted) / (_CLOSE + distance)
