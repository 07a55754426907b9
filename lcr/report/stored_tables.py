"""A result's tables read again, with what their user changed."""

from collections import Counter
from pathlib import Path

from lcr.document import Character, Mention, reading_order
from lcr.errors import broken_line
from lcr.formats.cast_list import cast_row, read_cast_table
from lcr.formats.tables import read_table, whole_number
from lcr.quotes.quote import KINDS, Quote


def read_mentions(path: Path, text: str) -> list[Mention]:
    columns = ("start", "end", "character")
    mentions = []
    for line, row in read_table(path, lambda names: set(columns) <= set(names), ", ".join(columns)):
        start, end, character = (whole_number(row[column]) for column in columns)
        if start is None or end is None or character is None or not start < end <= len(text):
            raise broken_line(path, line, "start, end and character must be whole numbers, within text.txt")
        if row.get("text") and _letters(row["text"]) != _letters(text[start:end]):
            raise broken_line(
                path, line, f"text.txt has other words than {row['text']!r} there; was it edited?"
            )
        confidence = _confidence(path, line, row)
        mentions.append(Mention(start, end, character, row.get("kind", "").lower(), confidence))
    return sorted(mentions, key=lambda mention: reading_order((mention.start, mention.end)))


def read_characters(path: Path, mentions: list[Mention]) -> list[Character]:
    sizes = Counter(mention.character for mention in mentions)
    characters = {number: Character(number, f"character {number}", size) for number, size in sizes.items()}
    for line, cells in read_cast_table(path):
        row, number = cast_row(path, line, cells), whole_number(cells.get("character", ""))
        if number is not None and number in sizes:
            traits = (
                row.gender or "unknown",
                row.number or "unknown",
                whole_number(cells.get("narrator", "")) == 1,
            )
            characters[number] = Character(
                number, row.name, sizes[number], row.aliases, *traits, row.named_at
            )
    return sorted(characters.values(), key=lambda character: (-character.mentions, character.id))


def read_quotes(path: Path, text: str) -> list[Quote]:
    columns = ("start", "end", "speaker", "addressee", "words", "kind")
    quotes = []
    for line, row in read_table(path, lambda names: set(columns) <= set(names), ", ".join(columns)):
        start, end, speaker, addressee, words = (whole_number(row[column]) for column in columns[:-1])
        if start is None or end is None or words is None or not start < end <= len(text):
            raise broken_line(path, line, "start, end and words must be whole numbers, within text.txt")
        if (row["speaker"] and speaker is None) or (row["addressee"] and addressee is None):
            raise broken_line(path, line, "speaker and addressee must be ids of characters, or empty")
        if (kind := row["kind"].lower()) not in KINDS:
            raise broken_line(path, line, f"{row['kind']!r} is no kind: use {', '.join(KINDS)}")
        confidence = _confidence(path, line, row)
        quotes.append(Quote(start, end, speaker, addressee, words, kind, confidence, row.get("text", "")))
    return sorted(quotes, key=lambda quote: reading_order((quote.start, quote.end)))


def _confidence(path: Path, line: int, row: dict[str, str]) -> float:
    try:
        return float(row.get("confidence", "").replace(",", ".") or 1)
    except ValueError as error:
        raise broken_line(path, line, f"the confidence {row['confidence']!r} is no number") from error


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()
