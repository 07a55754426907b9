"""Nested spans of tokens, both ends included, to and from one BIOES sequence a level."""

from collections.abc import Iterable, Sequence

import numpy as np

from lcr.arrays import Ints
from lcr.document import Span, reading_order

OUTSIDE, BEGIN, INSIDE, END, SINGLE = TAGS = range(5)
OPEN_TAGS = (BEGIN, INSIDE)
CONTINUING_TAGS = (INSIDE, END)


def tags_by_level(spans: Iterable[Span], length: int, levels: int) -> Ints:
    """[levels, tokens], outermost first. Spans too deep or crossing are left out."""
    tags = np.full((levels, length), OUTSIDE)
    around: list[int] = []
    for first, last in sorted(set(spans), key=reading_order):
        around = [end for end in around if end >= first]
        if len(around) < levels and last <= min(around, default=last):
            row = tags[len(around)]
            row[first:last] = INSIDE
            row[first], row[last] = (SINGLE, SINGLE) if first == last else (BEGIN, END)
            around.append(last)
    return tags


def spans_of(tags: Sequence[int]) -> list[Span]:
    spans, first = [], 0
    for index, tag in enumerate(tags):
        if tag in (BEGIN, SINGLE):
            first = index
        if tag in (END, SINGLE):
            spans.append((first, index))
    return spans
