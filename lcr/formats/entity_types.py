"""Which of a file's mentions are of persons."""

import logging

from lcr.document import PERSON, Labelled
from lcr.language.file_words import NAMES_OF_PERSON

UNTYPED = "UNTYPED"


def category(entity_type: str) -> str:
    return PERSON if entity_type.lower() in NAMES_OF_PERSON else entity_type.upper()


def typed(labelled: list[Labelled], file: object) -> list[Labelled]:
    """A mention with no type takes its chain's, or else is not of a person.

    A file with no type at all does not say who is one. To keep nothing of it would serve no one.
    """
    of_chain = {chain: kind for _, _, chain, kind in reversed(labelled) if kind}
    kinds = {kind for *_, kind in labelled if kind}
    if labelled and not kinds:
        note(file, "has no entity types, so every mention is kept as a person's, even a place's or a thing's")
    elif labelled and PERSON not in kinds:
        note(file, f"no mention has the type of a person, only {', '.join(sorted(kinds)[:10])}")
    default = UNTYPED if kinds else PERSON
    return [(start, end, chain, kind or of_chain.get(chain, default)) for start, end, chain, kind in labelled]


def note(file: object, message: str) -> None:
    """On standard error, unless the program that calls us has set up logging."""
    logging.getLogger("lcr").warning("note: %s: %s", file, message)
