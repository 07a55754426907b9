from dataclasses import replace

import pytest

from lcr import Character, LcrError, Mention
from lcr.characters.network import NetworkOptions, co_occurrences
from lcr.characters.presence import presence
from lcr.characters.resolved import Resolved
from lcr.document import Chapter

TEXT = "A B x x x C G\nA B"
BOOK = Resolved(
    "book",
    TEXT,
    [Mention(at, at + 1, "ABCG".index(letter) + 1) for at, letter in enumerate(TEXT) if letter.isupper()],
    [*(Character(n, name, 1) for n, name in enumerate("ABC", 1)), Character(4, "G", 1, number="plural")],
    [Chapter(0, "I"), Chapter(14, "II")],
    language="fr",
)


def edges(**options):
    graph = co_occurrences(BOOK, NetworkOptions(**{"window": 2, "min_mentions": 1} | options))
    return {graph.nodes[a]["label"] + graph.nodes[b]["label"]: w for a, b, w in graph.edges(data="weight")}


def test_each_option_of_the_network():
    assert edges() == {"AB": 2}
    assert edges(window=4) == {"AB": 2, "BC": 1}
    assert edges(window=4, min_mentions=2) == {"AB": 2}
    assert edges(chapters=(2, 2)) == {"AB": 1}
    assert edges(groups=True) == {"AB": 2, "CG": 1}


def test_a_range_past_the_last_chapter_is_an_error():
    with pytest.raises(LcrError, match="has chapters 1 to 2"):
        edges(chapters=(3, 4))


def test_mentions_by_character_and_chapter():
    assert presence(BOOK)[:3] == [(1, "A", 1, 1, 1), (1, "A", 2, 1, 2), (2, "B", 1, 1, 1)]


def test_a_book_with_no_chapters_has_equal_slices():
    book = Resolved(
        "book",
        "x" * 100_000,
        [Mention(at, at + 1, 1) for at in (0, 4_999, 5_000, 99_999)],
        BOOK.characters,
        language="fr",
    )
    assert presence(book) == [(1, "A", 1, 2, 1), (1, "A", 1, 1, 2), (1, "A", 1, 1, 20)]


def test_a_walk_on_is_left_out_unless_asked_for():
    book = replace(BOOK, standing={3: "walk-on"})
    graphs = (co_occurrences(book, NetworkOptions(min_mentions=1, walk_ons=own)) for own in (False, True))
    assert [sorted(graph) for graph in graphs] == [[1, 2], [1, 2, 3]]
