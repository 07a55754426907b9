"""Edits made in a folder's tables, as a correction, so that the log holds every change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from lcr.characters.resolved import PROPER, Resolved, span_of
from lcr.corrections.correction import ROLES, Correction, Move, Traits, Who
from lcr.corrections.people import stated
from lcr.corrections.revision import Revision
from lcr.document import Span
from lcr.formats.files import one_line


def edits_between(
    built: Revision, edited: Resolved, listed: Mapping[int, dict[str, str]], **said: str
) -> Correction | None:
    """`built` is what the tables held when they were written. `said` has the `id`, `note` and `on`."""

    def who(number: int | None) -> Who | None:
        return number if number is None or number in built.characters else f"{said['id']}-{number}"

    groups: dict[tuple[Any, int | None, Any], list[Span]] = defaultdict(list)
    mentions = {span_of(mention): mention for mention in edited.mentions}
    turns = {(quote.start, quote.end): quote for quote in edited.quotes}
    for span, mention in mentions.items():
        if span not in built.mentions:
            kind = mention.kind if mention.kind in ("pronoun", "name") else "noun"
            groups["mention", mention.character, kind].append(span)
        elif built.owner(span) != mention.character:
            groups["mention", mention.character, ""].append(span)
    groups["mention", None, ""] = sorted(built.mentions.keys() - mentions.keys())
    groups["turn", None, ""] = sorted(built.turns.keys() - turns.keys())
    for span in (span for span in turns if span in built.turns):
        for role in ROLES:
            if getattr(turns[span], role) != getattr(built.turns[span], role):
                groups[role, getattr(turns[span], role), ""].append(span)
    moves = [Move(what=what, at=at, to=who(to), kind=kind) for (what, to, kind), at in groups.items() if at]
    traits = [Traits(who=who(number), **changed) for number, changed in _changed_traits(built, edited)]
    return stated(built, listed, moves, traits, **said) if moves or traits else None


def _changed_traits(built: Revision, edited: Resolved) -> Iterator[tuple[int, dict[str, Any]]]:
    before, after = (
        {
            c.id: {
                "name": one_line(c.name) or "?",
                "gender": c.gender,
                "number": c.number,
                "narrator": c.narrator,
            }
            | {"standing": book.standing.get(c.id, PROPER)}
            for c in book.characters
        }
        for book in (built.book, edited)
    )
    for number, traits in after.items():
        if changed := dict(item for item in traits.items() if item not in before.get(number, {}).items()):
            yield number, changed
