"""Chain names that every annotation format accepts."""

import re
import unicodedata

from lcr.document import Document


def unaccented(text: str) -> str:
    """For comparing words as people type them."""
    text = text.replace("œ", "oe").replace("Œ", "Oe").replace("æ", "ae")
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def chain_labels(document: Document) -> dict[int, str]:
    """A distinct label of ASCII letters, digits and `_` for each character."""
    taken: dict[str, int] = {}
    for character in document.characters:
        label = re.sub(r"[^a-zA-Z0-9_]+", "_", unaccented(character.name))[:80].strip("_") or "chain"
        while label in taken:
            label = f"{label}_{character.id}"
        taken[label] = character.id
    return {character: label for label, character in taken.items()}
