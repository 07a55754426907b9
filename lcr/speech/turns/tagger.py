"""Which clauses are spoken or thought. It reads words and marks, and needs no encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from lcr.arrays import Floats
from lcr.speech.turns.features import BUCKETS, Features, Prose
from lcr.speech.turns.marks import settled
from lcr.training.layers import dropped

# A book is read in stretches of this many clauses, with a margin on each side.
_STRETCH, _MARGIN = 2000, 200


@dataclass(frozen=True)
class TaggerSizes:
    embedding: int
    hidden: int
    dropout: float


class SpeechTagger(nn.Module):
    def __init__(self, sizes: TaggerSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.embed = nn.EmbeddingBag(BUCKETS, sizes.embedding, mode="sum", include_last_offset=True)
        nn.init.normal_(self.embed.weight, std=0.02)
        self.project = nn.Linear(2 * sizes.embedding, sizes.hidden)
        self.lstm = nn.LSTM(sizes.hidden, sizes.hidden, batch_first=True, bidirectional=True)
        self.judge = nn.Sequential(
            nn.Linear(3 * sizes.hidden, sizes.hidden), nn.GELU(), nn.Linear(sizes.hidden, 1)
        )

    def forward(self, stretches: Sequence[Features]) -> Tensor:
        """Logits as [stretches, clauses]. The stretches have one length."""
        shapes = torch.from_numpy(np.concatenate([stretch.shapes for stretch in stretches]))
        words = torch.from_numpy(np.concatenate([stretch.words for stretch in stretches]))
        counts = torch.from_numpy(np.concatenate([np.diff(stretch.offsets) for stretch in stretches]))
        lengths = torch.cat([counts, torch.full((len(shapes),), shapes.shape[1])])
        weights = torch.cat([counts.float().rsqrt().repeat_interleave(counts), torch.ones(shapes.numel())])
        bags = self.embed(
            torch.cat([words, shapes.flatten()]),
            nn.functional.pad(lengths.cumsum(0), (1, 0)),
            dropped(weights, self.sizes.dropout / 2, self.training),
        )
        clauses = nn.functional.gelu(self.project(torch.cat(bags.chunk(2), dim=1)))
        clauses = dropped(clauses, self.sizes.dropout, self.training).view(
            len(stretches), -1, self.sizes.hidden
        )
        logits: Tensor = self.judge(torch.cat([clauses, self.lstm(clauses)[0]], dim=2))[..., 0]
        return logits

    def spoken(self, prose: Prose) -> NDArray[np.bool_]:
        return settled(prose.clauses, self.probabilities(prose.features()), prose.depths, prose.first_person)

    @torch.no_grad()
    def probabilities(self, features: Features) -> Floats:
        count = len(features.shapes)
        probabilities = np.zeros(count, np.float32)
        for start in range(0, count, _STRETCH):
            low = max(start - _MARGIN, 0)
            logits = self([features.between(low, min(start + _STRETCH + _MARGIN, count))])[0]
            probabilities[start : start + _STRETCH] = logits[start - low :][:_STRETCH].sigmoid().numpy()
        return probabilities
