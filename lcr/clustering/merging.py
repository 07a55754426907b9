"""Learned merging: link only what is sure, then join those fragments, surest first."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.clustering.chain_pairs import ChainPairs, chain_pairs
from lcr.clustering.constraints import Constraints, Rows, with_rows_joined
from lcr.clustering.evidence import Evidence
from lcr.clustering.merger import Merger, MergerSettings
from lcr.language import MentionTable
from lcr.linking.scores import AntecedentScores

# Given the present chains and pairs of them, the probability that each pair is one character.
Judge = Callable[[Ints, ChainPairs], Floats]

# One round for each bar. A fixed number of rounds keeps the time in step with the text.
_BARS = (0.97, 0.95, 0.93, 0.9, 0.9, 0.85, 0.8, 0.8, 0.7, 0.7, 0.6, 0.6, 0.5, 0.5, 0.4, 0.4, 0, 0, 0, 0)


@dataclass(frozen=True)
class Clustering:
    """For each mention, its chain and the least probability among the merges that took it there."""

    chains: Ints
    weakest_merge: Floats


def cluster(merger: Merger, evidence: Evidence, bound: dict[int, Rows] | None = None) -> Clustering:
    return merge(evidence, merger.judge, merger.settings, bound or {})


def merge(evidence: Evidence, judge: Judge, settings: MergerSettings, bound: dict[int, Rows]) -> Clustering:
    """`bound` gives, for some mentions, the rows of a cast list that they may be."""
    chains = summed_by_chain(evidence.table, evidence.scores, settings.sure, bound)
    clustering = Clustering(_tidied(chains, bound), np.ones(len(chains), np.float32))
    if not len(chains):
        return clustering
    judged = None
    for bar in _BARS:
        if clustering.chains.max() != judged:
            pairs, judged = chain_pairs(evidence, clustering.chains), clustering.chains.max()
            if not len(pairs.host):
                break
            probabilities = judge(clustering.chains, pairs)
        clustering = _merged(clustering, pairs, probabilities, max(bar, settings.floor), bound)
    return clustering


def _merged(
    clustering: Clustering, pairs: ChainPairs, probabilities: Floats, bar: float, bound: dict[int, Rows]
) -> Clustering:
    """A chain that moves in a round takes in no other, so that its evidence is pooled anew first."""
    chains = clustering.chains
    constraints = Constraints.of_chains(bound, chains)
    target, strength = np.arange(len(chains)), np.ones(len(chains), np.float32)
    hosts: set[int] = set()
    guests: set[int] = set()
    for pair in np.argsort(-probabilities, kind="stable")[: (probabilities >= bar).sum()]:
        host, guest = int(pairs.host[pair]), int(pairs.guest[pair])
        if guest in guests or guest in hosts or host in guests or not constraints.allow(host, guest):
            continue
        target[guest], strength[guest] = host, probabilities[pair]
        constraints.join(host, guest)
        hosts.add(host)
        guests.add(guest)
    return Clustering(_tidied(target[chains], bound), np.minimum(clustering.weakest_merge, strength[chains]))


def _tidied(chains: Ints, bound: dict[int, Rows]) -> Ints:
    return np.unique(with_rows_joined(chains, bound) if bound else chains, return_inverse=True)[1]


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
