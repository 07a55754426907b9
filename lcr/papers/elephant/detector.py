"""The mention detector of Bourgois and Poibeau's Appendix A: a BiLSTM-CRF for each nesting level."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from lcr.arrays import Vectors
from lcr.document import Span, reading_order
from lcr.papers.elephant.tags import CONTINUING_TAGS, OPEN_TAGS, TAGS, spans_of, tags_by_level
from lcr.training.detectors import MentionDetector, stacked_sentences, without_crossings
from lcr.training.layers import dropped

_FORBIDDEN = -10_000.0
# The CRF steps through a batch in Python, so it takes larger ones than the LSTM, and padded.
_DECODED_SENTENCES = 256


@dataclass(frozen=True)
class DetectorSizes:
    projection: int
    hidden: int
    levels: int
    dropout: float


class Tagger(nn.Module):
    """Locked dropout, a highway projection, a BiLSTM and a CRF over BIOES tags."""

    def __init__(self, width: int, sizes: DetectorSizes) -> None:
        super().__init__()
        self.dropout = sizes.dropout
        self.project = nn.Linear(width, sizes.projection)
        self.highway = nn.Linear(sizes.projection, 2 * sizes.projection)
        self.lstm = nn.LSTM(sizes.projection, sizes.hidden, batch_first=True, bidirectional=True)
        self.emit = nn.Linear(2 * sizes.hidden, len(TAGS))
        self.crf = CRF(len(TAGS), batch_first=True)
        is_open = torch.tensor([tag in OPEN_TAGS for tag in TAGS])
        continues = torch.tensor([tag in CONTINUING_TAGS for tag in TAGS])
        # pytorch-crf allows every transition. These get no gradient, so they stay out of reach.
        with torch.no_grad():
            self.crf.transitions[is_open[:, None] != continues] = _FORBIDDEN
            self.crf.start_transitions[continues] = _FORBIDDEN
            self.crf.end_transitions[is_open] = _FORBIDDEN

    def forward(self, words: Tensor) -> Tensor:
        """[sentences, tokens, width] to [sentences, tokens, tags]."""
        locked = dropped(torch.ones_like(words[:, :1]), self.dropout, self.training)
        projected = self.project(words * locked)
        transformed, gate = self.highway(projected).chunk(2, dim=-1)
        states, _ = self.lstm(torch.lerp(projected, transformed.relu(), gate.sigmoid()))
        emissions: Tensor = self.emit(states)
        return emissions

    def log_likelihood(self, emissions: Tensor, tags: Tensor, mask: Tensor | None = None) -> Tensor:
        mask = _unmasked(emissions) if mask is None else mask
        total: Tensor = self.crf(emissions, tags.to(emissions.device), mask)
        return total

    def decode(self, sentences: Sequence[Tensor]) -> list[dict[Span, float]]:
        """From each sentence's emissions, its spans with the least marginal probability among their tags."""
        emissions = pad_sequence(list(sentences), batch_first=True)
        mask = pad_sequence([_unmasked(one[None])[0] for one in sentences], batch_first=True)
        with torch.no_grad():
            tags = self.crf.decode(emissions, mask)
        best = pad_sequence([torch.tensor(row) for row in tags], batch_first=True).to(emissions.device)
        # The log-likelihood's gradient at a chosen tag is one less its marginal probability.
        with torch.enable_grad():
            likelihood = self.log_likelihood(emissions.requires_grad_(), best, mask)
            (gradient,) = torch.autograd.grad(likelihood, emissions)
        marginals = (1 - gradient.gather(2, best[..., None])[..., 0]).clamp(0, 1).tolist()
        return [
            {(first, last): min(sure[first : last + 1]) for first, last in spans_of(row)}
            for row, sure in zip(tags, marginals, strict=True)
        ]


class Detector(MentionDetector):
    def __init__(self, width: int, sizes: DetectorSizes) -> None:
        super().__init__(width, sizes)
        self.taggers = [Tagger(width, sizes) for _ in range(sizes.levels)]
        self.levels = nn.ModuleList(self.taggers)

    def loss(self, vectors: Tensor, mentions: Sequence[Collection[Span]]) -> Tensor:
        """The levels share batches and no weight."""
        by_level = [tags_by_level(spans, vectors.shape[1], self.sizes.levels) for spans in mentions]
        tags = torch.from_numpy(np.stack(by_level))
        words = self.standardise(vectors)
        levels = [t.log_likelihood(t(words), tags[:, level]) for level, t in enumerate(self.taggers)]
        return -torch.stack(levels).sum()

    def detect(self, vectors: Vectors, sentences: Iterable[Span]) -> dict[Span, float]:
        emissions = self._emissions(vectors, sentences)
        by_length = sorted(emissions, key=lambda sentence: sentence[1] - sentence[0])
        found: dict[Span, float] = {}
        for at in range(0, len(by_length), _DECODED_SENTENCES):
            batch = by_length[at : at + _DECODED_SENTENCES]
            by_level = [
                tagger.decode([emissions[sentence][level] for sentence in batch])
                for level, tagger in enumerate(self.taggers)
            ]
            for (start, _), *levels in zip(batch, *by_level, strict=True):
                spans = {span: max(other.get(span, 0) for other in levels) for one in levels for span in one}
                found |= {(start + a, start + b): sure for (a, b), sure in without_crossings(spans).items()}
        return {span: found[span] for span in sorted(found, key=reading_order)}

    @torch.no_grad()
    def _emissions(self, vectors: Vectors, sentences: Iterable[Span]) -> dict[Span, Tensor]:
        """Each sentence's, as [levels, tokens, tags]."""
        emissions: dict[Span, Tensor] = {}
        for batch, stacked in stacked_sentences(vectors, sentences):
            words = self.standardise(stacked)
            emissions.update(
                zip(batch, torch.stack([tagger(words) for tagger in self.taggers], 1), strict=True)
            )
        return emissions


def _unmasked(emissions: Tensor) -> Tensor:
    """pytorch-crf's own default mask is of a type that PyTorch warns about."""
    return torch.ones(emissions.shape[:2], dtype=torch.bool, device=emissions.device)
