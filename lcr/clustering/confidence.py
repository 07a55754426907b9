"""The probability that a mention is one, and is in the right character's chain."""

import numpy as np
import torch
from torch import Tensor, nn

from lcr.arrays import Floats
from lcr.clustering.evidence import Evidence
from lcr.clustering.merging import Clustering
from lcr.language.terms import ROLES
from lcr.training.layers import Standardise

_FEATURES = 9 + 3 + len(ROLES)
_HIDDEN = 16


class Calibrator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.standardise = Standardise(_FEATURES)
        self.layers = nn.Sequential(nn.Linear(_FEATURES, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = self.layers(self.standardise(features).clamp(-6, 6))[:, 0]
        return logits

    @torch.no_grad()
    def confidence(self, features: Floats) -> Floats:
        probabilities: Floats = self(torch.from_numpy(features)).sigmoid().numpy()
        return probabilities


def confidence_features(evidence: Evidence, clustering: Clustering, detected: Floats) -> Floats:
    """`detected` is the detector's confidence in each span."""
    table, scores, chains = evidence.table, evidence.scores, clustering.chains
    in_chain = (chains[scores.candidates] == chains[:, None]) & scores.used
    sizes = np.bincount(chains)[chains]
    columns = [
        np.log(1.001 - detected),
        np.log(1.001 - clustering.weakest_merge),
        np.log(1.001 - (scores.antecedent * in_chain).sum(axis=1).clip(max=1)),
        (scores.coreferent * in_chain).sum(axis=1) / (in_chain.sum(axis=1) + 0.5),
        (scores.coreferent * ~in_chain).max(axis=1),
        scores.unlinked,
        np.log(sizes),
        sizes == 1,
        in_chain.sum(axis=1),
        table.kind[:, None] == np.arange(3),
        table.role[:, None] == np.array(ROLES),
    ]
    return np.column_stack(columns).astype(np.float32)
