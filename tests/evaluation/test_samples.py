import numpy as np
import pytest

from lcr.clustering.pairwise import left_to_right
from lcr.evaluation.samples import Sample
from lcr.language.tokens import tokenize
from lcr.papers.elephant.pairs import PairScores
from tests.support import FRENCH


def test_samples_are_full_and_know_nothing_outside():
    tokens = tokenize("Zoé rit il dort la nuit tombe vite elle dit elle va elle", FRENCH)
    spans = np.array([[0, 0], [2, 2], [8, 8], [10, 10], [12, 12]])
    text = Sample(tokens, spans, [0, 1, 0, 0, 0], spans, PairScores(np.arange(5), np.ones(10, np.float32)))
    (first, _), (start, last) = text.split(4)
    assert (first, start, last.tokens.forms) == (0, 8, ["elle", "dit", "elle", "va"])
    assert (last.spans.tolist(), last.scores.counts.tolist()) == ([[0, 0], [2, 2]], [0, 1])
    assert last.f1(left_to_right(last.table, last.scores, 0.5))["conll"] == pytest.approx(100)
