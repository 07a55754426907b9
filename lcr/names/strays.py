"""Large chains that clustering leaves beside their character, and whom they join."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints
from lcr.clustering.chain_pairs import chain_pairs
from lcr.clustering.evidence import Evidence
from lcr.clustering.merger import Merger
from lcr.clustering.merging import Clustering
from lcr.language import MentionTable, Naming
from lcr.language.terms import PRONOUN

# A chain with so few names is not theirs: they have only kept it from its character.
_FEW_NAMES, _FEW_NAMES_SHARE = 3, 0.03
_LEAST_FOR_FEW_NAMES = 0.4
_LEAST_PIECE, _LEAST_FOR_A_PIECE = 3, 0.1
# Uses of a rank alone, of which its holder needs a quarter, and the holder's share of those with a name.
_LEAST_OFFICE, _ONLY_HOLDER = 20, 0.8


def with_strays_joined(
    clustering: Clustering,
    merger: Merger,
    evidence: Evidence,
    bound: Ints,
    doubts: Sequence[tuple[int, int, float]],
    naming: Naming,
) -> Clustering:
    """`bound` are the mentions that a name or a heading settles.

    Two identities in `doubts` join if the merger is surer of that than the judge was of the contrary.
    """
    chains, table = clustering.chains, evidence.table
    if not len(chains):
        return clustering
    sizes = np.bincount(chains)
    names = np.bincount(chains[bound], minlength=len(sizes))
    nouns = np.bincount(chains, table.kind != PRONOUN)
    is_free = (names <= _FEW_NAMES) & (names <= _FEW_NAMES_SHARE * sizes)
    least = np.where(is_free & (names > 0), _LEAST_FOR_FEW_NAMES, np.inf)
    least[(nouns == 0) & (names == 0) & (sizes >= _LEAST_PIECE)] = _LEAST_FOR_A_PIECE
    target, strength = np.arange(len(sizes)), np.ones(len(sizes), np.float32)
    pairs = chain_pairs(evidence, chains)
    probabilities = merger.judge(chains, pairs) if len(pairs.host) else np.zeros(0)
    judged = {frozenset(chains[[one, other]].tolist()): chance for one, other, chance in doubts}
    for pair in np.argsort(probabilities, kind="stable").tolist():
        host, guest = pairs.host[pair], pairs.guest[pair]
        if probabilities[pair] > 1 - (doubt := judged.get(frozenset((host, guest)), 0)):
            target[guest], strength[guest] = host, (probabilities[pair] + doubt) / 2
        # Either may be the larger.
        for one, other in ((host, guest), (guest, host)):
            is_better_known = names[other] > _FEW_NAMES if names[one] else nouns[other] > 0
            if probabilities[pair] >= least[one] and is_better_known:
                target[one], strength[one] = other, probabilities[pair]
    for chain, holder in _office_holders(chains, table, is_free, nouns, naming).items():
        if target[holder] != chain:
            target[chain], strength[chain] = holder, 0.5
    joined = np.unique(target[target][chains], return_inverse=True)[1]
    return Clustering(joined, np.minimum(clustering.weakest_merge, strength[chains]))


def _office_holders(
    chains: Ints, table: MentionTable, is_free: NDArray[np.bool_], nouns: Ints, naming: Naming
) -> dict[int, int]:
    """A chain that is mostly `Son Éminence` is the cardinal's. `le cardinal` is the only named one's."""
    described: dict[str, Counter[int]] = defaultdict(Counter)
    titled: dict[str, Counter[int]] = defaultdict(Counter)
    for chain, phrase in zip(chains.tolist(), table.phrases, strict=True):
        described[phrase.head][chain] += 1
        if phrase.title in naming.OFFICES and not is_free[chain]:
            titled[phrase.title][chain] += 1
    holders: dict[int, int] = {}
    for rank, bearers in titled.items():
        holder, count = bearers.most_common(1)[0]
        if count >= _ONLY_HOLDER * bearers.total() and described[rank][holder] - count >= _LEAST_OFFICE / 4:
            styles = [described[style] for style, ranks in naming.STYLES.items() if rank in ranks]
            pieces = (
                chain
                for chain, uses in described[rank].items()
                if uses >= _LEAST_OFFICE and uses + sum(style[chain] for style in styles) >= nouns[chain] / 2
            )
            holders |= {chain: holder for chain in pieces if is_free[chain]}
    for style, ranks in naming.STYLES.items():
        for holder, _ in sum((described[rank] for rank in ranks), Counter[int]()).most_common(1):
            pieces = (chain for chain, uses in described[style].items() if 2 * uses > nouns[chain])
            holders |= {chain: holders.get(holder, holder) for chain in pieces if is_free[chain]}
    return holders
