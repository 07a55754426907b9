"""What SACR has no syntax for, in comment lines, which its editor keeps where they stand.

A line speaks of the paragraph after it, so an edit to the text elsewhere does not move it.
"""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from lcr.document import Chapter, Document, Span, Voice
from lcr.errors import broken_line

_CHAPTER = re.compile(r"#\s*chapter\s*:(.*)")
_PART = re.compile(r"#\s*part\s*:(.*)")
_NAME = re.compile(r"#\s*name\s*:\s*([^\s=]+)\s*=\s*(\S.*)")
_EDGE = re.compile(r"#(?P<closing>end-)?(?P<what>voice|stage)(?::(?P<fields>\{.*))?")
_QUOTED = 20

# Sort key, which starts with the offset; the line's opening; its fields.
_Edge = tuple[tuple[int, int, int], str, dict[str, Any]]


class Comment(NamedTuple):
    """`paragraph` is the index of the next one."""

    line: int
    paragraph: int
    text: str


def name_lines(document: Document, labels: dict[int, str]) -> list[str]:
    """For the names that a label does not spell. Of namesakes, such as `un homme`, only the first."""
    first = {character.name: character for character in reversed(document.characters)}
    return [
        f"#name:{labels[c.id]}={' '.join(c.name.split())}"
        for c in document.characters
        if first[c.name] is c
        and (
            c.name.replace(" ", "_") != labels[c.id] or (c.named_at is not None and re.search(r"\d", c.name))
        )
    ]


def structure_lines(document: Document, paragraphs: Sequence[Span]) -> dict[int, list[str]]:
    """The lines to write before each paragraph, by its index, and after the last."""
    ends = [end for _, end in paragraphs]
    spans = [((v.start, v.end), "voice", _voice_fields(v)) for v in document.voices]
    spans += [(span, "stage", {}) for span in document.stage_directions]
    # At one place, spans close, then a chapter starts, then spans open, the longest first.
    edges: list[_Edge] = []
    edges += [((end, 0, -start), f"end-{what}", {}) for (start, end), what, _ in spans if start < end]
    edges += [
        ((c.start, 1, 0), f"chapter: {' '.join(c.title.split())}".strip(), {}) for c in document.chapters
    ]
    parts = zip(["", *(chapter.part for chapter in document.chapters)], document.chapters, strict=False)
    edges += [
        ((c.start, 1, -1), f"part: {' '.join(c.part.split())}".strip(), {})
        for last, c in parts
        if c.part != last
    ]
    edges += [((start, 2, -end), what, fields) for (start, end), what, fields in spans if start < end]
    lines = defaultdict(list)
    for (offset, _, _), what, fields in sorted(edges, key=lambda edge: edge[0]):
        index = bisect_right(ends, offset)
        if index < len(ends) and offset > paragraphs[index][0] and not what.startswith(("chapter", "part")):
            start, end = paragraphs[index]
            quoted = document.text[offset : min(offset + _QUOTED, end)]
            fields = fields | {"at": offset - start, "before": quoted}
        lines[index].append(f"#{what}:{json.dumps(fields, ensure_ascii=False)}" if fields else f"#{what}")
    return lines


def with_comments(document: Document, paragraphs: Sequence[Span], comments: Iterable[Comment]) -> Document:
    """A name that a comment states is also its character's one alias. Other comments are ignored."""
    names: dict[str, str] = {}
    opened: dict[str, list[Voice]] = {"voice": [], "stage": []}
    closed: dict[str, list[Voice]] = {"voice": [], "stage": []}
    chapters, part = [], ""
    for comment in comments:
        if name := _NAME.fullmatch(comment.text):
            names[name[1]] = name[2]
        elif named := _PART.fullmatch(comment.text):
            part = named[1].strip()
        elif (chapter := _CHAPTER.fullmatch(comment.text)) and comment.paragraph < len(paragraphs):
            chapters.append(Chapter(paragraphs[comment.paragraph][0], chapter[1].strip(), part))
        elif edge := _EDGE.fullmatch(comment.text):
            try:
                fields = json.loads(edge["fields"] or "{}")
                offset = _offset(document.text, paragraphs, comment.paragraph, fields, bool(edge["closing"]))
            except (ValueError, TypeError, RecursionError) as error:
                raise broken_line(document.name, comment.line, f"a damaged #{edge['what']} line") from error
            if not edge["closing"]:
                said = (
                    str(fields.get(key, ""))
                    for key in ("kind", "speaker", "addressee", "who", "date", "place")
                )
                opened[edge["what"]].append(Voice(offset, offset, *said))
            elif opened[edge["what"]] and (span := opened[edge["what"]].pop()).start < offset:
                closed[edge["what"]].append(replace(span, end=offset))
    # Chains are told apart by name, so two must not get the same.
    taken, characters = {character.name for character in document.characters}, []
    for character in document.characters:
        if stated := names.get(character.name):
            character = replace(
                character, name=character.name if stated in taken else stated, aliases=(stated,)
            )
            taken.add(stated)
        characters.append(character)
    voices = sorted(closed["voice"], key=lambda voice: (voice.start, -voice.end))
    stage = sorted((span.start, span.end) for span in closed["stage"])
    return replace(document, characters=characters, chapters=chapters, voices=voices, stage_directions=stage)


def _voice_fields(voice: Voice) -> dict[str, Any]:
    return {key: value for key, value in asdict(voice).items() if value and key not in ("start", "end")}


def _offset(text: str, paragraphs: Sequence[Span], index: int, fields: dict[str, Any], closing: bool) -> int:
    """Inside a paragraph, the quoted words decide, since the count is wrong once it is edited."""
    if index == len(paragraphs) or (closing and "at" not in fields):
        return paragraphs[index - 1][1] if index else 0
    start, end = paragraphs[index]
    counted = min(start + max(int(fields.get("at", 0)), 0), end)
    if not (quoted := fields.get("before")) or text.startswith(quoted, counted):
        return counted
    places = (match.start() for match in re.compile(re.escape(quoted)).finditer(text, start, end))
    return min(places, key=lambda place: abs(place - counted), default=counted)
