"""A log applied to a run. A correction that was made on another run is fitted to this one first, once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lcr.characters.resolved import Resolved
from lcr.corrections.correction import Correction, Person, Refit, Traits, Who
from lcr.corrections.format_1 import Request, effect_of, effect_of_answer
from lcr.corrections.log import Entry
from lcr.corrections.people import Unfit, consists_of, holder, is_no_more_than, stated
from lcr.corrections.places import Finder
from lcr.corrections.revision import Revision
from lcr.document import Span
from lcr.formats.writing import digest


@dataclass(frozen=True)
class Base:
    """What the model and the cast list give. `listed` has the traits that the list changed, by character.

    `baked` are the ids of the corrections that the book holds already, in a folder that has only its tables.
    """

    book: Resolved
    listed: Mapping[int, dict[str, str]] = field(default_factory=dict)
    baked: frozenset[str] = frozenset()

    @cached_property
    def mark(self) -> str:
        """Two runs in which ids and offsets mean the same have the same part before the hyphen."""
        book = self.book
        turns = [(quote.start, quote.end) for quote in book.quotes]
        parts = [book.text, book.spans(), book.chains(), turns], sorted(self.listed.items())
        return "-".join(digest(json.dumps(part).encode())[:8] for part in parts)


@dataclass(frozen=True)
class Corrected:
    """`entries` are for the log. By id, `applied` has what each did here, and `remarks` what it could not."""

    base: Base
    book: Resolved
    entries: list[Entry]
    applied: dict[str, Correction]
    remarks: dict[str, str]
    made: dict[str, int]

    def left_out(self) -> list[str]:
        return [name for name in self.remarks if name not in self.applied]


def corrected(base: Base, entries: Sequence[Entry]) -> Corrected:
    if not entries:
        return Corrected(base, base.book, [], {}, {}, {})
    fitter, kept, applied, remarks = _Fitter(base), [], {}, {}
    for entry in entries:
        kept.append(entry := entry if entry.id in base.baked else fitter.fitted(entry))
        if entry.id in base.baked:
            continue
        if isinstance(entry, Request) or entry.refit and entry.refit.left_out:
            remarks[entry.id] = entry.refit.left_out if entry.refit else ""
            continue
        done, remark = _heeding_the_list(fitter.translated(entry), base)
        if done.moves or done.join or done.characters or done.answer:
            fitter.revision.apply(done)
            applied[entry.id] = done
        if remark := remark or _lost(entry, done):
            remarks[entry.id] = remark
    return Corrected(base, fitter.revision.finished(), kept, applied, remarks, fitter.revision.made)


class _Fitter:
    def __init__(self, base: Base) -> None:
        self.base, self.revision = base, Revision(base.book)
        self.finder, self._ids = Finder(self.revision), {character.id for character in base.book.characters}
        # Characters that corrections made, and that this run has of its own accord.
        self._found: dict[Who, Who] = {}

    def fitted(self, entry: Entry) -> Entry:
        """An earlier fit to this run holds, so that taking one correction back changes no other."""
        if isinstance(entry, Correction) and self._is_literal(entry):
            return entry.model_copy(update={"refit": None})
        if entry.refit and self._still_holds(entry, entry.refit):
            return entry
        try:
            if isinstance(entry, Request):
                effect = effect_of(entry, self.revision, self.finder)
                return stated(
                    self.revision, self.base.listed, id=entry.id, note=entry.note, on=self.base.mark, **effect
                )
            refit = self._refit(entry)
        except Unfit as reason:
            refit = Refit(on=self.base.mark, left_out=str(reason))
        return (
            replace(entry, refit=refit)
            if isinstance(entry, Request)
            else entry.model_copy(update={"refit": refit})
        )

    def translated(self, entry: Correction) -> Correction:
        """With this run's ids and offsets."""
        if not (refit := entry.refit):
            return entry
        if refit.instead:
            return refit.instead
        ids = {p.who: who for p, who in zip(entry.people, refit.people, strict=True) if who is not None}
        spans = {place[:2]: span for place, span in zip(entry.places, refit.places, strict=True) if span}
        self._found |= {key: who for key, who in ids.items() if isinstance(key, str) and key != who}
        moves = [
            move.model_copy(update={"at": at, "to": None if move.to is None else ids[move.to]})
            for move in entry.moves
            if (at := [spans[span] for span in move.at if span in spans])
        ]
        answer = entry.answer
        if answer and answer.first in spans and answer.second in spans:
            answer = answer.model_copy(update={"first": spans[answer.first], "second": spans[answer.second]})
        return Correction(
            id=entry.id,
            characters=[t.model_copy(update={"who": ids[t.who]}) for t in entry.characters if t.who in ids],
            moves=moves,
            join=entry.join and (ids[entry.join[0]], ids[entry.join[1]]),
            answer=answer,
            people=[p.model_copy(update={"who": ids[p.who]}) for p in entry.people if p.who in ids],
        )

    def _is_this_run(self, mark: str) -> bool:
        return mark.partition("-")[0] == self.base.mark.partition("-")[0]

    def _are_here(self, people: Sequence[Who | None], spans: Sequence[Span | None]) -> bool:
        """A file may have been edited by hand."""
        length = len(self.base.book.text)
        has_ids = all(not isinstance(who, int) or who in self._ids for who in people)
        return has_ids and all(0 <= span[0] < span[1] <= length for span in spans if span)

    def _is_literal(self, entry: Correction) -> bool:
        spans = [span for move in entry.moves for span in move.at]
        return self._is_this_run(entry.on) and self._are_here([p.who for p in entry.people], spans)

    def _still_holds(self, entry: Entry, refit: Refit) -> bool:
        if not self._is_this_run(refit.on) or refit.left_out or isinstance(entry, Request):
            return self._is_this_run(refit.on) and bool(refit.left_out)
        if refit.instead:
            return self._is_literal(refit.instead)
        known = {
            person.who for person, who in zip(entry.people, refit.people, strict=False) if who is not None
        }
        is_whole = (len(refit.people), len(refit.places)) == (len(entry.people), len(entry.places))
        return is_whole and known.issuperset(entry.parties()) and self._are_here(refit.people, refit.places)

    def _refit(self, entry: Correction) -> Refit:
        spans = self._spans(entry)
        if entry.answer and not (entry.moves or entry.join):
            return self._confirmed(entry, spans)
        if entry.moves and not any(spans.get(span) for move in entry.moves for span in move.at):
            raise Unfit("its passage has changed, or its words are no longer a mention or a turn")
        moved = {
            here: move.to
            for move in entry.moves
            for span in move.at
            if move.what == "mention" and (here := spans.get(span))
        }
        holders = {
            p.who: holder(self.revision, list(filter(None, map(spans.get, p.at)))) for p in entry.people
        }
        people = [self._recognised(person, entry, holders, moved) for person in entry.people]
        for person, who in zip(entry.people, people, strict=True):
            if who is None and person.who in entry.parties():
                now = holders[person.who]
                fate = (
                    f"part of {self.revision.characters[now].name}"
                    if now
                    else "split, or in a changed passage"
                )
                raise Unfit(f"{person.called} is no longer the same person, but {fate}")
        return Refit(on=self.base.mark, people=people, places=[spans[place[:2]] for place in entry.places])

    def _spans(self, entry: Correction) -> dict[Span, Span | None]:
        turns = {span for move in entry.moves if move.what != "mention" for span in move.at}
        moved = {span for move in entry.moves for span in move.at}
        marked = {span for move in entry.moves if move.kind for span in move.at}
        spans: dict[Span, Span | None] = {}
        for place in entry.places:
            was, span = (place.start, place.end), self.finder.span(place)
            if span and was in turns:
                span = self.finder.turn(span)
            elif span:
                is_new = was in marked and span[0] < span[1] <= len(self.base.book.text)
                span = self.finder.mention(span, exactly=was in moved) or (span if is_new else None)
            spans[was] = span
        return spans

    def _recognised(
        self,
        person: Person,
        entry: Correction,
        holders: dict[Who, int | None],
        moved: dict[Span, Who | None],
    ) -> Who | None:
        revision, number = self.revision, holders[person.who]
        if isinstance(person.who, str):
            if person.who in self._found or person.who in revision.made:
                return self._found.get(person.who, person.who)
            arriving = [span for span, to in moved.items() if to == person.who]
            number = holder(revision, [span for span in arriving if span in revision.aliases] or arriving)
            if (
                number is None
                or number in holders.values()
                or not consists_of(revision, number, set(arriving))
            ):
                return person.who
        else:
            # This run may have made the join already.
            joined = [p for p in entry.people if p.who in (entry.join or ()) and holders[p.who] == number]
            if number is None or not is_no_more_than(revision, number, joined or [person], moved):
                return None
        return next((key for key, made in revision.made.items() if made == number), number)

    def _confirmed(self, entry: Correction, spans: dict[Span, Span | None]) -> Refit:
        """An answer that agreed with its run changed nothing there, and may have to here."""
        assert entry.answer
        first, second = spans.get(entry.answer.first), spans.get(entry.answer.second)
        if not first or not second:
            raise Unfit("one of its names is no longer a mention")
        answer = entry.answer.model_copy(update={"first": first, "second": second})
        effect = effect_of_answer(answer, entry.id, self.revision, self.finder)
        instead = stated(self.revision, self.base.listed, id=entry.id, on=self.base.mark, **effect)
        return Refit(on=self.base.mark, instead=instead)


def _heeding_the_list(correction: Correction, base: Base) -> tuple[Correction, str]:
    """A trait that the cast list has changed since the correction was made is the list's."""
    if not base.listed:
        return correction, ""
    then, kept, remark = {person.who: person.listed for person in correction.people}, list[Traits](), ""
    for traits in correction.characters:
        now = base.listed.get(traits.who, {}) if isinstance(traits.who, int) else {}
        for trait, value in now.items():
            if value != then[traits.who].get(trait) and getattr(traits, trait) not in (None, value):
                traits, remark = traits.model_copy(update={trait: None}), f"the cast list now says {value}"
        kept.append(traits)
    is_void = remark and not (correction.moves or correction.join)
    return correction.model_copy(update={"characters": [] if is_void else kept}), remark


def _lost(entry: Correction, done: Correction) -> str:
    wanted, found = (len({span for move in one.moves for span in move.at}) for one in (entry, done))
    return f"{wanted - found:,} of its {wanted:,} mentions and turns are not in this run" * (found < wanted)
