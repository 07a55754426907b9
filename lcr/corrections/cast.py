"""Applying a cast list. It changes the characters that it names, and no other mention."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lcr.characters.resolved import PROPER, Resolved, span_of
from lcr.characters.standing import standings
from lcr.corrections.claims import Claims
from lcr.corrections.correction import Traits
from lcr.corrections.following import moves_along, newcomer, usual_name
from lcr.corrections.revision import Revision, moved_between
from lcr.document import Span
from lcr.formats.cast_list import CastRow
from lcr.linking.scores import AntecedentScores
from lcr.names.passages import LEAST_OTHERWISE, Passages

# A later mention, an earlier one, and how surely they corefer.
Link = tuple[int, int, float]
_WEAKEST_LINK = 0.005


@dataclass(frozen=True)
class Applied:
    """`changes` are lines for the user. `unmatched` rows and `unused` aliases had no effect.

    `listed` has the traits that the list changed, by character.
    """

    book: Resolved
    listed: dict[int, dict[str, str]]
    changes: list[str]
    unmatched: list[str]
    unused: list[str]


def noun_links(book: Resolved, scores: AntecedentScores | None) -> list[Link]:
    """The ranker's links among names and noun phrases, which help to settle an alias that rows share."""
    if scores is None:
        return []
    later, earlier, _, coreferent = scores.pairs()
    is_noun = np.array([m.kind != "pronoun" or span_of(m) in book.aliases for m in book.mentions], bool)
    kept = is_noun[later] & is_noun[earlier] & (coreferent >= _WEAKEST_LINK)
    columns = later[kept], earlier[kept], coreferent[kept].astype(float).round(3)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def apply_cast(book: Resolved, cast: Sequence[CastRow], links: Sequence[Link] = ()) -> Applied:
    revision, (later, earlier, strength) = Revision(book), np.array(links).reshape(-1, 3).T
    claims, count = Claims(revision, cast), len(book.mentions)
    matrix = sparse.csr_array((strength, (later.astype(int), earlier.astype(int))), (count, count))
    rows, sure = _settled(claims, Passages(np.array([m.start for m in book.mentions], np.int64), matrix))
    heirs = _heirs(claims, rows)
    unused = [alias for _, alias in claims.unused]
    narrators = claims.narrators()[:1]
    if narrators and not _claim_narrator(revision, narrators[0], rows, heirs):
        unused.append(book.rules.phrases.NARRATOR)
        narrators = []
    claimed: dict[int, list[Span]] = defaultdict(list)
    for span, row in rows.items():
        claimed[row].append(span)
    hosts = _hosts(claims, claimed, heirs)
    # What a row takes out of a character leaves before the rest of that character joins another.
    for row, spans in claimed.items():
        leaving = [span for span in spans if heirs.get(revision.owner(span)) != row]
        leaving = [span for span in leaving if revision.owner(span) != hosts[row]]
        for move in moves_along(revision, leaving, hosts[row], rows.keys() - set(spans) if leaving else ()):
            revision.move(move)
    for character, row in heirs.items():
        if revision.characters[character].narrator:
            _make_narrator(revision, hosts[row])
        if character != hosts[row]:
            revision.join(character, hosts[row])
    for row in narrators:
        _make_narrator(revision, hosts[row])
    _lower_confidence(revision, sure)
    listed = _redescribe(revision, {host: cast[row] for row, host in hosts.items()})
    revised = revision.finished()
    found = standings(book.text, revised.characters, revised.mentions, book.rules)
    for number in revision.touched & revised.standing.keys():
        is_proper = "name" in listed.get(number, ()) or book.standing.get(number) == PROPER
        revised.standing[number] = PROPER if is_proper else found[number]
    present = {character.id for character in revised.characters}
    unmatched = [row.name for number, row in enumerate(cast) if hosts.get(number) not in present]
    idle = {alias for row, alias in claims.unused if hosts.get(row) not in present}
    unused = [alias for alias in unused if alias not in idle]
    return Applied(revised, listed, list(_changes(book, revised)), unmatched, unused)


