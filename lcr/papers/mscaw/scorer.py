"""Antecedent scores between words: coarse, then fine, then the score of opening a chain."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu_, one_hot

from lcr.papers.mscaw.arithmetic import NEVER, mixed_precision
from lcr.training.layers import dropped

# A singleton is no mention (CAW-coref), opens a chain like any other (the paper), or has its own score.
Singletons = Literal["none", "with_starts", "apart"]
_OPENINGS = {"none": 0, "with_starts": 1, "apart": 2}
_DISTANCES = (2, 3, 4, 5, 8, 16, 32, 64)


@dataclass(frozen=True)
class WordSizes:
    """The first four are widths, where 0 narrows nothing. An antecedent is at most `reach` words back.

    In the paper the first-mention score reads the fine scores alone, which takes far longer to learn.
    """

    word: int
    product: int
    pair: int
    span: int
    candidates: int
    reach: int
    dropout: float
    opening_reads_word: bool


@dataclass(frozen=True)
class Scores:
    """`candidates` and `links` are [words, k]. `openings` is [words, 0 to 2]."""

    candidates: Tensor
    links: Tensor
    openings: Tensor

    def options(self) -> Tensor:
        """Column 0 is for no mention, and is always zero. Then come the openings, then the links."""
        return torch.cat([self.links.new_zeros(len(self.links), 1), self.openings, self.links], dim=1)


class AntecedentScorer(nn.Module):
    def __init__(self, width: int, sizes: WordSizes, singletons: Singletons) -> None:
        super().__init__()
        self.k, self.reach, self.dropout, hidden = sizes.candidates, sizes.reach, sizes.dropout, sizes.pair
        self.bilinear = nn.Linear(width, width)
        nn.init.normal_(self.bilinear.weight, std=0.1 / width)
        # One layer over [word, antecedent, product, distance], in parts so that a word is projected once.
        self.word, self.antecedent = nn.Linear(width, hidden), nn.Linear(width, hidden, bias=False)
        self.factor = nn.Linear(width, sizes.product) if sizes.product else nn.Identity()
        self.product = nn.Linear(sizes.product or width, hidden, bias=False)
        self.distance = nn.Embedding(len(_DISTANCES) + 1, hidden)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.fine = nn.Linear(hidden, 1)
        self.reads_word = sizes.opening_reads_word
        inputs = sizes.candidates + sizes.pair * self.reads_word
        self.openings = nn.ModuleList(nn.Linear(inputs, 1) for _ in range(_OPENINGS[singletons]))

    def forward(self, words: Tensor, rows: Tensor) -> Scores:
        """Score the words at `rows` against all of `words`: a block and its context."""
        anaphors = words.index_select(0, rows)
        coarse = (
            dropped(self.bilinear(anaphors), self.dropout, self.training) @ words.T / words.shape[1] ** 0.5
        )
        candidates, distances = self._best(coarse.detach(), rows)
        mine = self.word(anaphors)
        fine = self._fine(words, rows, mine, candidates, distances)
        links = (fine + coarse.gather(1, candidates)).masked_fill(self._out_of_reach(distances), NEVER)
        inputs = torch.cat([fine, mine.relu()], dim=1) if self.reads_word else fine
        openings = torch.cat([fine[:, :0], *(opening(inputs) for opening in self.openings)], dim=1)
        return Scores(candidates, links, openings)

    def _fine(
        self, words: Tensor, rows: Tensor, mine: Tensor, candidates: Tensor, distances: Tensor
    ) -> Tensor:
        flat, shape = candidates.flatten(), (len(rows), self.k, -1)
        buckets = torch.bucketize(distances.abs(), distances.new_tensor(_DISTANCES), right=True)
        with mixed_precision(words.device):
            antecedents = self.antecedent(words)
            factors = self.factor(words).to(antecedents)
            hidden = self.product(factors[rows, None] * factors.index_select(0, flat).view(shape))
            hidden = hidden + antecedents.index_select(0, flat).view(shape)
            hidden += one_hot(buckets, len(self.distance.weight)).to(hidden) @ self.distance.weight
            hidden += mine[:, None].to(hidden)
            fine: Tensor = self.fine(leaky_relu_(hidden))
        return fine[..., 0].float()

    def _best(self, coarse: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The k best earlier words. Where there are fewer, later ones fill in, for the openings alone."""
        distances = rows[:, None] - torch.arange(coarse.shape[1], device=rows.device)
        ranks = coarse + NEVER * self._out_of_reach(distances)
        candidates = ranks.topk(min(self.k, ranks.shape[1])).indices
        candidates = torch.cat([candidates, rows[:, None].expand(-1, self.k - candidates.shape[1])], dim=1)
        return candidates, rows[:, None] - candidates

    def _out_of_reach(self, distances: Tensor) -> Tensor:
        return (distances <= 0) | (distances > self.reach)
