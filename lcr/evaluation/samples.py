"""A scored text, and the shorter texts that the length study cuts from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from lcr.arrays import Ints
from lcr.evaluation.metrics import Chains, f1_scores
from lcr.language import MentionTable, Tokens
from lcr.mentions.table import describe


class Restrictable(Protocol):
    def restricted(self, start: int, end: int) -> Self: ...


Scores = TypeVar("Scores", bound=Restrictable)


@dataclass(frozen=True)
class Sample(Generic[Scores]):
    """`gold` and `spans` hold first and last tokens. `spans` may be predicted.

    `scores` is what a system clusters them by: the scores of their pairs, or their vectors.
    """

    tokens: Tokens
    gold: Ints
    gold_chains: list[int]
    spans: Ints
    scores: Scores

    @cached_property
    def table(self) -> MentionTable:
        return describe(self.tokens, self.spans)

    def f1(self, chains: Ints) -> dict[str, float]:
        key: Chains = dict(zip(map(tuple, self.gold.tolist()), self.gold_chains, strict=True))
        return f1_scores(key, dict(zip(map(tuple, self.spans.tolist()), chains.tolist(), strict=True)))

    def split(self, length: int) -> Iterator[tuple[int, "Sample[Scores]"]]:
        """Each full stretch of `length` tokens that has a gold mention, with its first token.

        A stretch keeps no pair, and knows no name, from outside itself.
        """
        for start in range(0, len(self.tokens) - length + 1, length):
            end = start + length
            (a, b), (c, d) = (np.searchsorted(spans[:, 0], (start, end)) for spans in (self.gold, self.spans))
            gold, spans = (
                np.minimum(places, end - 1) - start for places in (self.gold[a:b], self.spans[c:d])
            )
            if b > a:
                tokens = self.tokens.between(start, end)
                yield start, Sample(tokens, gold, self.gold_chains[a:b], spans, self.scores.restricted(c, d))
