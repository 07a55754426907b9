"""The text with names where its pronouns were."""

from lcr.characters.resolved import Resolved
from lcr.language import plain


def with_names(book: Resolved) -> str:
    names = {c.id: c.name for c in book.characters if book.is_proper(c.id)}
    pieces, position, phrases = [], 0, book.rules.phrases
    for mention in book.mentions:
        written = book.text[mention.start : mention.end]
        word = plain(written).strip("-‐‑'’ ")
        is_named = mention.kind == "pronoun" and mention.character in names
        if not is_named or mention.start < position or word in phrases.NEED_NO_NAME:
            continue
        before = book.text[position : mention.start] + "-" * written.startswith(("-", "‐", "‑"))
        position = mention.end + (book.text[mention.end : mention.end + 1] in ("'", "’") and len(word) == 1)
        named = phrases.with_name(before, word, names[mention.character])
        pieces += [named, " " * book.text[position : position + 1].isalnum()]
    return "".join([*pieces, book.text[position:]])
