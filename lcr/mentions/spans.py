"""A mention detector that judges each span of a sentence on its own, so mentions nest to any depth."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lcr.arrays import Vectors
from lcr.document import Span, reading_order
from lcr.training.detectors import MentionDetector, stacked_sentences, without_crossings
from lcr.training.layers import dropped

_IMPOSSIBLE = -30.0
# About one span in a hundred is a mention.
_PRIOR = -4.0
# Of the inputs' dropout, the share that the narrower layers get.
_INNER_DROPOUT = 0.75


@dataclass(frozen=True)
class SpanSizes:
    """`longest` is the most tokens in a mention."""

    projection: int
    hidden: int
    span: int
    longest: int
    dropout: float


class SpanDetector(MentionDetector):
    """A BiLSTM reads the sentence. A span is judged from its first token, its last, and its length."""

    def __init__(self, width: int, sizes: SpanSizes) -> None:
        super().__init__(width, sizes)
        self.project = nn.Linear(width, sizes.projection)
        self.lstm = nn.LSTM(sizes.projection, sizes.hidden, batch_first=True, bidirectional=True)
        self.as_edges = nn.Linear(sizes.projection + 2 * sizes.hidden, 2 * sizes.span)
        self.lengths = nn.Parameter(torch.zeros(sizes.longest, sizes.span))
        self.judge = nn.Linear(sizes.span, 1)
        nn.init.constant_(self.judge.bias, _PRIOR)

    def forward(self, vectors: Tensor) -> Tensor:
        """[sentences, tokens, width] to logits as [sentences, first token, tokens after it]."""
        count, rate = vectors.shape[1], self.sizes.dropout
        longest = min(self.sizes.longest, count)
        words = self.project(dropped(self.standardise(vectors), rate, self.training))
        words = dropped(functional.gelu(words), _INNER_DROPOUT * rate, self.training)
        states = dropped(self.lstm(words)[0], _INNER_DROPOUT * rate, self.training)
        first, last = self.as_edges(torch.cat([words, states], dim=2)).chunk(2, dim=2)
        following = functional.pad(last, (0, 0, 0, longest - 1)).unfold(1, longest, 1).mT
        logits: Tensor = self.judge((first[:, :, None] + following + self.lengths[:longest]).relu())[..., 0]
        return logits.masked_fill(torch.arange(count)[:, None] + torch.arange(longest) >= count, _IMPOSSIBLE)

    def loss(self, vectors: Tensor, mentions: Sequence[Collection[Span]]) -> Tensor:
        """Mentions that are too long are left out."""
        logits = self(vectors)
        right = np.zeros(logits.shape, np.float32)
        for sentence, spans in enumerate(mentions):
            for first, last in spans:
                if last - first < self.sizes.longest:
                    right[sentence, first, last - first] = 1
        return functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(right), reduction="sum")

    @torch.no_grad()
    def detect(self, vectors: Vectors, sentences: Iterable[Span]) -> dict[Span, float]:
        found: dict[Span, float] = {}
        for batch, stacked in stacked_sentences(vectors, sentences):
            logits = self(stacked)
            likely = logits > 0
            by_sentence: list[dict[Span, float]] = [{} for _ in batch]
            places, chances = likely.nonzero().tolist(), logits[likely].sigmoid().tolist()
            for (sentence, first, after), chance in zip(places, chances, strict=True):
                start = batch[sentence][0] + first
                by_sentence[sentence][start, start + after] = chance
            for spans in by_sentence:
                found |= without_crossings(spans)
        return {span: found[span] for span in sorted(found, key=reading_order)}
