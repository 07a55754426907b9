"""Mentions and pairs of mentions as the ranker's categories, each under a name.

A stored ranker has rows for the basic features and for those that its `clues` name. So a new feature goes
under a new name, and leaves it as it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from lcr.language import MentionTable
from lcr.language.terms import PRONOUN_CLASSES, ROLES

BUCKETS = 20
MATCHES = 8
TURN_GAPS = 6
COARSE_CATEGORIES = 3 * BUCKETS * MATCHES

_CLASSES, _ROLES = len(PRONOUN_CLASSES), len(ROLES)


@dataclass(frozen=True)
class Pairs:
    """A MentionTable as tensors. `i` indexes mentions and `j` their candidates; they broadcast."""

    table: MentionTable
    i: Tensor
    j: Tensor

    def of_mention(self, name: str) -> Tensor:
        return torch.from_numpy(getattr(self.table, name))[self.i]

    def of_candidate(self, name: str) -> Tensor:
        return torch.from_numpy(getattr(self.table, name))[self.j]

    def gap(self, name: str) -> Tensor:
        return self.of_mention(name) - self.of_candidate(name)

    def both(self, name: str, size: int) -> Tensor:
        return self.of_mention(name) * size + self.of_candidate(name)

    def distance(self) -> Tensor:
        return self.of_mention("kind") * BUCKETS + bucket(self.i - self.j)

    def matches(self) -> Tensor:
        form, head, surname = (
            self.of_mention(name) == self.of_candidate(name) for name in ("form", "head", "surname")
        )
        return form + 2 * head + 4 * surname

    def coarse_category(self) -> Tensor:
        return self.distance() * MATCHES + self.matches()


class Feature(NamedTuple):
    categories: int
    of: Callable[[Pairs], Tensor]


def _nesting(p: Pairs) -> Tensor:
    nesting = (p.of_candidate("last") >= p.of_mention("last")).long() + (p.of_mention("parent") == p.j)
    return nesting * 3 + (p.of_mention("first") - p.of_candidate("last") - 1).clamp(0, 2)


MENTION_FEATURES = {
    "kind": Feature(3, lambda p: p.of_mention("kind")),
    "pronoun": Feature(_CLASSES, lambda p: p.of_mention("pronoun_class")),
    "marks": Feature(4, lambda p: p.of_mention("marks")),
    "role": Feature(_ROLES, lambda p: p.of_mention("role")),
    "nested": Feature(2, lambda p: (p.of_mention("parent") >= 0).long()),
}
PAIR_FEATURES = {
    "mentions apart": Feature(3 * BUCKETS, Pairs.distance),
    "tokens apart": Feature(BUCKETS, lambda p: bucket(p.gap("first"))),
    "sentences apart": Feature(BUCKETS, lambda p: bucket(p.gap("sentence"))),
    "paragraphs apart": Feature(BUCKETS, lambda p: bucket(p.gap("paragraph"))),
    "same words": Feature(MATCHES * 9, lambda p: p.matches() * 9 + p.both("kind", 3)),
    "both roles": Feature(
        _ROLES**2 * TURN_GAPS,
        lambda p: p.both("role", _ROLES) * TURN_GAPS + p.gap("turn").clamp(0, TURN_GAPS - 1),
    ),
    "both pronouns": Feature(
        _CLASSES**2 * 3, lambda p: p.both("pronoun_class", _CLASSES) * 3 + p.gap("paragraph").clamp(0, 2)
    ),
    "both marks": Feature(4 * 4, lambda p: p.both("marks", 4)),
    "nesting": Feature(3 * 3, _nesting),
}
_BASIC = (
    *("kind", "pronoun", "marks", "role", "nested"),
    *("mentions apart", "tokens apart", "sentences apart", "paragraphs apart"),
    *("same words", "both roles", "both pronouns", "both marks", "nesting"),
)


def chosen(clues: Sequence[str]) -> tuple[list[Feature], list[Feature]]:
    """The features of a mention and of a pair, in the order of their rows."""
    if unknown := set(clues) - MENTION_FEATURES.keys() - PAIR_FEATURES.keys():
        raise ValueError(f"no such features: {', '.join(sorted(unknown))}")
    names, tables = (*_BASIC, *clues), (MENTION_FEATURES, PAIR_FEATURES)
    of_mention, of_pair = ([table[name] for name in names if name in table] for table in tables)
    return of_mention, of_pair


def categories(features: Sequence[Feature], pairs: Pairs) -> Tensor:
    """Each feature is shifted to its own rows of one embedding table."""
    shifts = torch.tensor([0, *(feature.categories for feature in features[:-1])]).cumsum(0)
    return torch.stack([feature.of(pairs) for feature in features], dim=-1) + shifts


def bucket(distance: Tensor) -> Tensor:
    """Exact up to 3, then two buckets for each doubling."""
    distance = distance.clamp(min=0)
    return torch.where(distance < 4, distance, (2 * distance.clamp(min=1).log2()).long()).clamp(
        max=BUCKETS - 1
    )
