import numpy as np
import pytest

from lcr.arrays import numbered
from lcr.attributes.phrases import NAME
from lcr.attributes.table import describe
from lcr.clustering.evidence import gather
from lcr.clustering.merging import Clustering
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores
from lcr.names.strays import with_strays_joined
from tests.support import marked


class Doubter:
    def judge(self, _chains, pairs):
        return np.zeros(len(pairs.host), np.float32)


@pytest.mark.parametrize(("rival", "characters"), [("", 1), ("On vit [le cardinal Mazet|d]. " * 5, 3)])
def test_a_rank_joins_its_only_named_holder_and_a_style_joins_the_rank(rival, characters):
    document = marked(
        "On vit [le cardinal Lorme|a], puis [le cardinal|a]. " * 5
        + "On vit [le cardinal|b]. " * 30
        + "On vit [Son Éminence|c] et [le cardinal|b]. " * 3
        + rival
    )
    tokens, count = tokenize(document.text), len(document.mentions)
    table = describe(tokens, tokens.covering(document.spans()))
    scores = AntecedentScores(
        np.arange(count)[:, None], *(np.zeros((count, n), np.float32) for n in (1, 1, 3))
    )
    bound = np.array(
        [n for n, own in enumerate(table.phrases) if own.kind == NAME and own.head != "eminence"]
    )
    before = Clustering(numbered(document.chains()), np.ones(count, np.float32))
    assert len(set(with_strays_joined(before, Doubter(), gather(table, scores), bound).chains)) == characters
