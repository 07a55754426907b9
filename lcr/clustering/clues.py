"""Further features of two chains, in groups that a merger may use or go without."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints
from lcr.clustering.bags import OVERLAP_FEATURES, keyed, overlaps, places_in
from lcr.clustering.evidence import Evidence
from lcr.language.terms import PRONOUN

Features = list[NDArray[np.generic]]

# A guest is looked at in this many of its mentions, evenly spread.
_PROBES = 4
_SURROUNDINGS = (10, 50, 300)
_FAR = 3000


@dataclass(frozen=True)
class Pairing:
    """Pairs of the present chains. `members` sums rows of mentions by chain."""

    evidence: Evidence
    chains: Ints
    members: sparse.csr_array
    host: Ints
    guest: Ints

    def overlaps(self, *bags: sparse.csr_array) -> Features:
        return [overlaps(bags, self.members, self.host, self.guest)]

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.chains)

    @cached_property
    def starts(self) -> Ints:
        """Where each chain begins in `by_chain`."""
        return np.asarray(self.sizes.cumsum() - self.sizes)

    @cached_property
    def openers(self) -> Ints:
        """Each chain's first mention."""
        return self.by_chain[self.starts]

    @cached_property
    def by_chain(self) -> Ints:
        """The mentions chain by chain, and in reading order within each."""
        return self._sorted_keys % len(self.chains)

    def place(self, chain: Ints, mention: Ints) -> Ints:
        """Where `mention` would stand in `by_chain`, if it were in `chain`."""
        return np.asarray(np.searchsorted(self._sorted_keys, chain * len(self.chains) + mention))

    @cached_property
    def _sorted_keys(self) -> Ints:
        return np.sort(self.chains * len(self.chains) + np.arange(len(self.chains)))


def _names(pairing: Pairing) -> Features:
    return pairing.overlaps(*pairing.evidence.name_bags)


def _speech(pairing: Pairing) -> Features:
    return pairing.overlaps(*pairing.evidence.speech_bags)


def _relations(pairing: Pairing) -> Features:
    """`ma mère` and `sa mère` are one woman if `ma` and `sa` are one chain. And who is mentioned nearby."""
    table, chains, count = pairing.evidence.table, pairing.chains, len(pairing.chains)
    inner = np.flatnonzero(table.parent >= 0)
    outer = table.parent[inner]
    left = np.flatnonzero(np.diff(chains))
    return pairing.overlaps(
        keyed(outer, table.head[outer] * count + chains[inner], count),
        keyed(outer, chains[inner], count),
        keyed(np.r_[left, left + 1], chains[np.r_[left + 1, left]], count),
    )


def _presence(pairing: Pairing) -> Features:
    """How near and how often the host is mentioned, before and after the guest."""
    sizes, count = pairing.sizes, len(pairing.chains)
    host, guest = pairing.host[:, None], pairing.guest[:, None]
    starts, ends = pairing.starts, pairing.starts + sizes
    mentions = np.append(pairing.by_chain, 0)
    probes = mentions[starts[guest] + (sizes[guest] - 1) * np.arange(_PROBES) // (_PROBES - 1)]

    def place(offset: int) -> Ints:
        return pairing.place(host, (probes + offset).clip(0, count))

    at = place(0)
    before = np.log(np.where(at > starts[host], probes - mentions[at - 1], _FAR).clip(1, _FAR))
    after = np.log(np.where(at < ends[host], mentions[at] - probes, _FAR).clip(1, _FAR))
    extents = np.log1p(mentions[ends - 1] - mentions[starts])
    return [
        *(gaps.mean(axis=1) for gaps in (before, after, np.minimum(before, after))),
        before[:, 0],
        after[:, -1],
        extents[guest],
        extents[host],
        *(np.log1p(abs(at - place(side * far))).mean(axis=1) for far in _SURROUNDINGS for side in (-1, 1)),
    ]


def _peaks(pairing: Pairing) -> Features:
    """The ranker's strongest link in each direction, which sums hide, and how each chain opens."""
    chains, host, guest = pairing.chains, pairing.host, pairing.guest
    table, scores, count = pairing.evidence.table, pairing.evidence.scores, len(chains)
    targets = chains[scores.candidates]
    apart = targets != chains[:, None]
    linked, places = np.unique((chains[:, None] * count + targets)[apart], return_inverse=True)
    mass, coreferent = scores.antecedent[apart], scores.coreferent[apart]
    # The last row is for chains with no link.
    pooled = np.zeros((4, len(linked) + 1), np.float32)
    pooled[0] = np.log(np.bincount(places, mass, len(linked) + 1) + 0.005)
    np.maximum.at(pooled[1], places, coreferent)
    np.maximum.at(pooled[2], places, mass)
    odds = np.log((coreferent + 0.002) / (1.002 - coreferent))
    pooled[3, :-1] = np.bincount(places, odds) / (np.bincount(places) + 0.5)
    keys = np.column_stack([guest * count + host, host * count + guest])
    links = pooled.T[places_in(linked, keys)]

    opener, unlinked = pairing.openers[guest], scores.unlinked
    votes = pairing.members @ np.log(scores.marks + 0.01) / np.sqrt(pairing.sizes)[:, None]
    marks = np.exp(votes - votes.max(axis=1, keepdims=True))
    marks /= marks.sum(axis=1, keepdims=True)
    return [
        links.reshape(len(keys), -1),
        np.log(unlinked[opener] + 0.005),
        np.log(1.005 - unlinked[opener]),
        np.log1p(table.last[opener] - table.first[opener]),
        table.parent[opener] >= 0,
        table.kind[opener] == PRONOUN,
        unlinked[pairing.openers[host]],
        np.log((marks[host] * marks[guest]).sum(axis=1) + 0.002),
    ]


# Each group's number of features, and what computes them.
CLUES: dict[str, tuple[int, Callable[[Pairing], Features]]] = {
    "names": (3 * OVERLAP_FEATURES, _names),
    "speech": (4 * OVERLAP_FEATURES, _speech),
    "relations": (3 * OVERLAP_FEATURES, _relations),
    "presence": (7 + 2 * len(_SURROUNDINGS), _presence),
    "peaks": (15, _peaks),
}
