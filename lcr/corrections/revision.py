"""A book whose characters are being corrected. Cast lists and the reader's edits both act through it.

The reader's `revision.js` does the same, and a test holds the two together.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from lcr.characters.profiles import gender_and_number
from lcr.characters.resolved import PROPER, Resolved, span_of
from lcr.characters.standing import standings
from lcr.document import Character, Mention, Span
from lcr.language import Language, plain, tokenize
from lcr.language.terms import FIRST_SINGULAR
from lcr.speech.quote import Quote


@cache
def first_person_words(language: Language) -> frozenset[str]:
    """With and without the apostrophe, which some annotators leave outside the mention."""
    return frozenset(form for word in language.pronouns(FIRST_SINGULAR) for form in (word, word.rstrip("'")))


class Revision:
    def __init__(self, book: Resolved) -> None:
        self.book, self.language = book, book.rules
        self.mentions = {span_of(mention): mention for mention in book.mentions}
        self.characters = {character.id: character for character in book.characters}
        self.quotes, self.follows, self.standing = list(book.quotes), dict(book.follows), dict(book.standing)
        self.members: dict[int, set[Span]] = defaultdict(set)
        for span, mention in self.mentions.items():
            self.members[mention.character].add(span)
        self.answered: set[tuple[Span, Span]] = set()
        self._touched: set[int] = set()
        self._named: set[int] = set()
        self._traits: dict[int, dict[str, str]] = defaultdict(dict)

    def owner(self, span: Span) -> int:
        return self.mentions[span].character

    def names_of(self, character: int) -> list[Span]:
        return [span for span in self.members[character] if span in self.book.aliases]

    def designation(self, span: Span) -> str:
        """A name's alias, or a noun phrase's words. A pronoun has none."""
        words = self.book.text[slice(*span)].lower() if self.mentions[span].kind == "noun" else ""
        return self.book.aliases.get(span, words)

    def is_first_person(self, span: Span) -> bool:
        return plain(self.book.text[slice(*span)]).replace("’", "'").partition("-")[0] in first_person_words(
            self.language
        )

    def new_character(self, name: str = "") -> int:
        number = max(self.characters, default=0) + 1
        self.characters[number] = Character(number, name, 0)
        if name:
            self.describe(number, name=name)
        return number

    def describe(self, character: int, **traits: str) -> None:
        """A name, gender or number that holds. Whoever is given a name is a character proper."""
        self._traits[character] |= traits
        self._touched.add(character)
        if "name" in traits:
            self._named.add(character)

    def keep_name(self, character: int) -> None:
        self._traits[character].setdefault("name", self.characters[character].name)

    def make_narrator(self, character: int) -> None:
        for person in self.characters.values():
            if person.narrator != (person.id == character):
                self.characters[person.id] = replace(person, narrator=not person.narrator)

    def move(self, spans: Iterable[Span], target: int, staying: Collection[Span] = ()) -> None:
        """With what depends on them, but for `staying`, and with the turns that they tag."""
        chosen = {span for span in spans if self.owner(span) != target}
        for source in sorted({self.owner(span) for span in chosen}):
            going = self._with_dependents(chosen & self.members[source], source, staying)
            self._move_turns(source, going, target)
            self._hand_over(going, source, target)

    def join(self, guest: int, host: int) -> None:
        if self.characters[guest].narrator:
            self.make_narrator(host)
        self.move(self.members[guest], host)

    def trust(self, span: Span, confidence: float) -> None:
        self.mentions[span] = replace(self.mentions[span], confidence=round(confidence, 2))

    def drop(self, span: Span) -> None:
        character = self.mentions.pop(span).character
        self.members[character].remove(span)
        self._touched.add(character)
        parent = self.follows.pop(span, None)
        for child in [link for link in self.members[character] if self.follows.get(link) == span]:
            del self.follows[child]
            self.follows |= {child: parent} if parent else {}

    def set_speaker(self, number: int, speaker: int | None) -> None:
        """The turn's `je` goes along, and nothing that depends on it."""
        quote = self.quotes[number]
        addressee = quote.speaker if quote.addressee == speaker else quote.addressee
        self.quotes[number] = replace(quote, speaker=speaker, addressee=addressee, confidence=1.0)
        if speaker is not None and quote.speaker is not None and quote.speaker != speaker:
            inner = [
                turn for turn in self.quotes if turn != self.quotes[number] and _holds(quote, turn.start)
            ]
            inner = [turn for turn in inner if turn.end <= quote.end]
            going = {
                span
                for span in self.members[quote.speaker]
                if _holds(quote, span[0]) and self.is_first_person(span)
                if not any(_holds(turn, span[0]) for turn in inner)
            }
            self._hand_over(going, quote.speaker, speaker)

    def finished(self) -> Resolved:
        """A character keeps its id. One that has no mention left is gone, and so is its part in any turn."""
        kept = (number for number in self.characters if self.members[number])
        characters = {
            number: self._redescribed(number) if number in self._touched else self.characters[number]
            for number in kept
        }
        mentions = list(self.mentions.values())
        standing = standings(self.book.text, list(characters.values()), mentions, self.language)
        for number in characters:
            if number in self._named or self.standing.get(number) == PROPER:
                standing[number] = PROPER
            elif number not in self._touched:
                standing[number] = self.standing.get(number, PROPER)
        parties: dict[int | None, int] = {number: number for number in characters}
        quotes = [
            replace(quote, speaker=parties.get(quote.speaker), addressee=parties.get(quote.addressee))
            for quote in self.quotes
        ]
        return replace(
            self.book,
            mentions=mentions,
            characters=sorted(characters.values(), key=lambda person: (-person.mentions, person.id)),
            quotes=[
                replace(turn, addressee=None) if turn.addressee == turn.speaker else turn for turn in quotes
            ],
            aliases={span: alias for span, alias in self.book.aliases.items() if span in self.mentions},
            follows=self.follows,
            standing=standing,
            questions=[
                question
                for question in self.book.questions
                if {question.first, question.second} <= self.mentions.keys()
                and (question.first, question.second) not in self.answered
            ],
        )

    def _with_dependents(self, chosen: set[Span], source: int, staying: Collection[Span]) -> set[Span]:
        children = defaultdict(list)
        for span in self.members[source]:
            if span in self.follows and span not in staying:
                children[self.follows[span]].append(span)
        going, waiting = set(chosen), list(chosen)
        while waiting:
            waiting += (found := [child for child in children[waiting.pop()] if child not in going])
            going.update(found)
        return going

    def _move_turns(self, source: int, going: set[Span], target: int) -> None:
        """A turn's speaker, or addressee, goes with their first mention within it, or else the nearest."""
        spans = sorted(self.members[source])
        starts = np.array([start for start, _ in spans])
        for number, quote in enumerate(self.quotes):
            if source in (quote.speaker, quote.addressee):
                after = int(np.searchsorted(starts, quote.start))
                around = spans[max(after - 1, 0) : after + 1]
                if min(around, key=lambda span: max(quote.start - span[0], span[0] - quote.end, 0)) in going:
                    speaker, addressee = (
                        target if who == source else who for who in (quote.speaker, quote.addressee)
                    )
                    self.quotes[number] = replace(quote, speaker=speaker, addressee=addressee)

    def _hand_over(self, going: set[Span], source: int, target: int) -> None:
        for span in self.members[source]:
            if span in self.follows and (span in going) != (self.follows[span] in going):
                del self.follows[span]
        for span in going:
            self.mentions[span] = replace(self.mentions[span], character=target)
        self.members[source] -= going
        self.members[target] |= going
        self._touched |= {source, target}

    def _redescribed(self, number: int) -> Character:
        """A name that its mentions have left gives way to the commonest that they have now."""
        character, spans, text = self.characters[number], sorted(self.members[number]), self.book.text
        aliases = Counter(filter(None, map(self.book.aliases.get, spans)))
        name, named_at = character.name, character.named_at
        is_lost = name not in aliases and name in character.aliases or not name
        if is_lost or (aliases and not character.aliases and self._is_derived(character)):
            words = Counter(filter(None, map(self.designation, spans)))
            wanted = (aliases or words or Counter([""])).most_common(1)[0][0]
            source = next(span for span in spans if self.designation(span) == wanted)
            name, named_at = self.book.aliases.get(source, " ".join(text[slice(*source)].split())), source[0]
        elif all(start != named_at for start, _ in spans):
            named_at = next((span for span in spans if span in self.book.aliases), spans[0])[0]
        gender, count = character.gender, character.number
        if not character.mentions:
            forms = [tokenize(text[slice(*span)], self.language).forms or ["?"] for span in spans]
            marks = [
                self.language.phrases.read_phrase(words, len(words), frozenset()).marks for words in forms
            ]
            gender, count = gender_and_number(np.array(marks), None)
        described = {"name": name, "gender": gender, "number": count} | self._traits[number]
        spellings = tuple(alias for alias, _ in aliases.most_common())
        return Character(
            number, described["name"], len(spans), spellings, described["gender"], described["number"],
            character.narrator, named_at,
        )  # fmt: skip

    def _is_derived(self, character: Character) -> bool:
        """Whether its name is only the words of a mention."""
        return character.named_at is not None and self.book.text.startswith(
            character.name, character.named_at
        )


def _holds(quote: Quote, offset: int) -> bool:
    return quote.start <= offset < quote.end


def moved_between(before: Iterable[Mention], after: Iterable[Mention]) -> Counter[tuple[int, int]]:
    """The mentions that went from one character to another."""
    owners = {span_of(mention): mention.character for mention in before}
    return Counter((was, m.character) for m in after if (was := owners[span_of(m)]) != m.character)
