"""Word vectors: cached frozen layers, then layers tuned with LoRA, then attention over subwords."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from lcr.arrays import Ints
from lcr.document import Span
from lcr.encoding.devices import precision
from lcr.encoding.encoder import Encoder
from lcr.encoding.windows import Window, windows
from lcr.language import Tokens
from lcr.papers.mscaw.arithmetic import mixed_precision
from lcr.training.layers import Standardise, dropped

_ADAPTED = ["query", "value", "output.dense", "intermediate.dense"]


@dataclass(frozen=True)
class Tuning:
    """`layers` counts those above the cached one. With none, the whole encoder is frozen."""

    layers: int
    rank: int
    alpha: int


class Subwords:
    """A text as the frozen layers read it. `first` and `last` are each word's subwords."""

    def __init__(self, words: Tokens, encoder: Encoder) -> None:
        self.words, self.encoder = words, encoder
        # A contraction is read once, and its words share its subwords.
        _, written, token = np.unique(words.starts, return_index=True, return_inverse=True)
        ids, first, last = encoder.vocabulary.split(words.rows(written))
        self.first: Ints = first[token]
        self.last: Ints = last[token]
        self.fused = np.append(token[:-1] == token[1:], False)
        self.ids = ids
        self._windows = windows(len(ids), encoder.settings.window, encoder.settings.stride, average=False)
        self._kept_from = np.array([window.keep_start for window in self._windows])

    def read(self, start: int, end: int) -> list[tuple[Window, Tensor]]:
        """The windows that give the vectors of words `start` to `end`."""
        low, high = np.searchsorted(self._kept_from, (self.first[start], self.last[end - 1]), side="right")
        wanted = self._windows[low - 1 : high]
        encoded = self.encoder.each_window([self.ids[window.start : window.end] for window in wanted])
        return list(zip(wanted, map(torch.from_numpy, encoded), strict=True))

    def blocks(self, start: int, end: int, size: int) -> list[Span]:
        """Those words in even runs of whole sentences, of about `size` words at most."""
        count = -(-(end - start) // size)
        cuts = {
            max(start, self.sentence_start(start + (end - start) * part // count)) for part in range(count)
        }
        return list(pairwise([*sorted(cuts), end]))

    def sentence_start(self, word: int) -> int:
        return int(np.searchsorted(self.words.sentences, self.words.sentences[max(word, 0)]))


class TunedLayers(nn.Module):
    """The transformer's layers above the cached one. Only their LoRA weights learn, and are stored."""

    edges: Tensor

    def __init__(self, encoder: Encoder, tuning: Tuning) -> None:
        from peft import LoraConfig, inject_adapter_in_model

        super().__init__()
        cached = encoder.settings.layer
        whole = encoder.transformer(cached + tuning.layers, attn_implementation="eager")
        self.layers = whole.encoder.layer[cached:].to(precision(encoder.device))
        for module in self.layers.modules():
            if isinstance(module, nn.Dropout):
                # Drawing its noise would cost a CPU as much as the layers do.
                module.p = 0
        self.layers.requires_grad_(False)
        inject_adapter_in_model(
            LoraConfig(r=tuning.rank, lora_alpha=tuning.alpha, target_modules=_ADAPTED), self.layers
        )
        for weight in self.layers.parameters():
            if weight.requires_grad:
                weight.data = weight.data.float()
        self.register_buffer("edges", torch.zeros(2, whole.config.hidden_size))

    @torch.no_grad()
    def measure(self, encoder: Encoder, ids: list[int]) -> None:
        """The cache lacks a window's two markers. Their states vary little, so those of one window serve."""
        marked, layer = encoder.vocabulary.marked(ids)[None], encoder.settings.layer
        states = encoder.transformer(layer)(marked, output_hidden_states=True).hidden_states
        self.edges.copy_(states[layer][0, [0, -1]])

    def forward(self, window: Tensor) -> Tensor:
        dtype = precision(self.edges.device)
        states = torch.cat([self.edges[:1], window.to(self.edges), self.edges[1:]])[None].to(dtype)
        with mixed_precision(states.device):
            for layer in self.layers:
                states = layer(states)
        return states[0, 1:-1]


class WordEncoder(nn.Module):
    """With a `width` of 0, words keep the transformer's own."""

    def __init__(self, encoder_width: int, width: int, dropout: float, tuned: TunedLayers | None) -> None:
        super().__init__()
        self.tuned, self.dropout, self.width = tuned, dropout, width or encoder_width
        self.standardise = Standardise(encoder_width)
        self.narrow = nn.Linear(encoder_width, width) if width else nn.Identity()
        # Products of narrowed vectors otherwise grow until training diverges.
        self.normalise = nn.LayerNorm(width, elementwise_affine=False) if width else nn.Identity()
        self.attention = nn.Linear(self.width, 1)
        # Tells `de` from `le` in `du`.
        self.fused = nn.Parameter(torch.zeros(self.width))

    def subword_states(self, text: Subwords, start: int, end: int) -> Tensor:
        low, high = int(text.first[start]), int(text.last[end - 1]) + 1
        parts = []
        for window, states in text.read(start, end):
            kept = slice(
                max(window.keep_start, low) - window.start, min(window.keep_end, high) - window.start
            )
            parts.append((self.tuned(states) if self.tuned else states)[kept])
        return torch.cat(parts)

    def forward(self, text: Subwords, start: int, end: int) -> Tensor:
        """[words, width]"""
        states = self.standardise(self.subword_states(text, start, end))
        states = self.narrow(dropped(states, self.dropout, self.training))
        first = text.first[start:end] - text.first[start]
        lengths = text.last[start:end] - text.first[start:end] + 1
        owners = np.repeat(np.arange(end - start), lengths)
        members = np.arange(len(owners)) + (first - lengths.cumsum() + lengths)[owners]
        owner, member, fused = (
            torch.from_numpy(a).to(states.device) for a in (owners, members, text.fused[start:end])
        )
        states = states.index_select(0, member)
        weights = self.attention(states).clamp(-20, 20).exp()
        weights = weights / weights.new_zeros(end - start, 1).index_add(0, owner, weights)[owner]
        pooled = states.new_zeros(end - start, self.width).index_add(0, owner, states * weights)
        words: Tensor = self.normalise(pooled) + fused[:, None] * self.fused
        return words
