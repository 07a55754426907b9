"""The cast score: whether the names of a whole novel are with the right characters."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from lcr.arrays import Ints
from lcr.document import Span
from lcr.evaluation.metrics import coreference_scores

MAIN_CHARACTERS = 15
_RIGHT_F1 = 0.9

# A gold name's offsets, and whose it is.
Owned = tuple[int, int, str]


def covering_mentions(names: Sequence[Owned], spans: Sequence[Span]) -> Ints:
    """For each name, the shortest mention that covers its last letter, or -1."""
    shortest = np.full(max([0, *(name[1] for name in names), *(span[1] for span in spans)]), -1)
    for mention in sorted(range(len(spans)), key=lambda row: spans[row][0] - spans[row][1]):
        shortest[slice(*spans[mention])] = mention
    return shortest[[end - 1 for _, end, _ in names]]


def characters_of(names: Sequence[Owned], spans: Sequence[Span], chains: Sequence[int]) -> list[Hashable]:
    """A name that no mention covers is alone."""
    covering = covering_mentions(names, spans).tolist()
    return [chains[mention] if mention >= 0 else name for name, mention in zip(names, covering, strict=True)]


def cast_score(names: Sequence[Owned], characters: Sequence[Hashable]) -> dict[str, float]:
    """B³. Of the most named, those with a chain of F1 90 or more, and those that share their main chain."""
    owners = [owner for _, _, owner in names]
    shared, sizes = Counter(zip(owners, characters, strict=True)), Counter(characters)
    main = dict(Counter(owners).most_common(MAIN_CHARACTERS))
    chain_of = {owner: chain for (owner, chain), _ in reversed(shared.most_common()) if owner in main}
    f1 = {
        (owner, chain): 2 * count / (main[owner] + sizes[chain])
        for (owner, chain), count in shared.items()
        if owner in main
    }
    right = {owner for (owner, _), score in f1.items() if score >= _RIGHT_F1}
    bearers = Counter(chain_of.values())
    return {
        "b_cubed": coreference_scores(dict(enumerate(owners)), dict(enumerate(characters)))["b_cubed"].f1,
        "right": len(right),
        "fused": sum(bearers[chain] > 1 for chain in chain_of.values()),
    }
