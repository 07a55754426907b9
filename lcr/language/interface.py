"""What a language must give. Each part is a module of its folder.

A *form* is a token as `Writing.split` spells it. A *word* is a form in lower case, without accents.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from re import Pattern
from typing import TYPE_CHECKING, Protocol

from lcr.document import Span, Voice
from lcr.language.headings import Heading
from lcr.language.terms import MentionTable, Name, Party, Phrase, Predicate

if TYPE_CHECKING:
    from spacy import tokens as parsed

    from lcr.language.tokens import Tokens

Words = frozenset[str]


class Writing(Protocol):
    ABBREVIATIONS: Words  # forms whose full stop ends no sentence
    INITIALS: Words  # and those whose stop ends no clause
    JOINED_PRONOUNS: Words  # after a hyphen they are no part of a name, even in capitals
    SAMPLE: str  # a paragraph of fiction, which sets the encoder's ranges in int8

    def split(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each token's form and offsets. A mention must be able to end at `Tom` in `Tom's`.

        Dashes and quotation marks, `‘…’` among them, get the forms of `tokens.py`.
        """

    def spelled(self, previous: str, form: str, is_apart: bool) -> str:
        """A token as the encoder reads it, after its blank if it has one."""


class Phrases(Protocol):
    PRONOUNS: dict[str, int]  # each one's class
    ARTICLES: Words
    DEFINITE: Words  # `the count` is `Count`
    NEVER_NAMES: Words
    AND: str
    NARRATOR: str  # the alias by which a cast list claims the first person
    FITS_ANYONE: Pattern[str]  # a noun phrase that describes no one
    NEED_NO_NAME: Words  # the pronouns that an export leaves as they are

    def read_phrase(self, forms: Sequence[str], owner_at: int, proper: Words) -> Phrase:
        """`owner_at` is where another mention starts after the head. `proper` are the book's names."""

    def head_word(self, forms: Sequence[str]) -> int: ...

    def with_name(self, before: str, pronoun: str, name: str) -> str:
        """The text before a pronoun, then this name in brackets, to stand for it."""


class Naming(Protocol):
    ABBREVIATED_TITLES: dict[str, str]  # each title's one spelling
    BARE_TITLES: Words  # these alone may be a name
    GENERATIONS: dict[str, str]  # `elder` or `younger`
    OFFICES: Words  # ranks that one person holds
    STYLES: dict[str, tuple[str, ...]]  # the ranks that each form of address is for
    PARTICLES: Words
    LEADING: Words  # an alias is the same without these
    UNSEARCHED: Words  # and the reader's search passes over these
    OWNING: Words  # before the name of an owner
    PLACES: Words  # before the name of a place
    CONJUNCTIONS: Words
    ALIASING: Pattern[str]  # between two names of one person
    GROUP_PREFIX: str  # opens the alias of a family

    def find_names(self, text: str, tokens: "Tokens", table: MentionTable) -> dict[int, tuple[Name, str]]:
        """For each mention that has a name, its parts and the book's usual spelling of it."""

    def read_party(self, forms: Sequence[str]) -> Party: ...

    def stem(self, given: str) -> str:
        """One key for the variants of a given name."""

    def parts_of(self, word: str) -> set[str]:
        """The shorter names that a word of a name may stand for, and itself."""


