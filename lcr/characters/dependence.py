"""Which mention each depends on, so that a name which is moved takes its pronouns along."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from lcr.arrays import Ints
from lcr.linking.scores import AntecedentScores
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.cues import Cues

NONE = -1
_ONE_SIDE_OF_A_TURN = 1.5
_COSTLIEST = 10


def dependence(
    chains: Ints, is_named: NDArray[np.bool_], scores: AntecedentScores | None, cues: Cues
) -> Ints:
    """The forest of strongest links within each chain, rooted at its names, or else at its first mention."""
    count = len(chains)
    order = np.argsort(chains, kind="stable")
    # With no better link, a mention goes with the one before it.
    links = [(order[1:], order[:-1], np.where(is_named[order[1:]], 0.001, 0.01))]
    for side in ((roles.TAG, roles.FIRST), (roles.TAG_OBJECT, roles.CALL, roles.SECOND)):
        turns, mentions = cues.of(*side)
        by_turn = np.lexsort((mentions, chains[mentions], turns))
        turns, mentions = turns[by_turn], mentions[by_turn]
        links.append((mentions[1:], mentions[:-1], _ONE_SIDE_OF_A_TURN * (np.diff(turns) == 0)))
    if scores is not None:
        strength = scores.antecedent + 0.1 * scores.coreferent
        links.append(
            (np.arange(count).repeat(strength.shape[1]), scores.candidates.ravel(), strength.ravel())
        )
    later, earlier, strength = map(np.concatenate, zip(*links, strict=True))
    kept = (chains[later] == chains[earlier]) & (later > earlier) & (strength > 0)
    graph = sparse.csr_array((strength[kept], (later[kept], earlier[kept])), (count + 1, count + 1))
    graph.data = _COSTLIEST - graph.data.clip(max=_COSTLIEST - 2)
    firsts = np.unique(chains, return_index=True)[1]
    roots = np.r_[np.flatnonzero(is_named), firsts[~np.isin(chains[firsts], chains[is_named])]]
    graph += sparse.csr_array((np.ones(len(roots)), (np.full(len(roots), count), roots)), graph.shape)
    _, parents = csgraph.breadth_first_order(csgraph.minimum_spanning_tree(graph), count, directed=False)
    return np.where(parents[:count] == count, NONE, parents[:count]).astype(np.int64)


def roots_of(parents: Ints) -> Ints:
    roots = np.where(parents == NONE, np.arange(len(parents)), parents)
    while not np.array_equal(roots, further := roots[roots]):
        roots = further
    return roots
