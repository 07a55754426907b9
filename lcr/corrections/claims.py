"""Which mentions each row of a cast list speaks of."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from lcr.corrections.revision import Revision
from lcr.document import Span
from lcr.formats.cast_list import CastRow
from lcr.language import Language, name_key, tokenize

# If fewer of a table's offsets lead to a mention, they are from another text.
_LEAST_ANCHORED = 0.8


@lru_cache(maxsize=100_000)
def _key(alias: str, language: Language) -> tuple[str, ...]:
    return name_key(tokenize(alias, language).forms, language)


class Claims:
    """`rows` has, for each mention that the list speaks of, the rows that it may be."""

    def __init__(self, revision: Revision, cast: Sequence[CastRow]) -> None:
        self.revision, self.cast, self.language = revision, cast, revision.book.rules
        group, self._narrator = self.language.naming.GROUP_PREFIX, (self.language.phrases.NARRATOR,)
        self.anchors = self._anchors()
        self._uses: dict[tuple[str, ...], list[Span]] = defaultdict(list)
        for span in revision.mentions:
            # `des Roux` is the family, and no loose spelling of `Roux`.
            is_person = not revision.book.aliases.get(span, group).startswith(group)
            whole = revision.book.text[slice(*span)] if is_person else ""
            for spelling in {self.loose_key(words) for words in (revision.designation(span), whole) if words}:
                self._uses[spelling].append(span)
        self.rows: dict[Span, set[int]] = defaultdict(set)
        self.unused: list[tuple[int, str]] = []
        listed = {self.key(alias) for row in cast for alias in row.aliases}
        for number, row in enumerate(cast):
            # The name of a row that came from a run is no alias: it may be `un homme`, or anything.
            is_alias = number not in self.anchors and (
                row.named_at is None or self.key(row.name) not in listed
            )
            for alias in dict.fromkeys((*[row.name] * is_alias, *row.aliases)):
                found = self._matches(
                    alias, number, names_only=alias not in row.aliases and row.named_at is not None
                )
                for span in found:
                    self.rows[span].add(number)
                if not found and alias in row.aliases and self.key(alias) != self._narrator:
                    self.unused.append((number, alias))
        self._prefer_exact()

    def key(self, alias: str) -> tuple[str, ...]:
        return _key(alias, self.language)

    def loose_key(self, alias: str) -> tuple[str, ...]:
        """The same for `le comte`, `au comte` and `Comte`, or for `d'Arvel` and `Arvel`."""
        words = self.key(alias)
        while len(words) > 1 and words[0] in self.language.naming.LEADING:
            words = words[1:]
        return words

    def narrators(self) -> list[int]:
        return [
            number
            for number, row in enumerate(self.cast)
            if self._narrator in map(self.key, (*row.aliases, *[row.name] * (number not in self.anchors)))
        ]

    def _matches(self, alias: str, row: int, names_only: bool) -> list[Span]:
        """`Roux` is not `la Roux`, where the book has both and they are two."""
        revision, named = self.revision, self.revision.book.aliases
        found = [
            span for span in self._uses.get(self.loose_key(alias), ()) if span in named or not names_only
        ]
        spelled = (span for span in found if span in named and self.key(named[span]) == self.key(alias))
        exact = set(map(revision.owner, spelled))
        return [span for span in found if not exact or revision.owner(span) in exact]

    def _prefer_exact(self) -> None:
        """A mention is a row's that spells its alias in full, before that of a row that only comes close."""
        spelled = [{self.key(alias) for alias in (row.name, *row.aliases)} for row in self.cast]
        for span, rows in self.rows.items():
            if len(rows) > 1:
                spelling = self.key(self.revision.designation(span))
                self.rows[span] = {row for row in rows if spelling in spelled[row]} or rows

    def _anchors(self) -> dict[int, Span]:
        """The mention at each row's `named_at`."""
        starting_at = defaultdict(list)
        for span in self.revision.mentions:
            starting_at[span[0]].append(span)
        named_by = {(character.named_at, character.id) for character in self.revision.characters.values()}
        wanted = {number: row for number, row in enumerate(self.cast) if row.named_at is not None}
        anchors, taken = {}, Counter[Span]()

        def fit(row: CastRow, span: Span) -> tuple[bool, ...]:
            character, listed = self.revision.characters[self.revision.owner(span)], (row.name, *row.aliases)
            has_alias = self.key(self.revision.designation(span)) in map(self.key, listed)
            return character.name == row.name, has_alias, (span[0], character.id) in named_by, not taken[span]

        for number, row in wanted.items():
            if row.named_at is not None and row.named_at in starting_at:
                anchors[number] = max(starting_at[row.named_at], key=lambda span: fit(row, span))
                taken[anchors[number]] += 1
        return anchors if len(anchors) >= _LEAST_ANCHORED * len(wanted) else {}
