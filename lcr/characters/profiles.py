"""From chains of mentions to characters with a name, aliases, a gender and a number."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Floats, Ints
from lcr.attributes.phrases import FEMALE, MALE, NAME, NOUN, PLURAL, phrase_key
from lcr.attributes.table import NARRATOR, MentionTable
from lcr.document import Character, Span
from lcr.language.lexicon import FIRST_SINGULAR
from lcr.language.tokens import Tokens

_SURE_SHARE = 2 / 3
_SURE_GUESS = 0.85
# Fewer first-person mentions outside dialogue are an author's asides.
_NARRATOR_SHARE = 0.03
_LONGEST_NAME = 80
# Only a narrator is called `je`.
_UNNAMED = "(unnamed voice)"


def core_key(tokens: Tokens, table: MentionTable, mention: int) -> str:
    start, end = table.first[mention] + np.array(table.phrases[mention].core)
    return phrase_key(tokens.forms[start:end])


def bears_name(table: MentionTable) -> NDArray[np.bool_]:
    """A name that is a mention of its own does not name the one around it, as in `Marc et de Myra`."""
    named: NDArray[np.bool_] = table.kind == NAME
    for inner in np.flatnonzero(named & (table.parent >= 0)).tolist():
        outer = table.parent[inner]
        if table.first[inner] < table.first[outer] + table.phrases[outer].core[1]:
            named[outer] = False
    return named


def narrator_chain(table: MentionTable, chains: Ints) -> int | None:
    """The chain that most often says `je` outside dialogue, if it tells the story."""
    counts = np.bincount(chains[table.role == NARRATOR], minlength=1)
    return int(counts.argmax()) if counts.max() >= max(3, _NARRATOR_SHARE * len(table)) else None


def profiles(
    text: str,
    tokens: Tokens,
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
    narrator, named = narrator_chain(table, chains), bears_name(table)
    characters = {}
    for number, chain in enumerate(sorted(members, key=lambda chain: -len(members[chain])), 1):
        own = members[chain]
        aliases = _aliases(text, tokens, table, [mention for mention in own if named[mention]])
        nouns = [mention for mention in own if table.kind[mention] == NOUN]
        # One stray name does not name a character who is otherwise `le curé`.
        if aliases and named[own].sum() * 10 >= len(nouns):
            name, source = aliases[0]
        else:
            pool = nouns if nouns and chain != narrator else own
            commonest = Counter(table.form[pool].tolist()).most_common(1)[0][0]
            source = next(mention for mention in pool if table.form[mention] == commonest)
            name = " ".join(text[slice(*spans[source])][:_LONGEST_NAME].split())
            if chain != narrator and table.pronoun_class[source] == FIRST_SINGULAR:
                name = _UNNAMED
        gender, count = _gender_and_number(table.marks[own], None if guesses is None else guesses[own])
        spellings = tuple(alias for alias, _ in aliases)
        characters[chain] = Character(
            number, name, len(own), spellings, gender, count, chain == narrator, spans[source][0]
        )
    return characters


def _aliases(text: str, tokens: Tokens, table: MentionTable, mentions: list[int]) -> list[tuple[str, int]]:
    """Each distinct title and name, commonest first, in its usual spelling and with a mention of it."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    sources: dict[str, int] = {}
    for mention in mentions:
        start, end = table.first[mention] + np.array(table.phrases[mention].core)
        key = core_key(tokens, table, mention)
        spellings[key][" ".join(text[tokens.starts[start] : tokens.ends[end - 1]].split())] += 1
        sources.setdefault(key, mention)
    ranked = sorted(spellings, key=lambda key: -spellings[key].total())
    # A play's labels are in capitals, and outnumber the name as it is spoken.
    usual = {
        key: max(own, key=lambda name: (not name.isupper(), own[name])) for key, own in spellings.items()
    }
    return [(usual[key], sources[key]) for key in ranked]


def _gender_and_number(marks: Ints, guesses: Floats | None) -> tuple[str, str]:
    """By the words of the mentions where they agree, and otherwise by the ranker if it is sure."""
    shares = np.bincount(marks, minlength=4)[[MALE, FEMALE, PLURAL]] / max(int(np.count_nonzero(marks)), 1)
    bar = _SURE_SHARE
    if shares.max() < bar and guesses is not None:
        shares, bar = guesses.mean(axis=0), _SURE_GUESS
    male, female, plural = shares
    gender = "male" if male >= bar else "female" if female >= bar else "unknown"
    return gender, "plural" if plural >= bar else "singular" if male + female >= bar else "unknown"
