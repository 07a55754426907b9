"""The network that judges whether two chains are one character."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from lcr.arrays import Floats, Ints
from lcr.clustering.chain_pairs import ChainPairs, feature_columns
from lcr.training.layers import Standardise, dropped


@dataclass(frozen=True)
class MergerSettings:
    """A fragment's links are over `sure`. No two chains are merged under `floor`.

    `clues` names groups of features. With `rivals`, a pair is weighed against the guest's other hosts.
    The defaults are those of format 1.
    """

    hidden: int
    members: int
    sure: float
    floor: float
    clues: Sequence[str] = ()
    rivals: bool = False


class Rivalry(nn.Module):
    """Corrects a pair's logit, given the guest's other pairs weighted by their odds."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(2 * width + 2, width), nn.GELU(), nn.Linear(width, 1))

    def forward(self, states: Tensor, logits: Tensor, guests: Tensor) -> Tensor:
        def of_others(values: Tensor) -> Tensor:
            totals = values.new_zeros(int(guests.max()) + 1, values.shape[1]).index_add(0, guests, values)
            return totals.index_select(0, guests) - values

        odds = logits.clamp(-8, 8).exp()
        rival_odds = of_others(odds).clamp(min=0) + 0.01
        inputs = [states, of_others(odds * states) / rival_odds, logits / 3, rival_odds.log() / 3]
        corrected: Tensor = logits + self.layers(torch.cat(inputs, dim=1))
        return corrected


class Merger(nn.Module):
    """A few small networks over the features of two chains, averaged."""

    def __init__(self, settings: MergerSettings) -> None:
        super().__init__()
        self.settings, self.columns = settings, feature_columns(settings.clues)
        width, hidden = len(self.columns), settings.hidden
        self.standardise = Standardise(width)
        half = hidden // 2
        self.networks = [
            nn.Sequential(
                nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, half), nn.GELU(), nn.Linear(half, 1)
            )
            for _ in range(settings.members)
        ]
        self.members = nn.ModuleList(self.networks)
        self.rivalries = nn.ModuleList(Rivalry(hidden // 2) for _ in self.members if settings.rivals)

    def forward(self, features: Tensor, guests: Tensor) -> tuple[Tensor, Tensor]:
        """Logits as [pairs, members]: of each pair alone, then among its rivals."""
        # A book may be far longer than any that the merger learned from.
        features = dropped(self.standardise(features[:, self.columns]).clamp(-6, 6), 0.1, self.training)
        states = [network[:-1](features) for network in self.networks]
        alone = [network[-1](state) for network, state in zip(self.networks, states, strict=True)]
        compared = [rivalry(states[n], alone[n], guests) for n, rivalry in enumerate(self.rivalries)]
        return torch.cat(alone, dim=1), torch.cat(compared or alone, dim=1)

    @torch.no_grad()
    def judge(self, _chains: Ints, pairs: ChainPairs) -> Floats:
        _, logits = self(torch.from_numpy(pairs.features), torch.from_numpy(pairs.guest))
        probabilities: Floats = logits.mean(dim=1).sigmoid().numpy()
        return probabilities
