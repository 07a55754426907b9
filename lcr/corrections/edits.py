"""Applying the reader's corrections, in order. It needs no model."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from lcr.characters.resolved import Resolved, is_minor_alias
from lcr.corrections.file import Correction, place_of
from lcr.corrections.revision import Revision
from lcr.document import Span


class _Unfit(Exception):
    pass


def apply_corrections(book: Resolved, corrections: Sequence[Correction]) -> tuple[Resolved, dict[str, str]]:
    """Also returns, by id, why each that no longer fits was left out."""
    editor, unfit = _Editor(book), {}
    for correction in corrections:
        try:
            editor.apply(correction)
        except _Unfit as reason:
            unfit[correction["id"]] = f"{correction['do']}: {reason}"
    return editor.finished(), unfit


class _Editor(Revision):
    def __init__(self, book: Resolved) -> None:
        super().__init__(book)
        self._by_edge: dict[int, list[Span]] = defaultdict(list)
        for span in self.mentions:
            self._by_edge[span[0]].append(span)
            self._by_edge[-span[1]].append(span)

    def apply(self, edit: Correction) -> None:
        """Every place is found before anything changes."""
        match edit["do"]:
            case "move":
                self._reassign([self._mention(edit["mention"], exactly=True)], edit["to"])
            case "move alias":
                self._reassign(self._uses(self._character(edit["of"]), [edit["alias"]]), edit["to"])
            case "move passage":
                first, last = self._mention(edit["from"]), self._span(edit["until"])
                within = [span for span in self.members[self.owner(first)] if first[0] <= span[0] <= last[0]]
                self._reassign(within, edit["to"])
            case "join":
                self.join(self._character(edit["character"]), self._character(edit["to"]))
            case "rename":
                self.describe(self._character(edit["character"]), name=" ".join(edit["name"].split()))
            case "gender":
                self.describe(self._character(edit["character"]), gender=edit["gender"])
            case "drop":
                if (span := self._span(edit["mention"])) in self.mentions:
                    self.drop(span)
            case "speaker":
                self.set_speaker(self._turn(edit["turn"]), edit["to"] and self._target(edit["to"]))
            case "answer":
                self._answer(self._mention(edit["first"]), self._mention(edit["second"]), edit)

    def _answer(self, first: Span, second: Span, edit: Correction) -> None:
        host, guest = self.owner(first), self.owner(second)
        if edit["same"]:
            self._unite(guest, host, edit["aliases"])
        elif host == guest:
            self.move(self._uses(host, edit["aliases"]), self.new_character())
        self.answered.add((first, second))

    def _unite(self, guest: int, host: int, aliases: list[str]) -> None:
        named = self.names_of(guest)
        asked = [span for span in named if self.book.aliases[span] in aliases]
        if is_minor_alias(len(asked), len(named)):
            self.move(asked, host)
        else:
            self.join(*sorted((guest, host), key=lambda number: len(self.members[number])))

    def _reassign(self, spans: list[Span], to: dict[str, Any]) -> None:
        self.move(spans, self._target(to))
        for span in spans:
            self.trust(span, 1)

    def _uses(self, character: int, aliases: list[str]) -> list[Span]:
        if uses := [span for span in self.members[character] if self.designation(span) in aliases]:
            return uses
        raise _Unfit(f"{self.characters[character].name} is no longer called {' or '.join(aliases)}")

    def _target(self, to: dict[str, Any]) -> int:
        return self._character(to) if "start" in to else self.new_character(" ".join(to["new"].split()))

    def _character(self, place: dict[str, Any]) -> int:
        return self.owner(self._mention(place))

    def _mention(self, place: dict[str, Any], exactly: bool = False) -> Span:
        """Another model may draw a mention a word longer. A name then stands for the same name alone."""
        span = self._span(place)
        if span in self.mentions:
            return span
        words = place["text"].lower()
        for other in (*self._by_edge[-span[1]], *self._by_edge[span[0]]):
            alias = self.book.aliases.get(other, "").lower()
            is_same_name = alias and (words.endswith(alias) or (not exactly and alias.endswith(words)))
            if other in self.mentions and is_same_name:
                return other
        raise _Unfit(f"{place['text']!r} at {span[0]} is no longer a mention")

    def _turn(self, place: dict[str, Any]) -> int:
        start = self._span(place)[0]
        if found := [number for number, quote in enumerate(self.quotes) if quote.start == start]:
            return found[0]
        raise _Unfit(f"{place['text']!r} at {start} no longer opens a turn")

    def _span(self, place: dict[str, Any]) -> Span:
        if span := place_of(place).span_in(self.book.text):
            return span
        raise _Unfit(f"the passage with {place['text']!r} at {place['start']} has changed")
