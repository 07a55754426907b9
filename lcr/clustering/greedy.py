"""Linking in one pass from left to right. A chain's number is one of its mentions'."""

from collections import defaultdict

import numpy as np

from lcr.arrays import Ints
from lcr.attributes.table import MentionTable
from lcr.clustering.constraints import Constraints, Rows
from lcr.linking.scores import AntecedentScores


def summed_by_chain(
    table: MentionTable, scores: AntecedentScores, sure: float = 0.0, bound: dict[int, Rows] | None = None
) -> Ints:
    """Each mention joins the chain with most of its probability, if that is over `sure`."""
    chains = list(range(len(table)))
    constraints = Constraints(dict(bound or {}))
    bars = np.maximum(scores.unlinked, sure).tolist()
    for mention, bar in enumerate(bars):
        masses: dict[int, float] = defaultdict(float)
        for candidate, mass in zip(
            scores.candidates[mention].tolist(), scores.antecedent[mention].tolist(), strict=True
        ):
            masses[chains[candidate]] += mass
        best = max(masses, key=masses.__getitem__)
        if masses[best] > bar and constraints.allow(best, mention):
            chains[mention] = best
            constraints.join(best, mention)
    return np.array(chains, dtype=np.int64)
