"""Evidence on single mentions and pairs of them, in a form that sums over chains."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag

from lcr.arrays import Ints
from lcr.clustering.bags import bag_of, keyed
from lcr.clustering.columns import Columns
from lcr.language import MentionTable, terms
from lcr.language.terms import FEMALE, FIRST_SINGULAR, MALE, NAME, NOUN, PLURAL, PRONOUN
from lcr.linking.scores import AntecedentScores

_NEAR = 5
_SPEECH_REACH = 12
_EXCHANGE = 8  # turns
_NAME_WORDS = 8
_SPEAKING, _HEARING = (terms.SPEAKER, terms.TAG), (terms.ADDRESSEE, terms.VOCATIVE)
_TALLIED_ROLES = {"told": terms.TOLD, "speaker": terms.SPEAKER, "addressee": terms.ADDRESSEE}
_TALLIED_ROLES |= {"tag": terms.TAG, "vocative": terms.VOCATIVE}


@dataclass(frozen=True)
class Evidence:
    """`links` has a row for each pair (`later`, `earlier`), and `tallies` and each bag for each mention."""

    table: MentionTable
    scores: AntecedentScores
    later: Ints
    earlier: Ints
    links: Columns
    tallies: Columns
    bags: dict[str, sparse.csr_array]
    name_bags: list[sparse.csr_array]
    speech_bags: list[sparse.csr_array]


def gather(table: MentionTable, scores: AntecedentScores) -> Evidence:
    later, earlier, mass, coreferent = scores.pairs()
    near = later - earlier <= _NEAR
    nominal = (table.kind[later] != PRONOUN) & (table.kind[earlier] != PRONOUN)
    named = (table.kind[later] == NAME) & (table.kind[earlier] == NAME)
    scored = Columns.of(
        scored=np.ones(len(later)), mass=mass, coreferent=coreferent,
        near=near, near_coreferent=near * coreferent,
        nominal=nominal, nominal_coreferent=nominal * coreferent,
        named=named, named_coreferent=named * coreferent,
        yes=coreferent > 0.8, no=coreferent < 0.1,
    )  # fmt: skip
    rule_later, rule_earlier, ruled = _rule_links(table)
    links = Columns(scored.names + ruled.names, block_diag(scored.values, ruled.values))
    narrates = (table.role == terms.NARRATOR) | (
        (table.role == terms.TAG) & (table.pronoun_class == FIRST_SINGULAR)
    )
    likely_male, likely_female, likely_plural = scores.marks.T
    tallies = Columns.of(
        size=np.ones(len(table)), nouns=table.kind == NOUN, names=table.kind == NAME, narrators=narrates,
        males=table.marks == MALE, females=table.marks == FEMALE, plurals=table.marks == PLURAL,
        likely_male=likely_male, likely_female=likely_female, likely_plural=likely_plural,
        **{name: table.role == role for name, role in _TALLIED_ROLES.items()},
        we=np.isin(table.role, (terms.WE_TOLD, terms.WE_SAID)), unlinked=scores.unlinked,
    )  # fmt: skip
    pairs = np.concatenate([later, rule_later]), np.concatenate([earlier, rule_earlier])
    return Evidence(
        table, scores, *pairs, links, tallies, _bags(table), _name_bags(table), _speech_bags(table)
    )


def _rule_links(table: MentionTable) -> tuple[Ints, Ints, Columns]:
    """Pairs that the form of a dialogue or of a phrase makes the same person, or two."""
    later = np.repeat(np.arange(len(table)), _SPEECH_REACH)
    earlier = later - np.tile(np.arange(1, _SPEECH_REACH + 1), len(table))
    later, earlier = later[earlier >= 0], earlier[earlier >= 0]
    speaks, hears = np.isin(table.role, _SPEAKING), np.isin(table.role, _HEARING)
    same_side = (speaks[later] & speaks[earlier]) | (hears[later] & hears[earlier])
    other_side = (speaks[later] & hears[earlier]) | (hears[later] & speaks[earlier])
    turns = table.turn[later] - table.turn[earlier]
    nominal = (table.kind[later] != PRONOUN) & (table.kind[earlier] != PRONOUN)
    sides = {"same_side": same_side, "other_side": other_side}
    links = Columns.of(
        **{f"{name}_{gap}": (turns == gap) & side for gap in range(3) for name, side in sides.items()},
        nested=table.parent[later] == earlier,
        same_sentence=nominal & (table.sentence[later] == table.sentence[earlier]),
    )
    useful = np.flatnonzero(links.values.any(axis=1))
    return later[useful], earlier[useful], links.rows(useful)


def _bags(table: MentionTable) -> dict[str, sparse.csr_array]:
    rows = list(zip(table.phrases, table.form.tolist(), table.parent.tolist(), strict=True))
    return {
        "name": bag_of([(p.title, *p.names)] * (p.kind == NAME) for p, _, _ in rows),
        "name word": bag_of(p.names for p, _, _ in rows),
        "noun phrase": bag_of([form] * (p.kind == NOUN) for p, form, _ in rows),
        "head": bag_of({p.head, p.title} - {""} if p.kind != PRONOUN else () for p, _, _ in rows),
        "title": bag_of([p.title] * bool(p.title) for p, _, _ in rows),
        "given name": bag_of(p.names[:-1] for p, _, _ in rows),
        "passage": bag_of([mention // 100] for mention in range(len(table))),
    }


def _name_bags(table: MentionTable) -> list[sparse.csr_array]:
    """One `Raymon de Ramière` anywhere in the book ties `Raymon` to `M. de Ramière`."""
    written_with: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase in table.phrases:
        for word in phrase.names[:_NAME_WORDS]:
            written_with[word].update(phrase.names[:_NAME_WORDS])
    tied = {
        word: [other for other, _ in counts.most_common(_NAME_WORDS)] for word, counts in written_with.items()
    }
    return [
        bag_of({other for word in p.names[:_NAME_WORDS] for other in tied[word]} for p in table.phrases),
        bag_of(p.names[-1:] for p in table.phrases),
        bag_of(() if p.title else p.names[:1] for p in table.phrases),
    ]


def _speech_bags(table: MentionTable) -> list[sparse.csr_array]:
    """The same side of one turn, the same turn, and the same voice where two alternate."""
    speaks, hears = np.isin(table.role, _SPEAKING), np.isin(table.role, _HEARING)
    talking = np.flatnonzero(speaks | hears | (table.role == terms.WE_SAID))
    voice = (table.turn + hears) % 2
    exchanges = [(table.turn + shift) // _EXCHANGE for shift in (0, _EXCHANGE // 2)]
    voices = (2 * exchange + voice for exchange in exchanges)
    keys = [3 * table.turn + speaks + 2 * hears, table.turn, *voices]
    return [keyed(talking, key[talking], len(table)) for key in keys]
