"""The terms in which every language describes a mention. Stored models know each value by its number."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints

if TYPE_CHECKING:
    from spacy.tokens import Token

PRONOUN, NOUN, NAME = range(3)
KINDS = ("pronoun", "noun", "name")
UNMARKED, MALE, FEMALE, PLURAL = range(4)

# A pronoun's class, with 0 for names and noun phrases. The first four include their possessives.
PRONOUN_CLASSES = range(12)
FIRST_SINGULAR, SECOND_SINGULAR, FIRST_PLURAL, SECOND_PLURAL = PRONOUN_CLASSES[1:5]
HE, SHE, HE_OR_SHE, POSSESSIVE, THEY, RELATIVE, INDEFINITE = PRONOUN_CLASSES[5:]
SECOND_PERSON = SECOND_SINGULAR, SECOND_PLURAL
TALKING = frozenset({FIRST_SINGULAR, FIRST_PLURAL, *SECOND_PERSON})
# A mention's part in narration or dialogue. A TAG names who speaks, as `she` does in `said she`.
ROLES = range(10)
TOLD, SAID, NARRATOR, SPEAKER, READER, ADDRESSEE, WE_TOLD, WE_SAID, TAG, VOCATIVE = ROLES
# What the verb of a tag says of its turn.
MANNERS = ("answers", "goes on", "resumes", "asks")

# How a title addresses its bearer.
MAN, WIFE, MAIDEN = "man", "wife", "maiden"
PREDICATES = AGENT, PATIENT, POSSESSION, MODIFIER = ("agent", "patient", "possession", "modifier")


@dataclass(frozen=True)
class Phrase:
    """`core` is the range of tokens, end excluded, that holds the titles and the name."""

    kind: int
    pronoun_class: int = 0
    marks: int = UNMARKED
    head: str = ""
    title: str = ""
    names: tuple[str, ...] = ()
    core: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class MentionTable:
    """Mentions in reading order. Equal numbers in `form`, `head` or `surname` mean equal words.

    `first` and `last` are tokens, and `sentence`, `paragraph` and `turn` say where a mention starts.
    `parent` is the mention around it, or -1. `before_et` says that the language's `AND` follows it.
    """

    phrases: list[Phrase]
    first: Ints
    last: Ints
    sentence: Ints
    paragraph: Ints
    turn: Ints
    kind: Ints
    pronoun_class: Ints
    marks: Ints
    role: Ints
    parent: Ints
    form: Ints
    head: Ints
    surname: Ints
    before_et: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.phrases)

    @property
    def places(self) -> Ints:
        return np.stack([self.first, self.last], axis=1)


class Name(NamedTuple):
    """`words` are given names and surnames, without particles. `marks` is what the phrase itself shows."""

    words: tuple[str, ...]
    civility: str = ""
    rank: str = ""
    generation: str = ""
    ordinal: str = ""
    has_particle: bool = False
    marks: int = UNMARKED


class Party(NamedTuple):
    """A name as a heading, a label or a cast list gives it. `rank` is any title beyond its civility."""

    words: tuple[str, ...]
    civility: str
    rank: str

    def could_be(self, other: "Party") -> bool:
        """`M. de Lorme` could be `le comte de Lorme`, and `Lise` could be `Lise Ferré`."""
        if self.civility:
            return bool(self.words) and self[:2] == other[:2] and not self.rank
        return bool(self.words) and set(self.words) <= set(other.words)


class Predicate(NamedTuple):
    """A word that says what a mention's character does, undergoes, owns or is."""

    role: str
    word: "Token"
    lemma: str
    negated: bool
