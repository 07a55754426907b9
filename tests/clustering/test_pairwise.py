import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.arrays import numbered
from lcr.clustering.pairwise import easy_first, left_to_right
from lcr.formats import sacr
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from lcr.papers.elephant.pairs import Pairs, PairScores
from tests.support import FRENCH


def scored(source, score, reach=300):
    """`score` gives the probability of (later, earlier)."""
    document = sacr.parse("On vit " + source.replace("[", "{x ").replace("]", "}"), "test")
    tokens = tokenize(document.text, FRENCH)
    table = describe(tokens, tokens.covering(document.spans()))
    pairs = Pairs.within(table.kind, reach, reach)
    probabilities = [score(i, j) for i, j in zip(pairs.later.tolist(), pairs.earlier.tolist(), strict=True)]
    return table, PairScores(pairs.counts, np.array(probabilities, np.float32))


def chains(strategy, text, **options):
    return numbered(strategy(*text, threshold=0.5, **options).tolist()).tolist()


def test_names_are_linked_beyond_the_window():
    names = ["Ralph"] * 5 + ["Noun"] * 3 + ["Ralph"]
    text = scored(", ".join(f"[{name}]" for name in names), lambda i, j: names[i] == names[j], reach=2)
    assert chains(left_to_right, text)[-1] == chains(easy_first, text, propagate_names=False)[-1] == 2
    assert chains(easy_first, text) == [0] * 5 + [1] * 3 + [0]
    assert chains(easy_first, text, least_mentions=7)[-1] == 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[Ralph] et [Noun], [Ralph] et [Noun]", [0, 1, 0, 1]),
        ("[Ralph] et [Noun], [Ralph] ou [Noun]", [0, 0, 0, 0]),
        ("[M. Delmare], [Mme Delmare], [monsieur Delmare]", [0, 1, 0]),
        ("[M. Delmare], [les Delmare]", [0, 1]),
    ],
)
def test_coordination_gender_and_number_keep_names_apart(source, expected):
    text = scored(source, lambda i, j: 0.9)
    assert chains(easy_first, text) == expected
    assert set(chains(easy_first, text, constrain=False)) == {0}


def test_names_that_the_scorer_keeps_apart_survive_one_wrong_link():
    text = scored(
        ", ".join(["[Ralph], [Noun]"] * 5), lambda i, j: 1 if (i, j) == (9, 8) else 0.9 * (i % 2 == j % 2)
    )
    assert chains(left_to_right, text)[9] == 0
    assert chains(easy_first, text) == [0, 1] * 5


def test_the_surer_link_goes_first():
    links = {(1, 0): 0.6, (2, 1): 0.9}
    text = scored("[M. Delmare], [vous], [Mme Delmare]", lambda *pair: links.get(pair, 0))
    assert chains(easy_first, text) == [0, 1, 1]
    assert chains(easy_first, text, surest_first=False) == [0, 0, 1]


@given(st.lists(st.sampled_from(["Ralph", "Noun", "il", "la dame"]), max_size=25), st.integers(0, 99))
def test_order_alone_changes_nothing(words, seed):
    random = np.random.default_rng(seed)
    text = scored(
        " et ".join(f"[{word}]" for word in words), lambda i, j: round(random.random() ** 3, 1), reach=6
    )
    assert chains(easy_first, text, propagate_names=False, constrain=False) == chains(left_to_right, text)


@given(st.integers(0, 12), st.integers(0, 12))
def test_a_stretch_keeps_exactly_its_own_pairs(start, length):
    _, scores = scored("[il] " * 24, lambda i, j: 100 * i + j, reach=5)
    part = scores.restricted(start, start + length)
    inside = range(start, start + length)
    assert sorted(part.probability) == [100 * i + j for i in inside for j in inside if 0 < i - j <= 5]
    assert part.probability.tolist() == (100 * (part.later + start) + part.earlier + start).tolist()
