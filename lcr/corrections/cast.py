"""Applying a cast list: which mentions it binds, and which character each row becomes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lcr.arrays import Ints
from lcr.attributes.phrases import PRONOUN, phrase_key
from lcr.attributes.table import NARRATOR, MentionTable
from lcr.characters.profiles import bears_name, core_key, narrator_chain
from lcr.clustering.constraints import Rows
from lcr.clustering.evidence import Evidence
from lcr.clustering.merger import Merger
from lcr.clustering.merging import Clustering, cluster
from lcr.corrections.shared_aliases import settled
from lcr.document import Character, Span
from lcr.formats.cast_list import CastRow
from lcr.language.tokens import Tokens, tokenize

_NARRATOR_ALIAS = "je"


def bind(
    cast: Sequence[CastRow], tokens: Tokens, spans: Sequence[Span], table: MentionTable
) -> dict[int, Rows]:
    """The rows that each mention may be, for the mentions that the list speaks of."""
    by_phrase: dict[str, set[int]] = defaultdict(set)
    by_name = _rows_by_name(cast)
    for number, row in enumerate(cast):
        for phrase in _phrases(row):
            by_phrase[phrase].add(number)
    bound, named = {}, bears_name(table)
    for mention in range(len(table)):
        whole = phrase_key(tokens.forms[table.first[mention] : table.last[mention] + 1])
        if named[mention]:
            rows = by_name.get(whole) or by_name.get(core_key(tokens, table, mention))
        else:
            rows = by_phrase.get(whole) if table.kind[mention] != PRONOUN else None
        if rows:
            bound[mention] = frozenset(rows)
    for number, mention in _anchors(cast, tokens, spans, table, bound).items():
        if number in bound.get(mention, {number}):
            bound[mention] = frozenset({number})
    return bound


def cluster_with_cast(
    merger: Merger, evidence: Evidence, cast: Sequence[CastRow], bound: dict[int, Rows]
) -> tuple[Clustering, dict[int, Rows]]:
    """The alias `je` binds the narrator, whom only a first clustering can find."""
    if any(len(rows) > 1 for rows in bound.values()):
        found = frozenset(number for number, row in enumerate(cast) if row.named_at is not None)
        by_name = _rows_by_name(cast)
        namesakes = [frozenset(by_name[_key(row.name)]) for row in cast]
        bound = settled(evidence, bound, found, namesakes, cluster(merger, evidence).chains)
    clustering, table = cluster(merger, evidence, bound), evidence.table
    narrators = frozenset(number for number, row in enumerate(cast) if _NARRATOR_ALIAS in _phrases(row))
    if not narrators or (chain := narrator_chain(table, clustering.chains)) is None:
        return clustering, bound
    narrating = ((clustering.chains == chain) & (table.role == NARRATOR)).nonzero()[0]
    bound = bound | dict.fromkeys(narrating.tolist(), narrators)
    return cluster(merger, evidence, bound), bound


def corrected(
    characters: dict[int, Character], cast: Sequence[CastRow], bound: dict[int, Rows], chains: Ints
) -> tuple[dict[int, Character], list[CastRow]]:
    """The characters with their rows' names and genders, and the rows that matched no one."""
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for mention, rows in bound.items():
        votes[int(chains[mention])].update(rows)
    likeliest = {}
    for chain, counts in votes.items():
        most = max(counts.values())
        likeliest[chain] = sorted(row for row, count in counts.items() if count == most)
    characters, vacant = dict(characters), set(range(len(cast)))
    for chain in sorted(votes, key=lambda chain: (len(likeliest[chain]), -characters[chain].mentions)):
        if (number := next((row for row in likeliest[chain] if row in vacant), None)) is None:
            continue
        vacant.remove(number)
        row, character = cast[number], characters[chain]
        gender = row.gender or character.gender
        aliases = {_key(alias): alias for alias in (*character.aliases, *row.aliases)}
        characters[chain] = replace(
            character,
            name=row.name,
            aliases=tuple(aliases.values()),
            gender=gender,
            number=row.number or character.number,
        )
    return characters, [cast[number] for number in sorted(vacant)]


def _key(alias: str) -> str:
    return phrase_key(tokenize(alias).forms)


def _phrases(row: CastRow) -> set[str]:
    """`un homme`, given by the model to a nameless character, is no alias of every such man."""
    return set(map(_key, row.aliases if row.named_at is not None else (row.name, *row.aliases)))


def _rows_by_name(cast: Sequence[CastRow]) -> dict[str, set[int]]:
    rows = defaultdict(set)
    for number, row in enumerate(cast):
        for alias in (row.name, *row.aliases):
            rows[_key(alias)].add(number)
    return rows


def _anchors(
    cast: Sequence[CastRow],
    tokens: Tokens,
    spans: Sequence[Span],
    table: MentionTable,
    bound: dict[int, Rows],
) -> dict[int, int]:
    """Each row's `named_at` mention, or none at all if the offsets are from another text."""
    starting_at = defaultdict(list)
    for mention, (start, _) in enumerate(spans):
        starting_at[start].append(mention)
    wanted = {number: row.named_at for number, row in enumerate(cast) if row.named_at is not None}
    anchors = {}
    for number, start in wanted.items():
        if found := starting_at.get(start):
            name = _key(cast[number].name)
            same = (m for m in found if phrase_key(tokens.forms[table.first[m] : table.last[m] + 1]) == name)
            anchors[number] = next(same, next((m for m in found if number in bound.get(m, ())), found[0]))
    return anchors if len(anchors) >= 0.8 * len(wanted) else {}
