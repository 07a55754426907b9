"""The network that weighs a turn's candidates, by its own cues and by what its neighbours have settled."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lcr.arrays import Floats, Ints
from lcr.speech.speakers.candidates import CANDIDATES
from lcr.speech.speakers.scene import Scene
from lcr.training.layers import dropped

IMPOSSIBLE = -1e4
# How many inputs `scene_of` names.
_TURN_FEATURES, _MENTION_FEATURES = 169, 16
_GAPS = (-2, -1, 1, 2)
_BLOCK = 1000


@dataclass(frozen=True)
class SpeakerSizes:
    hidden: int
    rounds: int
    members: int
    dropout: float


class Logits(NamedTuple):
    """The last place among a turn's or a mention's candidates is for none of them."""

    turns: Tensor  # [rounds, turns, candidates + 1, 2], as speaker and as addressee
    mentions: Tensor  # [mentions, candidates + 1]


class Reasoner(nn.Module):
    def __init__(self, sizes: SpeakerSizes) -> None:
        super().__init__()
        self.sizes, width = sizes, sizes.hidden

        def layers(inputs: int, outputs: int) -> nn.Sequential:
            return nn.Sequential(nn.Linear(inputs, 2 * width), nn.GELU(), nn.Linear(2 * width, outputs))

        self.read = layers(_TURN_FEATURES, width)
        self.updates = nn.ModuleList(
            layers((1 + len(_GAPS)) * (width + 2) + 3 * width, width) for _ in range(sizes.rounds)
        )
        self.judge = nn.Linear(width, 2)
        self.place = layers(width + 2 + _MENTION_FEATURES, 1)

    def forward(self, scene: Scene, start: int, end: int, shown: Tensor | None = None) -> Logits:
        """For these turns and their mentions. `shown` says which groups of evidence each turn has."""
        chains, parents = (torch.from_numpy(column[start:end]) for column in (scene.chains, scene.parents))
        groups = [torch.from_numpy(group[start:end]) for group in scene.groups]
        if shown is not None:
            groups = [group * shown[:, n, None, None] for n, group in enumerate(groups)]
        features = torch.cat([*groups, torch.from_numpy(scene.context[start:end])], dim=2)
        states, unused = self.read(dropped(features, self.sizes.dropout, self.training)), chains < 0
        rows, neighbours = torch.arange(len(chains)), []
        for gap in _GAPS:
            others = (rows + gap).clamp(0, len(rows) - 1)
            exists = (others == rows + gap) & (parents[others] == parents)
            same = (
                (chains[:, :, None] == chains[others][:, None]) & exists[:, None, None] & ~unused[:, :, None]
            )
            neighbours.append((others, exists[:, None], same.float()))
        judged = [_with_none(self.judge(states), unused)]
        for update in self.updates:
            told = torch.cat([states, 3 * judged[-1].softmax(dim=1)[:, :-1]], dim=2)
            whole = states.masked_fill(unused[:, :, None], -3).amax(dim=1)
            around = torch.cat(
                [whole, *(whole[others] * exists for others, exists, _ in neighbours[1:3])], dim=1
            )
            inputs = [told, *(same @ told[others] for others, _, same in neighbours)]
            inputs.append(around[:, None].expand(-1, CANDIDATES, -1))
            states = states + update(dropped(torch.cat(inputs, dim=2), self.sizes.dropout, self.training))
            judged.append(_with_none(self.judge(states), unused))
        within = mentions_within(scene, start, end)
        row = torch.from_numpy(scene.rows[within] - start)
        told = torch.cat([states, judged[-1].log_softmax(dim=1)[:, :-1].clamp(min=-8) / 2], dim=2)
        placed = self.place(torch.cat([told[row], torch.from_numpy(scene.of_mentions[within])], dim=2))
        return Logits(torch.stack(judged), _with_none(placed, unused[row])[:, :, 0])


class SpeakerNetwork(nn.Module):
    """A few reasoners, averaged."""

    def __init__(self, sizes: SpeakerSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.members = nn.ModuleList(Reasoner(sizes) for _ in range(sizes.members))

    @torch.no_grad()
    def probabilities(self, scene: Scene) -> tuple[Floats, Floats]:
        """Of turns and of mentions, shaped as their logits. In blocks, so that memory does not grow."""
        turns = np.zeros((len(scene.order), CANDIDATES + 1, 2), np.float32)
        mentions = np.zeros((len(scene.mentions), CANDIDATES + 1), np.float32)
        margin = max(_GAPS) * self.sizes.rounds
        for start in range(0, len(turns), _BLOCK):
            low, high = max(start - margin, 0), start + _BLOCK + margin
            within = mentions_within(scene, low, high)
            kept = scene.rows[within] // _BLOCK == start // _BLOCK
            for member in self.members:
                logits = member(scene, low, high)
                turns[start : start + _BLOCK] += (
                    logits.turns[-1, start - low :][:_BLOCK].softmax(dim=1).numpy()
                )
                mentions[within[kept]] += logits.mentions.softmax(dim=1).numpy()[kept]
        turns /= len(self.members)
        mentions /= len(self.members)
        return turns, mentions


def mentions_within(scene: Scene, start: int, end: int) -> Ints:
    return np.flatnonzero((scene.rows >= start) & (scene.rows < end))


def _with_none(logits: Tensor, unused: Tensor) -> Tensor:
    return functional.pad(logits.masked_fill(unused[:, :, None], IMPOSSIBLE), (0, 0, 0, 1))
