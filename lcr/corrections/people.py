"""Describing a correction's characters, and knowing them again in another run."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lcr.corrections.correction import Correction, Move, Person, Traits, Who
from lcr.corrections.places import place_of
from lcr.corrections.revision import Revision
from lcr.document import Span
from lcr.formats.files import one_line

SAMPLED, TELLING_SHARE = 6, 0.05
# Two runs have one person if this much of either's names is the other's.
_SHARED = 2 / 3
# Another model finds a few mentions more.
_SLACK = 2


class Unfit(Exception):
    """Why a correction cannot be applied to this run."""


def stated(
    revision: Revision,
    listed: Mapping[int, dict[str, str]],
    moves: Sequence[Move] = (),
    characters: Sequence[Traits] = (),
    **said: Any,
) -> Correction:
    """A correction with its evidence, taken before it is applied. Characters may be given by id."""
    keys = {number: key for key, number in revision.made.items()}

    def known(who: Who) -> Who:
        return keys.get(who, who) if isinstance(who, int) else who

    moves = [move if move.to is None else move.model_copy(update={"to": known(move.to)}) for move in moves]
    characters = [traits.model_copy(update={"who": known(traits.who)}) for traits in characters]
    join = tuple(map(known, said.pop("join", None) or ()))
    moved = {span for move in moves if move.what == "mention" for span in move.at}
    sources = sorted({revision.owner(span) for span in moved if span in revision.mentions})
    names = {traits.who: traits.name for traits in characters}
    everyone = [*(move.to for move in moves if move.to is not None), *join, *names, *map(known, sources)]
    people = [
        Person(who=who, called=names.get(who) or "?")
        if isinstance(who, str) and who not in revision.made
        else _described(revision, who, moved, listed)
        for who in dict.fromkeys(everyone)
    ]
    spans = [span for move in moves for span in move.at] + [span for one in people for span in one.at]
    spans += [answer.first, answer.second] if (answer := said.get("answer")) else []
    places = [place_of(revision.book.text, span) for span in sorted(set(spans))]
    return Correction(
        moves=moves, characters=characters, join=join or None, people=people, places=places, **said
    )


def holder(revision: Revision, spans: Sequence[Span]) -> int | None:
    """The character that has most of these mentions, if one has."""
    owners = Counter(revision.owner(span) for span in spans if span in revision.mentions)
    return next((who for who, count in owners.most_common(1) if count >= _SHARED * owners.total()), None)


def is_no_more_than(
    revision: Revision, character: int, people: Collection[Person], moved: Collection[Span]
) -> bool:
    """Whether the character has swallowed no one but these people, and what is being moved."""
    spans = [span for span in revision.members[character] if span not in moved]
    names = [revision.aliases[span].lower() for span in spans if span in revision.aliases]
    if not (named := sum(person.named for person in people)):
        return _SHARED * (len(spans) - _SLACK) <= sum(person.mentions for person in people)
    known = {alias.lower() for person in people for alias in person.aliases}
    is_known = sum(name in known for name in names) >= _SHARED * len(names)
    return is_known and _SHARED * (len(names) - _SLACK) <= named


def consists_of(revision: Revision, character: int, moved: Collection[Span]) -> bool:
    """Whether a run has made, of its own accord, the character that these mentions were to become."""
    spans = _telling(revision, revision.members[character])
    return sum(span in moved for span in spans) >= _SHARED * len(spans)


def _telling(revision: Revision, spans: Collection[Span]) -> list[Span]:
    """The names, or else the descriptions, unless they are rare. A narrator is known by the first person."""
    pools = [span for span in spans if span in revision.aliases], list(filter(revision.designation, spans))
    return next((pool for pool in pools if pool and len(pool) >= TELLING_SHARE * len(spans)), list(spans))


def _described(
    revision: Revision, who: Who, moved: Collection[Span], listed: Mapping[int, dict[str, str]]
) -> Person:
    number = revision.number(who)
    spans = sorted(span for span in revision.members[number] if span not in moved)
    names = [span for span in spans if span in revision.aliases]
    pool = _telling(revision, spans)
    count = min(len(pool), SAMPLED)
    return Person(
        who=who,
        called=one_line(revision.characters[number].name) or "?",
        aliases=sorted({revision.aliases[span] for span in names}),
        named=len(names),
        mentions=len(spans),
        at=[pool[rank * len(pool) // count] for rank in range(count)],
        listed=listed.get(number, {}),
    )
