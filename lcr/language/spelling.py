"""Words as people type them."""

import unicodedata
from functools import lru_cache


def unaccented(text: str) -> str:
    """For comparing words as people type them."""
    text = text.replace("œ", "oe").replace("Œ", "Oe").replace("æ", "ae")
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=100_000)
def plain(form: str) -> str:
    return unaccented(form).lower()


def bare(text: str) -> str:
    """Its letters alone, to tell the same words in another dress."""
    return "".join(filter(str.isalpha, unaccented(text))).lower()
