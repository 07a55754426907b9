"""The names that several identities could bear."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lcr.arrays import Ints
from lcr.clustering.bags import summing
from lcr.language import Name
from lcr.language.terms import MAN
from lcr.names.evidence import NameEvidence
from lcr.names.passages import LEAST_OTHERWISE

_LEAST_NAMED, _MOST_BEARERS = 3, 100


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
