"""Mentions and pairs of mentions as the ranker's categories, each under a name.

A stored ranker has rows for the basic features and for those that its `clues` name. So a new feature goes
under a new name, and leaves it as it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from lcr.attributes.table import ROLES, MentionTable
from lcr.language.lexicon import PRONOUN_CLASSES

BUCKETS = 20
MATCHES = 8
TURN_GAPS = 6
COARSE_CATEGORIES = 3 * BUCKETS * MATCHES

_CLASSES, _ROLES = len(PRONOUN_CLASSES), len(ROLES)


@dataclass(frozen=True)
class Columns:
    """A MentionTable as tensors. `i` indexes mentions and `j` their candidates; they broadcast."""

    table: MentionTable
    i: Tensor
    j: Tensor

    def own(self, name: str) -> Tensor:
        return torch.from_numpy(getattr(self.table, name))[self.i]

    def other(self, name: str) -> Tensor:
        return torch.from_numpy(getattr(self.table, name))[self.j]

    def gap(self, name: str) -> Tensor:
        return self.own(name) - self.other(name)

    def both(self, name: str, size: int) -> Tensor:
        return self.own(name) * size + self.other(name)

    def distance(self) -> Tensor:
        return self.own("kind") * BUCKETS + bucket(self.i - self.j)

    def matches(self) -> Tensor:
        form, head, surname = (self.own(name) == self.other(name) for name in ("form", "head", "surname"))
        return form + 2 * head + 4 * surname

    def coarse_category(self) -> Tensor:
        return self.distance() * MATCHES + self.matches()


class Feature(NamedTuple):
    categories: int
    of: Callable[[Columns], Tensor]


def _nesting(c: Columns) -> Tensor:
    nesting = (c.other("last") >= c.own("last")).long() + (c.own("parent") == c.j)
    return nesting * 3 + (c.own("first") - c.other("last") - 1).clamp(0, 2)


MENTION_FEATURES = {
    "kind": Feature(3, lambda c: c.own("kind")),
    "pronoun": Feature(_CLASSES, lambda c: c.own("pronoun_class")),
    "marks": Feature(4, lambda c: c.own("marks")),
    "role": Feature(_ROLES, lambda c: c.own("role")),
    "nested": Feature(2, lambda c: (c.own("parent") >= 0).long()),
}
PAIR_FEATURES = {
    "mentions apart": Feature(3 * BUCKETS, Columns.distance),
    "tokens apart": Feature(BUCKETS, lambda c: bucket(c.gap("first"))),
    "sentences apart": Feature(BUCKETS, lambda c: bucket(c.gap("sentence"))),
    "paragraphs apart": Feature(BUCKETS, lambda c: bucket(c.gap("paragraph"))),
    "same words": Feature(MATCHES * 9, lambda c: c.matches() * 9 + c.both("kind", 3)),
    "both roles": Feature(
        _ROLES**2 * TURN_GAPS,
        lambda c: c.both("role", _ROLES) * TURN_GAPS + c.gap("turn").clamp(0, TURN_GAPS - 1),
    ),
    "both pronouns": Feature(
        _CLASSES**2 * 3, lambda c: c.both("pronoun_class", _CLASSES) * 3 + c.gap("paragraph").clamp(0, 2)
    ),
    "both marks": Feature(4 * 4, lambda c: c.both("marks", 4)),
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
    of_mention, of_pair = (
        [own[name] for name in (*_BASIC, *clues) if name in own] for own in (MENTION_FEATURES, PAIR_FEATURES)
    )
    return of_mention, of_pair


def categories(features: Sequence[Feature], columns: Columns) -> Tensor:
    """Each feature is shifted to its own rows of one embedding table."""
    shifts = torch.tensor([0, *(feature.categories for feature in features[:-1])]).cumsum(0)
    return torch.stack([feature.of(columns) for feature in features], dim=-1) + shifts


def bucket(distance: Tensor) -> Tensor:
    """Exact up to 3, then two buckets for each doubling."""
    distance = distance.clamp(min=0)
    return torch.where(distance < 4, distance, (2 * distance.clamp(min=1).log2()).long()).clamp(
        max=BUCKETS - 1
    )
