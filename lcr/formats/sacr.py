"""SACR, the format of Bruno Oberle's annotation editor: `{chain:property="value" text}`."""

import re

from lcr.document import PERSON, Document, Labelled, annotated
from lcr.errors import LcrError, broken_line
from lcr.formats.labels import chain_labels

_MARK = re.compile(
    r"""\{(?P<chain>[-a-zA-Z0-9_]+)
        (?::(?P<properties>(?:\w++=(?:"[^"{}]*+"|[^\s,"{}]*+),?)*+))?\s+
      | [{}]""",
    re.VERBOSE,
)
_CATEGORY = re.compile(r'\bEN="?(?:\w )?([^",\s]+)')
_UNWRITABLE = re.compile(r"[{}]|^([^\S\n]*)#", re.MULTILINE)
_STAND_INS = str.maketrans("{}#", "()＃")


def parse(source: str, file: str) -> Document:
    """A mention with no `EN` property is a person."""
    texts: list[str] = []
    labelled: list[Labelled] = []
    length = 0
    for line, paragraph in _paragraphs(source):
        opened: list[tuple[int, re.Match[str]]] = []
        position = 0
        for mark in _MARK.finditer(paragraph):
            length += mark.start() - position
            position = mark.end()
            if mark["chain"]:
                opened.append((length, mark))
            elif mark[0] == "}" and opened:
                start, opening = opened.pop()
                category = _CATEGORY.search(opening["properties"] or "")
                labelled.append((start, length, opening["chain"], category[1] if category else PERSON))
            else:
                raise _broken(file, line, mark, f"a stray {mark[0]}")
        if opened:
            raise _broken(file, line, opened[-1][1], "a mention that its paragraph does not close")
        texts.append(_MARK.sub("", paragraph).replace("\n", " "))
        length += len(paragraph) - position + 2
    return annotated(file, "\n\n".join(texts), labelled)


def write(document: Document) -> tuple[str, list[str]]:
    """The file, and what it could not hold."""
    text, replaced = _UNWRITABLE.subn(lambda match: match[0].translate(_STAND_INS), document.text)
    labels = chain_labels(document)
    marks: list[tuple[int, str]] = []
    open_ends: list[int] = []
    dropped = 0
    for mention in document.mentions:
        while open_ends and open_ends[-1] <= mention.start:
            marks.append((open_ends.pop(), "}"))
        if (open_ends and mention.end > open_ends[-1]) or "\n" in text[mention.start : mention.end]:
            dropped += 1
            continue
        category = f"{mention.category[0].lower()} {mention.category}"
        marks.append((mention.start, f'{{{labels[mention.character]}:EN="{category}" '))
        open_ends.append(mention.end)
    marks += [(end, "}") for end in reversed(open_ends)]
    pieces, position = [], 0
    for offset, mark in marks:
        pieces += [text[position:offset], mark]
        position = offset
    lines = filter(None, map(str.strip, ("".join(pieces) + text[position:]).split("\n")))
    losses = [
        f"SACR has no escape for a brace or a leading #: {replaced} became ( ) or ＃" * bool(replaced),
        f"SACR cannot hold {dropped} mentions that cross another or a paragraph" * bool(dropped),
    ]
    return "\n\n".join([*lines, "#TOKENIZATION-TYPE:1\n"]), list(filter(None, losses))


def _paragraphs(source: str) -> list[tuple[int, str]]:
    """Each paragraph with the number of its first line."""
    found: list[tuple[int, list[str]]] = []
    inside = False
    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        is_text = bool(line) and not line.startswith("#")
        if is_text and not inside:
            found.append((number, []))
        if is_text:
            found[-1][1].append(line)
        inside = is_text
    return [(number, "\n".join(lines)) for number, lines in found]


def _broken(file: str, first_line: int, mark: re.Match[str], problem: str) -> LcrError:
    return broken_line(file, first_line + mark.string.count("\n", 0, mark.start()), problem)
