"""The pair scorer of Bourgois and Poibeau's Appendix C: a feed-forward network over two mentions."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lcr.arrays import Ints
from lcr.encoding.devices import precision
from lcr.papers.elephant.pair_features import MENTION_FEATURES, PAIR_FEATURES, PairedText
from lcr.papers.elephant.pairs import PairScores
from lcr.training.layers import Standardise, dropped

_BLOCK = 20_000


@dataclass(frozen=True)
class ScorerSizes:
    """`dropout` follows each hidden layer. The fields after it are not the paper's.

    Unscaled, two thousand vector inputs drown the eleven of the pair in a short training.
    """

    hidden: int
    layers: int
    dropout: float
    vector_dropout: float
    vector_scale: float
    pair_scale: float


class PairScorer(nn.Module):
    """The first layer is in three blocks, so that a mention is projected once and not once a pair."""

    def __init__(self, width: int, sizes: ScorerSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.standardise = Standardise(width)
        self.anaphor = nn.Linear(width + MENTION_FEATURES, sizes.hidden, bias=False)
        self.antecedent = nn.Linear(width + MENTION_FEATURES, sizes.hidden, bias=False)
        self.pair = nn.Linear(PAIR_FEATURES, sizes.hidden)
        widths = [sizes.hidden] * (sizes.layers - 1) + [1]
        self.rest = nn.ModuleList(nn.Linear(sizes.hidden, out) for out in widths)

    def forward(self, text: PairedText, places: Ints) -> Tensor:
        """The logits of these pairs of the text."""
        device = self.standardise.mean.device

        def side(mentions: Ints, project: nn.Linear) -> Tensor:
            distinct, rows = np.unique(mentions, return_inverse=True)
            vectors = self.standardise(torch.from_numpy(text.vectors[distinct]))
            vectors = dropped(self.sizes.vector_scale * vectors, self.sizes.vector_dropout, self.training)
            features = torch.from_numpy(text.mention_features[distinct]).to(vectors)
            projected = project(torch.cat([vectors, features], dim=1))
            return functional.embedding(torch.from_numpy(rows).to(device), projected)

        narrow = self.training and precision(device) == torch.bfloat16
        with torch.autocast(device.type, torch.bfloat16, enabled=narrow):
            features = torch.from_numpy(text.pair_features[places]).float().to(device)
            hidden: Tensor = self.pair(self.sizes.pair_scale * features)
            hidden = hidden + side(text.pairs.later[places], self.anaphor)
            hidden = hidden + side(text.pairs.earlier[places], self.antecedent)
            for layer in self.rest:
                hidden = layer(dropped(hidden.relu(), self.sizes.dropout, self.training))
        return hidden[:, 0].float()

    @torch.no_grad()
    def score(self, text: PairedText) -> PairScores:
        probability = np.zeros(len(text.pair_features), np.float32)
        for start in range(0, len(probability), _BLOCK):
            places = np.arange(start, min(start + _BLOCK, len(probability)))
            probability[places] = self(text, places).sigmoid().cpu().numpy()
        return PairScores(text.pairs.counts, probability)