def _settled(claims: Claims, passages: Passages) -> tuple[dict[Span, int], dict[Span, float]]:
    """Each claimed mention's row, and the probability of that row where it had to be chosen."""
    revision, groups = claims.revision, defaultdict(list)
    for span, claiming in sorted(claims.rows.items()):
        groups[
            tuple(sorted(claiming)), claims.key(revision.designation(span)) if len(claiming) > 1 else ()
        ].append(span)
    sole = {rows[0]: spans for (rows, _), spans in groups.items() if len(rows) == 1}
    settled = {span: row for row, spans in sole.items() for span in spans}
    homes = {row: Counter(map(revision.owner, spans)).most_common(1)[0][0] for row, spans in sole.items()}
    homes |= {row: revision.owner(span) for row, span in claims.anchors.items()}
    numbers, sure = {span: number for number, span in enumerate(revision.mentions)}, dict[Span, float]()
    for (rows, alias), shared in groups.items():
        if len(rows) == 1:
            continue
        holders = Counter(map(revision.owner, shared))
        for row in rows:
            if row not in homes and (
                free := [c for c, _ in holders.most_common() if c not in homes.values()]
            ):
                homes[row] = free[0]
        # Of two rows that the model had joined, the alias is first the one's that has it as its name.
        usual: dict[int, int] = {}
        for holder in holders:
            there = [row for row in rows if homes.get(row) == holder]
            there = [row for row in there if claims.key(claims.cast[row].name) == alias] or there
            usual |= {holder: rows.index(there[0])} if len(there) == 1 else {}
        places = np.array([usual.get(revision.owner(span), -1) for span in shared])
        if not (places.min() >= 0 and len(usual) == len(rows)):
            mentions = [np.array([numbers[span] for span in sole.get(row, ())], np.int64) for row in rows]
            chances = passages.chances(
                np.array([numbers[span] for span in shared]), mentions, places, listed=True
            )
            # A row whose own aliases are rare is never seen to be present, so it keeps what it has.
            is_rare = np.array([len(mine) < LEAST_OTHERWISE * len(shared) for mine in mentions] + [False])
            places = np.where(is_rare[places], places, chances.argmax(axis=1))
            sure |= dict(zip(shared, chances[np.arange(len(shared)), places].clip(0.5).tolist(), strict=True))
        settled |= {span: rows[place] for span, place in zip(shared, places, strict=True)}
    return settled, sure


def _heirs(claims: Claims, rows: dict[Span, int]) -> dict[int, int]:
    """The row that each character becomes as a whole, if any does. Other rows only take what they name."""
    revision, heirs = claims.revision, {}
    taken: dict[int, Counter[int]] = defaultdict(Counter)
    for span, row in rows.items():
        taken[revision.owner(span)][row] += 1
    anchored = defaultdict(list)
    for row, span in claims.anchors.items():
        anchored[revision.owner(span)].append(row)
        taken[revision.owner(span)][row] += 0
    for number, counts in taken.items():
        character, members = revision.characters[number], revision.members[number]
        named = revision.names_of(number) or list(filter(revision.designation, members))
        usual = claims.key(character.name)
        main = Counter(rows.get(span) for span in named if claims.key(revision.designation(span)) == usual)
        shares = Counter(map(rows.get, named))
        unlisted = {revision.designation(span) for span in named if span not in rows}
        candidates = [
            *sorted(anchored[number], key=lambda row: -counts[row]),
            *(row for row, count in shares.items() if 2 * count > len(named)),
            *(row for row, _ in main.most_common(1)),
            *(
                row
                for row, _ in counts.most_common()
                if character.aliases and _restates(claims, claims.cast[row], character.aliases[0], unlisted)
            ),
        ]
        if (heir := next((row for row in candidates if row is not None), None)) is not None:
            heirs[number] = heir
    return heirs


def _restates(claims: Claims, row: CastRow, main: str, unlisted: set[str]) -> bool:
    """`Jean Roux` is the character called `Jean`. `Paul Roux` is not `Roux`, who is also `Jean Roux`."""
    naming = claims.language.naming
    usual = naming.read_party(claims.key(main))
    others = [naming.read_party(claims.key(alias)) for alias in unlisted]
    for alias in (row.name, *row.aliases):
        listed = naming.read_party(claims.key(alias))
        words, known = set(listed.words), set(usual.words)
        clashes = any(
            one and other and one != other for one, other in zip(listed[1:], usual[1:], strict=True)
        )
        has_rival = any(len(o.words) > 1 and o.words[-1] in words and o.words[0] not in words for o in others)
        is_kin = not naming.GENERATIONS.keys().isdisjoint(set(claims.key(alias)) - set(claims.key(main)))
        is_nested = words and (words <= known or known <= words)
        if is_nested and not (clashes or is_kin or has_rival and words - known):
            return True
    return False


