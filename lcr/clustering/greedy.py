"""Clustering in one pass from left to right. A chain's number is one of its mentions'."""

from collections import Counter, defaultdict

import numpy as np

from lcr.arrays import Ints
from lcr.attributes.phrases import NAME
from lcr.attributes.table import MentionTable
from lcr.clustering.constraints import Constraints, Rows
from lcr.linking.scores import AntecedentScores


def best_antecedent(table: MentionTable, scores: AntecedentScores) -> Ints:
    """Each mention joins its likeliest antecedent, if that is likelier than none."""
    chains = np.arange(len(table))
    best = scores.candidates[chains, scores.antecedent.argmax(axis=1)]
    for mention in np.flatnonzero(scores.antecedent.max(axis=1) > scores.unlinked):
        chains[mention] = chains[best[mention]]
    return chains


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


def same_name_joined(table: MentionTable, scores: AntecedentScores) -> Ints:
    """`summed_by_chain`, then chains whose commonest name is the same become one."""
    chains = summed_by_chain(table, scores)
    names: dict[int, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for chain, phrase in zip(chains.tolist(), table.phrases, strict=True):
        if phrase.kind == NAME:
            names[chain][(phrase.title, *phrase.names)] += 1
    target = np.arange(len(table))
    bearers: dict[tuple[str, ...], int] = {}
    for chain, counts in names.items():
        target[chain] = bearers.setdefault(counts.most_common(1)[0][0], chain)
    return target[chains]
