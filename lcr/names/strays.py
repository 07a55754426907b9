"""Large chains that clustering leaves beside their character, and whom they join."""

from collections import Counter

import numpy as np

from lcr.arrays import Ints
from lcr.attributes.phrases import PRONOUN
from lcr.clustering.chain_pairs import chain_pairs
from lcr.clustering.evidence import Evidence
from lcr.clustering.merger import Merger
from lcr.clustering.merging import Clustering
from lcr.language.naming import STYLES

# A chain with so few names is not theirs: they have only kept it from its character.
_FEW_NAMES, _FEW_NAMES_SHARE = 3, 0.03
_LEAST_FOR_FEW_NAMES = 0.4
_LEAST_PIECE, _LEAST_FOR_A_PIECE = 3, 0.1


def with_strays_joined(clustering: Clustering, merger: Merger, evidence: Evidence, bound: Ints) -> Clustering:
    """`bound` are the mentions that a name or a heading settles."""
    chains, table = clustering.chains, evidence.table
    if not len(chains) or not len((pairs := chain_pairs(evidence, chains)).host):
        return clustering
    sizes = np.bincount(chains)
    names, nouns = (
        np.bincount(chains[bound], minlength=len(sizes)),
        np.bincount(chains, table.kind != PRONOUN),
    )
    is_free = (names <= _FEW_NAMES) & (names <= _FEW_NAMES_SHARE * sizes)
    least = np.where(is_free & (names > 0), _LEAST_FOR_FEW_NAMES, np.inf)
    least[(nouns == 0) & (names == 0) & (sizes >= _LEAST_PIECE)] = _LEAST_FOR_A_PIECE
    target, strength = np.arange(len(sizes)), np.ones(len(sizes), np.float32)
    probabilities = merger.judge(chains, pairs)
    for pair in np.argsort(probabilities, kind="stable").tolist():
        host, guest = pairs.host[pair], pairs.guest[pair]
        # Either may be the larger.
        for one, other in ((host, guest), (guest, host)):
            is_better_known = names[other] > _FEW_NAMES if names[one] else nouns[other] > 0
            if probabilities[pair] >= least[one] and is_better_known:
                target[one], strength[one] = other, probabilities[pair]
    heads = [phrase.head for phrase in table.phrases]
    for style, ranks in STYLES.items():
        holders = Counter(chain for chain, head in zip(chains.tolist(), heads, strict=True) if head in ranks)
        styled = Counter(chain for chain, head in zip(chains.tolist(), heads, strict=True) if head == style)
        for chain, count in styled.items() if holders else ():
            if (
                not names[chain]
                and 2 * count > nouns[chain]
                and target[holder := holders.most_common(1)[0][0]] != chain
            ):
                target[chain], strength[chain] = holder, 0.5
    joined = np.unique(target[target][chains], return_inverse=True)[1]
    return Clustering(joined, np.minimum(clustering.weakest_merge, strength[chains]))
