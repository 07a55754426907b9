"""The rows of a result's tables."""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from lcr.characters.network import presence
from lcr.characters.speech import quote_chapters, spoken_by
from lcr.document import Document
from lcr.language.tokens import tokenize
from lcr.quotes.quote import Resolved


class Table(NamedTuple):
    header: list[str]
    rows: Sequence[Sequence[object]]


def mention_table(document: Document) -> Table:
    tokens = tokenize(document.text)
    first = tokens.covering(document.spans())[:, 0]
    places = zip(
        document.chapter_numbers(),
        (tokens.paragraphs[first] + 1).tolist(),
        (tokens.sentences[first] + 1).tolist(),
        strict=True,
    )
    rows = [
        (m.start, m.end, m.character, document.text[m.start : m.end], m.kind, m.confidence, *place)
        for m, place in zip(document.mentions, places, strict=True)
    ]
    return Table("start end character text kind confidence chapter paragraph sentence".split(), rows)


def quote_table(document: Resolved) -> Table:
    rows = [
        (q.start, q.end, q.speaker, q.addressee, q.words, q.kind, q.confidence, chapter, q.text)
        for q, chapter in zip(document.quotes, quote_chapters(document), strict=True)
    ]
    return Table("start end speaker addressee words kind confidence chapter text".split(), rows)


def character_table(document: Resolved, has_speech: bool = True) -> Table:
    counts = spoken_by(document)
    rows = [
        (c.id, c.name, " | ".join(c.aliases), c.mentions, c.gender, c.number, int(c.narrator), c.named_at)
        + tuple(own[c.id] if has_speech else None for own in counts)
        for c in document.characters
    ]
    return Table("character name aliases mentions gender number narrator named_at turns words".split(), rows)


def presence_table(document: Document) -> Table:
    return Table(["character", "name", "chapter", "mentions"], presence(document))


def edge_table(graph: "nx.Graph[int]") -> Table:
    ends = list if graph.is_directed() else sorted
    edges = sorted((-weight, *ends((a, b))) for a, b, weight in graph.edges(data="weight"))
    rows = [(a, b, -weight, graph.nodes[a]["label"], graph.nodes[b]["label"]) for weight, a, b in edges]
    return Table(["source", "target", "weight", "source_name", "target_name"], rows)
