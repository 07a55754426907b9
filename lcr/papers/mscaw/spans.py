"""From a head word to the first and last words of its mention."""

import torch
from torch import Tensor, nn

from lcr.papers.mscaw.arithmetic import NEVER, mixed_precision

_FARTHEST = 63
_CHANNELS = 64


class SpanExtractor(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.head, self.word = nn.Linear(width, hidden), nn.Linear(width, hidden, bias=False)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, hidden)
        nn.init.normal_(self.distance.weight, std=0.3)
        inner = min(hidden, 256)
        self.network = nn.Sequential(nn.Linear(hidden, inner), nn.ReLU(), nn.Linear(inner, _CHANNELS))
        self.convolution = nn.Sequential(nn.Conv1d(_CHANNELS, 4, 3, padding=1), nn.Conv1d(4, 2, 3, padding=1))

    def forward(self, words: Tensor, sentences: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """Start and end scores over each head's sentence, as [heads, longest, 2], and where it begins."""
        begins = torch.searchsorted(sentences, sentences[heads])
        lengths = torch.searchsorted(sentences, sentences[heads], right=True) - begins
        inside = torch.arange(int(lengths.max()), device=heads.device) < lengths[:, None]
        owner, place = inside.nonzero().T
        word = begins[owner] + place
        distances = word - heads[owner]
        with mixed_precision(words.device):
            hidden = self.head(words[heads]).index_select(0, owner) + self.word(words).index_select(0, word)
            hidden += self.distance.weight.to(hidden).index_select(
                0, distances.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
            )
            features = self.network(hidden.relu_()).float()
        # All sentences in one row, with gaps as wide as the convolution sees, so that none is padded.
        slots = torch.arange(len(owner), device=heads.device) + 2 * owner + 1
        row = features.new_zeros(int(slots[-1]) + 2, _CHANNELS).index_copy(0, slots, features)
        scores = self.convolution(row.T).T[slots]
        scores = scores.masked_fill(torch.stack([distances > 0, distances < 0], dim=1), NEVER)
        return scores.new_full((*inside.shape, 2), NEVER).index_put((owner, place), scores), begins
