from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from lcr.encoding.cache import book_cache
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.evaluation.metrics import coreference_scores, pooled_scores
from lcr.formats.writing import write_folder
from lcr.language.treebanks import raw_words
from lcr.models.catalogue import Parts, model_files
from lcr.models.resolvers.loading import load
from lcr.papers.mscaw import chains
from lcr.papers.mscaw.arithmetic import NEVER
from lcr.papers.mscaw.chains import NO_ANTECEDENT, Found, find_mentions, response, scores_of
from lcr.papers.mscaw.corefud import read_treebank
from lcr.papers.mscaw.encoder import Subwords, Tuning
from lcr.papers.mscaw.learning import WordSchedule, blocks_of, new_model, train_words
from lcr.papers.mscaw.scorer import AntecedentScorer, WordSizes
from tests.support import FRENCH, ROOT, TREEBANKS

SMALL = EncoderSettings("sentence-transformers/all-MiniLM-L6-v2", 2, 62, 48, False)
SIZES = WordSizes(
    word=32, product=8, pair=16, span=16, candidates=20, reach=60, dropout=0, opening_reads_word=True
)
SCHEDULE = WordSchedule(200, 100, 1, 0.01, 0.001, 0)
FROZEN, CPU = Tuning(0, 2, 16), torch.device("cpu")
TEXTS = read_treebank(TREEBANKS / "en_tales" / "en_tales-corefud-train.conllu", FRENCH)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(SMALL, book_cache(), CPU)


def trained(encoder, singletons="with_starts", tuning=FROZEN):
    model = new_model(TEXTS, encoder, SIZES, tuning, singletons, 0)
    train_words(model, TEXTS, encoder, SCHEDULE, 0)
    return model


@pytest.fixture(scope="module")
def tuned(encoder):
    return trained(encoder, tuning=Tuning(1, 2, 16))


@pytest.mark.parametrize(("singletons", "recall"), [("with_starts", 100), ("apart", 100), ("none", 80)])
def test_only_the_first_mention_score_finds_the_singleton_among_five_chains(encoder, singletons, recall):
    scores = scores_of(trained(encoder, singletons), TEXTS, encoder)
    assert (scores["muc_f1"], scores["ceaf_e_recall"]) == pytest.approx((100, recall))


def test_lora_learns_and_is_all_that_is_stored_of_the_encoder(tuned, encoder, tmp_path):
    stored = {name: weight for name, weight in tuned.learned().items() if ".tuned.layers." in name}
    assert len(stored) == 10 and all("lora_" in name and weight.any() for name, weight in stored.items())
    write_folder(tmp_path / "model", model_files(tuned, Parts("fr", "dialogue")))
    text = Subwords(TEXTS[0].words, encoder)
    assert find_mentions(load(tmp_path / "model", None, CPU).model, text) == find_mentions(tuned, text)


def test_cached_then_untrained_upper_layers_give_the_transformers_own_vectors(encoder):
    model = new_model(TEXTS, encoder, SIZES, Tuning(2, 2, 16), "with_starts", 0)
    words = raw_words(
        "The old keeper climbed the stairs, and his daughter followed him with a candle.", FRENCH
    )
    whole = Encoder(replace(SMALL, layer=4), book_cache(), CPU)
    ours = model.words.subword_states(Subwords(words, encoder), 0, len(words)).float()
    theirs = Subwords(words, whole).read(0, len(words))[0][1].float()
    assert torch.cosine_similarity(ours, theirs).min() > 0.99


def test_blocks_give_the_chains_of_one_pass(tuned, encoder, monkeypatch):
    story = "Tom and Mary found a lamp. She carried it to the barn. He thanked Mary, and they left. "
    text = Subwords(raw_words(story * 12, FRENCH), encoder)
    whole = response(find_mentions(tuned, text))
    monkeypatch.setattr(chains, "_BLOCK_WORDS", 40)
    monkeypatch.setattr(chains, "_ROWS_AT_ONCE", 7)
    assert len(whole) > 60 and pooled_scores([(whole, response(find_mentions(tuned, text)))])["conll"] > 95


def test_training_blocks_hold_every_mention_of_a_long_text_once(tuned, encoder):
    blocks = blocks_of(TEXTS[0], encoder, tuned, 8)
    heads = [head + block.context for block in blocks for head in block.mentions[:, 0].tolist()]
    assert len(blocks) > 1 and heads == [mention.head for mention in TEXTS[0].learnable()]


@given(st.integers(1, 40), st.integers(1, 30))
def test_a_word_can_link_to_earlier_words_in_reach_and_to_no_other(length, reach):
    scorer, rows = AntecedentScorer(4, replace(SIZES, reach=reach), "with_starts"), torch.arange(length)
    scores = scorer(torch.randn(length, 4, generator=torch.Generator().manual_seed(0)), rows)
    allowed, distances = scores.links > NEVER, rows[:, None] - scores.candidates
    assert allowed.sum(1).tolist() == [min(row, reach, SIZES.candidates) for row in range(length)]
    assert ((distances > 0) & (distances <= reach))[allowed].all()


def test_a_chain_holds_through_a_head_that_lost_its_span():
    rows = [
        (0, (0, 1), NO_ANTECEDENT, 0.4),
        (1, (0, 1), NO_ANTECEDENT, 0.9),
        (3, (3, 3), 0, 1),
        (5, (5, 5), 0, 1),
    ]
    assert response([Found(*row, 0, 0) for row in rows]) == {(0, 1): 1, (3, 3): 0, (5, 5): 0}


partitions = st.dictionaries(st.integers(0, 12), st.integers(0, 4), min_size=1)


@given(st.lists(st.tuples(partitions, partitions), min_size=1, max_size=4))
def test_pooling_is_scoring_the_documents_as_one(documents):
    joined = (
        {(n, m): (n, c) for n, sides in enumerate(documents) for m, c in sides[side].items()}
        for side in (0, 1)
    )
    pooled = pooled_scores(documents)
    for metric, score in coreference_scores(*joined).items():
        assert [pooled[f"{metric}_{name}"] for name in score._fields] == pytest.approx(list(score))


def test_the_published_sizes_take_a_step():
    published = YAML(typ="safe").load(ROOT / "profiles" / "paper.yaml")["mscaw"]["main"]
    encoder = Encoder(replace(SMALL, layer=0), book_cache(), CPU)
    tuning = replace(Tuning(**published["tuning"]), layers=6)
    model = new_model(TEXTS, encoder, WordSizes(**published["sizes"]), tuning, "with_starts", 0)
    assert np.isfinite(
        train_words(model, TEXTS, encoder, replace(WordSchedule(**published["schedule"]), steps=1), 0)
    )
