"""Chain names that every annotation format accepts."""

import re

from lcr.document import Document
from lcr.language import unaccented


def chain_labels(document: Document) -> dict[int, str]:
    """A distinct label of ASCII letters, digits and `_` for each character."""
    taken: dict[str, int] = {}
    for character in document.characters:
        label = re.sub(r"[^a-zA-Z0-9_]+", "_", unaccented(character.name))[:80].strip("_") or "chain"
        while label in taken:
            label = f"{label}_{character.id}"
        taken[label] = character.id
    return {character: label for label, character in taken.items()}
