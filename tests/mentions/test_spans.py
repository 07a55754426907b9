from functools import partial
from itertools import accumulate, combinations, pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lcr.document import reading_order
from lcr.mentions.spans import SpanDetector, SpanSizes
from lcr.models.model import untrained_detector
from lcr.training.detectors import Sentence, new_detector, train_detector
from lcr.training.fitting import Schedule


def undecided(seed, lengths):
    """A detector that finds many spans, with vectors and sentences for it."""
    torch.manual_seed(seed)
    detector = SpanDetector(4, SpanSizes(4, 4, 4, longest=3, dropout=0.2)).eval()
    vectors = (5 * torch.randn(sum(lengths), 4)).half().numpy()
    with torch.no_grad():
        detector.judge.bias -= detector(torch.from_numpy(vectors[None]))[0, :, 0].min() - 0.01
    return detector, vectors, list(pairwise(accumulate(lengths, initial=0)))


TEXTS = given(st.integers(0, 1000), st.lists(st.integers(1, 9), min_size=2, max_size=6))


@TEXTS
def test_mentions_are_short_ordered_inside_a_sentence_and_never_cross(seed, lengths):
    detector, vectors, sentences = undecided(seed, lengths)
    found = detector.detect(vectors, sentences)
    assert list(found) == sorted(found, key=reading_order)
    for (first, last), chance in found.items():
        assert any(start <= first <= last < end for start, end in sentences)
        assert last - first < 3 and 0.5 <= chance <= 1
    assert not any(a < c <= b < d for (a, b), (c, d) in combinations(found, 2))


@TEXTS
def test_a_sentence_gives_the_same_mentions_alone_as_among_others(seed, lengths):
    detector, vectors, sentences = undecided(seed, lengths)
    alone = {span: sure for one in sentences for span, sure in detector.detect(vectors, [one]).items()}
    assert detector.detect(vectors, sentences) == pytest.approx(alone, abs=1e-4)


def test_it_learns_three_levels_of_nesting_and_passes_over_what_it_cannot_hold():
    # [la fille de [[son] frère]], a span that is too long, and one that runs past the sentence.
    nested, vectors = {(0, 4), (3, 4), (3, 3)}, np.eye(8, dtype=np.float16)
    sentences = [Sentence(vectors, frozenset({*nested, (0, 6), (7, 8)}))]
    sizes = {"projection": 16, "hidden": 8, "span": 16, "longest": 5, "dropout": 0}
    detector = new_detector(sentences, partial(untrained_detector, sizes=sizes), seed=0)
    train_detector(detector, sentences, Schedule(150, 0.03, 0), batch=1, validation_share=0, seed=0)
    assert detector.detect(vectors, [(0, 8)]).keys() == nested
