"""The reader: one page that needs no network. The browser lays out a chapter at a time."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise

from jinja2 import Environment, PackageLoader

from lcr.characters.network import NetworkOptions
from lcr.characters.resolved import Resolved, span_of
from lcr.corrections.file import FORMAT
from lcr.corrections.places import fingerprint
from lcr.corrections.revision import first_person_words
from lcr.document import Chapter, Document

_PAGE_LENGTH = 60_000


def reader_page(document: Resolved, network: NetworkOptions, applied: Sequence[str] = ()) -> str:
    """`applied` are the ids of the corrections that the document has had."""
    # JavaScript counts a character beyond U+FFFF as two.
    wide = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", document.text)]

    def at(*offsets: int) -> list[int]:
        return [offset + bisect_left(wide, offset) for offset in offsets]

    numbers = {span: number for number, span in enumerate(document.spans())}
    aliases = {alias: number for number, alias in enumerate(dict.fromkeys(["", *document.aliases.values()]))}
    title = document.metadata.get("title", document.name)
    book = {
        "format": FORMAT,
        "title": title,
        "name": document.name,
        "marks": fingerprint(document.text),
        "applied": applied,
        "text": document.text,
        "wide": wide,
        "chapters": at(*(chapter.start for chapter in document.chapters)),
        "pages": [[*at(page.start), page.title] for page in _pages(document)],
        "aliases": list(aliases),
        "mentions": [
            [*at(*span), m.character, round(100 * m.confidence), int(m.kind == "noun")]
            + [aliases[document.aliases.get(span, "")], numbers.get(document.follows.get(span, (0, 0)), -1)]
            for m, span in zip(document.mentions, map(span_of, document.mentions), strict=True)
        ],
        "characters": [
            [c.id, c.name, c.gender, c.number, c.narrator, document.is_proper(c.id)]
            for c in document.characters
        ],
        "turns": [
            [*at(q.start, q.end), q.speaker, q.addressee, q.kind, q.words, round(100 * q.confidence)]
            + [[at(*insert) for insert in q.inserts]]
            for q in document.quotes
        ],
        "questions": [
            [numbers[q.first], numbers[q.second], q.aliases, q.mentions] for q in document.questions
        ],
        "attributes": [
            [*at(a.start, a.end), a.role, a.lemma, int(a.negated), numbers[a.mention]]
            for a in document.attributes or ()
            if a.mention in numbers
        ],
        "network": asdict(network),
        "firstPerson": sorted(first_person_words(document.rules)),
        "abbreviations": document.rules.naming.ABBREVIATED_TITLES,
        "unsearched": sorted(word.rstrip("'") for word in document.rules.naming.UNSEARCHED),
    }
    environment = Environment(loader=PackageLoader("lcr.output"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.get_template("reader.html")
    return page.render(
        title=title, author=document.metadata.get("author"), language=document.language, book=book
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
            is_last = end + _PAGE_LENGTH // 4 >= following.start
            start, part = following.start if is_last else next(filter(None, breaks), end), part + 1
    return pages
