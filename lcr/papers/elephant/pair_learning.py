"""Training the paper's pair scorer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lcr.arrays import Ints
from lcr.encoding.devices import choose_device
from lcr.papers.elephant.pair_features import PairedText
from lcr.papers.elephant.pair_scorer import PairScorer, ScorerSizes
from lcr.training.fitting import Schedule, fit

# A text, its gold chains, and some of its pairs.
Run = tuple[PairedText, Ints, Ints]


@dataclass(frozen=True)
class Batching:
    """A batch has about `pairs` pairs, in `runs` stretches of consecutive mentions from anywhere.

    Of pairs over `near` mentions apart, each step draws the share `far_share` and weights them up.
    """

    pairs: int
    runs: int
    near: int
    far_share: float
    validation_share: float


def train_pair_scorer(
    texts: Sequence[tuple[PairedText, Ints]],
    sizes: ScorerSizes,
    schedule: Schedule,
    batching: Batching,
    seed: int,
) -> tuple[PairScorer, list[dict[str, float]]]:
    """Binary cross-entropy over pairs. `texts` come with their gold chains."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    sample = np.concatenate([text.vectors[::5] for text, _ in texts])
    scorer = PairScorer(sample.shape[1], sizes)
    scorer.standardise.measure(torch.from_numpy(sample))
    scorer.to(choose_device())
    runs = [
        (text, chains, places)
        for text, chains in texts
        for count in [len(text.pair_features)]
        for places in np.array_split(np.arange(count), count * batching.runs // batching.pairs + 1)
    ]
    runs = [runs[index] for index in random.permutation(len(runs))]
    aside = int(len(runs) * batching.validation_share)

    def summed_loss(run: Run, far_share: float) -> Tensor:
        text, chains, places = run
        later, earlier = text.pairs.later[places], text.pairs.earlier[places]
        share = np.where(later - earlier > batching.near, far_share, 1)
        drawn = random.random(len(places)) < share
        logits = scorer(text, places[drawn])
        labels, weights = (
            torch.from_numpy(v[drawn]).to(logits) for v in (chains[later] == chains[earlier], 1 / share)
        )
        return functional.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")

    def loss(batch: Sequence[Run]) -> Tensor:
        return torch.stack([summed_loss(run, batching.far_share) for run in batch]).sum() / batching.pairs

    @torch.no_grad()
    def validate() -> float:
        return -sum(summed_loss(run, 1).item() for run in runs[:aside]) / sum(len(r[2]) for r in runs[:aside])

    batches = [runs[start : start + batching.runs] for start in range(aside, len(runs), batching.runs)]
    return scorer, fit(scorer, batches, loss, schedule, seed, validate if aside else None)
