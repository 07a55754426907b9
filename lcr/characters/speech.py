"""How much each character speaks, and to whom."""

from collections import Counter

import networkx as nx

from lcr.characters.network import NetworkOptions, nodes
from lcr.characters.resolved import Resolved


def quote_chapters(document: Resolved) -> list[int]:
    return document.chapters_at(quote.start for quote in document.quotes)


def spoken_by(document: Resolved) -> tuple[Counter[int | None], Counter[int | None]]:
    """Each character's turns and words. A thought is not spoken."""
    turns: Counter[int | None] = Counter()
    words: Counter[int | None] = Counter()
    for quote in document.quotes:
        if quote.kind != "thought":
            turns[quote.speaker] += 1
            words[quote.speaker] += quote.words
    return turns, words


def addresses(document: Resolved, options: NetworkOptions) -> "nx.Graph[int]":
    """An edge's weight counts the turns of its source to its target. `first_at` is the first's start."""
    graph, (first, last) = nx.DiGraph(nodes(document, options)), options.chapter_range(document)
    for quote, chapter in zip(document.quotes, quote_chapters(document), strict=True):
        if first <= chapter <= last and quote.speaker in graph and quote.addressee in graph:
            if not graph.has_edge(quote.speaker, quote.addressee):
                graph.add_edge(quote.speaker, quote.addressee, weight=0, words=0, first_at=quote.start)
            graph.edges[quote.speaker, quote.addressee]["weight"] += 1
            graph.edges[quote.speaker, quote.addressee]["words"] += quote.words
    return graph
