"""The people whom a book's headings and labels name: who writes a letter, who speaks in a play or a fable."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from lcr.arrays import Ints
from lcr.document import Document, Span
from lcr.language import Language, MentionTable, Party, Tokens, plain, tokenize
from lcr.language.terms import FIRST_SINGULAR, NAME, NARRATOR, SECOND_PERSON
from lcr.speech.speakers.cues import TAG, TAG_OBJECT
from lcr.speech.turns.dialogue import LABEL_REACH, Dialogue

_PERSONS = {TAG: (FIRST_SINGULAR,), TAG_OBJECT: SECOND_PERSON}


@dataclass(frozen=True)
class Parties:
    """`of_mentions` numbers the person whom some mentions must be. `labels` are rows of `Cues`."""

    of_mentions: dict[int, int]
    labels: list[tuple[int, int, int]]


def label_spans(document: Document) -> dict[tuple[int, int], Span]:
    """Where each voice's speaker (`TAG`) and addressee (`TAG_OBJECT`) are written, by voice and role."""
    spans, previous = {}, 0
    for number, voice in enumerate(document.voices):
        low, end = max(voice.start - LABEL_REACH, previous * (previous <= voice.start), 0), voice.start
        for role, name in ((TAG_OBJECT, voice.addressee), (TAG, voice.speaker)):
            if name and (start := document.text.rfind(name, low, end)) >= 0:
                spans[number, role], end = (start, start + len(name)), start
        previous = voice.end
    return spans


def find_parties(document: Document, tokens: Tokens, table: MentionTable, dialogue: Dialogue) -> Parties:
    """A party has its labels, its `je`, the `vous` of letters to it, and the names that can be no other's."""
    if not document.voices:
        return Parties(_of_the_title(document, tokens, table), [])
    people, named = _people(document, tokens.language)
    found = _by_name(people, tokens, table)
    at = {tuple(place): mention for mention, place in enumerate(table.places.tolist())}
    spans = label_spans(document)
    places = zip(spans, map(tuple, tokens.covering(spans.values())), strict=True)
    written = {key: at[place] for key, place in places if place in at and key in named}
    found |= {mention: named[key] for key, mention in written.items()}
    anywhere = {person: mention for mention, person in found.items()}
    frame: Ints = dialogue.owner[table.first]
    labels = []
    for number, turn in enumerate(dialogue.turns):
        for role, classes in _PERSONS.items():
            if turn.voice is not None and (person := named.get((turn.voice, role))) is not None:
                within = np.arange(*np.searchsorted(table.first, (turn.start, turn.end)))
                pronouns = within[(frame[within] == number) & np.isin(table.pronoun_class[within], classes)]
                found |= dict.fromkeys(pronouns.tolist(), person)
                if person in anywhere:
                    labels.append((written.get((turn.voice, role), anywhere[person]), number, role))
    return Parties(found, labels)


def _of_the_title(document: Document, tokens: Tokens, table: MentionTable) -> dict[int, int]:
    """A fable's title lists its cast, which has no names: `The Wolf and the Lamb`."""
    if len(document.chapters) != 1:
        return {}
    phrases, words = (
        tokens.language.phrases,
        map(plain, tokenize(document.chapters[0].title, tokens.language).forms),
    )
    listed = [list(part) for is_link, part in groupby(words, {phrases.AND, ","}.__contains__) if not is_link]
    nouns = [[word for word in part if word.isalpha() or word in phrases.DEFINITE] for part in listed]
    heads = [part[-1] for part in nouns if len(part) > 1 and part[-2] in phrases.DEFINITE]
    if len(heads) < 2:
        return {}
    found = {
        row: heads.index(phrase.head) for row, phrase in enumerate(table.phrases) if phrase.head in heads
    }
    # Whoever tells it is none of them.
    return found | dict.fromkeys(np.flatnonzero(table.role == NARRATOR).tolist(), len(heads))


def _people(document: Document, language: Language) -> tuple[dict[Party, int], dict[tuple[int, int], int]]:
    """A number for each person, by name, and by voice and role. TEI's identifiers come before spelling."""
    names = {
        (number, role): language.naming.read_party(tokenize(name, language).forms)
        for number, voice in enumerate(document.voices)
        for role, name in ((TAG, voice.speaker), (TAG_OBJECT, voice.addressee))
        if name
    }
    counts = Counter(names.values())
    bearers = _by_word(counts)
    people: dict[Party, int] = {}
    for name in sorted(
        counts, key=lambda name: (-len(name.words), not name.rank, not name.civility, -counts[name])
    ):
        fuller = {people[other] for other in _namesakes(name, bearers) if other in people}
        people[name] = fuller.pop() if len(fuller) == 1 else len(people)
    numbered = {key: people[name] for key, name in names.items()}
    identified: dict[str, int] = {}
    for number, voice in enumerate(document.voices):
        if voice.who:
            if voice.who not in identified:
                person = numbered.get((number, TAG))
                is_free = person is not None and person not in identified.values()
                identified[voice.who] = person if is_free and person is not None else len(people) + number
            numbered[number, TAG] = identified[voice.who]
    return people, numbered


def _by_name(people: dict[Party, int], tokens: Tokens, table: MentionTable) -> dict[int, int]:
    found, bearers = {}, _by_word(people)
    for mention in np.flatnonzero(table.kind == NAME).tolist():
        name = tokens.language.naming.read_party(tokens.forms[table.first[mention] : table.last[mention] + 1])
        possible = {people[other] for other in ([name] if name in people else _namesakes(name, bearers))}
        if len(possible) == 1:
            found[mention] = possible.pop()
    return found


def _by_word(names: Iterable[Party]) -> dict[str, list[Party]]:
    bearers = defaultdict(list)
    for name in names:
        for word in name.words:
            bearers[word].append(name)
    return bearers


def _namesakes(name: Party, bearers: dict[str, list[Party]]) -> list[Party]:
    return [other for word in name.words[:1] for other in bearers.get(word, ()) if name.could_be(other)]
