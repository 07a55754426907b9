import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores as scorch

from lcr.evaluation.compare import compare
from lcr.evaluation.metrics import coreference_scores, f1_scores
from lcr.formats import reading
from tests.support import FRENCH, STORIES, written

METRICS = {"BCUB": "b_cubed", "MUC": "muc", "CEAFe": "ceaf_e", "LEA": "lea"}


def by_word(document):
    """A key and its response do not have the same filler words."""
    spans = (tuple(len(document.text[:edge].split()) for edge in span) for span in document.spans())
    return dict(zip(spans, document.chains(), strict=True))


@pytest.mark.parametrize("case", [1, 2, 3, 4, 5, 6, 10, 11, 12, 13])
def test_the_reference_scorers_cases(shared, case):
    cases = shared / "scorer-cases"
    section = re.split(r"\nTC-", (cases / "TestCases.README").read_text(encoding="utf-8"))[case - 1]
    expected = re.findall(rf"Expected: ({'|'.join(METRICS)})=(?:\S+=)?([\d.]+)(?:/(\d+))?", section)
    key, response = (reading.ANNOTATED[".conll"](cases / f) for f in ("TC-A.key", f"TC-A-{case}.response"))
    found = f1_scores(*(by_word(document) for document in (key, response)))
    assert len(expected) >= 3
    for name, value, divisor in expected:
        # The reference cuts or rounds to two decimals.
        assert found[METRICS[name]] / 100 == pytest.approx(float(value) / int(divisor or 1), abs=0.01)


def test_a_whole_novel_against_scores_worked_out_from_its_chain_sizes(shared):
    """Indiana with its largest chain, of n mentions, cut into a and b."""
    key = dict(
        enumerate(reading.read(shared / "upstream/french/novels/1832_Sand_Indiana.sacr", FRENCH).chains())
    )
    heroine = [mention for mention, chain in key.items() if chain == 1]
    total, count, n, a = len(key), len(set(key.values())), len(heroine), 3000
    b, similarity = n - a, count - 1 + 2 * a / (n + a)
    expected = {
        "muc": (1 - 1 / (total - count), 1),
        "b_cubed": ((total - n + (a * a + b * b) / n) / total, 1),
        "ceaf_e": (similarity / count, similarity / (count + 1)),
        "lea": ((total - n + (a * (a - 1) + b * (b - 1)) / (n - 1)) / total, 1),
    }
    for name, score in coreference_scores(key, key | dict.fromkeys(heroine[a:], "other")).items():
        assert (score.recall / 100, score.precision / 100) == pytest.approx(expected[name]), name


chains = st.dictionaries(st.integers(0, 20), st.integers(0, 4), min_size=6)


@given(chains, chains)
def test_recall_is_precision_with_the_sides_swapped(key, response):
    there, back = coreference_scores(key, response), coreference_scores(response, key)
    for name, score in there.items():
        assert 0 <= score.f1 <= 100 + 1e-9
        assert score.recall == pytest.approx(back[name].precision)


def as_sets(chains):
    return [{mention for mention in chains if chains[mention] == chain} for chain in set(chains.values())]


@given(st.integers(), st.integers(1, 300), st.integers(1, 90), st.integers(1, 90))
def test_the_scores_are_scorchs_however_the_chains_are_entangled(seed, mentions, key_chains, response_chains):
    draw = random.Random(seed)
    key, response = (
        {m: draw.randrange(count) for m in range(mentions) if m == 0 or draw.random() < 0.9}
        for count in (key_chains, response_chains)
    )
    found = coreference_scores(key, response)
    for name in ("muc", "b_cubed", "ceaf_e"):
        expected = getattr(scorch, name)(as_sets(key), as_sets(response))
        assert found[name] == pytest.approx([100 * value for value in expected], abs=1e-10), name


def test_so_many_chains_that_no_table_of_their_pairs_would_fit_and_each_overlaps_the_next():
    count = 100_000
    key, response = ({m: (m + shift) // 2 % count for m in range(2 * count)} for shift in (0, 1))
    found = f1_scores(key, response)
    assert (found["muc"], found["b_cubed"], found["ceaf_e"]) == (0, 50, 50)


@given(chains)
def test_chain_numbers_do_not_count(key):
    assert all(f1 == pytest.approx(100) for f1 in f1_scores(key, {m: -c for m, c in key.items()}).values())


@pytest.mark.parametrize("response", [{}, {3: 0, 4: 0}])
def test_no_right_mention_scores_zero(response):
    assert set(f1_scores({1: 0, 2: 0}, response).values()) == {0}


def test_a_file_scores_100_against_its_conversion(cli, tmp_path):
    cli("convert", STORIES / "bal.sacr", tmp_path / "bal.conll")
    scores = json.loads(cli("score", STORIES / "bal.sacr", tmp_path / "bal.conll", "--json").out)
    assert scores == pytest.approx(dict.fromkeys(["muc", "b_cubed", "ceaf_e", "lea", "conll"], 100))


def test_a_split_chain_loses_one_link(tmp_path):
    gold = reading.read(written(tmp_path / "a.sacr", "{a Zoé} rit, {a elle} dit qu'{a elle} dort."), FRENCH)
    split = reading.read(written(tmp_path / "b.sacr", "{a Zoé} rit, {a elle} dit qu'{b elle} dort."), FRENCH)
    assert compare(gold, split)["muc"] == pytest.approx(200 / 3)


def test_two_different_texts_are_not_scored(cli):
    done = cli("score", STORIES / "bal.sacr", STORIES / "moulin.sacr")
    assert done.code and "not the same text" in done.err
