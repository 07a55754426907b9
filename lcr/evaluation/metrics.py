"""Coreference scores from 0 to 100, singletons included."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import comb, fsum
from typing import NamedTuple

import numpy as np

from lcr.evaluation.matching import Pair, best_matching

CONLL_METRICS = ("muc", "b_cubed", "ceaf_e")
METRICS = (*CONLL_METRICS, "lea")
# The chain of each mention.
Chains = Mapping[Hashable, Hashable]


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float


class _Overlaps(NamedTuple):
    """The chains' sizes on each side, and the mentions in common of each pair of chains that has any."""

    key: list[int]
    response: list[int]
    shared: dict[Pair, int]

    @classmethod
    def of(cls, key: Chains, response: Chains) -> "_Overlaps":
        sizes = Counter(key.values()), Counter(response.values())
        rows, columns = ({chain: number for number, chain in enumerate(side)} for side in sizes)
        shared = Counter((rows[key[m]], columns[response[m]]) for m in key if m in response)
        return cls(list(sizes[0].values()), list(sizes[1].values()), shared)

    def swapped(self) -> "_Overlaps":
        return _Overlaps(self.response, self.key, {(b, a): count for (a, b), count in self.shared.items()})


def coreference_scores(key: Chains, response: Chains) -> dict[str, Score]:
    """A precision is the recall with the sides swapped."""
    there = _Overlaps.of(key, response)
    back, similarity = there.swapped(), _ceaf_similarity(there)
    return {
        "muc": _score(_muc_recall(there), _muc_recall(back)),
        "b_cubed": _score(_b_cubed_recall(there), _b_cubed_recall(back)),
        "ceaf_e": _score(similarity / max(len(there.key), 1), similarity / max(len(back.key), 1)),
        "lea": _score(_lea_recall(there), _lea_recall(back)),
    }


def f1_scores(key: Chains, response: Chains) -> dict[str, float]:
    """Each metric's F1, and `conll`, the mean of the first three."""
    f1 = {name: score.f1 for name, score in coreference_scores(key, response).items()}
    return f1 | {"conll": (f1["muc"] + f1["b_cubed"] + f1["ceaf_e"]) / 3}


def set_score(key: Iterable[Hashable], response: Iterable[Hashable]) -> Score:
    """How well one set of things, such as spans or edges, matches another."""
    wanted, found = set(key), set(response)
    right = len(wanted & found)
    return _score(right / max(len(wanted), 1), right / max(len(found), 1))


def _score(recall: float, precision: float) -> Score:
    f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
    return Score(100 * float(recall), 100 * float(precision), 100 * float(f1))


def _muc_recall(overlaps: _Overlaps) -> float:
    """Vilain et al. 1995: the share found of the fewest links that would make the chains."""
    found = sum(shared - 1 for shared in overlaps.shared.values())
    return found / max(sum(overlaps.key) - len(overlaps.key), 1)


def _b_cubed_recall(overlaps: _Overlaps) -> float:
    """Bagga and Baldwin 1998: the share of its chain that each mention is put with."""
    total = fsum(shared**2 / overlaps.key[chain] for (chain, _), shared in overlaps.shared.items())
    return total / max(sum(overlaps.key), 1)


def _ceaf_similarity(overlaps: _Overlaps) -> float:
    """Luo 2005: the sum of Dice's coefficients, with the chains matched one to one as well as can be."""
    dice = {
        (chain, other): 2 * shared / (overlaps.key[chain] + overlaps.response[other])
        for (chain, other), shared in overlaps.shared.items()
    }
    return fsum(dice[pair] for pair in best_matching(dice))


def _lea_recall(overlaps: _Overlaps) -> float:
    """Moosavi and Strube 2016: each chain's share of links found, weighted by its size.

    A singleton has one link, to itself, which is found only in a singleton.
    """
    total = 0.0
    for (chain, other), shared in overlaps.shared.items():
        size = overlaps.key[chain]
        total += size * comb(shared, 2) / comb(size, 2) if size > 1 else overlaps.response[other] == 1
    return total / max(sum(overlaps.key), 1)


def pooled_scores(documents: Iterable[tuple[Chains, Chains]]) -> dict[str, float]:
    """Each metric's `_recall`, `_precision` and `_f1`, and `conll`, from each document's key and response."""
    right, total = np.zeros((2, len(METRICS), 2))
    for key, response in documents:
        scores, counts = coreference_scores(key, response), np.array([_counts(key), _counts(response)]).T
        right += np.array([scores[metric][:2] for metric in METRICS]) * counts
        total += counts
    pooled: dict[str, float] = {}
    for metric, (recall, precision) in zip(METRICS, (right / total.clip(1)).tolist(), strict=True):
        score = Score(recall, precision, 2 * recall * precision / (recall + precision or 1))
        pooled |= {f"{metric}_{name}": value for name, value in score._asdict().items()}
    return pooled | {"conll": sum(pooled[f"{metric}_f1"] for metric in CONLL_METRICS) / len(CONLL_METRICS)}


def _counts(chains: Chains) -> tuple[int, int, int, int]:
    """What each metric divides by: links, mentions, chains, mentions."""
    mentions, count = len(chains), len(set(chains.values()))
    return mentions - count, mentions, count, mentions
