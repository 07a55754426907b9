"""Training the merger, on scores from rankers that never saw the documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lcr.arrays import Floats, Ints
from lcr.clustering.chain_pairs import ChainPairs
from lcr.clustering.evidence import Evidence
from lcr.clustering.majority import majority_labels
from lcr.clustering.merger import Merger, MergerSettings
from lcr.clustering.merging import merge
from lcr.nn.fitting import Schedule, fit

_BATCH = 768
# Most guests come up unchanged in every round, so a round keeps a sample of them.
_KEPT_SHARE = 0.12
# Fragments of several sizes give more varied examples.
_SURE = (0.9, 0.98)


@dataclass(frozen=True)
class Examples:
    """The pairs met in one round. A guest comes with all its pairs or none."""

    features: Floats
    guests: Ints
    same: Floats
    weights: Floats


def collect_examples(
    texts: Sequence[tuple[Evidence, Ints]], settings: MergerSettings, schedule: Schedule, seed: int
) -> list[Examples]:
    """The pairs that an oracle meets, then those that a merger trained on these meets, mistakes included."""
    random = np.random.default_rng(seed)
    examples = [met for text in texts for met in _play(*text, None, settings, random)]
    first, _ = train_merger(examples, settings, schedule, seed)
    for sure in _SURE:
        examples += [
            met for text in texts for met in _play(*text, first, replace(settings, sure=sure), random)
        ]
    return examples


def train_merger(
    examples: Sequence[Examples], settings: MergerSettings, schedule: Schedule, seed: int
) -> tuple[Merger, list[dict[str, float]]]:
    torch.manual_seed(seed)
    features, same, weights = (
        torch.from_numpy(np.concatenate([getattr(met, name) for met in examples]))
        for name in ("features", "same", "weights")
    )
    guests = torch.from_numpy(np.concatenate([(n << 32) + met.guests for n, met in enumerate(examples)]))
    distinct, guests = torch.unique(guests, return_inverse=True)
    order = torch.randperm(len(distinct))[guests].argsort(stable=True)
    merger = Merger(settings)
    merger.standardise.measure(features[order[::7]][:, merger.columns])

    def loss(rows: Tensor) -> Tensor:
        alone, compared = (
            functional.binary_cross_entropy_with_logits(
                logits, same[rows, None].expand_as(logits), weights[rows, None]
            )
            for logits in merger(features[rows], torch.unique(guests[rows], return_inverse=True)[1])
        )
        return compared + 0.3 * alone

    return merger, fit(merger, torch.split(order, _BATCH), loss, schedule, seed)


def _play(
    evidence: Evidence,
    gold: Ints,
    merger: Merger | None,
    settings: MergerSettings,
    random: np.random.Generator,
) -> list[Examples]:
    """Cluster one text, by the gold chains if there is no merger yet."""
    examples = []

    def judge(chains: Ints, pairs: ChainPairs) -> Floats:
        owners, sizes = majority_labels(chains, gold), np.bincount(chains)
        same = (owners[pairs.host] == owners[pairs.guest]).astype(np.float32)
        # A large guest is rare and decides much.
        share = np.minimum(_KEPT_SHARE * np.sqrt(sizes), 1)
        weights = (_KEPT_SHARE * sizes**0.25 / share).astype(np.float32)
        kept = (random.random(len(sizes)) < share)[pairs.guest]
        guests = pairs.guest[kept]
        examples.append(Examples(pairs.features[kept], guests, same[kept], weights[guests]))
        return merger.judge(chains, pairs) if merger else same * random.random(len(same), np.float32) ** 0.3

    merge(evidence, judge, settings, {})
    return examples
