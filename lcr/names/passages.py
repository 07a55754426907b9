"""Which of its bearers a shared name is, passage by passage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from lcr.arrays import Ints

# Mentions that have a say, on each side.
_NEIGHBOURS = 20
# Characters of text at which a say has fallen to half.
_CLOSE, _CHAPTER = 600, 10_000
# In log odds: a sure link to a bearer, one named close by or in the chapter, and the usual bearer.
_LINKED, _PRESENT, _USUAL = 4.0, 3.0, 3.0
_USUAL_IN_A_LIST = 2.0
# The usual bearer's other names, as a share of the uses of this one. Another bearer needs half as many.
LEAST_OTHERWISE = 0.2

Chances = NDArray[np.float64]


class Passages:
    """`starts` are the mentions' offsets. `links` are as `AntecedentScores.links`."""

    def __init__(self, starts: Ints, links: sparse.csr_array) -> None:
        self.starts, self.pairs = starts, links + links.T

    def chances(self, shared: Ints, named: Sequence[Ints], usual: Ints, listed: bool = False) -> Chances:
        """As [shared, bearers]. `named` are each bearer's other names, and `usual` each mention's, or -1.

        The name is `listed` if a user has said that all of them bear it.
        """
        links = np.column_stack([self._strongest(shared, mentions) for mentions in named])
        presence = np.column_stack([self._neighbours(shared, mentions)[1].sum(axis=1) for mentions in named])
        # A passage keeps to one bearer, so the name's other mentions there have a say.
        around, weights = self._neighbours(shared, shared)
        links = (weights[:, :, None] * links[around]).sum(axis=1) / weights.sum(axis=1, keepdims=True)
        wide = np.column_stack(
            [self._neighbours(shared, mentions, _CHAPTER)[1].sum(axis=1) for mentions in named]
        )
        odds = (
            _LINKED * links
            + _PRESENT * (presence / (1 + presence) + wide / (1 + wide))
            + (_USUAL_IN_A_LIST if listed else _USUAL) * (usual[:, None] == range(len(named)))
        )
        return np.asarray(special.softmax(odds, axis=1))

    def _strongest(self, shared: Ints, bearer: Ints) -> Chances:
        return np.asarray(
            self.pairs[shared][:, bearer].max(axis=1).todense() if len(bearer) else np.zeros(len(shared))
        )

    def _neighbours(self, mentions: Ints, others: Ints, reach: int = _CLOSE) -> tuple[Ints, Chances]:
        """For each mention, the indices of the `others` around it, and their weights by distance."""
        wanted = np.searchsorted(others, mentions)[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)
        if not len(others):
            return wanted, np.zeros(wanted.shape)
        around = wanted.clip(0, len(others) - 1)
        distance = (self.starts[others[around]] - self.starts[mentions, None]) / reach
        return around, (around == wanted) / (1 + distance**2)
