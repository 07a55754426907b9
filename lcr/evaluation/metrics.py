"""Coreference scores from 0 to 100, singletons included."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import comb
from typing import NamedTuple

from scorch import scores as scorch

# The chain of each mention.
Chains = Mapping[Hashable, Hashable]


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float


def coreference_scores(key: Chains, response: Chains) -> dict[str, Score]:
    # scorch's own command line adds spurious mentions to the key, so only its functions are used.
    metrics = {"muc": scorch.muc, "b_cubed": scorch.b_cubed, "ceaf_e": scorch.ceaf_e}
    if key.keys().isdisjoint(response):
        # Its CEAF fails when no mention is right.
        return dict.fromkeys([*metrics, "lea"], _score(0, 0))
    sets = _as_sets(key), _as_sets(response)
    found = {name: _score(*metric(*sets)[:2]) for name, metric in metrics.items()}
    return found | {"lea": _score(_lea_recall(key, response), _lea_recall(response, key))}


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


def _as_sets(chains: Chains) -> list[set[Hashable]]:
    members = defaultdict(set)
    for mention, chain in chains.items():
        members[chain].add(mention)
    return list(members.values())


def _lea_recall(key: Chains, response: Chains) -> float:
    """Moosavi and Strube 2016: each chain's share of links found, weighted by its size.

    A singleton has one link, to itself, which is found only in a singleton.
    """
    key_sizes, response_sizes = Counter(key.values()), Counter(response.values())
    overlaps = Counter((chain, response[mention]) for mention, chain in key.items() if mention in response)
    total = 0.0
    for (chain, other), shared in overlaps.items():
        size = key_sizes[chain]
        total += size * comb(shared, 2) / comb(size, 2) if size > 1 else response_sizes[other] == 1
    return total / max(len(key), 1)
