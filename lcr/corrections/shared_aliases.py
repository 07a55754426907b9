"""Which row a mention is, when its alias stands in several rows of a cast list."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints
from lcr.characters.profiles import bears_name
from lcr.clustering.constraints import Rows
from lcr.clustering.evidence import Evidence

# Mentions that vote, on each side.
_NEIGHBOURS = 20
# Tokens within which a vote hardly weakens.
_CLOSE = 50
# The vote of a row that is merely present, where a pair that the ranker is sure of gives 1.
_PRESENCE = 0.1
# A row's own mentions, as a share of the shared alias's, under which they are too few to vote.
_LEAST_OWN = 0.1


def settled(
    evidence: Evidence, bound: dict[int, Rows], found: Rows, namesakes: Sequence[Rows], chains: Ints
) -> dict[int, Rows]:
    """Give each such mention the row whose own aliases are nearest and likeliest to corefer with it.

    Clustering cannot do this, since the model takes two mentions of one name for one character.
    A row keeps what it has in `chains`, the clustering with no list, if its own aliases are too rare
    to win a vote. So do the rows in `found`, which came from `chains`, while none of them is edited.
    A chain that several rows would keep goes to the one whose very name they share: `namesakes` gives,
    for each row, all those that answer to its name.
    """
    bound, groups = _with_footholds(bound, chains), defaultdict(list)
    for mention, rows in sorted(bound.items()):
        groups[rows].append(mention)
    own = {min(rows): np.array(mentions) for rows, mentions in groups.items() if len(rows) == 1}
    homes = {row: int(np.bincount(chains[mentions]).argmax()) for row, mentions in own.items()}
    unedited = _unedited(evidence, bound, groups, {row: homes[row] for row in found & own.keys()}, chains)
    pairs, decided = _coreferent_pairs(evidence), dict(bound)
    for rows, shared in groups.items():
        if len(rows) == 1:
            continue
        rare = {row for row in rows if len(own[row]) < _LEAST_OWN * len(shared)}
        keeping = rows if rows <= unedited else rare
        if voters := sorted(rows - keeping):
            best = _likeliest(np.array(shared), [own[row] for row in voters], evidence.table.first, pairs)
            decided |= {m: frozenset({voters[place]}) for m, place in zip(shared, best, strict=True)}
        claims = {row: (namesakes[row] == rows, len(own[row]), -row) for row in rows}
        row_of = {homes[row]: row for row in sorted(rows, key=claims.__getitem__)}
        decided |= {m: frozenset({row_of[chains[m]]}) for m in shared if row_of.get(chains[m]) in keeping}
    return decided


def _with_footholds(bound: dict[int, Rows], chains: Ints) -> dict[int, Rows]:
    """A row with no alias of its own takes the shared ones in the largest chain that is no other row's.

    If there is none, it drops out, and is reported as matching no one.
    """
    held = {min(rows) for rows in bound.values() if len(rows) == 1}
    owned = {(min(rows), chains[mention]) for mention, rows in bound.items() if len(rows) == 1}
    sizes, placed = np.bincount(chains), {}
    for mention in sorted(bound, key=lambda mention: (-sizes[chains[mention]], mention)):
        rows, chain = bound[mention], chains[mention]
        if (vacant := rows - held) and not any((row, chain) in owned for row in rows):
            placed[rows, chain] = frozenset({min(vacant)})
            held.add(min(vacant))
            owned.add((min(vacant), chain))
    return {mention: placed.get((rows, chains[mention]), rows & held) for mention, rows in bound.items()}


def _unedited(
    evidence: Evidence,
    bound: dict[int, Rows],
    groups: dict[Rows, list[int]],
    homes: dict[int, int],
    chains: Ints,
) -> set[int]:
    """The rows whose aliases are still those of their chains, with none added and none removed."""
    row_of, edited = {chain: row for row, chain in homes.items()}, set()
    for rows, mentions in groups.items():
        reached = set(chains[mentions].tolist())
        edited |= {row for row in rows if homes.get(row) not in reached or (len(rows) == 1 < len(reached))}
    for mention in np.flatnonzero(bears_name(evidence.table)).tolist():
        if (row := row_of.get(chains[mention])) is not None and row not in bound.get(mention, ()):
            edited.add(row)
    return set(row_of.values()) - edited


def _coreferent_pairs(evidence: Evidence) -> sparse.csr_array:
    shape = len(evidence.table), len(evidence.table)
    pairs = sparse.csr_array((evidence.links["coreferent"], (evidence.later, evidence.earlier)), shape)
    return pairs + pairs.T


def _likeliest(shared: Ints, own: list[Ints], places: Ints, pairs: sparse.csr_array) -> Ints:
    votes = np.column_stack([_votes(shared, mentions, places, pairs) for mentions in own])
    # A passage keeps to one bearer of a name, so the alias's other mentions have a say.
    around, weights = _neighbours(shared, shared, places)
    return np.asarray((weights[:, :, None] * votes[around]).sum(axis=1).argmax(axis=1))


def _votes(shared: Ints, own: Ints, places: Ints, pairs: sparse.csr_array) -> NDArray[np.float64]:
    around, weights = _neighbours(shared, own, places)
    coreferent = pairs[np.repeat(shared, around.shape[1]), own[around].ravel()].reshape(around.shape)
    # A character who is everywhere says little by being here.
    return np.asarray((weights * (_PRESENCE + coreferent)).sum(axis=1) / len(own))


def _neighbours(mentions: Ints, others: Ints, places: Ints) -> tuple[Ints, NDArray[np.float64]]:
    """For each mention, the indices of the `others` around it, and their weights by distance."""
    wanted = np.searchsorted(others, mentions)[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)
    around = wanted.clip(0, len(others) - 1)
    distance = np.abs(places[others[around]] - places[mentions, None])
    return around, (around == wanted) / (_CLOSE + distance)
