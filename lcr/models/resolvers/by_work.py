"""A book resolved a work at a time, so that nothing joins across its works and each has its narrator."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from lcr.characters.questions import MOST_QUESTIONS
from lcr.characters.resolved import Resolved
from lcr.corrections.cast import Link, noun_links
from lcr.document import Document, Span, excerpt
from lcr.models.resolvers.interface import Resolver, Run


def resolve_by_work(resolver: Resolver, document: Document, run: Run) -> tuple[Resolved, list[Link]]:
    """Also gives the links that a cast list needs. What comes before the first work is one too."""
    if not document.works:
        book = resolver.resolve(document, run)
        return book, noun_links(book, run.scores)
    whole = Resolved.of(document, language=resolver.language.code, mentions=[], characters=[])
    links: list[Link] = []
    for start, end in pairwise([0, *(work.start for work in document.works), len(document.text)]):
        if not document.text[start:end].strip():
            continue

        def advance(done: int, total: int, start: int = start, end: int = end) -> None:
            if run.progress:
                run.progress(start + (end - start) * done // total, len(document.text))

        step = replace(run, progress=advance)
        work, count = resolver.resolve(excerpt(document, start, end), step), len(whole.mentions)
        links += [(later + count, earlier + count, p) for later, earlier, p in noun_links(work, step.scores)]
        _append(whole, work, start)
    whole.questions = sorted(whole.questions, key=lambda question: -question.mentions)[:MOST_QUESTIONS]
    return _by_rank(whole), links


def _append(whole: Resolved, work: Resolved, start: int) -> None:
    def at(span: Span) -> Span:
        return span[0] + start, span[1] + start

    work = _renumbered(work, (c.id for c in work.characters), len(whole.characters) + 1)
    whole.mentions += [replace(m, start=m.start + start, end=m.end + start) for m in work.mentions]
    whole.characters += [replace(c, named_at=(c.named_at or 0) + start) for c in work.characters]
    whole.quotes += [
        replace(q, start=q.start + start, end=q.end + start, inserts=tuple(map(at, q.inserts)))
        for q in work.quotes
    ]
    whole.aliases |= {at(span): alias for span, alias in work.aliases.items()}
    whole.follows |= {at(span): at(parent) for span, parent in work.follows.items()}
    whole.standing |= work.standing
    whole.questions += [replace(q, first=at(q.first), second=at(q.second)) for q in work.questions]


def _by_rank(book: Resolved) -> Resolved:
    book.characters.sort(key=lambda character: -character.mentions)
    return _renumbered(book, (character.id for character in book.characters), 1)


def _renumbered(book: Resolved, order: Iterable[int], first: int) -> Resolved:
    ids: dict[int | None, int] = {old: new for new, old in enumerate(order, first)}
    return replace(
        book,
        mentions=[replace(mention, character=ids[mention.character]) for mention in book.mentions],
        characters=[replace(character, id=ids[character.id]) for character in book.characters],
        quotes=[replace(q, speaker=ids.get(q.speaker), addressee=ids.get(q.addressee)) for q in book.quotes],
        standing={ids[number]: standing for number, standing in book.standing.items()},
    )
