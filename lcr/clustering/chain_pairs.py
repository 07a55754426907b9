"""Pairs of chains that might be one character, and the features that decide it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints
from lcr.clustering.bags import places_in, summing
from lcr.clustering.clues import CLUES, Pairing
from lcr.clustering.columns import Columns
from lcr.clustering.evidence import Evidence
from lcr.language.terms import PRONOUN_CLASSES

# Every stored merger reads these, in this order. Anything new is read by a clue.
_LINKS = """scored mass coreferent near near_coreferent nominal nominal_coreferent named named_coreferent
    yes no same_side_0 other_side_0 same_side_1 other_side_1 same_side_2 other_side_2 nested
    same_sentence""".split()
_COUNTS = "size nouns names narrators".split()
_MARKED, _LIKELY = "males females plurals".split(), "likely_male likely_female likely_plural".split()
_SHARES = [*_COUNTS[1:], *_MARKED, *_LIKELY, *"told speaker addressee tag vocative we unlinked".split()]
_BAGS = ("name", "name word", "noun phrase", "head", "title", "given name", "passage")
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
    tallies = evidence.tallies.summed(members)
    later, earlier = chains[evidence.later], chains[evidence.earlier]
    apart = np.flatnonzero(later != earlier)
    linked, places = np.unique(_pair_keys(later[apart], earlier[apart], count), return_inverse=True)
    pooled = evidence.links.summed(
        sparse.csr_array((np.ones(len(apart), np.float32), (places, apart)), (len(linked) + 1, len(later)))
    )
    mass = pooled["mass"][:-1]

    if wanted is None:
        narrators = sparse.csr_array(tallies.only(["narrators"]))
        words = [members @ evidence.bags[name] for name in ("name", "name word", "noun phrase")]
        shared = [_sharing(bag, count) for bag in (*words, narrators)]
        keys = np.unique(np.concatenate([linked[mass > _LEAST_MASS], *shared]))
    else:
        keys = _pair_keys(wanted[:, 0], wanted[:, 1], count)
    low, high = np.divmod(keys, count)
    larger = tallies["size"][low] >= tallies["size"][high]
    host, guest = np.where(larger, low, high), np.where(larger, high, low)
    if not len(keys):
        return ChainPairs(host, guest, np.zeros((0, len(_FEATURE_GROUPS)), np.float32))

    links = pooled.rows(places_in(linked, keys))
    outside = sum(np.bincount(side, mass, count) for side in np.divmod(linked, count))
    pairing = Pairing(evidence, chains, members, host, guest)
    features = [
        *_link_features(links, np.asarray(outside), tallies, host, guest),
        *_order_features(pairing),
        *_agreement_features(tallies, host, guest),
        *pairing.overlaps(*(evidence.bags[name] for name in _BAGS)),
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
    links: Columns, outside: NDArray[np.float64], tallies: Columns, host: Ints, guest: Ints
) -> list[NDArray[np.generic]]:
    def mean(total: str, over: str) -> NDArray[np.generic]:
        # Pairs that were never scored get the neutral value.
        return np.asarray((links[total] + 0.05) / (links[over] + 0.15))

    mass, sums = links["mass"], links.only(_LINKS)
    return [
        np.log1p(sums),
        np.log(mass + 0.01),
        *(mean(total, "scored") for total in ("coreferent", "yes", "no")),
        *(mean(f"{over}_coreferent", over) for over in ("near", "nominal", "named")),
        mass / (outside[host] + 0.01),
        mass / (outside[guest] + 0.01),
        np.log1p(sums / tallies["size"][guest, None]),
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


def _agreement_features(tallies: Columns, host: Ints, guest: Ints) -> list[NDArray[np.generic]]:
    shares = Columns(tallies.names, tallies.values / tallies["size"][:, None])
    marked = tallies.only(_MARKED)
    marked = marked / (marked.sum(axis=1, keepdims=True) + 0.5)
    likely, counts = shares.only(_LIKELY), np.log1p(tallies.only(_COUNTS))
    return [
        *(side for chain in (host, guest) for side in (counts[chain], shares.rows(chain).only(_SHARES))),
        (likely[host] * likely[guest]).sum(axis=1),
        np.abs(likely[host] - likely[guest]),
        (marked[host] * marked[guest]).sum(axis=1),
        marked[host].sum(axis=1) * marked[guest].sum(axis=1) - (marked[host] * marked[guest]).sum(axis=1),
        np.minimum(shares["narrators"][host], shares["narrators"][guest]),
    ]
