"""Pairs of identities that might be one person, and the features that decide it.

An identity is a set of names. Every feature is of the two whole sets, so a merge is judged against all that
each already holds.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints
from lcr.attributes.phrases import FEMALE, PLURAL
from lcr.clustering.bags import keyed, summing
from lcr.clustering.columns import Columns
from lcr.names.parts import FirstNames, given_names, part_bags, word_bags
from lcr.names.reading import UNNAMED, Names
from lcr.names.ties import Ties

# An identity is paired with this many of the largest that share a word with it.
_BEARERS = 8
# Uses after which a given name or a rank is no slip.
_ESTABLISHED = {"given": 3, "rank": 5}
_CLEAR_SEX = 0.55
_REGULAR_SHARE = 0.2
_LEAST_MASS = 0.2
_USES_A_SLIP = 20
_PASSAGES = (60, 600)  # mentions
_APART = ("listed", "sentence", "addresses", "alternates", "speaks_of")
# Any two frequent names have some of these, so only their rates tell.
_COMMON = ("sentence", "speaks_of", "near")

Column = NDArray[np.float64]
Features = dict[str, NDArray[np.generic]]


@dataclass(frozen=True)
class NamePairs:
    """`host` is the more named of each pair. One that is not `possible` has titles or numbers that clash.

    One that is `unproven` has two given names, ranks or sexes, and the text never says that they are one.
    """

    host: Ints
    guest: Ints
    features: Columns
    possible: NDArray[np.bool_]
    unproven: NDArray[np.bool_]


class NameEvidence:
    """A row for each of a book's names."""

    def __init__(self, names: Names, ties: Ties, first_names: FirstNames) -> None:
        named = np.flatnonzero(names.of_mentions != UNNAMED)
        numbers, count = names.of_mentions[named], len(names.distinct)
        self.sizes, self.given = (
            np.bincount(numbers, minlength=count),
            given_names(names.distinct, first_names),
        )
        written = Columns.of(
            group=self.sizes * [name.marks == PLURAL for name in names.distinct],
            given_alone=self.sizes * [self.given.issuperset(name.words) for name in names.distinct],
            woman=self.sizes * [name.marks == FEMALE for name in names.distinct],
            surname_alone=self.sizes
            * [not name.marks and self.given.isdisjoint(name.words) for name in names.distinct],
        )
        used = ties.tallies.rows(named).summed(summing(numbers, count))
        self.tallies = Columns(used.names + written.names, np.hstack([used.values, written.values]))
        words, self.likenesses = word_bags(names.distinct)
        self.bags = {
            part: sparse.csr_array(bag * self.sizes[:, None].astype(np.float32))
            for part, bag in part_bags(names.distinct, words, self.given, first_names).items()
        } | {f"passage_{length}": keyed(numbers, named // length, count) for length in _PASSAGES}
        self.bags["chain"] = keyed(numbers, ties.chains[named], count)
        self.ties = {}
        for tie, (one, other, weights) in ties.pairs.items():
            ends = names.of_mentions[one], names.of_mentions[other]
            matrix = sparse.csr_array((weights.astype(np.float32), ends), (count, count))
            self.ties[tie] = matrix + matrix.T

    def pairs(self, identities: Ints) -> NamePairs:
        """`identities` numbers each name's from 0, with no gap."""
        pairing = _Pairing(self, summing(identities, int(identities.max()) + 1))
        if not len(pairing.host):
            return NamePairs(
                pairing.host,
                pairing.guest,
                Columns((), np.zeros((0, 0), np.float32)),
                *np.zeros((2, 0), bool),
            )
        features = pairing.shapes() | pairing.traits() | pairing.company() | pairing.ranked()
        return NamePairs(
            pairing.host, pairing.guest, Columns.of(**features), pairing.possible, pairing.unproven
        )


class _Part(NamedTuple):
    """The share of each side's that the other has too, how far they clash, and how many each has."""

    of_guest: Column
    of_host: Column
    clash: Column
    guests: Column
    hosts: Column


class _Pairing:
    def __init__(self, evidence: NameEvidence, members: sparse.csr_array) -> None:
        self.sizes, self.tallies = members @ evidence.sizes, evidence.tallies.summed(members)
        self.bags = {name: members @ bag for name, bag in evidence.bags.items()}
        self.ties = {tie: members @ matrix @ members.T for tie, matrix in evidence.ties.items()}
        hints = sum(self.ties[tie] for tie in ("mass", "mass_through", "apposed", "aliased", "answers"))
        self.of_words, self.likenesses = evidence.likenesses, self.bags["word"] @ evidence.likenesses
        self.host, self.guest = _candidates(self.likenesses, hints, self.sizes)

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
        one, other = self._shares("group")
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
        host, guest = (self.sexes[side, :2] > _CLEAR_SEX for side in self._sides)
        # The ranker's guess at a surname's sex does not outweigh a full name in regular use.
        is_telling = ~self.same_word & (self.sizes[self.guest] >= _ESTABLISHED["rank"])
        clashes.append((host & guest[:, ::-1]).any(axis=1) & is_telling)
        return np.asarray(np.any(clashes, axis=0) & (self.ties["aliased"][self._sides] == 0))

    def shapes(self) -> Features:
        """What the names' parts say."""
        parts, (host_woman, guest_woman), (host_bare, guest_bare) = (
            self.parts,
            *map(self._shares, ("woman", "surname_alone")),
        )
        clashes = {
            f"{part}_clash": parts[part].clash
            for part in ("given", "surname", "rank", "generation", "civility")
        }
        # A surname alone is a man's.
        host_man, guest_man = (np.sqrt(self.sexes[side, 0]) for side in self._sides)
        clashes["bare_clash"] = np.maximum(
            host_woman * guest_bare * guest_man, guest_woman * host_bare * host_man
        )
        clashes["wed_clash"] = self.wed_clash
        covered = np.maximum(parts["word"].of_guest, parts["word"].of_host)
        fits = self.possible * (covered > 0.6) * (np.max(list(clashes.values()), axis=0) < 0.5)
        features: Features = {"alike": self.same_word, "shares_a_word": covered > 0, "fits": fits}
        features["only_likeness"] = (covered == 0) & (self.like_shares[0] > 0)
        for part in ("word", "whole", "given", "surname", "rank", "generation"):
            features |= {f"{part}_of_guest": parts[part].of_guest, f"{part}_of_host": parts[part].of_host}
        for part in ("given", "surname", "rank", "generation", "ordinal"):
            compared = parts[part]
            features |= {
                f"{part}_in_guest_alone": (compared.guests > 0) & (compared.hosts == 0),
                f"{part}_in_host_alone": (compared.hosts > 0) & (compared.guests == 0),
            }
        host_given, guest_given = self._shares("given_alone")
        for part in ("given", "surname", "rank"):
            # A name that is used once or twice may be a disguise, or a mistake.
            usual = np.minimum(
                parts[part].hosts / self.sizes[self.host], parts[part].guests / self.sizes[self.guest]
            )
            features[f"usual_{part}_clash"] = parts[part].clash * np.sqrt(usual.clip(max=1))
        features["completes"] = np.abs(host_given - guest_given)
        return features | clashes | self._rivals(fits)

    def traits(self) -> Features:
        return {
            "host_size": np.log(self.sizes[self.host].clip(max=200)),
            "guest_size": np.log(self.sizes[self.guest].clip(max=200)),
            "same_sex": np.log((self.sexes[self.host] * self.sexes[self.guest]).sum(axis=1)),
        }

    def company(self) -> Features:
        """Two people who are often on one page meet in a sentence, or talk. One person's names never do."""
        counts = {
            tie: self.ties[tie][self.host, self.guest]
            for tie in (*_APART, "near", "apposed", "aliased", "answers", "resumes")
        }
        apart, near = sum(counts[tie] for tie in _APART), counts["near"]
        # Misread lists and speakers add up as a name is used, and would split a long book's hero in two.
        slips = 1 + self.sizes[self.guest] / _USES_A_SLIP
        features: Features = {
            tie: np.log1p((count / slips if tie in (*_APART, "apposed") else count).clip(max=30))
            for tie, count in counts.items()
            if tie not in _COMMON
        }
        features |= {
            f"{tie}_rate": np.sqrt(count / (near + 4)).clip(max=1.5) for tie, count in counts.items()
        }
        features["meetings"] = np.log((apart + 1) / (near / 2 + 1)).clip(-3, 1)
        features["never_meet"] = np.log1p((near / 2 - 3 * apart).clip(0, 50))
        for length in _PASSAGES:
            passages = self.parts[f"passage_{length}"]
            features |= {f"with_host_{length}": passages.of_guest, f"with_guest_{length}": passages.of_host}
        return features

    def ranked(self) -> Features:
        """Unseen where two names share a word, since the ranker then always links them."""
        seen = ~self.same_word
        features: Features = {"ranker_seen": seen, "ranker_merged": seen * self.merged}
        for way in ("", "_through"):
            scored, coreferent, mass = (
                self.ties[f"{tie}{way}"][self.host, self.guest] for tie in ("scored", "coreferent", "mass")
            )
            outside = self.ties[f"mass{way}"].sum(axis=1) - self.ties[f"mass{way}"].diagonal()
            features |= {
                f"ranker_mean{way}": seen * np.sqrt((coreferent + 0.02) / (scored + 2)),
                f"ranker_mass{way}": seen * np.sqrt((mass / (self.sizes[self.guest] + 2)).clip(max=2)),
                f"ranker_of_host{way}": seen * mass / (outside[self.host] + 1),
                f"ranker_of_guest{way}": seen * mass / (outside[self.guest] + 1),
            }
        return features

    @property
    def _sides(self) -> tuple[Ints, Ints]:
        return self.host, self.guest

    def _shares(self, tally: str) -> tuple[Column, Column]:
        shares = self.tallies[tally] / self.sizes
        return shares[self.host], shares[self.guest]

    def _rivals(self, fits: NDArray[np.generic]) -> Features:
        """Each side's share among those that fit the other, and whether some of those cannot be it."""
        count, sizes = len(self.sizes), np.sqrt(self.sizes)
        fitting = sparse.csr_array((fits.astype(np.float32), self._sides), (count, count))
        fitting += fitting.T
        best, merged = np.zeros(count), self.merged * fits.astype(float)
        for side in self._sides:
            np.maximum.at(best, side, merged)
        # How much more the merger gives either side to another that fits it.
        outbid = np.maximum(best[self.host], best[self.guest]) - merged
        features: Features = {"outbid": np.where(fits, outbid, 0)}
        for name, side, other in (("host", *self._sides), ("guest", *self._sides[::-1])):
            others = fitting[other] * sizes
            total = others.sum(axis=1)
            unfit = (total - (others * fitting[side]).sum(axis=1) - fits * sizes[side]).clip(0)
            features |= {
                f"{name}_rivals": unfit / (unfit + sizes[side]),
                f"{name}_unrivalled": fits * (unfit < 0.5),
            }
        return features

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
        of_guest, of_host = (
            (guest_bag * (theirs > 0)).sum(axis=1) / guests.clip(1),
            (theirs * (guest_bag > 0)).sum(axis=1) / hosts.clip(1),
        )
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
    other = np.concatenate(
        [
            *(bearers[firsts[places] + rank] for rank, places in enumerate(later)),
            hinted.col[hinted.data > _LEAST_MASS],
        ]
    )
    keys = np.unique(np.minimum(one, other).astype(np.int64) * len(sizes) + np.maximum(one, other))
    low, high = (side[keys // len(sizes) != keys % len(sizes)] for side in np.divmod(keys, len(sizes)))
    is_larger = sizes[low] >= sizes[high]
    return np.where(is_larger, low, high), np.where(is_larger, high, low)
