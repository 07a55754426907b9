"""From a book's names to its identities, surest first, and the calls that were close."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.names.evidence import NameEvidence
from lcr.names.pairs import NamePairs, name_pairs

# Given each name's identity and pairs of them, the probability that each pair is one person.
Judge = Callable[[Ints, NamePairs], Floats]

_LEAST = 0.5
# An identity merges once a round. A fixed number of rounds keeps the time in step with the text.
_BARS = (*[0.95] * 3, *[0.9] * 3, *[0.8] * 4, *[0.65] * 4, *[_LEAST] * 26)
_DOUBTFUL = (0.08, 0.92)


@dataclass(frozen=True)
class CloseCall:
    """Two sets of names, as they stood when they were joined, or stand now if they were not."""

    host: list[int]
    guest: list[int]
    probability: float


@dataclass(frozen=True)
class Identities:
    """Each name's identity, and the least probability among the merges that took it there."""

    of_names: Ints
    sure: Floats
    close_calls: list[CloseCall]


def decide(evidence: NameEvidence, judge: Judge) -> Identities:
    identities, sure = np.arange(len(evidence.sizes)), np.ones(len(evidence.sizes), np.float32)
    if not len(identities):
        return Identities(identities, sure, [])
    calls: list[CloseCall] = []
    pairs = name_pairs(evidence, identities)
    probabilities = judge(identities, pairs)

    def note(pair: int) -> None:
        if _DOUBTFUL[0] < probabilities[pair] < _DOUBTFUL[1]:
            host, guest = (
                np.flatnonzero(identities == side[pair]).tolist() for side in (pairs.host, pairs.guest)
            )
            calls.append(CloseCall(host, guest, float(probabilities[pair])))

    for bar in _BARS:
        target, taken = np.arange(len(identities)), set()
        for pair in np.argsort(-probabilities, kind="stable")[: (probabilities >= bar).sum()].tolist():
            host, guest = int(pairs.host[pair]), int(pairs.guest[pair])
            if host not in taken and guest not in taken:
                target[guest] = host
                sure[identities == guest] = sure[identities == guest].clip(max=probabilities[pair])
                note(pair)
            # A guest whose best host is busy waits for it.
            taken |= {host, guest} if guest not in taken else set()
        if taken:
            identities = np.unique(target[identities], return_inverse=True)[1]
            pairs = name_pairs(evidence, identities)
            probabilities = judge(identities, pairs)
    for pair in range(len(probabilities)):
        note(pair)
    return Identities(identities, sure, calls)
