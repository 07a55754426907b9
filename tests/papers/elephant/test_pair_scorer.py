from functools import partial

import numpy as np
import pytest
import spacy
import torch
from ruamel.yaml import YAML
from spacy.tokens import Doc

from lcr.formats import sacr
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from lcr.models.model import untrained_detector
from lcr.papers.elephant import syntax
from lcr.papers.elephant.pair_features import paired_text
from lcr.papers.elephant.pair_learning import Batching, train_pair_scorer
from lcr.papers.elephant.pair_scorer import PairScorer, ScorerSizes
from lcr.training.detectors import annotated_sentences, new_detector, train_detector
from lcr.training.fitting import Schedule
from tests.support import FRENCH, ROOT

PAPER = YAML(typ="safe").load(ROOT / "profiles" / "paper.yaml")["paper"]
DOCUMENT = sacr.parse("{a Zoé} aime {b {a son} père}, dit-{b il}.", "test")
TOKENS = tokenize(DOCUMENT.text, FRENCH)
SPANS = TOKENS.covering(DOCUMENT.spans())
VECTORS = np.random.default_rng(0).normal(size=(len(TOKENS), 1024)).astype(np.float16)


class GivenParse:
    """The sentence as spaCy's French model cuts it, with `-il` as one word."""

    def pipe(self, _texts):
        yield Doc(
            spacy.blank("fr").vocab,
            words=["Zoé", "aime", "son", "père", ",", "dit", "-il", "."],
            spaces=[True, True, True, False, True, False, False, False],
            heads=[1, 1, 3, 1, 1, 1, 5, 1],
            deps=["nsubj", "ROOT", "det", "obj", "punct", "parataxis", "nsubj", "punct"],
            pos=["PROPN", "VERB", "DET", "NOUN", "PUNCT", "VERB", "PRON", "PUNCT"],
            morphs=["Gender=Fem", "", "", "Gender=Masc|Number=Sing", "", "", "Gender=Masc|Person=3", ""],
        )


@pytest.fixture(scope="module")
def text():
    return paired_text(
        TOKENS,
        syntax.parse(TOKENS, GivenParse()),
        VECTORS,
        describe(TOKENS, SPANS),
        {"pronoun": 2, "other": 300},
    )


def test_each_mention_takes_its_heads_syntax():
    parse = syntax.parse(TOKENS, GivenParse())
    heads = syntax.heads(parse, SPANS)
    assert [TOKENS.forms[head] for head in heads] == ["Zoé", "père", "son", "il"]
    assert [syntax.RELATIONS[code] for code in parse[heads, syntax.RELATION]] == [
        "nsubj",
        "obj",
        "det",
        "nsubj",
    ]
    assert [TOKENS.forms[token] for token in parse[heads, syntax.GOVERNOR]] == ["aime", "aime", "père", "dit"]
    assert parse[heads, syntax.GENDER].tolist() == [2, 1, 0, 1]


def test_the_features_of_a_pair(text):
    assert list(zip(text.pairs.later, text.pairs.earlier, strict=True)) == [
        (1, 0),
        (2, 1),
        (2, 0),
        (3, 2),
        (3, 1),
    ]
    # Nesting, shared tokens, same text, same head, same governor, same type.
    assert text.pair_features[:2, 5:].tolist() == [[0, 0, 0, 0, 1, 1], [1, 0.5, 0, 0, 0, 1]]


def test_the_pair_scorer_takes_a_step_at_its_published_size(text):
    params = PAPER["pair_scorer"]
    sizes, schedule = ScorerSizes(**params["sizes"]), Schedule(**params["schedule"] | {"epochs": 1})
    scorer, _ = train_pair_scorer(
        [(text, np.array(DOCUMENT.chains()))], sizes, schedule, Batching(**params["batching"]), 0
    )
    first = torch.cat([scorer.anaphor.weight, scorer.antecedent.weight, scorer.pair.weight], dim=1)
    assert [first.shape, *(layer.weight.shape for layer in scorer.rest)] == [
        (1900, 2165),
        (1900, 1900),
        (1900, 1900),
        (1, 1900),
    ]
    torch.manual_seed(0)
    step = (scorer.pair.bias - PairScorer(1024, sizes).pair.bias).abs().max()
    assert step.item() == pytest.approx(0.0004, rel=0.01)

    # The three blocks are one dense layer over the paper's concatenated input.
    mentions = torch.cat(
        [scorer.standardise(torch.tensor(text.vectors)), torch.tensor(text.mention_features)], dim=1
    )
    inputs = torch.cat(
        [mentions[text.pairs.later], mentions[text.pairs.earlier], torch.tensor(text.pair_features)], 1
    )
    hidden = inputs @ first.T + scorer.pair.bias
    for layer in scorer.rest:
        hidden = layer(hidden.relu())
    assert scorer.score(text).probability == pytest.approx(hidden[:, 0].sigmoid().tolist(), abs=1e-4)


def test_the_detector_takes_a_step_at_its_published_size():
    params = PAPER["detector"]
    sentences = annotated_sentences(DOCUMENT, TOKENS, VECTORS)
    detector = new_detector(sentences, partial(untrained_detector, sizes=params["sizes"]), seed=0)
    tagger = detector.taggers[1]
    before = tagger.emit.bias.clone()
    train_detector(detector, sentences, Schedule(**params["schedule"] | {"epochs": 1}), params["batch"], 0, 0)
    assert (tagger.project.weight.shape, tagger.emit.weight.shape) == ((2048, 1024), (5, 512))
    assert (tagger.emit.bias - before).abs().max().item() == pytest.approx(0.00014, rel=0.01)
