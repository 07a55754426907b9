"""The paper's ways of clustering pair scores. A strategy returns a chain number for each mention."""

import heapq
from collections import defaultdict

import numpy as np

from lcr.arrays import Ints
from lcr.language import MentionTable
from lcr.language.terms import NAME
from lcr.papers.elephant.names import NamePair, NameRules, forbidden_names, name_agreement
from lcr.papers.elephant.pairs import PairScores


def left_to_right(table: MentionTable, scores: PairScores, threshold: float) -> Ints:
    """Each mention joins its highest-scoring antecedent, if that passes."""
    chains = np.arange(len(table))
    for mention, antecedent in enumerate(scores.best(threshold).tolist()):
        if antecedent >= 0:
            chains[mention] = chains[antecedent]
    return chains


def easy_first(
    table: MentionTable,
    scores: PairScores,
    threshold: float,
    surest_first: bool = True,
    propagate_names: bool = True,
    constrain: bool = True,
    **rules: int,
) -> Ints:
    """Link names over the whole text, then mentions, surest first, never joining forbidden names.

    A mention whose best antecedent is forbidden tries its next. `rules` are those of NameRules.
    """
    name_rules = NameRules(**rules)
    agreement = name_agreement(table, scores, threshold, name_rules)
    chains = _Chains(table, forbidden_names(table, agreement, name_rules) if constrain else set())
    if propagate_names:
        linked = [pair for pair, share in agreement.items() if share > name_rules.linked_over]
        for pair in sorted(linked, key=lambda pair: -agreement[pair]):
            chains.join_names(pair)
    paired = np.flatnonzero(scores.counts).tolist()
    waiting = [(-float(scores.of(mention).max()) * surest_first, mention, 0) for mention in paired]
    heapq.heapify(waiting)
    while waiting:
        _, mention, rank = heapq.heappop(waiting)
        chances = scores.of(mention)
        order = np.argsort(-chances, kind="stable")
        refused = chances[order[rank]] > threshold and not chains.join(
            mention, mention - 1 - int(order[rank])
        )
        if refused and rank + 1 < len(chances):
            heapq.heappush(waiting, (-float(chances[order[rank + 1]]) * surest_first, mention, rank + 1))
    return np.array([chains.root(mention) for mention in range(len(table))], dtype=np.int64)


class _Chains:
    """Disjoint sets that know their names, and the names that they may not take in."""

    def __init__(self, table: MentionTable, forbidden: set[NamePair]) -> None:
        enemies = defaultdict(set)
        for one, other in forbidden:
            enemies[one].add(other)
            enemies[other].add(one)
        self._parents = list(range(len(table)))
        self._bearers: dict[int, list[int]] = defaultdict(list)
        self._names: dict[int, set[int]] = defaultdict(set)
        self._refused: dict[int, set[int]] = defaultdict(set)
        for mention in np.flatnonzero(table.kind == NAME).tolist():
            name = int(table.form[mention])
            self._bearers[name].append(mention)
            self._names[mention], self._refused[mention] = {name}, set(enemies[name])

    def root(self, mention: int) -> int:
        parents = self._parents
        while parents[mention] != mention:
            parents[mention] = parents[parents[mention]]
            mention = parents[mention]
        return mention

    def join(self, one: int, other: int) -> bool:
        host, guest = sorted((self.root(one), self.root(other)), key=lambda root: -len(self._names[root]))
        if host != guest:
            if self._names[guest] & self._refused[host]:
                return False
            self._parents[guest] = host
            self._names[host] |= self._names.pop(guest)
            self._refused[host] |= self._refused.pop(guest, set())
        return True

    def join_names(self, names: NamePair) -> None:
        first, *others = (mention for name in dict.fromkeys(names) for mention in self._bearers[name])
        for mention in others:
            self.join(first, mention)
