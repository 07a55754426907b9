"""Which ties a drawing of the network keeps, and where its characters go."""

from itertools import combinations

import networkx as nx
import numpy as np
from numpy.typing import NDArray

_CLOSEST = 2
_NUDGES = 300


def closest_ties(graph: "nx.Graph[int]") -> "nx.Graph[int]":
    """Each character's heaviest tie, and the two that are heaviest for the weight of both its ends.

    Main characters nearly all meet, so the whole network shows nothing.
    """
    strength, kept = dict(graph.degree(weight="weight")), nx.create_empty_copy(graph)
    for node in graph:
        weights = {other: tie["weight"] for other, tie in graph[node].items()}
        closest = sorted(weights, key=lambda other: -(weights[other] ** 2) / strength[other])[:_CLOSEST]
        for other in (*closest, *sorted(weights, key=lambda other: -weights[other])[:1]):
            kept.add_edge(node, other, weight=weights[other])
    return kept


def placed(graph: "nx.Graph[int]", boxes: NDArray[np.float64], size: tuple[int, int]) -> NDArray[np.float64]:
    """A centre for each node's box, within `size`: by distances in the graph, then apart from each other."""
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    furthest = max((step for reached in steps.values() for step in reached.values()), default=0) + 1
    distances = {one: {other: steps[one].get(other, furthest) for other in graph} for one in graph}
    layout = nx.kamada_kawai_layout(graph, dist=distances) if len(graph) > 1 else dict.fromkeys(graph, (0, 0))
    centres = np.array([layout[node] for node in graph], dtype=np.float64).reshape(-1, 2)
    if not len(centres):
        return centres
    # Its longest direction lies along the page.
    centres -= centres.mean(axis=0)
    centres = centres @ np.linalg.svd(centres)[2].T
    extent = np.ptp(centres, axis=0)
    shares = np.where(extent > 0.01, (centres - centres.min(axis=0)) / extent.clip(0.01), 0.5)
    centres = boxes / 2 + shares * (size - boxes)
    for _ in range(_NUDGES):
        before = centres.copy()
        for one, other in combinations(range(len(centres)), 2):
            gap = centres[one] - centres[other]
            if ((overlap := (boxes[one] + boxes[other]) / 2 - abs(gap)) > 0).all():
                axis = overlap.argmin()
                centres[[one, other], axis] += np.copysign(overlap[axis] / 2 + 1, gap[axis]) * np.array(
                    [1, -1]
                )
        centres = centres.clip(boxes / 2, size - boxes / 2)
        if (centres == before).all():
            break
    return centres
