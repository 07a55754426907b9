from itertools import accumulate, pairwise, product

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lcr.papers.elephant.detector import Detector, DetectorSizes, Tagger
from lcr.papers.elephant.tags import TAGS, spans_of, tags_by_level
from lcr.training.detectors import without_crossings


def test_each_level_has_its_own_tags():
    tags = tags_by_level([(0, 3), (2, 3), (2, 2), (5, 5)], 6, levels=2)
    assert [spans_of(level) for level in tags] == [[(0, 3), (5, 5)], [(2, 3)]]


def test_of_two_crossing_spans_the_surer_stays():
    assert set(without_crossings({(0, 2): 0.6, (1, 3): 0.9, (1, 1): 0.1})) == {(1, 3), (1, 1)}


@given(st.integers(0, 1000))
def test_the_crf_gives_only_well_formed_tags(seed):
    torch.manual_seed(seed)
    crf = Tagger(4, DetectorSizes(4, 4, 1, 0)).crf
    tags = crf.decode(5 * torch.randn(1, 12, len(TAGS)), torch.ones(1, 12).bool())[0]
    assert tags_by_level(spans_of(tags), 12, 1)[0].tolist() == tags


def test_confidence_is_the_marginal_over_all_taggings():
    torch.manual_seed(0)
    tagger, words = Tagger(4, DetectorSizes(4, 4, 1, 0)).eval(), torch.randn(1, 3, 4)
    taggings = torch.tensor(list(product(TAGS, repeat=3)))
    with torch.no_grad():
        tagger.emit.bias[0] = -3
        chances = torch.stack([tagger.log_likelihood(tagger(words), tags[None]) for tags in taggings]).exp()
    best = taggings[chances.argmax()]
    marginals = [chances[taggings[:, i] == best[i]].sum().item() for i in range(3)]
    expected = {(a, b): min(marginals[a : b + 1]) for a, b in spans_of(best.tolist())}
    assert expected and tagger.decode(tagger(words).detach())[0] == pytest.approx(expected, abs=1e-4)


@given(st.integers(0, 1000), st.lists(st.integers(1, 9), min_size=2, max_size=6))
def test_a_sentence_gives_the_same_mentions_alone_as_among_others(seed, lengths):
    torch.manual_seed(seed)
    detector = Detector(4, DetectorSizes(4, 4, 2, 0)).eval()
    vectors = (5 * torch.randn(sum(lengths), 4)).half().numpy()
    sentences = list(pairwise(accumulate(lengths, initial=0)))
    alone = {span: sure for one in sentences for span, sure in detector.detect(vectors, [one]).items()}
    assert detector.detect(vectors, sentences) == pytest.approx(alone, abs=1e-4)
