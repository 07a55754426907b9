"""All that depends on a book's language: one interface, and a folder for each language."""

from importlib import import_module
from importlib.util import find_spec

from lcr.errors import LcrError
from lcr.language.headings import Heading
from lcr.language.interface import Language, Naming, Words
from lcr.language.spelling import bare, plain, unaccented
from lcr.language.terms import MentionTable, Name, Party, Phrase
from lcr.language.tokens import CLOSING_QUOTE, DASH, OPENING_QUOTE, Tokens, covering, name_key, tokenize

__all__ = [
    "CLOSING_QUOTE", "DASH", "OPENING_QUOTE", "Heading", "Language", "MentionTable", "Name", "Naming",
    "Party", "Phrase", "Tokens", "Words", "bare", "covering", "language_named", "name_key", "plain",
    "tokenize", "unaccented",
]  # fmt: skip


def language_named(code: str) -> Language:
    """The `LANGUAGE` of the folder that has this code for its name."""
    if not (len(code) == 2 and code.isalpha() and find_spec(f"{__name__}.{code}")):
        raise LcrError(f"this release of lcr has no rules for the language {code!r}; upgrade to use it")
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
