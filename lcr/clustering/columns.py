"""A matrix whose columns are found by name, so that adding one moves no other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints


@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, **columns: NDArray[np.generic]) -> "Columns":
        return cls(
            tuple(columns), np.stack([column.astype(np.float32) for column in columns.values()], axis=1)
        )

    def __getitem__(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def only(self, names: Sequence[str]) -> Floats:
        return self.values.take([self.names.index(name) for name in names], axis=1)

    def rows(self, chosen: Ints) -> "Columns":
        return Columns(self.names, self.values[chosen])

    def summed(self, groups: sparse.csr_array) -> "Columns":
        return Columns(self.names, groups @ self.values)
