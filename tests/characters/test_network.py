import pytest

from lcr import Character, Document, LcrError, Mention
from lcr.characters.network import NetworkOptions, co_occurrences, presence
from lcr.document import Chapter

TEXT = "A B x x x C G\nA B"
BOOK = Document(
    "book",
    TEXT,
    [Mention(at, at + 1, "ABCG".index(letter) + 1) for at, letter in enumerate(TEXT) if letter.isupper()],
    [*(Character(n, name, 1) for n, name in enumerate("ABC", 1)), Character(4, "G", 1, number="plural")],
    [Chapter(0, "I"), Chapter(14, "II")],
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
    assert presence(BOOK)[:3] == [(1, "A", 1, 1), (1, "A", 2, 1), (2, "B", 1, 1)]
