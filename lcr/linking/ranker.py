"""A coarse-to-fine antecedent ranker on frozen vectors. It needs no parser."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lcr.arrays import Vectors
from lcr.language import MentionTable
from lcr.language.terms import PRONOUN
from lcr.linking import features
from lcr.linking.scores import AntecedentScores
from lcr.training.layers import Standardise, dropped

IMPOSSIBLE = -1e4
_BLOCK = 512


@dataclass(frozen=True)
class RankerSizes:
    """A pronoun looks back `pronoun_reach` mentions, anything else `reach`; `candidates` are kept.

    `clues` names features beyond the basic ones.
    """

    mention: int
    pair: int
    product: int
    candidates: int
    pronoun_reach: int
    reach: int
    dropout: float
    clues: Sequence[str] = ()


@dataclass(frozen=True)
class Ranking:
    """For a block of mentions: logits over all in reach, then over the candidates that were kept."""

    in_reach: Tensor  # [reach], mention numbers
    coarse: Tensor  # [block, reach]
    candidates: Tensor  # [block, kept], mention numbers
    usable: Tensor  # [block, kept]
    antecedent: Tensor  # [block, 1 + kept], no antecedent first
    coreferent: Tensor  # [block, kept]
    marks: Tensor  # [block, 3]


class Ranker(nn.Module):
    def __init__(self, width: int, sizes: RankerSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.standardise = Standardise(width)
        self.project = nn.Linear(width, sizes.mention)
        self._of_mention, self._of_pair = features.chosen(sizes.clues)
        self.mention_features = _feature_sum(self._of_mention, sizes.mention)
        # Each mention is projected once for each side of a pair, and the halves are added.
        self._parts = [sizes.pair, sizes.product, sizes.product]
        self.as_anaphor = nn.Linear(sizes.mention, sum(self._parts))
        self.as_antecedent = nn.Linear(sizes.mention, sum(self._parts))
        self.alone = nn.Linear(sizes.mention, 1 + 3)
        self.coarse_bias = nn.Parameter(torch.zeros(features.COARSE_CATEGORIES))
        self.pair_features = _feature_sum(self._of_pair, sizes.pair)
        self.product = nn.Linear(sizes.product, sizes.pair)
        self.judge = nn.Sequential(
            nn.ReLU(), nn.Linear(sizes.pair, sizes.pair // 2), nn.ReLU(), nn.Linear(sizes.pair // 2, 2)
        )

    def forward(self, table: MentionTable, vectors: Vectors, start: int, end: int) -> Ranking:
        sizes = self.sizes
        base = max(start - sizes.reach, 0)
        in_reach, i = torch.arange(base, end), torch.arange(start, end)[:, None]
        words = dropped(self.standardise(torch.from_numpy(vectors[base:end])), sizes.dropout, self.training)
        categories = features.categories(self._of_mention, features.Pairs(table, in_reach, in_reach))
        mentions = self.project(words) + self.mention_features(categories)
        mentions = dropped(functional.gelu(mentions), sizes.dropout / 2, self.training)
        anaphor, anaphor_product, query = self.as_anaphor(mentions[start - base :]).split(self._parts, dim=1)
        other, other_product, key = self.as_antecedent(mentions).split(self._parts, dim=1)
        unlinked, marks = self.alone(mentions[start - base :]).split([1, 3], dim=1)

        distance, reached = i - in_reach, features.Pairs(table, i, in_reach[None])
        reach = torch.where(reached.of_mention("kind") == PRONOUN, sizes.pronoun_reach, sizes.reach)
        category = reached.coarse_category()
        bias = self.coarse_bias.index_select(0, category.flatten()).view_as(category)
        # The factor lets the biases learn as fast as the layers; near mentions start ahead.
        coarse = query @ key.T / sizes.product**0.5 + 8 * bias - 0.4 * distance.clamp(min=1).log()
        coarse = coarse.masked_fill((distance < 1) | (distance > reach), IMPOSSIBLE)
        kept, places = coarse.topk(min(sizes.candidates, len(in_reach)))
        usable = kept > IMPOSSIBLE
        j = torch.where(usable, places + base, i)

        categories = features.categories(self._of_pair, features.Pairs(table, i, j))
        pairs = self.pair_features(categories.flatten(0, 1)).unflatten(0, j.shape)
        pairs = pairs + anaphor[:, None] + functional.embedding(places, other)
        pairs = pairs + self.product(anaphor_product[:, None] * functional.embedding(places, other_product))
        fine, coreferent = self.judge(pairs).unbind(dim=2)
        antecedent = torch.cat([unlinked, kept + fine], dim=1)
        return Ranking(in_reach, coarse, j, usable, antecedent, coreferent, marks)

    @torch.no_grad()
    def score(self, table: MentionTable, vectors: Vectors) -> AntecedentScores:
        """In blocks, so that time and memory follow the number of mentions."""
        count, width = len(table), self.sizes.candidates
        candidates = np.repeat(np.arange(count)[:, None], width, axis=1)
        antecedent, coreferent, marks = (np.zeros((count, n), np.float32) for n in (width, width, 3))
        for start in range(0, count, _BLOCK):
            ranking = self(table, vectors, start, min(start + _BLOCK, count))
            place = np.s_[start : start + _BLOCK, : ranking.candidates.shape[1]]
            candidates[place] = ranking.candidates.numpy()
            antecedent[place] = ranking.antecedent.softmax(dim=1)[:, 1:].numpy()
            coreferent[place] = (ranking.coreferent.sigmoid() * ranking.usable).numpy()
            marks[start : start + _BLOCK] = ranking.marks.softmax(dim=1).numpy()
        return AntecedentScores(candidates, antecedent, coreferent, marks)


def _feature_sum(chosen: Sequence[features.Feature], width: int) -> nn.EmbeddingBag:
    table = nn.EmbeddingBag(sum(feature.categories for feature in chosen), width, mode="sum")
    nn.init.normal_(table.weight, std=0.05)
    return table
