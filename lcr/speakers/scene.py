"""For each turn, the chains that could speak it or hear it, and what the text says of each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Floats, Ints
from lcr.attributes.phrases import NAME, NOUN, PRONOUN
from lcr.attributes.table import MentionTable
from lcr.clustering.bags import summing
from lcr.language import inserts, lexicon
from lcr.language.tokens import DASH, OPENING_QUOTE, Tokens
from lcr.linking.scores import AntecedentScores
from lcr.quotes import cues as roles
from lcr.quotes.cues import Cues
from lcr.quotes.dialogue import NARRATION, Dialogue, words_of

CANDIDATES = 12
# Evidence that a turn may lack, and that training hides at times: its tag, its `je`, its `vous`.
GROUPS = {
    "tag": (roles.TAG, roles.TAG_OBJECT, roles.ANNOUNCER, roles.LAST_SUBJECT, roles.ANNOUNCED_TO),
    "first": (roles.FIRST,),
    "second": (roles.SECOND, roles.CALL),
}
# The mentions whose chain the speakers decide.
MOVABLE = (roles.FIRST, roles.SECOND, roles.CALL, roles.TAG, roles.TAG_OBJECT)

_BEFORE, _AFTER = 48, 16  # mentions of the narration around a turn
_NEAR_TURNS, _FAR_TURNS = 4, 24


@dataclass(frozen=True)
class Scene:
    """A row a turn, in an `order` where the turns of one parent follow each other.

    `chains` is [turns, CANDIDATES], with -1 in unused places. `groups` and `context` add an axis of features.
    A movable mention has a row in `mentions`, `rows` (its turn's) and `of_mentions`.
    """

    order: Ints
    parents: Ints
    chains: Ints
    groups: list[Floats]
    context: Floats
    mentions: Ints
    rows: Ints
    of_mentions: Floats


@dataclass(frozen=True)
class Linked:
    """A text after clustering. `scores` are our ranker's, where it made the chains."""

    tokens: Tokens
    table: MentionTable
    chains: Ints
    scores: AntecedentScores | None = None


def scene_of(text: Linked, dialogue: Dialogue, cues: Cues) -> Scene:
    stage = _Stage(text, dialogue, cues)
    movable = np.isin(cues.role, MOVABLE)
    # A mention that tags a quoted turn is also spoken in the turn around it. Its last row is the tag's.
    last = np.flatnonzero(movable)[::-1]
    movable_rows = last[np.unique(cues.mention[last], return_index=True)[1]]
    mentions, rows = cues.mention[movable_rows], stage.row_of[cues.turn[movable_rows]]
    of_mentions = [
        *stage.links(mentions, rows),
        cues.role[movable_rows, None, None] == np.array(MOVABLE),
        text.table.kind[mentions, None, None] == np.arange(3),
        (text.table.pronoun_class[mentions] == lexicon.SECOND_PLURAL)[:, None],
        np.log1p(stage.by_chain(stage.counts(roles.OTHER), rows)),
    ]
    return Scene(
        stage.order,
        dialogue.parents[stage.order],
        stage.chains,
        [stage.group(name) for name in GROUPS],
        _stacked(
            [*stage.narration(), *stage.characters(), *stage.company(), *stage.form()], len(stage.order)
        ),
        mentions,
        rows,
        _stacked(of_mentions, len(mentions)),
    )


def _stacked(columns: list[NDArray[np.generic]], count: int) -> Floats:
    """Each is [rows, candidates] or [rows, candidates, features], where one candidate stands for all."""
    shaped = (column if column.ndim == 3 else column[:, :, None] for column in columns)
    return np.concatenate(
        [np.broadcast_to(column, (count, CANDIDATES, column.shape[2])) for column in shaped],
        axis=2,
        dtype=np.float32,
    )


class _Stage:
    def __init__(self, text: Linked, dialogue: Dialogue, cues: Cues) -> None:
        self.text, self.cues = text, cues
        self.order = np.argsort(dialogue.parents, kind="stable")
        self.row_of, self.rows = np.argsort(self.order), np.arange(len(self.order))
        self.turns, self.parents = [dialogue.turns[n] for n in self.order], dialogue.parents[self.order]
        self.starts, self.ends = (
            np.array([getattr(turn, edge) for turn in self.turns], dtype=np.int64)
            for edge in ("start", "end")
        )
        self.has_previous = np.diff(self.parents, prepend=NARRATION - 1) == 0
        self.has_next = np.diff(self.parents, append=NARRATION - 1) == 0
        self.members = summing(text.chains, int(text.chains.max()) + 1)
        self.sizes = np.bincount(text.chains)
        self.told, self.usable = self._told_around()
        self.chains = self._candidates()
        self.outside = self._ranker_links()

    def counts(self, *wanted: int) -> sparse.csr_array:
        """Mentions with these roles, as [turns, chains]."""
        turns, mentions = self.cues.of(*wanted)
        return self._matrix(self.row_of[turns], mentions, np.ones(len(turns)))

    def by_chain(self, matrix: sparse.csr_array, rows: Ints, matrix_rows: Ints | None = None) -> Floats:
        """The entries of the candidates of the turns `rows`, in those rows of `matrix` or else in `matrix_rows`."""
        chains = self.chains[rows]
        if not chains.size:
            return np.zeros(chains.shape, np.float32)
        values = matrix[
            np.repeat(rows if matrix_rows is None else matrix_rows, CANDIDATES), chains.clip(0).ravel()
        ]
        return np.asarray(values.reshape(chains.shape) * (chains >= 0), np.float32)

    def links(self, mentions: Ints, rows: Ints) -> list[NDArray[np.generic]]:
        """What ties each mention to each candidate of its turn."""
        text, chains = self.text, self.chains[rows]
        is_own = chains == text.chains[mentions, None]
        marks = (
            np.eye(4)[text.table.marks[mentions], 1:] if text.scores is None else text.scores.marks[mentions]
        )
        mass, back, coreferent, scored = (self.by_chain(links, rows, mentions) for links in self.outside)
        return [
            is_own,
            np.sqrt(mass),
            np.sqrt(back),
            coreferent / (scored + 0.5),
            np.log1p(scored) / 2,
            np.einsum("mk,mck->mc", marks, self._marks()[chains]),
        ]

    def group(self, name: str) -> Floats:
        columns: list[NDArray[np.generic]] = []
        for role in GROUPS[name]:
            turns, mentions = self.cues.of(role)
            rows = self.row_of[turns]
            members = summing(rows, len(self.rows))
            total = members.sum(axis=1)[:, None, None]
            links = _stacked(self.links(mentions, rows), len(mentions))
            summed = members @ links.reshape(len(rows), CANDIDATES * links.shape[2])
            kinds = members @ (self.text.table.kind[mentions, None] == np.array([PRONOUN, NAME]))
            columns += [
                summed.reshape(len(self.rows), CANDIDATES, -1) / total.clip(1),
                total > 0,
                np.log1p(total),
            ]
            columns.append(kinds[:, None] > 0)
        if name == "tag":
            manners = [
                inserts.manner(words_of(self.text.tokens, (turn.inserts or [turn.announcement])[0]))
                for turn in self.turns
            ]
            columns.append(np.array(manners)[:, None, None] == np.arange(1, inserts.MANNERS))
        elif name == "second":
            turns, mentions = self.cues.of(roles.SECOND)
            familiar = self.text.table.pronoun_class[mentions] == lexicon.SECOND_SINGULAR
            columns.append(np.isin(self.order, turns[familiar])[:, None])
        return _stacked(columns, len(self.rows))

    def narration(self) -> list[NDArray[np.generic]]:
        """Where each candidate stands in the narration before and after the turn."""
        table, tokens, told = self.text.table, self.text.tokens, self.told
        same = (self.text.chains[told][:, None] == self.chains[:, :, None]) & self.usable[:, None]
        places, subject = table.first[told], self.cues.subject[told] & self.usable
        since = np.where(self.has_previous, np.roll(self.ends, 1), 0)[:, None]
        until = np.where(self.has_next, np.roll(self.starts, -1), len(tokens))[:, None]
        columns: list[NDArray[np.generic]] = []
        for side, edge in ((np.s_[_BEFORE - 1 :: -1], self.starts), (np.s_[_BEFORE:], self.ends)):
            is_same, distance = same[:, :, side], np.abs(places[:, side] - edge[:, None])
            adjoining = (places[:, side] >= since) & (places[:, side] < until) & self.usable[:, side]
            paragraph, sentence = (
                adjoining & (unit[told[:, side]] == unit[told[:, side]][:, :1])
                for unit in (table.paragraph, table.sentence)
            )
            for chosen in (self.usable[:, side], subject[:, side]):
                found = is_same & chosen[:, None]
                columns.append(np.where(found, 1 - np.log1p(distance[:, None]) / 9, 0).max(axis=2))
                columns.append((found * 0.7 ** (chosen.cumsum(axis=1) - 1)[:, None].clip(0)).max(axis=2))
                for scope in (adjoining, paragraph, sentence):
                    within = chosen & scope
                    total, rank = within.sum(axis=1, keepdims=True), within.cumsum(axis=1)
                    columns.append((is_same & within[:, None]).sum(axis=2) / (total + 0.5))
                    columns += [
                        (is_same & (within & (rank == end))[:, None]).any(axis=2) for end in (1, total)
                    ]
            columns += [np.log1p(is_same.sum(axis=2)) / 2, np.log1p(adjoining.sum(axis=1, keepdims=True)) / 2]
        return columns

    def characters(self) -> list[NDArray[np.generic]]:
        table, cues, count = self.text.table, self.cues, len(self.text.table)
        talking = np.isin(np.arange(count), cues.of(roles.FIRST, roles.SECOND, roles.CALL)[1])
        tagging = np.isin(np.arange(count), cues.of(roles.TAG)[1])
        kinds = np.column_stack(
            [table.kind == NAME, table.kind == NOUN, talking, tagging, cues.frame == NARRATION]
        )
        shares = self.members @ kinds / self.sizes.clip(1)[:, None]
        narrating = np.flatnonzero(table.pronoun_class == lexicon.FIRST_SINGULAR)
        by_frame = self._matrix(
            cues.frame[narrating] + 1, narrating, np.ones(len(narrating)), len(self.rows) + 1
        )
        tellers = self.by_chain(by_frame, self.rows, self.parents + 1)
        about = self.by_chain(self.counts(roles.OTHER), self.rows)
        return [
            np.log(self.sizes[self.chains].clip(1, 300)) / 4,
            self.sizes[self.chains] / self.sizes[self.chains].max(axis=1, keepdims=True).clip(1),
            np.sqrt(shares)[self.chains],
            self._marks()[self.chains],
            tellers / (by_frame.sum(axis=1)[self.parents + 1, None] + 2),
            about > 0,
            np.log1p(about),
        ]

    def company(self) -> list[NDArray[np.generic]]:
        """Who speaks and who hears in the turns further off than the network looks."""
        columns: list[NDArray[np.generic]] = []
        for wanted in ((roles.TAG, roles.ANNOUNCER), (roles.FIRST,), roles.HEARING):
            present = self.counts(*wanted).minimum(1)
            for side in (-1, 1):
                near = self._neighbours({side * gap: 0.8**gap for gap in range(1, _FAR_TURNS)})
                columns.append(self.by_chain(near @ present, self.rows) / 2)
        return columns

    def form(self) -> list[NDArray[np.generic]]:
        tokens, starts, ends = self.text.tokens, self.starts, self.ends
        paragraphs = tokens.paragraphs[starts] - tokens.paragraphs[np.roll(ends, 1) - 1]
        gap = np.where(self.has_previous, starts - np.roll(ends, 1), 1000).clip(0, 1000)
        forms = [tokens.forms[turn.start : turn.end] for turn in self.turns]
        of_turns = [
            np.log1p(gap) / 4,
            gap == 0,
            *(self.has_previous & (paragraphs == count) for count in range(3)),
            tokens.paragraphs[starts] != tokens.paragraphs[starts - 1],
            np.log(ends - starts) / 4,
            self.parents != NARRATION,
            *([words[0] == mark for words in forms] for mark in (DASH, OPENING_QUOTE)),
            *([mark in words[-2:] for words in forms] for mark in ("?", "!", "...")),
            [not {"Oui", "Non", "Si"}.isdisjoint(words[:2]) for words in forms],
            [turn.kind == "thought" for turn in self.turns],
            [turn.announcement[0] < turn.start for turn in self.turns],
            np.full(len(starts), self.text.scores is None),
        ]
        return [np.column_stack(of_turns)[:, None]]

    def _told_around(self) -> tuple[Ints, NDArray[np.bool_]]:
        """The mentions before and after each turn in the text that frames it, and which places hold one."""
        table, cues, length = self.text.table, self.cues, len(self.text.tokens) + 1
        told = np.setdiff1d(np.arange(len(table)), cues.of(roles.TAG, roles.TAG_OBJECT)[1])
        told = np.append(told[np.argsort(cues.frame[told], kind="stable")], 0)
        keys = cues.frame[told[:-1]] * length + table.first[told[:-1]]
        wanted = np.hstack(
            [
                np.searchsorted(keys, self.parents * length + edge)[:, None] + offsets
                for edge, offsets in ((self.starts, np.arange(-_BEFORE, 0)), (self.ends, np.arange(_AFTER)))
            ]
        )
        around = told[wanted.clip(0, len(keys))]
        return around, (wanted >= 0) & (wanted < len(keys)) & (cues.frame[around] == self.parents[:, None])

    def _candidates(self) -> Ints:
        steps = np.r_[np.arange(_BEFORE)[::-1], np.arange(_AFTER) + 4]
        rows, places = np.nonzero(self.usable)
        claims = self._matrix(rows, self.told[rows, places], 0.93 ** steps[places])
        involved = self.counts(*roles.SPEAKING, *roles.HEARING).minimum(1)
        gaps = {gap: 3 * 0.8 ** abs(gap) for gap in range(-_FAR_TURNS, _NEAR_TURNS * 2)}
        ranked = (claims + self._neighbours(gaps | {0: 100}) @ involved).tocoo()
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
        later, place = np.nonzero(scores.candidates < np.arange(count)[:, None])
        earlier = scores.candidates[later, place]
        apart = (frame[later] != frame[earlier]) | (frame[later] == NARRATION)
        later, earlier, place = later[apart], earlier[apart], place[apart]
        mass, coreferent = scores.antecedent[later, place], scores.coreferent[later, place]
        both = np.r_[later, earlier], np.r_[earlier, later]
        return [
            self._matrix(later, earlier, mass, count),
            self._matrix(earlier, later, mass, count),
            self._matrix(*both, np.tile(coreferent, 2), count),
            self._matrix(*both, np.ones(2 * len(later)), count),
        ]

    def _marks(self) -> NDArray[np.float64]:
        """Each chain's shares of male, female and plural."""
        votes = self.members @ (self.text.table.marks[:, None] == np.arange(1, 4))
        return np.asarray((votes + 0.1) / (votes.sum(axis=1, keepdims=True) + 0.3))

    def _neighbours(self, weights: dict[int, float]) -> sparse.csr_array:
        """Sums, for each turn, the rows of its parent's turns at these gaps."""
        rows = np.repeat(self.rows, len(weights))
        others = rows + np.tile(list(weights), len(self.rows))
        kept = (others >= 0) & (others < len(self.rows))
        kept[kept] = self.parents[rows[kept]] == self.parents[others[kept]]
        values = np.tile(list(weights.values()), len(self.rows))
        return sparse.csr_array((values[kept], (rows[kept], others[kept])), (len(self.rows),) * 2)

    def _matrix(
        self, rows: Ints, mentions: Ints, values: NDArray[np.generic], count: int | None = None
    ) -> sparse.csr_array:
        shape = (len(self.rows) if count is None else count, len(self.sizes))
        return sparse.csr_array((values.astype(np.float32), (rows, self.text.chains[mentions])), shape)
