"""Scores of a dataset from counts pooled over its documents, as the CorefUD scorer gives them."""

from collections.abc import Iterable

import numpy as np

from lcr.evaluation.metrics import Chains, Score, coreference_scores

CONLL_METRICS = ("muc", "b_cubed", "ceaf_e")
METRICS = (*CONLL_METRICS, "lea")


def pooled_scores(documents: Iterable[tuple[Chains, Chains]]) -> dict[str, float]:
    """Each metric's `_recall`, `_precision` and `_f1`, and `conll`, from each document's key and response."""
    right, total = np.zeros((2, len(METRICS), 2))
    for key, response in documents:
        scores, counts = coreference_scores(key, response), np.array([_counts(key), _counts(response)]).T
        right += np.array([scores[metric][:2] for metric in METRICS]) * counts
        total += counts
    pooled: dict[str, float] = {}
    for metric, (recall, precision) in zip(METRICS, (right / total.clip(1)).tolist(), strict=True):
        score = Score(recall, precision, 2 * recall * precision / (recall + precision or 1))
        pooled |= {f"{metric}_{name}": value for name, value in score._asdict().items()}
    return pooled | {"conll": sum(pooled[f"{metric}_f1"] for metric in CONLL_METRICS) / len(CONLL_METRICS)}


def _counts(chains: Chains) -> tuple[int, int, int, int]:
    """What each metric divides by: links, mentions, chains, mentions."""
    mentions, count = len(chains), len(set(chains.values()))
    return mentions - count, mentions, count, mentions
