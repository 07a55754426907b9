"""The pairs of identities that might be one person, and what each pair has in common."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints
from lcr.names.evidence import NameEvidence

# An identity is paired with this many of the largest that share a word with it.
_BEARERS = 8
# Uses after which a given name or a rank is no slip.
_ESTABLISHED = {"given": 3, "rank": 5}
_CLEAR_SEX = 0.55
_REGULAR_SHARE = 0.2
_LEAST_MASS = 0.2

Column = NDArray[np.float64]


class _Part(NamedTuple):
    """The share of each side's that the other has too, how far they clash, and how many each has."""

    of_guest: Column
    of_host: Column
    clash: Column
    guests: Column
    hosts: Column


class IdentityPairs:
    """`members` sums the rows of names by identity. `host` is the more named of each pair."""

    def __init__(self, evidence: NameEvidence, members: sparse.csr_array) -> None:
        self.sizes, self.tallies = members @ evidence.sizes, evidence.tallies.summed(members)
        self.bags = {name: members @ bag for name, bag in evidence.bags.items()}
        self.ties = {tie: members @ matrix @ members.T for tie, matrix in evidence.ties.items()}
        hints = sum(self.ties[tie] for tie in ("mass", "mass_through", "apposed", "aliased", "answers"))
        self.of_words, self.likenesses = evidence.likenesses, self.bags["word"] @ evidence.likenesses
        self.host, self.guest = self.sides = _candidates(self.likenesses, hints, self.sizes)

    @cached_property
    def parts(self) -> dict[str, _Part]:
        return {name: self._compared(bag) for name, bag in self.bags.items()}

    @cached_property
    def sexes(self) -> Column:
        """Each identity's shares of male, female and plural."""
        marks = self.tallies.only(["male", "female", "plural"]) + np.float64(0.1)
        return np.asarray(marks / marks.sum(axis=1, keepdims=True))

    @cached_property
    def wed_clash(self) -> Column:
        """How surely one is `madame X` where the other is `mademoiselle X`."""
        wed, unwed = (self.bags[part] for part in ("wed", "unwed"))
        crossed = wed[self.host].minimum(unwed[self.guest]) + wed[self.guest].minimum(unwed[self.host])
        agreed = wed[self.host].minimum(wed[self.guest]) + unwed[self.host].minimum(unwed[self.guest])
        count, against = crossed.sum(axis=1), (agreed * (crossed > 0)).sum(axis=1)
        return np.asarray(count / (count + against + 0.2))

    @cached_property
    def like_shares(self) -> tuple[Column, Column]:
        """Of the host's words, then of the guest's, the share that are like one of the other's."""
        return self._like_share(self.host, self.guest), self._like_share(self.guest, self.host)

    @cached_property
    def same_word(self) -> NDArray[np.bool_]:
        """Whether the two are mostly written alike, and not only through a rare full name."""
        return np.minimum(*self.like_shares) > _REGULAR_SHARE

    @cached_property
    def merged(self) -> Column:
        """How far the merger, left to itself, puts the two in the same chains."""
        shares = sparse.csr_array(self.bags["chain"] / self.sizes[:, None])
        return np.asarray(shares[self.host].minimum(shares[self.guest]).sum(axis=1))

    @cached_property
    def possible(self) -> NDArray[np.bool_]:
        one, other = self.shares("group")
        agree = (
            (self.parts["marks"].clash < 0.9) & (self.parts["ordinal"].clash == 0) & (self.wed_clash < 0.8)
        )
        return np.asarray(((one > 0.5) == (other > 0.5)) & agree)

    @cached_property
    def unproven(self) -> NDArray[np.bool_]:
        clashes = [
            (self.parts[part].clash > 0.9)
            & (np.minimum(self.parts[part].hosts, self.parts[part].guests) >= least)
            for part, least in _ESTABLISHED.items()
        ]
        host, guest = (self.sexes[side, :2] > _CLEAR_SEX for side in self.sides)
        # The ranker's guess at a surname's sex does not outweigh a full name in regular use.
        is_telling = ~self.same_word & (self.sizes[self.guest] >= _ESTABLISHED["rank"])
        clashes.append((host & guest[:, ::-1]).any(axis=1) & is_telling)
        return np.asarray(np.any(clashes, axis=0) & (self.ties["aliased"][self.sides] == 0))

    def shares(self, tally: str) -> tuple[Column, Column]:
        shares = self.tallies[tally] / self.sizes
        return shares[self.host], shares[self.guest]

    def _like_share(self, sides: Ints, other: Ints) -> Column:
        """A word counts once, though a long one has more likenesses than a short one."""
        words = self.bags["word"][sides].tocoo()
        keys = self.of_words[words.col].tocoo()
        theirs = self.likenesses[other[words.row[keys.row]], keys.col] if keys.nnz else np.zeros(0)
        is_like = np.bincount(keys.row, theirs, words.nnz) > 0
        return np.asarray(
            np.bincount(words.row, words.data * is_like, len(sides)) / words.sum(axis=1).clip(1)
        )

    def _compared(self, bag: sparse.csr_array) -> _Part:
        totals, guest_bag, theirs = bag.sum(axis=1), bag[self.guest], bag[self.host]
        guests, hosts = totals[self.guest], totals[self.host]
        of_guest = (guest_bag * (theirs > 0)).sum(axis=1) / guests.clip(1)
        of_host = (theirs * (guest_bag > 0)).sum(axis=1) / hosts.clip(1)
        return _Part(
            of_guest, of_host, (guests * hosts > 0) * (1 - np.maximum(of_guest, of_host)), guests, hosts
        )


def _candidates(words: sparse.csr_array, hints: sparse.csr_array, sizes: Ints) -> tuple[Ints, Ints]:
    entries = words.tocoo()
    order = np.lexsort((entries.row, -sizes[entries.row], entries.col))
    keys, bearers = entries.col[order], entries.row[order]
    firsts, hinted = np.searchsorted(keys, keys), hints.tocoo()
    later = [np.flatnonzero(np.arange(len(keys)) > firsts + rank) for rank in range(_BEARERS)]
    one = np.concatenate([*(bearers[places] for places in later), hinted.row[hinted.data > _LEAST_MASS]])
    largest = (bearers[firsts[places] + rank] for rank, places in enumerate(later))
    other = np.concatenate([*largest, hinted.col[hinted.data > _LEAST_MASS]])
    keys = np.unique(np.minimum(one, other).astype(np.int64) * len(sizes) + np.maximum(one, other))
    low, high = (side[keys // len(sizes) != keys % len(sizes)] for side in np.divmod(keys, len(sizes)))
    is_larger = sizes[low] >= sizes[high]
    return np.where(is_larger, low, high), np.where(is_larger, high, low)
