import numpy as np
import pytest

from lcr.arrays import numbered
from lcr.clustering.evidence import gather
from lcr.clustering.merging import Clustering
from lcr.language.terms import NAME
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores
from lcr.mentions.table import describe
from lcr.names.strays import with_strays_joined
from tests.support import FRENCH, marked


class Doubter:
    def judge(self, _chains, pairs):
        return np.zeros(len(pairs.host), np.float32)


def characters_in(source):
    document = marked(source)
    tokens, count = tokenize(document.text, FRENCH), len(document.mentions)
    table = describe(tokens, tokens.covering(document.spans()))
    scores = AntecedentScores(
        np.arange(count)[:, None], *(np.zeros((count, n), np.float32) for n in (1, 1, 3))
    )
    bound = np.array(
        [n for n, own in enumerate(table.phrases) if own.kind == NAME and own.head != "eminence"]
    )
    before = Clustering(numbered(document.chains()), np.ones(count, np.float32))
    return len(
        set(with_strays_joined(before, Doubter(), gather(table, scores), bound, (), FRENCH.naming).chains)
    )


@pytest.mark.parametrize(("rival", "characters"), [("", 1), ("On vit [le cardinal Mazet|d]. " * 5, 3)])
def test_a_rank_joins_its_only_named_holder_and_a_style_joins_the_rank(rival, characters):
    source = (
        "On vit [le cardinal Lorme|a], puis [le cardinal|a]. " * 5
        + "On vit [le cardinal|b]. " * 30
        + "On vit [Son Éminence|c] et [le cardinal|b]. " * 3
    )
    assert characters_in(source + rival) == characters


@pytest.mark.parametrize(("other", "characters"), [("Son Éminence", 1), ("le passant", 2)])
def test_a_rank_and_its_style_count_together(other, characters):
    holder = "On vit [le cardinal Lorme|a], puis [le cardinal|a]. " * 20
    piece = f"On vit [le cardinal|b], puis [{other}|b]. " * 20 + "On vit [cet homme|b]. " * 5
    assert characters_in(holder + piece) == characters
