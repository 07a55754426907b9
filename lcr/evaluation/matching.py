"""The best one-to-one matching of two sets of chains, from only the pairs that overlap.

SciPy's solvers for it, the sparse one too, add one row at a time and take quadratic time.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, maximum_bipartite_matching

Pair = tuple[int, int]
_Ints = NDArray[np.int64]

# Costs are whole numbers, so that a sum of them is exact and a tie is a tie.
_UNIT = 2.0**40


def best_matching(similarities: Mapping[Pair, float]) -> list[Pair]:
    """The (row, column) pairs of greatest total. Both are numbered from 0, and a similarity is at most 1."""
    if not similarities:
        return []
    rows, columns = np.array(list(similarities)).T
    costs = -np.rint(np.array(list(similarities.values())) * _UNIT).astype(np.int64)
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    # Beside its mirror image, where a chain that stays alone takes its own reflection, all can be matched.
    partners = _cheapest_assignment(
        np.concatenate([rows, height + columns, np.arange(height + width)]),
        np.concatenate([columns, width + rows, width + np.arange(height), np.arange(width)]),
        np.concatenate([costs, costs, np.zeros(height + width, np.int64)]),
        height + width,
    )
    return [(row, column) for row, column in enumerate(partners[:height].tolist()) if column < width]


def _cheapest_assignment(rows: _Ints, columns: _Ints, costs: _Ints, size: int) -> _Ints:
    """Each row's column, by the Hungarian method with all the unmatched rows searching at once.

    To add the same to all the costs of a row or column changes no choice. That is done, with none going
    below zero, until the pairs that cost nothing can match every row.
    """
    least = np.zeros(size, np.int64)
    np.minimum.at(least, rows, costs)
    costs = costs - least[rows]
    while True:
        free = costs == 0
        graph = csr_array((free[free], (rows[free], columns[free])), shape=(size, size))
        owners = maximum_bipartite_matching(graph, perm_type="row")
        if owners.min() >= 0:
            return np.argsort(owners)
        partners = np.full(size, -1)
        partners[owners[owners >= 0]] = np.flatnonzero(owners >= 0)
        # From both sides, or one row could be the nearest to every column that is left.
        costs = _with_free_paths(columns, rows, costs, partners)
        costs = _with_free_paths(rows, columns, costs, owners)


def _with_free_paths(rows: _Ints, columns: _Ints, costs: _Ints, owners: _Ints) -> _Ints:
    """Costs by which each unmatched column is reached for nothing from its nearest unmatched row."""
    size, unmatched = len(owners), owners < 0
    # To take a column is to displace its row, so the two are one node.
    nodes = np.where(unmatched, size + np.arange(size), owners)
    graph = csr_array((costs.astype(float), (rows, nodes[columns])), shape=(2 * size, 2 * size))
    distances = dijkstra(graph, indices=np.setdiff1d(np.arange(size), owners), min_only=True)
    distances = distances.clip(max=distances[nodes[unmatched]].max()).astype(np.int64)
    shifted: _Ints = costs + distances[rows] - distances[nodes[columns]]
    return shifted
