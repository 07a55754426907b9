"""The rows of a result's tables."""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from lcr.characters.network import quote_chapters, spoken_by
from lcr.characters.presence import presence
from lcr.characters.resolved import PROPER, Resolved, span_of
from lcr.document import Span
from lcr.language import tokenize

_LONGEST_HEADING = 80


class Table(NamedTuple):
    header: list[str]
    rows: Sequence[Sequence[object]]


def mention_table(document: Resolved) -> Table:
    tokens = tokenize(document.text, document.rules)
    first = tokens.covering(document.spans())[:, 0]
    paragraphs, sentences = (tokens.paragraphs[first] + 1).tolist(), (tokens.sentences[first] + 1).tolist()
    places, headings = (
        zip(document.chapter_numbers(), paragraphs, sentences, strict=True),
        _headings(document),
    )
    rows = [
        (m.start, m.end, m.character, document.text[m.start : m.end], m.kind, m.confidence, *place)
        + (document.aliases.get(span_of(m), ""), _spans(document.follows.get(span_of(m))), headings[place[0]])
        for m, place in zip(document.mentions, places, strict=True)
    ]
    header = "start end character text kind confidence chapter paragraph sentence alias follows heading"
    return Table(header.split(), rows)


def quote_table(document: Resolved) -> Table:
    headings = _headings(document)
    rows = [
        (q.start, q.end, q.speaker, q.addressee, q.words, q.kind, q.confidence, chapter, q.text)
        + (_spans(*q.inserts), headings[chapter])
        for q, chapter in zip(document.quotes, quote_chapters(document), strict=True)
    ]
    return Table(
        "start end speaker addressee words kind confidence chapter text inserts heading".split(), rows
    )


def character_table(document: Resolved, has_speech: bool = True) -> Table:
    counts, works = spoken_by(document), document.work_numbers()
    titles = ["", *([work.title for work in document.works] or [""])]
    rows = [
        (c.id, c.name, " | ".join(c.aliases), c.mentions, c.gender, c.number, int(c.narrator), c.named_at)
        + tuple(count[c.id] if has_speech else None for count in counts)
        + (document.standing.get(c.id, PROPER), works[c.id], titles[works[c.id]])
        for c in document.characters
    ]
    header = (
        "character name aliases mentions gender number narrator named_at turns words standing work work_title"
    )
    return Table(header.split(), rows)


def alias_table(document: Resolved) -> Table:
    counts = document.alias_counts()
    rows = [(c.id, c.name, *uses) for c in document.characters for uses in counts[c.id].most_common()]
    return Table(["character", "name", "alias", "mentions"], rows)


def question_table(document: Resolved) -> Table:
    owners, rows = dict(zip(document.spans(), document.chains(), strict=True)), []
    for question in document.questions:
        pair = question.first, question.second
        names = (document.aliases.get(span, document.text[slice(*span)]) for span in pair)
        is_joined = owners[question.first] == owners[question.second]
        places = (_spans(question.first), _spans(question.second))
        stake = question.probability, question.mentions
        rows.append((*names, int(is_joined), *stake, " | ".join(question.aliases), *places))
    return Table("first second joined probability mentions aliases first_at second_at".split(), rows)


def attribute_table(document: Resolved) -> Table:
    """A row whose mention has been dropped is left out."""
    owners = dict(zip(document.spans(), document.chains(), strict=True))
    names = {character.id: character.name for character in document.characters}
    kept = [a for a in document.attributes or () if a.mention in owners]
    rows = [
        (owners[a.mention], names[owners[a.mention]], a.role, a.lemma, int(a.negated))
        + (a.start, a.end, chapter, _spans(a.mention))
        for a, chapter in zip(kept, document.chapters_at(a.start for a in kept), strict=True)
    ]
    return Table("character name role lemma negated start end chapter mention".split(), rows)


def presence_table(document: Resolved) -> Table:
    headings = _headings(document)
    rows = [(*row, headings[row[2]]) for row in presence(document)]
    return Table(["character", "name", "chapter", "mentions", "slice", "heading"], rows)


def edge_table(graph: "nx.Graph[int]") -> Table:
    ends = list if graph.is_directed() else sorted
    edges = sorted((-weight, *ends((a, b))) for a, b, weight in graph.edges(data="weight"))
    rows = [(a, b, -weight, graph.nodes[a]["label"], graph.nodes[b]["label"]) for weight, a, b in edges]
    return Table(["source", "target", "weight", "source_name", "target_name"], rows)


def _headings(document: Resolved) -> list[str]:
    """By chapter number, from 0. Some are whole summaries."""
    whole = ["", *([chapter.heading for chapter in document.chapters] or [""])]
    return [heading[:_LONGEST_HEADING] + "…" * (len(heading) > _LONGEST_HEADING) for heading in whole]


def _spans(*spans: Span | None) -> str:
    """Written so that a spreadsheet takes none for a date."""
    return " ".join(f"{span[0]}..{span[1]}" for span in spans if span)