def _claim_narrator(revision: Revision, row: int, rows: dict[Span, int], heirs: dict[int, int]) -> bool:
    """The first person outside all turns, in the character that has most of it. False if there is none."""
    spoken = np.zeros(len(revision.book.text), dtype=bool)
    for quote in revision.turns.values():
        spoken[quote.start : quote.end] |= quote.kind != "letter"
    told = [span for span in revision.mentions if not spoken[span[0]] and revision.is_first_person(span)]
    counts = Counter(map(revision.owner, told))
    if not counts:
        return False
    narrator = max(counts, key=lambda chain: (revision.characters[chain].narrator, counts[chain]))
    if narrator not in heirs and not (revision.characters[narrator].aliases and row in heirs.values()):
        heirs[narrator] = row
    rows |= {span: row for span in told if revision.owner(span) == narrator}
    return True


def _hosts(claims: Claims, claimed: dict[int, list[Span]], heirs: dict[int, int]) -> dict[int, int]:
    """Each row's character: the largest that it takes whole, or else a new one."""
    revision = claims.revision
    hosts = {
        heirs[heir]: heir for heir in sorted(heirs, key=lambda heir: (len(revision.members[heir]), -heir))
    }
    for row, anchor in claims.anchors.items():
        is_its_name = claims.key(revision.designation(anchor)) == claims.key(claims.cast[row].name)
        if row not in hosts and row not in claimed and is_its_name:
            claimed[row].append(anchor)
    return hosts | {row: revision.new_character() for row in sorted(claimed) if row not in hosts}


def _make_narrator(revision: Revision, number: int) -> None:
    """Each work of a collection has its own."""

    def work(character: int) -> int:
        first = min(revision.members[character], default=(0, 0))
        return bisect_right(revision.book.works, first[0], key=lambda work: work.start)

    for character in list(revision.characters.values()):
        if character.narrator != (character.id == number) and work(character.id) == work(number):
            revision.describe(Traits(who=character.id, narrator=not character.narrator))


def _redescribe(revision: Revision, rows: dict[int, CastRow]) -> dict[int, dict[str, str]]:
    """Gives each row's character its traits, and returns those that it did not have."""
    listed = {}
    for number in sorted(revision.touched | rows.keys()):
        character, spans = revision.characters[number], revision.members[number]
        given = {trait: getattr(rows.get(number), trait, "") for trait in ("name", "gender", "number")}
        changed = {
            trait: value for trait, value in given.items() if value not in ("", getattr(character, trait))
        }
        has_lost_name = character.name in character.aliases and character.name not in map(
            revision.aliases.get, spans
        )
        if spans and not character.name:
            revision.describe(newcomer(revision, number, spans))
        elif spans and has_lost_name and number not in rows:
            revision.describe(Traits(who=number, name=usual_name(revision, spans)))
        if changed:
            listed[number] = changed
            revision.describe(Traits(who=number, **changed))
            revision.touched.add(number)
    return listed


def _lower_confidence(revision: Revision, sure: dict[Span, float]) -> None:
    """A mention is no surer than the choice among the bearers of the name that it depends on."""
    known = dict(sure)
    for span in revision.mentions if sure else ():
        path = [span]
        while path[-1] not in known and (parent := revision.parent(path[-1])):
            path.append(parent)
        known |= dict.fromkeys(path, known.get(path[-1], 1.0))
        if known[span] < 1:
            mention = revision.mentions[span]
            revision.mentions[span] = replace(mention, confidence=round(mention.confidence * known[span], 2))


def _changes(before: Resolved, after: Resolved) -> Iterator[str]:
    was, now = ({character.id: character for character in book.characters} for book in (before, after))
    for number in (number for number in now if number in was):
        if was[number].name != now[number].name:
            yield f"renamed: {was[number].name} is now {now[number].name}"
        for trait in ("gender", "number"):
            if getattr(was[number], trait) != (given := getattr(now[number], trait)):
                yield f"changed: {now[number].name} is now {given}"
    for (source, target), count in moved_between(before.mentions, after.mentions).most_common():
        mentions = f"{count:,} mention{'s' * (count > 1)}"
        if source not in now:
            yield f"joined: {was[source].name} to {was.get(target, now[target]).name} ({mentions})"
        elif target not in was:
            yield f"split: {now[target].name} from {now[source].name} ({mentions})"
        else:
            yield f"moved: {mentions} from {now[source].name} to {now[target].name}"
