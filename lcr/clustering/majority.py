"""Which true character a predicted chain stands for."""

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints


def majority_labels(chains: Ints, labels: Ints) -> Ints:
    """For each chain number, the commonest label among its mentions."""
    base = labels.max(initial=0) + 1
    pairs, counts = np.unique(chains * base + labels, return_counts=True)
    majority = np.zeros(chains.max(initial=0) + 1, dtype=np.int64)
    for pair in pairs[np.argsort(counts, kind="stable")].tolist():
        majority[pair // base] = pair % base
    return majority


def in_right_chain(chains: Ints, labels: Ints) -> NDArray[np.bool_]:
    """Whether each mention has its chain's commonest label. A label of -1, for no mention, is wrong."""
    real = labels >= 0
    majority = np.full(chains.max(initial=0) + 1, -1)
    found = majority_labels(chains[real], labels[real])
    majority[: len(found)] = found
    return np.asarray(real & (majority[chains] == labels))
