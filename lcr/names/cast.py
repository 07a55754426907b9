"""The automatic cast: whose each name in a book is."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.clustering.constraints import Rows
from lcr.names.bearers import shared_names
from lcr.names.evidence import NameEvidence
from lcr.names.identities import CloseCall, decide
from lcr.names.judge import NameJudge
from lcr.names.pairs import name_pairs
from lcr.names.passages import Passages
from lcr.names.reading import UNNAMED, Names
from lcr.names.ties import Ties

# With this few mentions, and a close call this likely, an identity is left for clustering to settle.
_RARE, _OPEN = 5, 0.1
_NEARLY = 0.25


@dataclass(frozen=True)
class Owners:
    """Each mention's identity, or UNNAMED, and the probability that its name is that one's.

    `leeway` gives, for a rarely named identity, the others that clustering may still find it to be.
    `doubts` are the pairs that the judge nearly joined: a mention of each, and its probability.
    """

    of_mentions: Ints
    sure: Floats
    close_calls: list[CloseCall]
    leeway: dict[int, set[int]]
    doubts: list[tuple[int, int, float]]


def owners_of(names: Names, ties: Ties, passages: Passages, judge: NameJudge) -> Owners:
    if not names.distinct:
        return Owners(names.of_mentions, np.ones(len(names.of_mentions), np.float32), [], {}, [])
    evidence = NameEvidence(names, ties, judge.first_names)
    identities = decide(evidence, lambda _identities, pairs: judge.probabilities(pairs))
    usual = np.append(identities.of_names, UNNAMED)[names.of_mentions]
    sure = np.append(identities.sure, np.float32(1))[names.of_mentions]
    owners, uses, of_identities = usual.copy(), _grouped(names.of_mentions), _grouped(usual)
    for name, others in shared_names(names.distinct, evidence, identities.of_names):
        shared, bearers = uses[name], np.array([identities.of_names[name], *others])
        named = [np.setdiff1d(of_identities[bearer], shared, assume_unique=True) for bearer in bearers]
        chances = passages.chances(shared, named, np.zeros(len(shared), np.int64))
        owners[shared], sure[shared] = bearers[chances.argmax(axis=1)], sure[shared] * chances.max(axis=1)
    leeway, sizes = defaultdict(set), np.bincount(identities.of_names, evidence.sizes)
    for call in identities.close_calls:
        host, guest = identities.of_names[[call.host[0], call.guest[0]]].tolist()
        if host != guest and sizes[guest] <= _RARE and call.probability >= _OPEN:
            leeway[guest].add(host)
    pairs = name_pairs(evidence, identities.of_names)
    probabilities = judge.probabilities(pairs)
    firsts = dict(zip(*np.unique(owners, return_index=True), strict=True))
    doubts = [
        (int(firsts[pairs.host[pair]]), int(firsts[pairs.guest[pair]]), float(probabilities[pair]))
        for pair in np.flatnonzero((probabilities >= _NEARLY) & ~pairs.unproven)
        if pairs.host[pair] in firsts and pairs.guest[pair] in firsts
    ]
    return Owners(owners, sure, identities.close_calls, dict(leeway), doubts)


def _grouped(numbers: Ints) -> list[Ints]:
    """The mentions that have each number from 0."""
    order = np.argsort(numbers, kind="stable")
    return np.split(order, np.searchsorted(numbers[order], np.arange(numbers.max() + 1)))[1:]


def bindings(owners: Owners, parties: dict[int, int]) -> dict[int, Rows]:
    """Who some mentions must be. An identity is the party to letters or a play with most of its names."""
    named = {mention: owner for mention, owner in enumerate(owners.of_mentions.tolist()) if owner != UNNAMED}
    votes = Counter((owner, parties[mention]) for mention, owner in named.items() if mention in parties)
    party_of = {owner: party for (owner, party), _ in reversed(votes.most_common())}
    possible = {owner: (owner, *owners.leeway.get(owner, ())) for owner in set(named.values())}
    rows = {owner: frozenset(party_of.get(one, -1 - one) for one in possible[owner]) for owner in possible}
    bound = {mention: rows[owner] for mention, owner in named.items()}
    return bound | {mention: frozenset({party}) for mention, party in parties.items()}
