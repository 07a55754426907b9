"""An encoder whose top layers have adapters, for trials. The layers below them come from the cache."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lcr.arrays import Vectors
from lcr.document import Span
from lcr.encoding.encoder import Encoder
from lcr.encoding.windows import windows
from lcr.language.tokens import Tokens
from lcr.mscaw.encoder import Subwords, TunedLayers, Tuning


def below(encoder: Encoder, tuning: Tuning, kind: type[Encoder] = Encoder) -> Encoder:
    """The same encoder, up to the layers that are tuned."""
    settings = replace(encoder.settings, layer=encoder.settings.layer - tuning.layers)
    return kind(settings, encoder.cache, encoder.device)


def stretches(text: Subwords) -> list[Span]:
    """The tokens that each window gives whole, so that a step of training reads one window."""
    settings = text.encoder.settings
    plan = windows(len(text.ids), settings.window, settings.stride, average=False)
    starts = np.searchsorted(text.first, [window.keep_start for window in plan]).tolist()
    ends = np.searchsorted(text.last, [window.keep_end for window in plan]).tolist()
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


class Adapted(nn.Module):
    """`sample` is any text, as the layers below read it."""

    def __init__(self, sample: Subwords, tuning: Tuning) -> None:
        super().__init__()
        self.layers = TunedLayers(sample.encoder, tuning)
        self.layers.measure(sample.encoder, sample.ids[: sample.encoder.settings.window])

    def forward(self, text: Subwords, start: int, end: int) -> Tensor:
        """The vectors of tokens `start` to `end`, each the mean of its subwords'."""
        read = text.read(start, end)
        states = torch.cat(
            [self.layers(own)[w.keep_start - w.start : w.keep_end - w.start] for w, own in read]
        ).float()
        lengths = text.last[start:end] - text.first[start:end] + 1
        offsets = lengths.cumsum() - lengths
        members = np.repeat(text.first[start:end] - offsets, lengths) + np.arange(lengths.sum())
        members -= read[0][0].keep_start
        return functional.embedding_bag(torch.from_numpy(members), states, torch.from_numpy(offsets))

    @torch.no_grad()
    def encode(self, tokens: Tokens, lower: Encoder) -> Vectors:
        vectors: Vectors = self(Subwords(tokens, lower), 0, len(tokens)).half().numpy()
        return vectors
