"""The reader: one page that needs no network. The browser lays out a chapter at a time."""

import re
from bisect import bisect_left
from itertools import pairwise

import networkx as nx
from jinja2 import Environment, PackageLoader

from lcr.document import Chapter, Document

_PAGE_LENGTH = 60_000


def reader_page(document: Document, graph: "nx.Graph[int]") -> str:
    # JavaScript counts a character beyond U+FFFF as two.
    wide = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", document.text)]

    def at(offset: int) -> int:
        return offset + bisect_left(wide, offset)

    book = {
        "text": document.text,
        "pages": [[at(page.start), page.title] for page in _pages(document)],
        "mentions": [
            [at(m.start), at(m.end), m.character, round(100 * m.confidence)] for m in document.mentions
        ],
        "characters": [
            [c.id, c.name, c.aliases, c.mentions, c.gender, c.number, c.narrator] for c in document.characters
        ],
        "nodes": list(graph),
        "edges": [[a, b, edge["weight"], at(edge["first_at"])] for a, b, edge in graph.edges(data=True)],
    }
    environment = Environment(loader=PackageLoader("lcr.report"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    title = document.metadata.get("title", document.name)
    return environment.get_template("reader.html").render(
        title=title, author=document.metadata.get("author"), book=book
    )


def _pages(document: Document) -> list[Chapter]:
    """The chapters, with any that is too long to lay out at once cut between paragraphs or words."""
    chapters = list(document.chapters)
    if not chapters or chapters[0].start:
        chapters.insert(0, Chapter(0, "Opening" if chapters else "Text"))
    pages = []
    for chapter, following in pairwise([*chapters, Chapter(len(document.text), "")]):
        start, part = chapter.start, 1
        while start < following.start:
            pages.append(Chapter(start, chapter.title + (f" ({part})" if part > 1 else "")))
            end = start + _PAGE_LENGTH
            breaks = (
                document.text.find(mark, end, end + _PAGE_LENGTH // 4) + 1 for mark in ("\n", ". ", " ")
            )
            start, part = (
                next(filter(None, breaks), end)
                if end + _PAGE_LENGTH // 4 < following.start
                else following.start,
                part + 1,
            )
    return pages
