"""Which of its bearers a shared name is, passage by passage."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from lcr.arrays import Ints
from lcr.clustering.bags import summing
from lcr.language import Name
from lcr.language.terms import MAN
from lcr.linking.scores import AntecedentScores
from lcr.names.evidence import NameEvidence

# Mentions that have a say, on each side.
_NEIGHBOURS = 20
# Characters of text at which a say has fallen to half.
_CLOSE, _CHAPTER = 600, 10_000
# In log odds: a sure link to a bearer, one named close by or in the chapter, and the usual bearer.
_LINKED, _PRESENT, _USUAL = 4.0, 3.0, 3.0
_USUAL_IN_A_LIST = 2.0
_LEAST_NAMED, _MOST_BEARERS = 3, 100
# The usual bearer's other names, as a share of the uses of this one. Another bearer needs half as many.
LEAST_OTHERWISE = 0.2

Chances = NDArray[np.float64]


class Passages:
    """`starts` are the mentions' offsets."""

    def __init__(self, starts: Ints, scores: AntecedentScores | None) -> None:
        self.starts, count = starts, len(starts)
        self.pairs = sparse.csr_array((count, count))
        if scores is not None:
            later, earlier, _, coreferent = scores.pairs()
            pairs = sparse.csr_array((coreferent, (later, earlier)), (count, count))
            self.pairs = pairs + pairs.T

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


def shared_names(
    names: Sequence[Name], evidence: NameEvidence, identities: Ints
) -> Iterator[tuple[int, list[int]]]:
    """Each surname alone, and the other identities of its sex that it could stand for.

    Its usual bearer must have other names too, or nothing would show the passages where that one is absent.
    """
    by_word, members = defaultdict(list), summing(identities, int(identities.max()) + 1)
    for number in np.argsort(-evidence.sizes, kind="stable").tolist():
        for word in names[number].words:
            by_word[word].append(number)
    totals = members @ evidence.sizes
    sexes = evidence.tallies.summed(members).only(["male", "female", "plural"]).argmax(axis=1)
    for number, name in enumerate(names):
        home, bearers = identities[number], Counter[int]()
        is_surname = len(name.words) == 1 and name.words[0] not in evidence.given
        if not is_surname or totals[home] < (1 + LEAST_OTHERWISE) * evidence.sizes[number]:
            continue
        for other in by_word[name.words[0]][:_MOST_BEARERS]:
            is_rival = identities[other] != home and sexes[identities[other]] == sexes[home]
            if is_rival and _abridges(name, names[other]):
                bearers[int(identities[other])] += int(evidence.sizes[other])
        least = max(_LEAST_NAMED, LEAST_OTHERWISE * evidence.sizes[number] / 2)
        if others := sorted(identity for identity, count in bearers.items() if count >= least):
            yield number, others


def _abridges(name: Name, other: Name) -> bool:
    """`Roux` could be `M. Roux`, and he `Jean Roux`. `Mme Roux` says too much to be another."""
    kept = all(not part or part == theirs for part, theirs in zip(name[2:5], other[2:5], strict=True))
    return kept and (name.civility == other.civility or name.civility in ("", MAN))
