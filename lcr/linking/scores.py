"""Antecedent scores: what a linker gives and a clustering strategy takes."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints


@dataclass(frozen=True)
class AntecedentScores:
    """A row a mention. An unused place holds the mention itself, with probabilities of zero.

    `antecedent` is a softmax over the candidates, whose remainder is for no antecedent.
    `coreferent` is each pair's own probability. `marks` is for male, female and plural.
    """

    candidates: Ints
    antecedent: Floats
    coreferent: Floats
    marks: Floats

    def __len__(self) -> int:
        return len(self.candidates)

    @property
    def unlinked(self) -> Floats:
        remainder: Floats = (1 - self.antecedent.sum(axis=1)).clip(0, 1)
        return remainder

    @property
    def used(self) -> NDArray[np.bool_]:
        """The places that hold a candidate."""
        return self.candidates < np.arange(len(self))[:, None]

    def pairs(self) -> tuple[Ints, Ints, Floats, Floats]:
        """Each scored pair's later mention and earlier one, then its two probabilities."""
        used = self.used
        return used.nonzero()[0], self.candidates[used], self.antecedent[used], self.coreferent[used]

    def links(self) -> sparse.csr_array:
        """`coreferent`, by later mention and earlier one."""
        later, earlier, _, coreferent = self.pairs()
        return sparse.csr_array((coreferent, (later, earlier)), (len(self), len(self)))

    def rounded(self) -> "AntecedentScores":
        """As they come back from a file."""
        probabilities = (self.antecedent, self.coreferent, self.marks)
        rounded = (column.round(4).astype(np.float16).astype(np.float32) for column in probabilities)
        return AntecedentScores(self.candidates, *rounded)


def save_scores(path: Path, documents: dict[str, AntecedentScores]) -> None:
    """Probabilities rounded and as float16, and candidates as distances, which compress well."""
    arrays = {}
    for name, scores in documents.items():
        arrays[f"{name}/candidates"] = (np.arange(len(scores))[:, None] - scores.candidates).astype(np.int16)
        rounded = scores.rounded()
        for field in fields(scores)[1:]:
            arrays[f"{name}/{field.name}"] = getattr(rounded, field.name).astype(np.float16)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_scores(path: Path) -> dict[str, AntecedentScores]:
    documents = {}
    with np.load(path, allow_pickle=False) as arrays:
        for name in dict.fromkeys(key.rpartition("/")[0] for key in arrays):
            distances, *rest = (arrays[f"{name}/{field.name}"] for field in fields(AntecedentScores))
            candidates = np.arange(len(distances))[:, None] - distances
            documents[name] = AntecedentScores(candidates, *(array.astype(np.float32) for array in rest))
    return documents
