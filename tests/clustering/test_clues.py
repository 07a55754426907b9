import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lcr.arrays import numbered
from lcr.clustering.bags import bag_of, overlaps, summing
from lcr.clustering.chain_pairs import ChainPairs, chain_pairs, feature_columns
from lcr.clustering.clues import CLUES
from lcr.clustering.evidence import gather
from lcr.clustering.merger import Merger, MergerSettings
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores
from lcr.mentions.table import describe
from tests.support import FRENCH


def evidence_of(marked):
    """Mentions are in square brackets. The ranker scored no pair."""
    text, spans, opened = "", [], []
    for character in marked:
        if character == "[":
            opened.append(len(spans))
            spans.append([len(text)])
        elif character == "]":
            spans[opened.pop()].append(len(text))
        else:
            text += character
    tokens = tokenize(text, FRENCH)
    table = describe(tokens, tokens.covering(spans))
    zeros = (np.zeros((len(table), width), np.float32) for width in (1, 1, 3))
    return gather(table, AntecedentScores(np.arange(len(table))[:, None], *zeros))


def clue(name, marked, chains, pair):
    pairs = chain_pairs(evidence_of(marked), np.array(chains), np.array([pair]))
    return pairs.features[0, feature_columns([name])[-CLUES[name][0] :]]


def test_one_noun_with_one_owner():
    text = "[Paul] aimait [[sa] mère]. [Luc] voyait [[sa] mère]."
    assert clue("relations", text, [0, 1, 0, 2, 3, 0], (1, 3))[0] == 1
    assert clue("relations", text, [0, 1, 0, 2, 3, 2], (1, 3))[0] == 0


def test_a_full_name_ties_its_parts():
    text = "Alors [Raymon] vit [M. de Ramière] et [M. Delmare], puis [Raymon de Ramière]."
    assert clue("names", text, [0, 1, 2, 3], (0, 1))[0] == pytest.approx(1)
    assert clue("names", text, [0, 1, 2, 3], (0, 2))[0] == 0


def test_who_is_spoken_to_speaks_next():
    text = "— [Je] [vous] attends.\n— [Je] viens."
    same_voice = 8
    assert clue("speech", text, [0, 1, 2], (1, 2))[same_voice] == 1
    assert clue("speech", text, [0, 1, 2], (0, 2))[same_voice] == 0


chain_lists = st.lists(st.integers(0, 4), min_size=2, max_size=30).filter(lambda own: len(set(own)) > 1)


@given(chain_lists)
def test_the_gap_before_a_guest_is_to_the_hosts_last_mention(labels):
    chains = numbered(labels)
    pairs = chain_pairs(evidence_of("[il] rit " * len(chains)), chains, np.array([[0, 1]]))
    first = chains.tolist().index(pairs.guest[0])
    earlier = np.flatnonzero(chains[:first] == pairs.host[0])
    gap = np.exp(pairs.features[0, feature_columns(["presence"])[len(feature_columns([])) + 3]])
    assert gap == pytest.approx(first - earlier[-1] if len(earlier) else 3000, rel=1e-4)
    assert np.isfinite(pairs.features).all()
    assert pairs.features.shape[1] == len(feature_columns(list(CLUES)))


@given(st.lists(st.tuples(*[st.lists(st.integers(0, 3), max_size=3)] * 2), min_size=2, max_size=2))
def test_each_bag_gets_its_own_cosine(chains):
    bags = [bag_of(keys) for keys in zip(*chains, strict=True)]
    found = overlaps(bags, summing(np.arange(2), 2), np.array([0]), np.array([1]))
    for number, bag in enumerate(bags):
        expected = torch.cosine_similarity(*torch.from_numpy(bag.toarray()), dim=0)
        assert found[0, 4 * number] == pytest.approx(expected.item(), abs=1e-5)


def test_a_pair_is_weighed_against_its_own_guests_pairs_alone():
    torch.manual_seed(0)
    merger = Merger(MergerSettings(8, 2, 0.9, 0.3, list(CLUES), rivals=True)).eval()
    features = torch.randn(3, len(merger.columns)).numpy()

    def first(rows):
        return merger.judge(None, ChainPairs(np.array(rows), np.array([5, 5, 6])[rows], features[rows]))[0]

    assert first([0, 2]) == pytest.approx(first([0]), abs=1e-6)
    assert first([0, 1]) != pytest.approx(first([0]), abs=1e-6)
