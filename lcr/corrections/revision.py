"""A book being corrected. It does what it is told and decides nothing, as the reader's `revision.js` does."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from lcr.characters.resolved import PROPER, Resolved, span_of
from lcr.corrections.correction import ROLES, Correction, Move, Role, Traits, Who
from lcr.document import Character, Mention, Span, reading_order
from lcr.language import Language, plain
from lcr.language.terms import FIRST_SINGULAR


@cache
def pronoun_words(language: Language, *classes: int) -> frozenset[str]:
    """With and without the apostrophe, which some annotators leave outside the mention."""
    return frozenset(form for word in language.pronouns(*classes) for form in (word, word.rstrip("'")))


class Revision:
    """`made` has the id of each character that corrections made, by its key."""

    def __init__(self, book: Resolved) -> None:
        self.book, self.language = book, book.rules
        self.mentions = {span_of(mention): mention for mention in book.mentions}
        self.turns = {(quote.start, quote.end): quote for quote in book.quotes}
        self.characters = {character.id: character for character in book.characters}
        self.aliases, self.standing = dict(book.aliases), dict(book.standing)
        self.members: dict[int, set[Span]] = defaultdict(set)
        self.parts: dict[int | None, set[tuple[Span, Role]]] = defaultdict(set)
        for span, mention in self.mentions.items():
            self.members[mention.character].add(span)
        for span, quote in self.turns.items():
            for role in ROLES:
                self.parts[getattr(quote, role)].add((span, role))
        self.made: dict[str, int] = {}
        self.touched: set[int] = set()
        self._answered: set[tuple[Span, Span]] = set()
        self._last_id = max(self.characters, default=0)

    def owner(self, span: Span) -> int:
        return self.mentions[span].character

    def number(self, who: Who) -> int:
        return self.made[who] if isinstance(who, str) else who

    def names_of(self, character: int) -> list[Span]:
        return [span for span in self.members[character] if span in self.aliases]

    def words(self, span: Span) -> str:
        return " ".join(self.book.text[slice(*span)].split())

    def designation(self, span: Span) -> str:
        """A name's alias, or a noun phrase's words. A pronoun has none."""
        words = self.book.text[slice(*span)].lower() if self.mentions[span].kind == "noun" else ""
        return self.aliases.get(span, words)

    def is_first_person(self, span: Span) -> bool:
        word = plain(self.words(span)).replace("’", "'").partition("-")[0]
        return word in pronoun_words(self.language, FIRST_SINGULAR)

    def parent(self, span: Span) -> Span | None:
        """The mention that it depends on, while both are one character's. A dropped one is passed over."""
        parent = self.book.follows.get(span)
        while parent and parent not in self.mentions:
            parent = self.book.follows.get(parent)
        return parent if parent and self.owner(parent) == self.owner(span) else None

    def apply(self, correction: Correction) -> None:
        for person in correction.people:
            if isinstance(person.who, str) and person.who not in self.made:
                self.made[person.who] = self.new_character(person.called)
        for move in correction.moves:
            self.move(move)
        if correction.join:
            self.join(*map(self.number, correction.join))
        for traits in correction.characters:
            self.describe(traits)
        if answer := correction.answer:
            self._answered.add((answer.first, answer.second))

    def new_character(self, name: str = "") -> int:
        self._last_id += 1
        self.characters[self._last_id] = Character(self._last_id, name, 0)
        self.touched.add(self._last_id)
        return self._last_id

    def describe(self, traits: Traits) -> None:
        number, given = self.number(traits.who), traits.model_dump(exclude={"who"}, exclude_none=True)
        if standing := given.pop("standing", None):
            self.standing[number] = standing
        self.characters[number] = replace(self.characters[number], **given)

    def move(self, move: Move) -> None:
        """A span that is no longer a mention, or a turn, is passed over."""
        target = None if move.to is None else self.number(move.to)
        for span in move.at:
            if move.what == "mention":
                if move.kind and span not in self.mentions and target is not None:
                    self._mark(Mention(*span, target, move.kind))
                if span in self.mentions:
                    self._give(span, target, move.sure)
            elif span in self.turns and move.what == "turn":
                for role in ROLES:
                    self._cast_as(span, role, None)
                del self.turns[span]
            elif span in self.turns and move.what != "turn":
                self._cast_as(span, move.what, target, move.sure)

    def join(self, guest: int, host: int) -> None:
        for span in list(self.members[guest]):
            self._give(span, host)
        for span, role in list(self.parts[guest]):
            self._cast_as(span, role, host)

    def finished(self) -> Resolved:
        """A character keeps its id. One that has neither a mention nor a part in a turn is gone."""
        kept = [number for number in self.characters if self.members[number] or self.parts[number]]
        characters = [self._recounted(n) if n in self.touched else self.characters[n] for n in kept]
        return replace(
            self.book,
            mentions=[self.mentions[span] for span in sorted(self.mentions, key=reading_order)],
            characters=sorted(characters, key=lambda character: (-character.mentions, character.id)),
            quotes=[
                replace(q, addressee=None) if q.addressee == q.speaker else q for q in self.turns.values()
            ],
            aliases={span: alias for span, alias in self.aliases.items() if span in self.mentions},
            follows={span: parent for span in self.mentions if (parent := self.parent(span))},
            standing={number: self.standing.get(number, PROPER) for number in kept},
            questions=[
                question
                for question in self.book.questions
                if {question.first, question.second} <= self.mentions.keys()
                and (question.first, question.second) not in self._answered
            ],
        )

    def _mark(self, mention: Mention) -> None:
        span = span_of(mention)
        self.mentions[span] = mention
        self.members[mention.character].add(span)
        self.aliases.pop(span, None)
        if mention.kind == "name":
            self.aliases[span] = self.words(span)

    def _give(self, span: Span, target: int | None, is_sure: bool = False) -> None:
        mention = self.mentions[span]
        self.members[mention.character].remove(span)
        self.touched.add(mention.character)
        if target is None:
            del self.mentions[span]
            return
        confidence = 1.0 if is_sure else mention.confidence
        self.mentions[span] = replace(mention, character=target, confidence=confidence)
        self.members[target].add(span)
        self.touched.add(target)

    def _cast_as(self, span: Span, role: Role, target: int | None, is_sure: bool = False) -> None:
        quote = self.turns[span]
        self.parts[getattr(quote, role)].remove((span, role))
        self.parts[target].add((span, role))
        if role == "speaker":
            self.turns[span] = replace(quote, speaker=target, confidence=1.0 if is_sure else quote.confidence)
        else:
            self.turns[span] = replace(quote, addressee=target)

    def _recounted(self, number: int) -> Character:
        character, spans = self.characters[number], sorted(self.members[number])
        aliases = Counter(filter(None, map(self.aliases.get, spans)))
        named_at = character.named_at
        if all(start != named_at for start, _ in spans):
            name = character.name.lower()
            spans.sort(key=lambda span: (self.designation(span).lower() != name, span not in self.aliases))
            named_at = spans[0][0] if spans else None
        spellings = tuple(alias for alias, _ in aliases.most_common())
        return replace(character, mentions=len(spans), aliases=spellings, named_at=named_at)


def moved_between(before: Iterable[Mention], after: Iterable[Mention]) -> Counter[tuple[int, int]]:
    """The mentions that went from one character to another."""
    owners = {span_of(mention): mention.character for mention in before}
    return Counter((was, m.character) for m in after if (was := owners[span_of(m)]) != m.character)
