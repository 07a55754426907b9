"""The pairs of mentions that the paper scores, and their scores."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Floats, Ints
from lcr.language.terms import PRONOUN


@dataclass(frozen=True)
class Pairs:
    """Mention `i` is paired with the `counts[i]` mentions before it, nearest first."""

    counts: Ints

    @classmethod
    def within(cls, kinds: Ints, pronoun: int, other: int) -> "Pairs":
        return cls(np.minimum(np.where(kinds == PRONOUN, pronoun, other), np.arange(len(kinds))))

    @cached_property
    def offsets(self) -> Ints:
        """Where each mention's pairs start, and where the last one's end."""
        return np.concatenate([[0], self.counts.cumsum()])

    @cached_property
    def later(self) -> Ints:
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def earlier(self) -> Ints:
        return self.later - 1 - (np.arange(len(self.later)) - self.offsets[self.later])

    def coreferent(self, chains: Ints) -> NDArray[np.bool_]:
        return np.asarray(chains[self.later] == chains[self.earlier])


@dataclass(frozen=True)
class PairScores(Pairs):
    """The probability that each pair is one character. Pair `n` is of `later[n]` and `earlier[n]`."""

    probability: Floats

    def of(self, mention: int) -> Floats:
        return self.probability[self.offsets[mention] : self.offsets[mention + 1]]

    def restricted(self, start: int, end: int, reach: Ints | None = None) -> "PairScores":
        """The pairs among mentions `start` to `end`, numbered from 0, and at most `reach` for each."""
        counts = np.minimum(self.counts[start:end], np.arange(end - start))
        kept = Pairs(counts if reach is None else np.minimum(counts, reach))
        places = self.offsets[start + kept.later] + kept.later - kept.earlier - 1
        return PairScores(kept.counts, self.probability[places])

    def best(self, threshold: float) -> Ints:
        """Each mention's highest-scoring antecedent, or -1 if none passes."""
        best = np.full(len(self.counts), -1)
        for mention in np.flatnonzero(self.counts).tolist():
            chances = self.of(mention)
            if chances[place := chances.argmax()] > threshold:
                best[mention] = mention - 1 - place
        return best


def save_pair_scores(path: Path, documents: dict[str, PairScores]) -> None:
    """Probabilities rounded and as float16, which halves the file."""
    arrays: dict[str, NDArray[np.generic]] = {}
    for name, scores in documents.items():
        arrays[f"{name}/counts"] = scores.counts.astype(np.int16)
        arrays[f"{name}/probability"] = scores.probability.round(3).astype(np.float16)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_pair_scores(path: Path) -> dict[str, PairScores]:
    with np.load(path, allow_pickle=False) as arrays:
        return {
            name: PairScores(
                arrays[f"{name}/counts"].astype(np.int64), arrays[f"{name}/probability"].astype(np.float32)
            )
            for name in dict.fromkeys(key.rpartition("/")[0] for key in arrays)
        }
