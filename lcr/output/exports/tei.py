"""A result as TEI P5: `persName` and `rs` for mentions, `said` for turns, and a `listPerson`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from lcr.characters.profiles import UNNAMED_VOICE
from lcr.characters.resolved import Resolved
from lcr.document import Span
from lcr.formats.files import one_line
from lcr.output.exports.markup import add, append_text, encoded
from lcr.speech.quote import Quote

_TEI = "http://www.tei-c.org/ns/1.0"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_SEXES = {"male": "M", "female": "F"}
# Parsers refuse a deep tree, and no real text comes near this.
_DEEPEST = 50


class _Mark(NamedTuple):
    start: int
    end: int
    tag: str
    attributes: dict[str, str | None]


def tei(book: Resolved) -> bytes:
    root = etree.Element(f"{{{_TEI}}}TEI", nsmap={None: _TEI})
    _header(add(root, "teiHeader"), book)
    body = add(add(root, "text"), "body")
    lines = [line.span() for line in re.finditer(r"\S.*", book.text)]
    marks = [*_turns(book.quotes, lines), *_mentions(book)]
    marks.sort(key=lambda mark: (mark.start, -mark.end))
    starts, division, current = [mark.start for mark in marks], body, -1
    for (start, end), chapter in zip(lines, book.chapters_at(start for start, _ in lines), strict=True):
        is_heading = False
        if chapter != current:
            division, current = add(body, "div", type="chapter", n=chapter), chapter
            title = book.chapters[chapter - 1].title if book.chapters and chapter else ""
            is_heading = book.text[start:end].strip() in title
        within = marks[bisect_left(starts, start) : bisect_left(starts, end)]
        _fill(add(division, "head" if is_heading else "p"), book.text, (start, end), within)
    if not lines:
        add(body, "p")
    for element in root.iter(
        *(f"{{{_TEI}}}{tag}" for tag in ("teiHeader", "person", "personGrp", "div", "head", "p"))
    ):
        element.tail = "\n"
    return encoded(root)


def _header(header: etree._Element, book: Resolved) -> None:
    described = add(header, "fileDesc")
    add(titles := add(described, "titleStmt"), "title", book.metadata.get("title", book.name))
    if author := book.metadata.get("author"):
        add(titles, "author", author)
    add(add(described, "publicationStmt"), "p", "Characters and speech were marked automatically, by lcr.")
    add(add(described, "sourceDesc"), "p", book.name)
    if book.characters:
        # `persName` is for proper nouns, and the user's names. `ils` and `le curé` are only labels.
        labels = {one_line(book.text[m.start : m.end][:80]) for m in book.mentions if m.kind != "name"}
        labels.add(UNNAMED_VOICE)
        people = add(add(add(header, "profileDesc"), "particDesc"), "listPerson")
        for character in book.characters:
            tag = "personGrp" if character.number == "plural" else "person"
            role = book.standing.get(character.id)
            person = add(
                people, tag, "", **{_ID: f"c{character.id}"}, sex=_SEXES.get(character.gender), role=role
            )
            if character.name in character.aliases or character.name not in labels:
                add(person, "persName", character.name)
            else:
                add(person, "note", character.name, type="label")
            for alias in (alias for alias in character.aliases if alias != character.name):
                add(person, "persName", alias, type="alias")


def _mentions(book: Resolved) -> Iterator[_Mark]:
    for mention in book.mentions:
        tag, kind = ("persName", None) if mention.kind == "name" else ("rs", "person")
        yield _Mark(mention.start, mention.end, tag, {"ref": f"#c{mention.character}", "type": kind})


def _turns(quotes: list[Quote], lines: list[Span]) -> Iterator[_Mark]:
    """An insert or a new paragraph cuts a turn into parts, which `next` and `prev` join."""
    starts = [start for start, _ in lines]
    for number, quote in enumerate(quotes, 1):
        edges = [quote.start, *(edge for insert in quote.inserts for edge in insert), quote.end]
        parts = [
            (max(start, low), min(end, high))
            for start, end in zip(edges[::2], edges[1::2], strict=True)
            for low, high in lines[max(bisect_right(starts, start) - 1, 0) : bisect_left(starts, end)]
            if max(start, low) < min(end, high)
        ]
        for part, span in enumerate(parts, 1):
            attributes = {
                _ID: f"q{number}.{part}",
                "who": f"#c{quote.speaker}" if quote.speaker else None,
                "toWhom": f"#c{quote.addressee}" if quote.addressee else None,
                "aloud": "false" if quote.kind in ("thought", "letter") else None,
                "prev": f"#q{number}.{part - 1}" if part > 1 else None,
                "next": f"#q{number}.{part + 1}" if part < len(parts) else None,
            }
            yield _Mark(*span, "said", attributes)


def _fill(paragraph: etree._Element, text: str, line: Span, marks: list[_Mark]) -> None:
    """A mark that crosses another, or the paragraph's end, stops there."""
    around, position = [(paragraph, line[1])], line[0]
    for mark in (*marks, None):
        start = mark.start if mark else line[1]
        while len(around) > 1 and around[-1][1] <= start:
            element, end = around.pop()
            append_text(element, text[position:end])
            position = end
        append_text(around[-1][0], text[position:start])
        position = start
        if mark and len(around) < _DEEPEST:
            around.append((add(around[-1][0], mark.tag, "", **mark.attributes), min(mark.end, around[-1][1])))
