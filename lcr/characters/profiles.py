"""From chains of mentions to characters with a name, aliases, a gender and a number."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.document import Character, Span
from lcr.language import Language, MentionTable, tokenize
from lcr.language.terms import FEMALE, FIRST_SINGULAR, MALE, NARRATOR, NOUN, PLURAL
from lcr.names.reading import Names

_SURE_SHARE = 2 / 3
_SURE_GUESS = 0.85
# Fewer first-person mentions outside dialogue are an author's asides.
_NARRATOR_SHARE = 0.03
_LONGEST_NAME = 80
_LEAST_NAMED = 3
# Only a narrator is called `je`.
UNNAMED_VOICE = "(unnamed voice)"


def narrator_chain(table: MentionTable, chains: Ints) -> int | None:
    """The chain that most often says `je` outside dialogue, if it tells the story."""
    counts = np.bincount(chains[table.role == NARRATOR], minlength=1)
    return int(counts.argmax()) if counts.max() >= max(3, _NARRATOR_SHARE * len(table)) else None


def profiles(
    text: str,
    names: Names,
    spans: Sequence[Span],
    table: MentionTable,
    chains: Ints,
    guesses: Floats | None,
) -> dict[int, Character]:
    """Each chain's character, numbered from 1, most mentioned first.

    `guesses` are the ranker's probabilities of male, female and plural for each mention.
    """
    members = defaultdict(list)
    for mention, chain in enumerate(chains.tolist()):
        members[chain].append(mention)
    narrator, kinds, marks = narrator_chain(table, chains), names.kinds(table), names.applied_to(table).marks
    characters = {}
    for number, chain in enumerate(sorted(members, key=lambda chain: -len(members[chain])), 1):
        mentions = members[chain]
        aliases = Counter(filter(None, (names.aliases[mention] for mention in mentions)))
        spellings = tuple(alias for alias, _ in aliases.most_common())
        nouns = [mention for mention in mentions if kinds[mention] == NOUN]
        # A stray name or two do not name a character who is otherwise `le curé`.
        if aliases and aliases.total() >= min(len(nouns) / 10, _LEAST_NAMED):
            name = spellings[0]
            source = next(mention for mention in mentions if names.aliases[mention] == spellings[0])
        else:
            pool = nouns if nouns and chain != narrator else mentions
            commonest = Counter(table.form[pool].tolist()).most_common(1)[0][0]
            uses = [mention for mention in pool if table.form[mention] == commonest]
            # At the start of a sentence it has a capital.
            written = {mention: text[slice(*spans[mention])] for mention in uses}
            counts = Counter(written.values())
            source = max(uses, key=lambda mention: (written[mention][0].islower(), counts[written[mention]]))
            name = " ".join(text[slice(*spans[source])][:_LONGEST_NAME].split())
            if chain != narrator and table.pronoun_class[source] == FIRST_SINGULAR:
                name = UNNAMED_VOICE
        gender, count = gender_and_number(marks[mentions], None if guesses is None else guesses[mentions])
        characters[chain] = Character(
            number, name, len(mentions), spellings, gender, count, chain == narrator, spans[source][0]
        )
    return characters


def marks_of(phrases: Iterable[str], language: Language) -> dict[str, int]:
    """The gender or number that each phrase's own words show."""
    forms = {phrase: tokenize(phrase, language).forms or ["?"] for phrase in set(phrases)}
    read = language.phrases.read_phrase
    return {phrase: read(words, len(words), frozenset()).marks for phrase, words in forms.items()}


def gender_and_number(marks: Ints, guesses: Floats | None) -> tuple[str, str]:
    """By the words of the mentions where they agree, and otherwise by the ranker if it is sure."""
    shares = np.bincount(marks, minlength=4)[[MALE, FEMALE, PLURAL]] / max(int(np.count_nonzero(marks)), 1)
    bar = _SURE_SHARE
    if shares.max() < bar and guesses is not None:
        shares, bar = guesses.mean(axis=0), _SURE_GUESS
    male, female, plural = shares
    gender = "male" if male >= bar else "female" if female >= bar else "unknown"
    return gender, "plural" if plural >= bar else "singular" if male + female >= bar else "unknown"
