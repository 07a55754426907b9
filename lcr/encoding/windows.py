"""Overlapping windows over a text that is longer than the encoder can read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    """Reads subwords `start` to `end`, and gives the vectors of `keep_start` to `keep_end`."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def windows(length: int, size: int, stride: int, average: bool) -> list[Window]:
    """Cover `length` subwords. With `average`, overlaps are kept twice; otherwise once."""
    if not 0 < stride <= size:
        raise ValueError(f"the stride ({stride}) must be between 1 and the window ({size})")
    overlap = size - stride
    # What precedes a pronoun says more about it than what follows, so context is mostly on the left.
    left = 0 if average else overlap * 3 // 4
    right = 0 if average else overlap - left
    found = []
    for start in range(0, max(length - overlap, min(length, 1)), stride):
        end = min(start + size, length)
        found.append(Window(start, end, start + left if start else 0, end - right if end < length else end))
    return found
