"""Pairs of chains that might be one character, and the features that decide it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints
from lcr.clustering import evidence as columns
from lcr.clustering.bags import places_in, summing
from lcr.clustering.clues import CLUES, Pairing
from lcr.clustering.evidence import Evidence
from lcr.language.lexicon import PRONOUN_CLASSES

_BASIC_FEATURES = 141
_FEATURE_GROUPS = np.repeat(["", *CLUES], [_BASIC_FEATURES, *(width for width, _ in CLUES.values())])

_LEAST_MASS = 0.03
# A chain is paired with this many of the chains that use a word most, not with all that use it.
_BEARERS = 3


@dataclass(frozen=True)
class ChainPairs:
    """`host` is the larger chain of each pair."""

    host: Ints
    guest: Ints
    features: Floats


def feature_columns(clues: Sequence[str]) -> list[int]:
    """Where the basic features and these clues are, in `ChainPairs.features`."""
    if unknown := set(clues) - CLUES.keys():
        raise ValueError(f"no such clues: {', '.join(sorted(unknown))}")
    return [column for column, group in enumerate(_FEATURE_GROUPS) if group in ("", *clues)]


def chain_pairs(evidence: Evidence, chains: Ints, wanted: Ints | None = None) -> ChainPairs:
    """`chains` numbers them from 0 with no gap. `wanted`, as [pairs, 2], replaces the search."""
    count = int(chains.max()) + 1
    members = summing(chains, count)
    tallies = members @ evidence.tallies
    later, earlier = chains[evidence.later], chains[evidence.earlier]
    apart = np.flatnonzero(later != earlier)
    linked, places = np.unique(_pair_keys(later[apart], earlier[apart], count), return_inverse=True)
    pooled = (
        sparse.csr_array((np.ones(len(apart), np.float32), (places, apart)), (len(linked) + 1, len(later)))
        @ evidence.links
    )

    if wanted is None:
        narrators = sparse.csr_array(tallies[:, [columns.NARRATORS]])
        words = [members @ evidence.bags[name] for name in ("name", "name word", "noun phrase")]
        shared = [_sharing(bag, count) for bag in (*words, narrators)]
        keys = np.unique(np.concatenate([linked[pooled[:-1, columns.MASS] > _LEAST_MASS], *shared]))
    else:
        keys = _pair_keys(wanted[:, 0], wanted[:, 1], count)
    low, high = np.divmod(keys, count)
    larger = tallies[low, columns.SIZE] >= tallies[high, columns.SIZE]
    host, guest = np.where(larger, low, high), np.where(larger, high, low)
    if not len(keys):
        return ChainPairs(host, guest, np.zeros((0, len(_FEATURE_GROUPS)), np.float32))

    links = pooled[places_in(linked, keys)]
    mass = pooled[:-1, columns.MASS]
    outside = sum(np.bincount(side, mass, count) for side in np.divmod(linked, count))
    pairing = Pairing(evidence, chains, members, host, guest)
    features = [
        *_link_features(links, np.asarray(outside), tallies, host, guest),
        *_order_features(pairing),
        *_agreement_features(tallies, host, guest),
        *pairing.overlaps(*evidence.bags.values()),
        *(feature for _, compute in CLUES.values() for feature in compute(pairing)),
    ]
    return ChainPairs(host, guest, np.hstack([f.reshape(len(keys), -1) for f in features], dtype=np.float32))


def _pair_keys(one: Ints, other: Ints, count: int) -> Ints:
    return np.minimum(one, other).astype(np.int64) * count + np.maximum(one, other)


def _sharing(bag: sparse.csr_array, count: int) -> Ints:
    """Pair each chain with the main bearers of its words, and with the one before it."""
    entries = bag.tocoo()
    order = np.lexsort((entries.row, -entries.data, entries.col))
    words, chains = entries.col[order], entries.row[order]
    places, firsts = np.arange(len(words)), np.searchsorted(words, words)
    keys = [
        _pair_keys(chains[places > firsts + n], chains[(firsts + n)[places > firsts + n]], count)
        for n in range(_BEARERS)
    ]
    in_order = entries.row[np.lexsort((entries.row, entries.col))]
    same = words[1:] == words[:-1]
    return np.concatenate([*keys, _pair_keys(in_order[1:][same], in_order[:-1][same], count)])


def _link_features(
    links: Floats, outside: NDArray[np.float64], tallies: Floats, host: Ints, guest: Ints
) -> list[NDArray[np.generic]]:
    def mean(total: int, over: int) -> NDArray[np.generic]:
        # Pairs that were never scored get the neutral value.
        return np.asarray((links[:, total] + 0.05) / (links[:, over] + 0.15))

    mass = links[:, columns.MASS]
    return [
        np.log1p(links),
        np.log(mass + 0.01),
        *(mean(total, columns.SCORED) for total in (columns.COREFERENT, columns.YES, columns.NO)),
        *(mean(over + 1, over) for over in (columns.NEAR, columns.NOMINAL, columns.NAMED)),
        mass / (outside[host] + 0.01),
        mass / (outside[guest] + 0.01),
        np.log1p(links / tallies[guest, :1]),
    ]


def _order_features(pairing: Pairing) -> list[NDArray[np.generic]]:
    """How the chain that starts later opens, and how far from the other."""
    chains, host, guest = pairing.chains, pairing.host, pairing.guest
    table, scores, starts = pairing.evidence.table, pairing.evidence.scores, pairing.openers
    guest_is_later = starts[guest] > starts[host]
    early, opener = np.where(guest_is_later, host, guest), np.maximum(starts[host], starts[guest])
    into_early = chains[scores.candidates[opener]] == early[:, None]
    previous = pairing.by_chain[pairing.place(early, opener) - 1]
    return [
        guest_is_later,
        (scores.antecedent[opener] * into_early).sum(axis=1),
        (scores.coreferent[opener] * into_early).max(axis=1),
        scores.unlinked[opener],
        np.log(opener - previous),
        table.paragraph[opener] > table.paragraph[previous],
        table.kind[opener, None] == np.arange(1, 3),
        table.pronoun_class[opener, None] == np.arange(1, len(PRONOUN_CLASSES)),
    ]


def _agreement_features(tallies: Floats, host: Ints, guest: Ints) -> list[NDArray[np.generic]]:
    shares = tallies / tallies[:, :1]
    marked = tallies[:, columns.MALES : columns.PLURALS + 1]
    marked = marked / (marked.sum(axis=1, keepdims=True) + 0.5)
    likely = shares[:, columns.LIKELY_MALE : columns.LIKELY_PLURAL + 1]
    counts = np.log1p(tallies[:, : columns.NARRATORS + 1])
    return [
        *(side for chain in (host, guest) for side in (counts[chain], shares[chain, 1:])),
        (likely[host] * likely[guest]).sum(axis=1),
        np.abs(likely[host] - likely[guest]),
        (marked[host] * marked[guest]).sum(axis=1),
        marked[host].sum(axis=1) * marked[guest].sum(axis=1) - (marked[host] * marked[guest]).sum(axis=1),
        np.minimum(shares[host, columns.NARRATORS], shares[guest, columns.NARRATORS]),
    ]
