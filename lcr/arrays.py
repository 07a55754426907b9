"""The kinds of array that every step shares."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Vectors = NDArray[np.float16]


def numbered(values: Iterable[Hashable]) -> Ints:
    """Number the distinct values from 0, in the order that they come."""
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(value, len(numbers)) for value in values), dtype=np.int64)
