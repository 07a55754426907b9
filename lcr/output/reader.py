"""The reader: one page that needs no network. The browser lays out a chapter at a time."""

import re
from bisect import bisect_left
from dataclasses import asdict
from itertools import pairwise

from jinja2 import Environment, PackageLoader

from lcr.characters.profiles import UNNAMED_VOICE, marks_of
from lcr.characters.resolved import PROPER
from lcr.corrections.fitting import Base, corrected
from lcr.corrections.log import FORMAT, MOST_CORRECTIONS, as_json
from lcr.corrections.people import SAMPLED, TELLING_SHARE
from lcr.corrections.places import CONTEXT, LONGEST_QUOTED, fingerprint
from lcr.corrections.revision import pronoun_words
from lcr.document import Chapter, Document
from lcr.language import terms
from lcr.output.result import Result

_PAGE_LENGTH = 60_000


def reader_page(result: Result) -> str:
    """The page holds the book before its corrections, and the log, so that it can take any of them back."""
    done = result._corrected or corrected(Base(result), [])
    document = done.base.book
    marks = marks_of((document.text[slice(*span)] for span in document.spans()), document.rules)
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
        "on": done.base.mark,
        "listed": done.base.listed,
        "log": [
            {
                "entry": as_json(entry),
                "remark": done.remarks.get(entry.id, ""),
                "isBaked": entry.id in done.base.baked,
            }
            | (
                {"effect": effect and as_json(effect)}
                if (effect := done.applied.get(entry.id)) != entry
                else {}
            )
            for entry in done.entries
        ],
        "takenBack": result._log.taken_back if result._log else [],
        "seen": list(result.run.get("corrections_seen", ())),
        "limits": {
            "corrections": MOST_CORRECTIONS,
            "context": CONTEXT,
            "quoted": LONGEST_QUOTED,
            "sampled": SAMPLED,
            "telling": TELLING_SHARE,
        },
        "text": document.text,
        "wide": wide,
        "chapters": at(*(chapter.start for chapter in document.chapters)),
        "works": [[*at(work.start), work.title] for work in document.works],
        "pages": [[*at(page.start), page.title] for page in _pages(document)],
        "aliases": list(aliases),
        "mentions": [
            [*at(*span), m.character, round(100 * m.confidence), int(m.kind == "noun")]
            + [aliases[document.aliases.get(span, "")], numbers.get(document.follows.get(span, (0, 0)), -1)]
            + [marks[document.text[slice(*span)]]]
            for m, span in zip(document.mentions, document.spans(), strict=True)
        ],
        "characters": [
            [c.id, c.name, c.gender, c.number, c.narrator, document.standing.get(c.id, PROPER)]
            for c in document.characters
        ],
        "turns": [
            [*at(q.start, q.end), q.speaker, q.addressee, q.kind, q.words, round(100 * q.confidence)]
            + [[at(*insert) for insert in q.inserts]]
            for q in document.quotes
        ],
        "questions": [[numbers[q.first], numbers[q.second], q.aliases] for q in document.questions],
        "attributes": [
            [*at(a.start, a.end), a.role, a.lemma, int(a.negated), at(*a.mention)]
            for a in result.attributes or ()
        ],
        "network": asdict(result._network),
        "pronouns": sorted(pronoun_words(document.rules, *terms.PRONOUN_CLASSES)),
        "firstPerson": sorted(pronoun_words(document.rules, terms.FIRST_SINGULAR)),
        "secondPerson": sorted(pronoun_words(document.rules, *terms.SECOND_PERSON)),
        "unnamed": UNNAMED_VOICE,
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
            pages.append(Chapter(start, chapter.heading + (f" ({part})" if part > 1 else "")))
            end = start + _PAGE_LENGTH
            breaks = (
                document.text.find(mark, end, end + _PAGE_LENGTH // 4) + 1 for mark in ("\n", ". ", " ")
            )
            is_last = end + _PAGE_LENGTH // 4 >= following.start
            start, part = following.start if is_last else next(filter(None, breaks), end), part + 1
    return pages
