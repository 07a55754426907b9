"""Corrections in format 1, which said what was wanted and not what was done. Each is worked out once."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from lcr.characters.resolved import PROPER, WALK_ON, is_minor_alias
from lcr.corrections.correction import Answer, Move, Place, Refit, Traits, Who
from lcr.corrections.following import moves_along, newcomer, usual_name
from lcr.corrections.people import Unfit
from lcr.corrections.places import Finder
from lcr.corrections.revision import Revision
from lcr.document import Span
from lcr.formats.files import one_line

# What each kind of correction must say. A `who` is a place that mentions a character, or {"new": NAME}.
_FIELDS = {
    "move": {"mention": "place", "to": "who"},
    "move alias": {"alias": "text", "of": "place", "to": "who"},
    "move passage": {"from": "place", "until": "place", "to": "who"},
    "join": {"character": "place", "to": "place"},
    "rename": {"character": "place", "name": "text"},
    "gender": {"character": "place", "gender": "gender"},
    "drop": {"mention": "place"},
    "speaker": {"turn": "place", "to": "who or null"},
    "answer": {"first": "place", "second": "place", "aliases": "texts", "same": "true or false"},
}

# The arguments of `people.stated`.
Effect = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """`fields` are as in the file."""

    fields: dict[str, Any]
    refit: Refit | None = None

    @property
    def id(self) -> str:
        return str(self.fields["id"])

    @property
    def note(self) -> str:
        return one_line(str(self.fields.get("note", self.fields["do"])))


def effect_of(request: Request, revision: Revision, finder: Finder) -> Effect:
    return _Deciding(revision, finder, request.id, "note" in request.fields).effect(request.fields)


def effect_of_answer(answer: Answer, key: str, revision: Revision, finder: Finder) -> Effect:
    """`key` is for the character that a no makes."""
    return _Deciding(revision, finder, key).answer(answer)


@dataclass
class _Deciding:
    """The reader, which alone wrote a `note`, named a character by a use of its commonest name."""

    revision: Revision
    finder: Finder
    key: str
    is_from_reader: bool = False

    def effect(self, edit: dict[str, Any]) -> Effect:
        revision = self.revision
        match edit["do"]:
            case "move":
                return self._move([self._mention(edit["mention"], exactly=True)], edit["to"])
            case "move alias":
                source = revision.owner(self._mention(edit["of"]))
                return self._move(self._uses(source, [edit["alias"]]), edit["to"])
            case "move passage":
                first, last = self._mention(edit["from"]), self._span(edit["until"])
                members = revision.members[revision.owner(first)]
                return self._move([span for span in members if first[0] <= span[0] <= last[0]], edit["to"])
            case "join":
                return self._join(self._character(edit["character"]), self._character(edit["to"]))
            case "rename":
                who = self._character(edit["character"])
                return {"characters": [Traits(who=who, name=one_line(edit["name"]) or "?", standing=PROPER)]}
            case "gender":
                return {"characters": [Traits(who=self._character(edit["character"]), gender=edit["gender"])]}
            case "drop":
                return {"moves": [Move(at=[self._span(edit["mention"])], to=None)]}
            case "speaker":
                return self._speaker(edit["turn"], edit["to"])
        first, second = self._mention(edit["first"]), self._mention(edit["second"])
        return self.answer(Answer(first=first, second=second, aliases=edit["aliases"], same=edit["same"]))

    def answer(self, answer: Answer) -> Effect:
        revision, effect = self.revision, Effect(answer=answer)
        host, guest = revision.owner(answer.first), revision.owner(answer.second)
        if answer.same == (host == guest):
            return effect
        if not answer.same:
            return effect | self._moved(self._uses(host, answer.aliases), self.key)
        named = revision.names_of(guest)
        asked = [span for span in named if revision.aliases[span] in answer.aliases]
        if is_minor_alias(len(asked), len(named)):
            return effect | self._moved(asked, host)
        return effect | self._join(*sorted((guest, host), key=lambda number: len(revision.members[number])))

    def _move(self, spans: list[Span], to: dict[str, Any]) -> Effect:
        target = self._target(to)
        effect = self._moved(spans, target, one_line(to.get("new", "")))
        effect["moves"].append(Move(at=sorted(spans), to=target, sure=True))
        return effect

    def _moved(self, spans: list[Span], target: Who, name: str = "") -> Effect:
        revision, source = self.revision, self.revision.owner(spans[0])
        moves, traits = moves_along(revision, spans, target), []
        going = set(moves[0].at)
        is_named = bool(name) or not revision.aliases.keys().isdisjoint(going)
        if isinstance(target, str):
            found = newcomer(revision, target, going)
            given = {"name": name or found.name, "standing": PROPER if is_named else WALK_ON}
            traits.append(found.model_copy(update=given))
        elif is_named and revision.standing.get(target, PROPER) != PROPER:
            traits.append(Traits(who=target, standing=PROPER))
        left, called = revision.members[source] - going, revision.characters[source].name
        had, has = (called in map(revision.aliases.get, side) for side in (going, left))
        if left and had and not has and source != target:
            traits.append(Traits(who=source, name=usual_name(revision, left)))
        return {"moves": moves, "characters": traits}

    def _join(self, guest: int, host: int) -> Effect:
        revision = self.revision
        standing = PROPER if revision.standing.get(guest, PROPER) == PROPER else None
        traits = Traits(who=host, standing=standing, narrator=revision.characters[guest].narrator or None)
        return {"join": (guest, host), "characters": [traits]}

    def _speaker(self, place: dict[str, Any], to: dict[str, Any] | None) -> Effect:
        """The turn's `je` goes along."""
        revision, target = self.revision, self._target(to) if to else None
        if not (turn := self.finder.turn(self._span(place))):
            raise Unfit(f"{place['text']!r} no longer opens a turn")
        quote, (start, end) = revision.turns[turn], turn
        moves = [Move(what="speaker", at=[turn], to=target, sure=True)]
        if target is not None and quote.addressee == target:
            moves.append(Move(what="addressee", at=[turn], to=quote.speaker))
        if target is not None and quote.speaker is not None:
            inner = [span for span in revision.turns if span != turn and start <= span[0] and span[1] <= end]
            said = (span for span in revision.members[quote.speaker] if start <= span[0] < end)
            going = (span for span in said if not any(low <= span[0] < high for low, high in inner))
            moves.append(Move(at=sorted(filter(revision.is_first_person, going)), to=target))
        named = [Traits(who=self.key, name=one_line(to["new"]) or "?")] if to and target == self.key else []
        return {"moves": moves, "characters": named}

    def _uses(self, character: int, aliases: list[str]) -> list[Span]:
        revision = self.revision
        if uses := [span for span in revision.members[character] if revision.designation(span) in aliases]:
            return uses
        raise Unfit(f"{revision.characters[character].name} is no longer called {' or '.join(aliases)}")

    def _target(self, to: dict[str, Any]) -> Who:
        return self._character(to) if "start" in to else self.key

    def _character(self, place: dict[str, Any]) -> int:
        revision, span = self.revision, self._mention(place)
        owner = revision.owner(span)
        uses = Counter(filter(None, map(revision.designation, revision.members[owner])))
        rivals = map(revision.designation, revision.names_of(owner) or revision.members[owner])
        if self.is_from_reader and 2 * uses[revision.designation(span)] < max(uses[name] for name in rivals):
            raise Unfit(f"{place['text']} is now part of {revision.characters[owner].name}")
        return owner

    def _mention(self, place: dict[str, Any], exactly: bool = False) -> Span:
        if found := self.finder.mention(self._span(place), exactly):
            return found
        raise Unfit(f"{place['text']!r} at {place['start']} is no longer a mention")

    def _span(self, place: dict[str, Any]) -> Span:
        start, words, before, after = place["start"], place["text"], place.get("before"), place.get("after")
        may_shift = bool(before or after) and not place.get("repeated")
        if span := self.finder.span(
            Place(start, start + len(words), before or "", words + (after or "")), may_shift
        ):
            return span
        raise Unfit(f"the passage with {words!r} at {start} has changed")


def fault_in(entry: dict[str, Any]) -> str:
    if not isinstance(entry.get("id"), str):
        return "has no id"
    if not isinstance(entry.get("do"), str) or entry["do"] not in _FIELDS:
        return f"must do one of: {', '.join(_FIELDS)}"
    fields = _FIELDS[entry["do"]].items()
    wrong = (f"needs {name!r} ({kind})" for name, kind in fields if not _is(kind, entry, name))
    return next(wrong, "")


def _is(kind: str, entry: dict[str, Any], name: str) -> bool:
    match entry.get(name, ...):
        case {"start": int(), "text": str(text)} as place if text:
            return kind[:3] in ("pla", "who") and all(
                isinstance(place.get(s, ""), str) for s in ("before", "after")
            )
        case {"new": str()}:
            return kind.startswith("who")
        case None:
            return kind == "who or null"
        case bool():
            return kind == "true or false"
        case str(text):
            return (
                bool(text.strip())
                if kind == "text"
                else kind == "gender" and text in ("male", "female", "unknown")
            )
        case list(texts):
            return kind == "texts" and all(isinstance(text, str) for text in texts)
    return False
