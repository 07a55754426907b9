"""Who is mentioned near whom, and who speaks to whom."""

import re
from bisect import bisect_right
from collections import Counter, OrderedDict
from dataclasses import dataclass

import networkx as nx

from lcr.characters.resolved import Resolved
from lcr.document import Document, Mention
from lcr.errors import LcrError

# XML has no way to write these, even escaped, and the network is saved as GEXF.
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class NetworkOptions:
    """`window` is in words. `chapters` is the first and last to count, both included."""

    window: int = 30
    min_mentions: int = 5
    chapters: tuple[int, int] | None = None
    groups: bool = False
    kind: str = "presence"
    walk_ons: bool = False

    def check(self, document: Document) -> None:
        if self.kind not in ("presence", "speech"):
            raise LcrError(f"the network is {self.kind!r}, and must be presence or speech")
        if self.window < 1 or self.min_mentions < 1:
            raise LcrError("the network's window and least number of mentions must be 1 or more")
        count = len(document.chapters) or 1
        if self.chapters and not 0 <= self.chapters[0] <= min(self.chapters[1], count):
            first, last = self.chapters
            raise LcrError(f"{document.name}: has chapters 1 to {count}, and none from {first} to {last}")

    def chapter_range(self, document: Document) -> tuple[int, int]:
        return self.chapters or (0, len(document.chapters) + 1)


def nodes(document: Resolved, options: NetworkOptions) -> "nx.Graph[int]":
    options.check(document)
    counts = Counter(mention.character for mention, _ in _counted(document, options))
    graph: nx.Graph[int] = nx.Graph()
    for c in document.characters:
        is_wanted = (options.groups or c.number != "plural") and (
            options.walk_ons or document.is_proper(c.id)
        )
        if is_wanted and counts[c.id] >= options.min_mentions:
            label = NOT_IN_XML.sub("", c.name)
            graph.add_node(c.id, label=label, mentions=counts[c.id], gender=c.gender, number=c.number)
    return graph


def co_occurrences(document: Resolved, options: NetworkOptions) -> "nx.Graph[int]":
    """An edge's weight counts the mentions of either that follow the other within the window.

    No window crosses a chapter. `first_at` is the offset of the first such mention.
    """
    graph = nodes(document, options)
    word_starts = [word.start() for word in re.finditer(r"\w+", document.text)]
    recent: OrderedDict[int, tuple[int, int]] = OrderedDict()
    for mention, chapter in _counted(document, options):
        if mention.character not in graph:
            continue
        word = bisect_right(word_starts, mention.start)
        recent.pop(mention.character, None)
        while recent and next(iter(recent.values())) < (chapter, word - options.window):
            recent.popitem(last=False)
        for other in recent:
            if not graph.has_edge(other, mention.character):
                graph.add_edge(other, mention.character, weight=0, first_at=mention.start)
            graph.edges[other, mention.character]["weight"] += 1
        recent[mention.character] = (chapter, word)
    return graph


def _counted(document: Document, options: NetworkOptions) -> list[tuple[Mention, int]]:
    first, last = options.chapter_range(document)
    numbered = zip(document.mentions, document.chapter_numbers(), strict=True)
    return [(mention, chapter) for mention, chapter in numbered if first <= chapter <= last]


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
