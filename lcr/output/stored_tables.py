"""A result's tables read again, with what their user changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lcr.characters.resolved import STANDINGS, Attribute, Question, span_of
from lcr.characters.standing import standings
from lcr.document import Character, Mention, Span, reading_order
from lcr.errors import broken_line
from lcr.formats.cast_list import cast_row, read_cast_table
from lcr.formats.tables import Row, read_table, whole_number
from lcr.language import Language
from lcr.speech.quote import KINDS, Quote


def read_cast_and_mentions(
    folder: Path, text: str, language: Language, quotes: list[Quote], as_built: Callable[[], dict[Span, int]]
) -> dict[str, Any]:
    """Those fields of a Resolved. Before format 4 there was no `alias`, `follows` or `standing`."""
    rows = dict(
        sorted(_mentions(folder / "mentions.tsv", text), key=lambda row: reading_order(span_of(row[0])))
    )
    mentions = list(rows)
    listed = read_cast_table(folder / "characters.tsv")
    quotes = _with_heirs(quotes, mentions, [cells for _, cells in listed], as_built)
    characters, given = _characters(folder / "characters.tsv", listed, mentions, quotes)
    known = {character.id: character.aliases for character in characters}
    aliases = {
        span_of(m): row["alias"] if "alias" in row else _alias_in(text[m.start : m.end], known[m.character])
        for m, row in rows.items()
        if m.kind == "name" or row.get("alias")
    }
    return {
        "mentions": mentions,
        "quotes": quotes,
        "characters": characters,
        "aliases": {span: alias for span, alias in aliases.items() if alias},
        "follows": _follows(rows),
        "standing": standings(text, characters, mentions, language) | given,
    }


def read_quotes(path: Path, text: str) -> list[Quote]:
    columns = ("start", "end", "speaker", "addressee", "words", "kind")
    quotes = []
    for line, row in _rows(path, *columns):
        start, end, speaker, addressee, words = (whole_number(row[column]) for column in columns[:-1])
        if start is None or end is None or words is None or not start < end <= len(text):
            raise broken_line(path, line, "start, end and words must be whole numbers, within text.txt")
        if (row["speaker"] and speaker is None) or (row["addressee"] and addressee is None):
            raise broken_line(path, line, "speaker and addressee must be ids of characters, or empty")
        if (kind := row["kind"].lower()) not in KINDS:
            raise broken_line(path, line, f"{row['kind']!r} is no kind: use {', '.join(KINDS)}")
        inserts = tuple(_spans(row.get("inserts", "")))
        said = _fraction(path, line, row, "confidence"), row.get("text", ""), inserts
        quotes.append(Quote(start, end, speaker, addressee, words, kind, *said))
    return sorted(quotes, key=lambda quote: reading_order((quote.start, quote.end)))


def read_questions(path: Path, mentions: list[Mention]) -> list[Question]:
    """Without those whose mentions are gone."""
    spans, questions = set(map(span_of, mentions)), []
    for line, row in _rows(path, "first_at", "second_at", "aliases", "mentions"):
        places = _spans(f"{row['first_at']} {row['second_at']}")
        if len(places) == 2 and spans.issuperset(places):
            aliases = tuple(alias.strip() for alias in row["aliases"].split("|"))
            stake = _fraction(path, line, row, "probability"), whole_number(row["mentions"]) or 0
            questions.append(Question(places[0], places[1], aliases, *stake))
    return questions


def read_attributes(path: Path, text: str) -> list[Attribute]:
    attributes = []
    for line, row in _rows(path, "role", "lemma", "negated", "start", "end", "mention"):
        start, end, mention = whole_number(row["start"]), whole_number(row["end"]), _spans(row["mention"])
        if start is None or end is None or not start < end <= len(text) or not mention:
            raise broken_line(path, line, "start, end and mention must be offsets within text.txt")
        is_negated = whole_number(row["negated"]) == 1
        attributes.append(Attribute(start, end, row["role"].lower(), row["lemma"], is_negated, mention[0]))
    return attributes


def _rows(path: Path, *columns: str) -> list[Row]:
    return read_table(path, lambda names: set(columns) <= set(names), ", ".join(columns))


def _mentions(path: Path, text: str) -> Iterator[tuple[Mention, dict[str, str]]]:
    columns = ("start", "end", "character")
    for line, row in _rows(path, *columns):
        start, end, character = (whole_number(row[column]) for column in columns)
        if start is None or end is None or character is None or not start < end <= len(text):
            raise broken_line(path, line, "start, end and character must be whole numbers, within text.txt")
        if row.get("text") and _letters(row["text"]) != _letters(text[start:end]):
            raise broken_line(
                path, line, f"text.txt has other words than {row['text']!r} there; was it edited?"
            )
        confidence = _fraction(path, line, row, "confidence")
        yield Mention(start, end, character, row.get("kind", "").lower(), confidence), row


def _with_heirs(
    quotes: list[Quote],
    mentions: list[Mention],
    rows: list[dict[str, str]],
    as_built: Callable[[], dict[Span, int]],
) -> list[Quote]:
    """The turns of a character whose mentions were all given away go to whoever took them."""
    owners = {span_of(mention): mention.character for mention in mentions}
    # A speaker may never be mentioned.
    unmentioned = {whole_number(row.get("character", "")) for row in rows if row.get("mentions") == "0"}
    parties = {who for quote in quotes for who in (quote.speaker, quote.addressee)}
    if not (orphans := parties - {None, *owners.values(), *unmentioned}):
        return quotes
    # Before format 5, only `named_at` shows a mention that was theirs.
    named_at = {whole_number(row.get("named_at", "")): whole_number(row.get("character", "")) for row in rows}
    earlier = as_built() or {span: was for span in owners if (was := named_at.get(span[0])) is not None}
    votes = Counter((was, owners[span]) for span, was in earlier.items() if was in orphans and span in owners)
    heirs: dict[int | None, int | None] = dict.fromkeys(orphans)
    heirs |= {was: heir for (was, heir), _ in reversed(votes.most_common())}

    def inherited(quote: Quote) -> Quote:
        speaker, addressee = (heirs.get(who, who) for who in (quote.speaker, quote.addressee))
        return replace(quote, speaker=speaker, addressee=None if addressee == speaker else addressee)

    return list(map(inherited, quotes))


def _characters(
    path: Path, rows: list[Row], mentions: list[Mention], quotes: list[Quote]
) -> tuple[list[Character], dict[int, str]]:
    """And the standing of those that have one."""
    sizes, standing = Counter(mention.character for mention in mentions), {}
    sizes.update({who: 0 for quote in quotes for who in (quote.speaker, quote.addressee) if who is not None})
    characters = {number: Character(number, f"character {number}", size) for number, size in sizes.items()}
    for line, cells in rows:
        row, number = cast_row(path, line, cells), whole_number(cells.get("character", ""))
        if number is not None and number in sizes:
            is_narrator = whole_number(cells.get("narrator", "")) == 1
            traits = row.gender or "unknown", row.number or "unknown", is_narrator, row.named_at
            characters[number] = Character(number, row.name, sizes[number], row.aliases, *traits)
            if (given := cells.get("standing", "").lower()) in STANDINGS:
                standing[number] = given
            elif given:
                raise broken_line(path, line, f"{given!r} is no standing: use {', '.join(STANDINGS)}")
    return sorted(characters.values(), key=lambda character: (-character.mentions, character.id)), standing


def _alias_in(words: str, aliases: tuple[str, ...]) -> str:
    return max((alias for alias in aliases if _letters(alias) in _letters(words)), key=len, default=words)


def _follows(rows: dict[Mention, dict[str, str]]) -> dict[Span, Span]:
    """With no such column, all but a name follow the mention before. No link leaves a character, or loops."""
    owners, latest, follows = {span_of(m): m.character for m in rows}, dict[int, Span](), {}
    for mention, row in rows.items():
        before = latest.get(mention.character) if mention.kind != "name" else None
        parent = next(iter(_spans(row["follows"])), None) if "follows" in row else before
        latest[mention.character] = span_of(mention)
        if parent and owners.get(parent) == mention.character:
            follows[span_of(mention)] = parent
    walked: dict[Span, Span] = {}
    for start in list(follows):
        span = start
        while span in follows and span not in walked:
            walked[span], span = start, follows[span]
        if walked.get(span) == start:
            del follows[span]
    return follows


def _spans(cell: str) -> list[Span]:
    return [(int(start), int(end)) for start, end in re.findall(r"(\d{1,9})\.\.(\d{1,9})", cell)]


def _fraction(path: Path, line: int, row: dict[str, str], column: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(row.get(column, "").replace(",", ".") or 1)) <= 1:
            return value
    raise broken_line(path, line, f"the {column} {row[column]!r} is no number from 0 to 1")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()
