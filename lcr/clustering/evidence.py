"""Evidence on single mentions and pairs of them, in a form that sums over chains."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.attributes import table as roles
from lcr.attributes.lexicon import FIRST_SINGULAR
from lcr.attributes.phrases import FEMALE, MALE, NAME, NOUN, PLURAL, PRONOUN
from lcr.attributes.table import MentionTable, numbered
from lcr.encoding.tokens import Ints
from lcr.linking.scores import AntecedentScores, Floats

# Columns of `Evidence.links` and `Evidence.tallies` that others read by name.
(
    SCORED,
    MASS,
    COREFERENT,
    NEAR,
    NEAR_COREFERENT,
    NOMINAL,
    NOMINAL_COREFERENT,
    NAMED,
    NAMED_COREFERENT,
    YES,
    NO,
) = range(11)
SIZE, NOUNS, NAMES, NARRATORS, MALES, FEMALES, PLURALS, LIKELY_MALE, LIKELY_FEMALE, LIKELY_PLURAL = range(10)

_NEAR = 5
_SPEECH_REACH = 12
_TALLIED_ROLES = (roles.TOLD, roles.SPEAKER, roles.ADDRESSEE, roles.TAG, roles.VOCATIVE)


@dataclass(frozen=True)
class Evidence:
    """`links` has a row for each pair (`later`, `earlier`), and `tallies` and each bag for each mention."""

    table: MentionTable
    scores: AntecedentScores
    later: Ints
    earlier: Ints
    links: Floats
    tallies: Floats
    bags: dict[str, sparse.csr_array]


def gather(table: MentionTable, scores: AntecedentScores) -> Evidence:
    mentions = np.arange(len(table))
    later, place = np.nonzero(scores.candidates < mentions[:, None])
    earlier = scores.candidates[later, place]
    mass, coreferent = scores.antecedent[later, place], scores.coreferent[later, place]
    near = later - earlier <= _NEAR
    nominal = (table.kind[later] != PRONOUN) & (table.kind[earlier] != PRONOUN)
    named = (table.kind[later] == NAME) & (table.kind[earlier] == NAME)
    scored = _columns(
        np.ones(len(later)), mass, coreferent,
        near, near * coreferent, nominal, nominal * coreferent, named, named * coreferent,
        coreferent > 0.8, coreferent < 0.1,
    )  # fmt: skip
    rule_later, rule_earlier, ruled = _rule_links(table)
    links = np.zeros((len(scored) + len(ruled), scored.shape[1] + ruled.shape[1]), np.float32)
    links[: len(scored), : scored.shape[1]], links[len(scored) :, scored.shape[1] :] = scored, ruled
    narrates = (table.role == roles.NARRATOR) | (
        (table.role == roles.TAG) & (table.pronoun_class == FIRST_SINGULAR)
    )
    tallies = _columns(
        np.ones(len(table)), table.kind == NOUN, table.kind == NAME, narrates,
        *(table.marks == marks for marks in (MALE, FEMALE, PLURAL)), *scores.marks.T,
        *(table.role == role for role in _TALLIED_ROLES),
        np.isin(table.role, (roles.WE_TOLD, roles.WE_SAID)), scores.unlinked,
    )  # fmt: skip
    pairs = np.concatenate([later, rule_later]), np.concatenate([earlier, rule_earlier])
    return Evidence(table, scores, *pairs, links, tallies, _bags(table))


def _rule_links(table: MentionTable) -> tuple[Ints, Ints, Floats]:
    """Pairs that the form of a dialogue or of a phrase makes the same person, or two."""
    later = np.repeat(np.arange(len(table)), _SPEECH_REACH)
    earlier = later - np.tile(np.arange(1, _SPEECH_REACH + 1), len(table))
    later, earlier = later[earlier >= 0], earlier[earlier >= 0]
    speaks = np.isin(table.role, (roles.SPEAKER, roles.TAG))
    hears = np.isin(table.role, (roles.ADDRESSEE, roles.VOCATIVE))
    same_side = (speaks[later] & speaks[earlier]) | (hears[later] & hears[earlier])
    other_side = (speaks[later] & hears[earlier]) | (hears[later] & speaks[earlier])
    turns = table.turn[later] - table.turn[earlier]
    nominal = (table.kind[later] != PRONOUN) & (table.kind[earlier] != PRONOUN)
    links = _columns(
        *((turns == gap) & side for gap in range(3) for side in (same_side, other_side)),
        table.parent[later] == earlier,
        nominal & (table.sentence[later] == table.sentence[earlier]),
    )
    useful = links.any(axis=1)
    return later[useful], earlier[useful], links[useful]


def _bags(table: MentionTable) -> dict[str, sparse.csr_array]:
    rows = list(zip(table.phrases, table.form.tolist(), table.parent.tolist(), strict=True))
    return {
        "name": _bag([(p.title, *p.names)] * (p.kind == NAME) for p, _, _ in rows),
        "name word": _bag(p.names for p, _, _ in rows),
        "noun phrase": _bag([form] * (p.kind == NOUN) for p, form, _ in rows),
        "head": _bag({p.head, p.title} - {""} if p.kind != PRONOUN else () for p, _, _ in rows),
        "title": _bag([p.title] * bool(p.title) for p, _, _ in rows),
        "given name": _bag(p.names[:-1] for p, _, _ in rows),
        "passage": _bag([mention // 100] for mention in range(len(table))),
    }


def _bag(keys_by_mention: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    listed = [sorted(keys, key=repr) for keys in keys_by_mention]
    columns = numbered(key for keys in listed for key in keys)
    rows = np.repeat(np.arange(len(listed)), [len(keys) for keys in listed])
    shape = (len(listed), columns.max(initial=0) + 1)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _columns(*columns: NDArray[np.generic]) -> Floats:
    return np.stack([column.astype(np.float32) for column in columns], axis=1)
