"""For each turn, the chains that could speak it or hear it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints
from lcr.clustering.bags import summing
from lcr.language import MentionTable, Tokens
from lcr.language.terms import FEMALE, MALE, PLURAL
from lcr.linking.scores import AntecedentScores
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.cues import Cues
from lcr.speech.turns.dialogue import NARRATION, Dialogue

CANDIDATES = 12
BEFORE, AFTER = 48, 16  # mentions of the narration around a turn
_NEAR_TURNS, FAR_TURNS = 4, 24


@dataclass(frozen=True)
class Linked:
    """A text after clustering. `scores` are our ranker's, where it made the chains."""

    tokens: Tokens
    table: MentionTable
    chains: Ints
    scores: AntecedentScores | None = None


class Candidates:
    """A row a turn, in an `order` where the turns of one parent follow each other.

    `chains` is [turns, CANDIDATES], with -1 in unused places. `told` are the mentions around each turn.
    """

    def __init__(self, text: Linked, dialogue: Dialogue, cues: Cues) -> None:
        self.text, self.cues = text, cues
        self.order = np.argsort(dialogue.parents, kind="stable")
        self.row_of, self.rows = np.argsort(self.order), np.arange(len(self.order))
        self.turns, self.parents = [dialogue.turns[n] for n in self.order], dialogue.parents[self.order]
        self.starts = np.array([turn.start for turn in self.turns], dtype=np.int64)
        self.ends = np.array([turn.end for turn in self.turns], dtype=np.int64)
        self.has_previous = np.diff(self.parents, prepend=NARRATION - 1) == 0
        self.has_next = np.diff(self.parents, append=NARRATION - 1) == 0
        self.members = summing(text.chains, int(text.chains.max()) + 1)
        self.sizes = np.bincount(text.chains)
        votes = self.members @ (text.table.marks[:, None] == np.array([MALE, FEMALE, PLURAL]))
        self.marks = (votes + 0.1) / (votes.sum(axis=1, keepdims=True) + 0.3)
        self.told, self.usable = self._told_around()
        self.chains = self._candidates()
        self.outside = self._ranker_links()

    def counts(self, *wanted: int) -> sparse.csr_array:
        """Mentions with these roles, as [turns, chains]."""
        turns, mentions = self.cues.of(*wanted)
        return self.matrix(self.row_of[turns], mentions, np.ones(len(turns)))

    def by_chain(self, matrix: sparse.csr_array, rows: Ints, matrix_rows: Ints | None = None) -> Floats:
        """The entries of the candidates of the turns `rows`, in those rows of `matrix` or in others."""
        chains = self.chains[rows]
        if not chains.size:
            return np.zeros(chains.shape, np.float32)
        values = matrix[
            np.repeat(rows if matrix_rows is None else matrix_rows, CANDIDATES), chains.clip(0).ravel()
        ]
        return np.asarray(values.reshape(chains.shape) * (chains >= 0), np.float32)

    def neighbours(self, weights: dict[int, float]) -> sparse.csr_array:
        """Sums, for each turn, the rows of its parent's turns at these gaps."""
        rows = np.repeat(self.rows, len(weights))
        others = rows + np.tile(list(weights), len(self.rows))
        kept = (others >= 0) & (others < len(self.rows))
        kept[kept] = self.parents[rows[kept]] == self.parents[others[kept]]
        values = np.tile(list(weights.values()), len(self.rows))
        return sparse.csr_array((values[kept], (rows[kept], others[kept])), (len(self.rows),) * 2)

    def matrix(
        self, rows: Ints, mentions: Ints, values: NDArray[np.generic], count: int | None = None
    ) -> sparse.csr_array:
        shape = (len(self.rows) if count is None else count, len(self.sizes))
        return sparse.csr_array((values.astype(np.float32), (rows, self.text.chains[mentions])), shape)

    def _told_around(self) -> tuple[Ints, NDArray[np.bool_]]:
        """The mentions before and after each turn in the text that frames it, and which places hold one."""
        table, cues, length = self.text.table, self.cues, len(self.text.tokens) + 1
        told = np.setdiff1d(np.arange(len(table)), cues.of(roles.TAG, roles.TAG_OBJECT)[1])
        told = np.append(told[np.argsort(cues.frame[told], kind="stable")], 0)
        keys = cues.frame[told[:-1]] * length + table.first[told[:-1]]
        before = np.searchsorted(keys, self.parents * length + self.starts)[:, None] + np.arange(-BEFORE, 0)
        after = np.searchsorted(keys, self.parents * length + self.ends)[:, None] + np.arange(AFTER)
        wanted = np.hstack([before, after])
        around = told[wanted.clip(0, len(keys))]
        return around, (wanted >= 0) & (wanted < len(keys)) & (cues.frame[around] == self.parents[:, None])

    def _candidates(self) -> Ints:
        steps = np.r_[np.arange(BEFORE)[::-1], np.arange(AFTER) + 4]
        rows, places = np.nonzero(self.usable)
        claims = self.matrix(rows, self.told[rows, places], 0.93 ** steps[places])
        involved = self.counts(*roles.SPEAKING, *roles.HEARING).minimum(1)
        gaps = {gap: 3 * 0.8 ** abs(gap) for gap in range(-FAR_TURNS, _NEAR_TURNS * 2)}
        ranked = (claims + self.neighbours(gaps | {0: 100}) @ involved).tocoo()
        order = np.lexsort((ranked.col, -ranked.data, ranked.row))
        rows, columns = ranked.row[order], ranked.col[order]
        places = np.arange(len(rows)) - np.searchsorted(rows, rows)
        chains, kept = np.full((len(self.rows), CANDIDATES), -1), places < CANDIDATES
        chains[rows[kept], places[kept]] = columns[kept]
        return chains

    def _ranker_links(self) -> list[sparse.csr_array]:
        """From each mention to each chain, by pairs that are not within one turn."""
        scores, frame, count = self.text.scores, self.cues.frame, len(self.text.table)
        if scores is None:
            return [sparse.csr_array((count, len(self.sizes)), dtype=np.float32)] * 4
        later, earlier, mass, coreferent = scores.pairs()
        apart = (frame[later] != frame[earlier]) | (frame[later] == NARRATION)
        later, earlier, mass, coreferent = later[apart], earlier[apart], mass[apart], coreferent[apart]
        both = np.r_[later, earlier], np.r_[earlier, later]
        return [
            self.matrix(later, earlier, mass, count),
            self.matrix(earlier, later, mass, count),
            self.matrix(*both, np.tile(coreferent, 2), count),
            self.matrix(*both, np.ones(2 * len(later)), count),
        ]