class Speech(Protocol):
    """An *insert* is the clause that tags a turn, in either order: `said Tom`, `Tom said`."""

    SUBJECTS: Words
    RELATIVE_SUBJECTS: Words
    INDIRECT_OBJECTS: Words
    PREPOSITIONS: Words
    TOWARDS: Words  # before whoever is spoken to
    SUBORDINATORS: Words
    BEFORE_A_SUBJECT: Words
    OPEN_NO_CALL: Words  # a phrase that opens with one is spoken of, and not to
    EXCLAIMED: Words  # nor is one with such a head
    ANSWERS: Words  # forms

    def is_insert(self, words: Sequence[str], capitals: Sequence[bool]) -> bool: ...

    def has_insert_form(self, words: Sequence[str], capitals: Sequence[bool], is_set_off: bool) -> bool:
        """Whatever its verb, where a tag is due. It `is_set_off` if a question or a cry comes before it."""

    def narrates(self, words: Sequence[str]) -> bool:
        """Whether these words have a verb in the tense of narration."""

    def is_tag(self, forms: list[str], first: int, last: int, phrase: Phrase) -> bool:
        """Whether the mention at these tokens is an insert's subject."""

    def subject_from(self, words: Sequence[str]) -> int:
        """The word of an insert from which to look for its subject."""

    def opens_with_participle(self, words: Sequence[str]) -> bool: ...

    def is_thought(self, words: Sequence[str]) -> bool: ...

    def is_written(self, insert: Sequence[str]) -> bool: ...

    def tells_of_writing(self, announcement: Sequence[str]) -> bool: ...

    def manner(self, words: Sequence[str]) -> str:
        """One of `MANNERS`, or none."""

    def without_tag(self, paragraph: str) -> tuple[str, str] | None:
        """A turn with its one tag cut out, and the name that was in it."""


class Headings(Protocol):
    CLOSINGS: Words  # the titles of a last chapter with no number
    LABEL_TITLES: str  # a pattern for what may open a speaker's label
    THE_END: str

    def heading_of(self, line: str) -> Heading | None: ...

    def reads_as_title(self, line: str) -> bool:
        """Whether a short line with no number is no sentence, and no date."""


class Letters(Protocol):
    def names_two_parties(self, text: str, chapter: Span) -> bool: ...

    def is_heading(self, line: str) -> bool:
        """Whether a line says who writes to whom, and nothing else."""

    def letter_voices(self, text: str, letters: Sequence[Span]) -> list[Voice]:
        """One for each, with the writer, addressee, date and place that its heading gives."""


class Paratext(Protocol):
    """A title's pattern is matched against its letters alone, in lower case."""

    SENTENCE_WORD: Pattern[str]  # one that a sentence needs, and that a title or a name seldom has
    STORY_WORD: Pattern[str]  # one that a library's licence lacks
    CONTENTS_TITLE: Pattern[str]
    CONTENTS_END: Pattern[str]
    COLUMN_HEADS: Words
    PAGE_OF_ENTRY: Pattern[str]
    PAGE_NUMBER: Pattern[str]  # with the groups `dress` and `number`
    EDITORIAL: str  # a pattern for what follows the bracket that opens an editor's words
    SIGNED_NOTE: Pattern[str]
    NOTES_TITLE: Pattern[str]
    NUMBERED_NOTE: Pattern[str]
    LIST_TITLE: Pattern[str]  # of works or errata, after the story
    SAME_AUTHOR: Pattern[str]  # the title of a list of works
    DEDICATION: Pattern[str]  # its first line
    REFERENCE: Pattern[str]  # in an entry of such a list

    def is_compound(self, before: str, after: str, known: set[str]) -> bool:
        """Whether a hyphen at a line's end is the word's own. `known` are the book's words."""


class Grammar(Protocol):
    PIPELINES: tuple[str, ...]  # spaCy's, best first
    ADVISED: str

    def predicates_of(self, mention: "parsed.Span", is_tag: bool) -> Iterator[Predicate]: ...


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is its folder's name and spaCy's, and `name` is in English."""

    code: str
    name: str
    writing: Writing = field(repr=False)
    phrases: Phrases = field(repr=False)
    naming: Naming = field(repr=False)
    speech: Speech = field(repr=False)
    headings: Headings = field(repr=False)
    letters: Letters = field(repr=False)
    paratext: Paratext = field(repr=False)
    grammar: Grammar = field(repr=False)

    def heading_of(self, line: str) -> Heading | None:
        return self.headings.heading_of(line)

    def pronouns(self, *classes: int) -> Words:
        return frozenset(word for word, found in self.phrases.PRONOUNS.items() if found in classes)
