import numpy as np
import pytest
import torch

from lcr.document import joined
from lcr.evaluation.metrics import f1_scores
from lcr.formats import reading
from lcr.language.terms import PRONOUN
from lcr.language.tokens import tokenize
from lcr.linking import ranker as rankers
from lcr.linking.learning import linked_text, train_ranker
from lcr.linking.scores import load_scores, save_scores
from lcr.mentions.table import describe
from lcr.training.fitting import Schedule
from tests.support import FRENCH, STORIES, definitions

baselines = definitions("french/chapters/accuracy")

SIZES = rankers.RankerSizes(32, 16, 16, candidates=8, pronoun_reach=20, reach=40, dropout=0)


@pytest.fixture(scope="module")
def text():
    """Vectors that give the chain away, so that a working ranker must link them all."""
    document = joined([reading.read(path, FRENCH) for path in sorted(STORIES.iterdir())])
    tokens = tokenize(document.text, FRENCH)
    text = linked_text(
        document, describe(tokens, tokens.covering(document.spans())), np.zeros((len(tokens), 24), np.float16)
    )
    text.vectors[:] = np.random.default_rng(0).normal(size=(len(text.chains), 24))[text.chains]
    return text


@pytest.fixture(scope="module")
def ranker(text):
    torch.manual_seed(0)
    ranker = rankers.Ranker(text.vectors.shape[1], SIZES)
    ranker.standardise.measure(torch.from_numpy(text.vectors))
    train_ranker(ranker, [text], Schedule(40, 0.01, 0), batch=64, seed=0)
    return ranker


def test_it_learns_the_links(text, ranker):
    chains = baselines.best_antecedent(text.table, ranker.score(text.table, text.vectors))
    assert f1_scores(dict(enumerate(text.chains)), dict(enumerate(chains)))["conll"] > 95


def test_candidates_are_earlier_and_in_reach(text, ranker):
    scores = ranker.score(text.table, text.vectors)
    distance = np.arange(len(scores))[:, None] - scores.candidates
    assert distance.min() == 0 and not scores.antecedent[distance == 0].any()
    assert (distance.max(axis=1) <= np.where(text.table.kind == PRONOUN, 20, 40)).all()


def test_the_size_of_a_block_changes_nothing(text, ranker, monkeypatch):
    whole = ranker.score(text.table, text.vectors)
    monkeypatch.setattr(rankers, "_BLOCK", 17)
    assert ranker.score(text.table, text.vectors).antecedent == pytest.approx(whole.antecedent, abs=1e-4)


def test_scores_are_stored(text, ranker, tmp_path):
    scores = ranker.score(text.table, text.vectors)
    save_scores(tmp_path / "scores.npz", {"Prévost (1)": scores})
    back = load_scores(tmp_path / "scores.npz")["Prévost (1)"]
    assert np.array_equal(back.candidates, scores.candidates)
    assert back.antecedent == pytest.approx(scores.antecedent, abs=1e-3)
