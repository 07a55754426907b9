"""Mentions and pairs of mentions as the ranker's categories."""

from dataclasses import dataclass

import torch
from torch import Tensor

from lcr.attributes.table import ROLES, MentionTable
from lcr.language.lexicon import PRONOUN_CLASSES

BUCKETS = 20
MATCHES = 8
TURN_GAPS = 6
# Kind, pronoun class, marks, role, nested or not.
MENTION_CATEGORIES = (3, len(PRONOUN_CLASSES), 4, len(ROLES), 2)
PAIR_CATEGORIES = (
    3 * BUCKETS,
    BUCKETS,
    BUCKETS,
    BUCKETS,
    MATCHES * 9,
    len(ROLES) ** 2 * TURN_GAPS,
    len(PRONOUN_CLASSES) ** 2 * 3,
    4 * 4,
    3 * 3,
)
COARSE_CATEGORIES = 3 * BUCKETS * MATCHES


@dataclass(frozen=True)
class Columns:
    """A MentionTable as tensors. `i` indexes mentions and `j` their candidates; they broadcast."""

    table: MentionTable

    def __getitem__(self, name: str) -> Tensor:
        return torch.from_numpy(getattr(self.table, name))

    def mention_categories(self, i: Tensor) -> Tensor:
        values = [self[name][i] for name in ("kind", "pronoun_class", "marks", "role")]
        return _side_by_side([*values, (self["parent"][i] >= 0).long()], MENTION_CATEGORIES)

    def coarse_category(self, i: Tensor, j: Tensor) -> Tensor:
        return (self["kind"][i] * BUCKETS + bucket(i - j)) * MATCHES + self._matches(i, j)

    def pair_categories(self, i: Tensor, j: Tensor) -> Tensor:
        def gap(name: str) -> Tensor:
            return self[name][i] - self[name][j]

        def both(name: str, size: int) -> Tensor:
            return self[name][i] * size + self[name][j]

        nesting = (self["last"][j] >= self["last"][i]).long() + (self["parent"][i] == j)
        words_between = (self["first"][i] - self["last"][j] - 1).clamp(0, 2)
        values = [
            self["kind"][i] * BUCKETS + bucket(i - j),
            bucket(gap("first")),
            bucket(gap("sentence")),
            bucket(gap("paragraph")),
            self._matches(i, j) * 9 + both("kind", 3),
            both("role", len(ROLES)) * TURN_GAPS + gap("turn").clamp(0, TURN_GAPS - 1),
            both("pronoun_class", len(PRONOUN_CLASSES)) * 3 + gap("paragraph").clamp(0, 2),
            both("marks", 4),
            nesting * 3 + words_between,
        ]
        return _side_by_side(values, PAIR_CATEGORIES)

    def _matches(self, i: Tensor, j: Tensor) -> Tensor:
        form, head, surname = (self[name][i] == self[name][j] for name in ("form", "head", "surname"))
        return form + 2 * head + 4 * surname


def bucket(distance: Tensor) -> Tensor:
    """Exact up to 3, then two buckets for each doubling."""
    distance = distance.clamp(min=0)
    return torch.where(distance < 4, distance, (2 * distance.clamp(min=1).log2()).long()).clamp(
        max=BUCKETS - 1
    )


def _side_by_side(values: list[Tensor], sizes: tuple[int, ...]) -> Tensor:
    """Shift each feature to its own rows of one embedding table."""
    return torch.stack(values, dim=-1) + torch.tensor([0, *sizes[:-1]]).cumsum(0)
