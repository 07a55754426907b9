"""Training the merger, on scores from rankers that never saw the documents."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lcr.clustering.chain_pairs import ChainPairs
from lcr.clustering.evidence import Evidence
from lcr.clustering.majority import majority_labels
from lcr.clustering.merging import Merger, MergerSettings, merge
from lcr.encoding.tokens import Ints
from lcr.fitting import Schedule, fit
from lcr.linking.scores import Floats

_BATCH = 512
# Most pairs come up unchanged in every round, so a round keeps a sample of them.
_KEPT_SHARE = 0.15


def train_merger(
    texts: Sequence[tuple[Evidence, Ints]], settings: MergerSettings, schedule: Schedule, seed: int
) -> tuple[Merger, list[dict[str, float]]]:
    """Learn from the merges of an oracle, then also from those of the first merger, mistakes included."""
    random = np.random.default_rng(seed)
    examples: list[Floats] = []
    merger = None
    for _ in range(2):
        for evidence, gold in texts:
            examples += _play(evidence, gold, merger, settings, random)
        merger, history = _fitted(torch.from_numpy(np.concatenate(examples)), settings, schedule, seed)
    assert merger is not None
    return merger, history


def _play(
    evidence: Evidence,
    gold: Ints,
    merger: Merger | None,
    settings: MergerSettings,
    random: np.random.Generator,
) -> list[Floats]:
    """Cluster one text, and return the pairs met as rows of features, label and weight."""
    examples = []

    def judge(chains: Ints, pairs: ChainPairs) -> Floats:
        owners = majority_labels(chains, gold)
        same = owners[pairs.host] == owners[pairs.guest]
        chance = random.random(len(same), dtype=np.float32)
        probabilities = merger.judge(chains, pairs) if merger else same * chance**0.3
        # A pair of large chains is rare and decides much.
        guest_sizes = np.bincount(chains)[pairs.guest]
        share = np.minimum(_KEPT_SHARE * np.sqrt(guest_sizes), 1) * np.where(
            same | (probabilities > 0.03), 1, 0.3
        )
        kept = random.random(len(same)) < share
        weights = _KEPT_SHARE * guest_sizes**0.25 / share
        examples.append(np.column_stack([pairs.features[kept], same[kept], weights[kept]]).astype(np.float32))
        return probabilities.astype(np.float32)

    merge(evidence, judge, settings, {})
    return examples


def _fitted(
    examples: Tensor, settings: MergerSettings, schedule: Schedule, seed: int
) -> tuple[Merger, list[dict[str, float]]]:
    torch.manual_seed(seed)
    merger = Merger(settings)
    merger.standardise.measure(examples[:, :-2])

    def loss(rows: Tensor) -> Tensor:
        features, same, weights = torch.split(examples[rows], [examples.shape[1] - 2, 1, 1], dim=1)
        logits = merger(features)
        return functional.binary_cross_entropy_with_logits(logits, same.expand_as(logits), weights)

    return merger, fit(merger, torch.split(torch.randperm(len(examples)), _BATCH), loss, schedule, seed)
