"""The text with names where its pronouns were."""

import re

from lcr.attributes.phrases import plain
from lcr.characters.resolved import Resolved
from lcr.language import verbs

# A relative or a reflexive has its name beside it already, and the last few are too vague for one.
_KEPT = frozenset(
    "qui que qu dont ou lequel laquelle auquel duquel lesquels lesquelles se s soi en y on ce c".split()
)
_INVERTED = re.compile(r"[-‐‑](t[-‐‑'’])?$", re.IGNORECASE)
_ELIDED = re.compile(r"(?<=qu)['’] ?$", re.IGNORECASE)


def with_names(book: Resolved) -> str:
    """Each is in brackets, since the grammar around it stays as it was: `[Jean] prit [de Jean] chapeau`."""
    names = {c.id: c.name for c in book.characters if book.is_proper(c.id)}
    pieces, position = [], 0
    for mention in book.mentions:
        written = book.text[mention.start : mention.end]
        word = plain(written).strip("-‐‑'’ ")
        if (
            mention.kind != "pronoun"
            or mention.character not in names
            or mention.start < position
            or word in _KEPT
        ):
            continue
        before = book.text[position : mention.start] + "-" * written.startswith(("-", "‐", "‑"))
        before = before[:-4] + _ELIDED.sub("e ", _INVERTED.sub(" ", before[-4:]))
        position = mention.end + (book.text[mention.end : mention.end + 1] in ("'", "’") and len(word) == 1)
        is_owner = word in verbs.POSSESSIVES - {"leur"}
        pieces += [
            before,
            f"[{'de ' * is_owner}{names[mention.character]}]",
            " " * book.text[position : position + 1].isalnum(),
        ]
    return "".join([*pieces, book.text[position:]])
