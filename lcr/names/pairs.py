"""The features that decide whether two identities are one person.

An identity is a set of names. Every feature is of the two whole sets, so a merge is judged against all that
each already holds.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints
from lcr.clustering.bags import summing
from lcr.clustering.columns import Columns
from lcr.names.evidence import PASSAGES, NameEvidence
from lcr.names.pairing import IdentityPairs

_USES_A_SLIP = 20
_APART = ("listed", "sentence", "addresses", "alternates", "speaks_of")
# Any two frequent names have some of these, so only their rates tell.
_COMMON = ("sentence", "speaks_of", "near")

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


def name_pairs(evidence: NameEvidence, identities: Ints) -> NamePairs:
    """`identities` numbers each name's from 0, with no gap."""
    pairs = IdentityPairs(evidence, summing(identities, int(identities.max()) + 1))
    if not len(pairs.host):
        return NamePairs(*pairs.sides, Columns((), np.zeros((0, 0), np.float32)), *np.zeros((2, 0), bool))
    features = Columns.of(**_shapes(pairs), **_traits(pairs), **_company(pairs), **_ranked(pairs))
    return NamePairs(*pairs.sides, features, pairs.possible, pairs.unproven)


def _shapes(pairs: IdentityPairs) -> Features:
    """What the names' parts say."""
    parts = pairs.parts
    (host_woman, guest_woman), (host_bare, guest_bare) = map(pairs.shares, ("woman", "surname_alone"))
    clashes = {
        f"{part}_clash": parts[part].clash for part in ("given", "surname", "rank", "generation", "civility")
    }
    # A surname alone is a man's.
    host_man, guest_man = (np.sqrt(pairs.sexes[side, 0]) for side in pairs.sides)
    clashes["bare_clash"] = np.maximum(
        host_woman * guest_bare * guest_man, guest_woman * host_bare * host_man
    )
    clashes["wed_clash"] = pairs.wed_clash
    covered = np.maximum(parts["word"].of_guest, parts["word"].of_host)
    fits = pairs.possible * (covered > 0.6) * (np.max(list(clashes.values()), axis=0) < 0.5)
    features: Features = {"alike": pairs.same_word, "shares_a_word": covered > 0, "fits": fits}
    features["only_likeness"] = (covered == 0) & (pairs.like_shares[0] > 0)
    for part in ("word", "whole", "given", "surname", "rank", "generation"):
        features |= {f"{part}_of_guest": parts[part].of_guest, f"{part}_of_host": parts[part].of_host}
    for part in ("given", "surname", "rank", "generation", "ordinal"):
        compared = parts[part]
        features[f"{part}_in_guest_alone"] = (compared.guests > 0) & (compared.hosts == 0)
        features[f"{part}_in_host_alone"] = (compared.hosts > 0) & (compared.guests == 0)
    host_given, guest_given = pairs.shares("given_alone")
    for part in ("given", "surname", "rank"):
        # A name that is used once or twice may be a disguise, or a mistake.
        usual = np.minimum(
            parts[part].hosts / pairs.sizes[pairs.host], parts[part].guests / pairs.sizes[pairs.guest]
        )
        features[f"usual_{part}_clash"] = parts[part].clash * np.sqrt(usual.clip(max=1))
    features["completes"] = np.abs(host_given - guest_given)
    return features | clashes | _rivals(pairs, fits)


def _traits(pairs: IdentityPairs) -> Features:
    return {
        "host_size": np.log(pairs.sizes[pairs.host].clip(max=200)),
        "guest_size": np.log(pairs.sizes[pairs.guest].clip(max=200)),
        "same_sex": np.log((pairs.sexes[pairs.host] * pairs.sexes[pairs.guest]).sum(axis=1)),
    }


def _company(pairs: IdentityPairs) -> Features:
    """Two people who are often on one page meet in a sentence, or talk. One person's names never do."""
    ties = (*_APART, "near", "apposed", "aliased", "answers", "resumes")
    counts = {tie: pairs.ties[tie][pairs.sides] for tie in ties}
    apart, near = sum(counts[tie] for tie in _APART), counts["near"]
    # Misread lists and speakers add up as a name is used, and would split a long book's hero in two.
    slips = 1 + pairs.sizes[pairs.guest] / _USES_A_SLIP
    features: Features = {
        tie: np.log1p((count / slips if tie in (*_APART, "apposed") else count).clip(max=30))
        for tie, count in counts.items()
        if tie not in _COMMON
    }
    features |= {f"{tie}_rate": np.sqrt(count / (near + 4)).clip(max=1.5) for tie, count in counts.items()}
    features["meetings"] = np.log((apart + 1) / (near / 2 + 1)).clip(-3, 1)
    features["never_meet"] = np.log1p((near / 2 - 3 * apart).clip(0, 50))
    for length in PASSAGES:
        passages = pairs.parts[f"passage_{length}"]
        features |= {f"with_host_{length}": passages.of_guest, f"with_guest_{length}": passages.of_host}
    return features


def _ranked(pairs: IdentityPairs) -> Features:
    """Unseen where two names share a word, since the ranker then always links them."""
    seen = ~pairs.same_word
    features: Features = {"ranker_seen": seen, "ranker_merged": seen * pairs.merged}
    for way in ("", "_through"):
        scored, coreferent, mass = (
            pairs.ties[f"{tie}{way}"][pairs.host, pairs.guest] for tie in ("scored", "coreferent", "mass")
        )
        outside = pairs.ties[f"mass{way}"].sum(axis=1) - pairs.ties[f"mass{way}"].diagonal()
        features[f"ranker_mean{way}"] = seen * np.sqrt((coreferent + 0.02) / (scored + 2))
        features[f"ranker_mass{way}"] = seen * np.sqrt((mass / (pairs.sizes[pairs.guest] + 2)).clip(max=2))
        features[f"ranker_of_host{way}"] = seen * mass / (outside[pairs.host] + 1)
        features[f"ranker_of_guest{way}"] = seen * mass / (outside[pairs.guest] + 1)
    return features


def _rivals(pairs: IdentityPairs, fits: NDArray[np.generic]) -> Features:
    """Each side's share among those that fit the other, and whether some of those cannot be it."""
    count, sizes = len(pairs.sizes), np.sqrt(pairs.sizes)
    fitting = sparse.csr_array((fits.astype(np.float32), pairs.sides), (count, count))
    fitting += fitting.T
    best, merged = np.zeros(count), pairs.merged * fits.astype(float)
    for side in pairs.sides:
        np.maximum.at(best, side, merged)
    # How much more the merger gives either side to another that fits it.
    outbid = np.maximum(best[pairs.host], best[pairs.guest]) - merged
    features: Features = {"outbid": np.where(fits, outbid, 0)}
    for name, one, other in (("host", *pairs.sides), ("guest", *pairs.sides[::-1])):
        others = fitting[other] * sizes
        total = others.sum(axis=1)
        unfit = (total - (others * fitting[one]).sum(axis=1) - fits * sizes[one]).clip(0)
        features[f"{name}_rivals"] = unfit / (unfit + sizes[one])
        features[f"{name}_unrivalled"] = fits * (unfit < 0.5)
    return features
