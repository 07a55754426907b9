import re
import shutil

import pandas as pd
import pytest

from lcr import LcrError
from lcr.corpus.download import fetch, verify
from lcr.corpus.store import read_lines
from lcr.document import annotated
from lcr.evaluation.metrics import f1_scores
from lcr.language.tokens import tokenize
from lcr.mentions import names
from tests.support import FRENCH, ROOT, chains_of_words, definitions

merge = definitions("data/merge")


@pytest.fixture(scope="module")
def raw(shared):
    return merge.merged(shared / "upstream" / "french")


@pytest.fixture(scope="module")
def corpus(raw):
    return [merge.cleaned(document) for document in raw]


@pytest.fixture(scope="module")
def published(shared):
    archive = shared / "upstream" / "french" / "long-litbank-fr-published.zip"
    return {document.name: document for document in merge.read_archive(archive)}


def test_the_merge_is_the_published_one(raw, published):
    def words(document):
        return [["".join(mention.split()) for mention in chain] for chain in chains_of_words(document)]

    assert [document.name for document in raw] == sorted(published)
    for document in raw:
        assert words(document) == words(published[document.name]), document.name


def test_cleaning_keeps_every_mention_in_its_place(raw, corpus):
    assert (len(corpus), sum(len(document.mentions) for document in corpus)) == (32, 71_882)
    for before, after in zip(raw, corpus, strict=True):
        assert [row[2] for row in before.labelled()] == [row[2] for row in after.labelled()]


def test_mentions_lie_on_token_boundaries(corpus):
    off = 0
    for document in corpus:
        tokens = tokenize(document.text, FRENCH)
        widened = tokens.offsets(tokens.covering(document.spans()))
        off += sum(span != wide for span, wide in zip(document.spans(), widened, strict=True))
    assert off / 71_882 <= 0.002


def test_no_mention_ends_inside_a_hyphenated_name(corpus):
    for document in corpus:
        tokens = tokenize(document.text, FRENCH)
        spans = list(map(tuple, tokens.covering(document.spans()).tolist()))
        assert names.widened(spans, tokens) == spans, document.name


def test_no_blank_follows_an_elision(raw, corpus):
    leak = re.compile(r"\b(?:[jlmt]|qu)' \w", re.IGNORECASE)
    assert sum(len(leak.findall(document.text)) for document in raw) > 900
    assert not any(leak.search(document.text) for document in corpus)


def test_cleaning_moves_the_offsets():
    document = merge.cleaned(annotated("d", "J' ai dit -il Paul", [(0, 1, "a", "PER"), (10, 13, "b", "PER")]))
    assert (document.text, chains_of_words(document)) == ("J'ai dit-il Paul", [["J'"], ["il"]])


def test_the_committed_folds_are_dealt_by_size_and_a_new_text_moves_none(corpus):
    listed = dict(pd.read_csv(ROOT / "annotations" / "folds.tsv", sep="\t").values.tolist())
    assert merge.deal_folds(corpus, 4, {}) == listed
    assert listed["1832_Sand-George_Indiana_PER-ONLY"] == 0
    assert merge.deal_folds([annotated("new", "a", []), *corpus], 4, listed) == listed | {"new": 0}


def test_the_committed_predictions_score_as_the_table_says_on_the_published_merge(published):
    scores = [
        f1_scores(dict(enumerate(published[row["document"]].chains())), dict(enumerate(row["chains"])))
        for row in read_lines(ROOT / "results" / "predictions" / "lcr.gold.jsonl")
    ]
    table = pd.read_csv(ROOT / "results" / "tables" / "accuracy.csv").set_index(["mentions", "clustering"])
    assert len(scores) == 32
    assert pd.DataFrame(scores).conll.mean() == pytest.approx(
        table.conll["gold", "learned merging"], abs=0.01
    )


def test_every_chain_but_the_singletons_has_a_model_label(corpus):
    labels = pd.read_csv(ROOT / "annotations" / "chain_genders.tsv", sep="\t")
    for document in corpus:
        firsts = sorted(document.chains().index(c.id) for c in document.characters if c.mentions > 1)
        assert labels.first_mention[labels.document == document.name].tolist() == firsts
    assert set(labels.model_label) == {"male", "female", "plural", "unknown"}


def test_the_data_is_copied_from_a_mirror_and_checked(shared, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "annotations", tmp_path / "annotations")
    monkeypatch.setenv("LCR_DATA_MIRROR", str(shared / "upstream"))
    fetch(tmp_path)
    verify(tmp_path)
    (tmp_path / "data" / "french" / "litbank-fr.zip").write_bytes(b"altered")
    with pytest.raises(LcrError, match="litbank-fr.zip: is missing or altered"):
        verify(tmp_path)
    monkeypatch.setenv("LCR_DATA_MIRROR", str(shutil.copytree(tmp_path / "data", tmp_path / "mirror")))
    with pytest.raises(LcrError, match="SHA256"):
        fetch(tmp_path)
