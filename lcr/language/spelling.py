"""Words as people type them."""

import unicodedata


def unaccented(text: str) -> str:
    """For comparing words as people type them."""
    text = text.replace("œ", "oe").replace("Œ", "Oe").replace("æ", "ae")
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
