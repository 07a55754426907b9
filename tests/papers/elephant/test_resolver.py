import json
import shutil

import numpy as np
import pytest

import lcr
from lcr.evaluation.compare import compare
from lcr.formats import reading
from lcr.models.catalogue import model_folder
from tests.support import FORMAT_1, FRENCH, STORIES, table, who, written

STORED = FORMAT_1.with_name("format-5")
MODEL, MOULIN = STORED / "model", STORIES / "moulin.sacr"


def test_a_stored_model_gives_its_first_chains():
    result = lcr.resolve(MOULIN, model=MODEL, progress=False)
    assert compare(reading.read(STORED / "moulin.sacr", FRENCH), result)["conll"] > 90


def test_a_cast_list_joins_and_names(tmp_path):
    cast = written(tmp_path / "cast.csv", "name,aliases\nLes deux,Jeanne|Mme Martin\n")
    result = lcr.resolve(MOULIN, model=MODEL, cast=cast, gold_mentions=True, progress=False)
    assert who(result, "Jeanne arriva", "Jeanne") == who(result, "Mme Martin fit", "Mme Martin")
    assert who(result, "Jeanne arriva", "Jeanne").name == "Les deux"


def test_a_text_with_no_one_in_it():
    assert lcr.resolve("…", model=MODEL, progress=False).mentions == []


def test_a_strategy_in_the_users_file_clusters_any_book(cli, tmp_path):
    code = written(tmp_path / "mine.py", "def by_kind(table, scores, threshold):\n    return table.kind\n")
    options = ["--model", MODEL, "--gold-mentions", "--strategy", f"{code}:by_kind"]
    assert cli("resolve", MOULIN, "--out", tmp_path, *options).code == 0
    mentions = table(tmp_path / "moulin" / "mentions.tsv")
    assert mentions.groupby("kind").character.nunique().tolist() == [1, 1, 1]
    assert lcr.load(tmp_path / "moulin").run["parameters"]["strategy"] == f"{code}:by_kind"


def test_a_strategy_may_be_a_function_or_a_name():
    def alone(table, scores, threshold):
        return np.arange(len(table))

    result = lcr.resolve(MOULIN, model=MODEL, strategy=alone, progress=False)
    assert len(result.characters) == len(result.mentions) > 0
    linked = lcr.resolve(MOULIN, model=MODEL, strategy="left_to_right", progress=False)
    assert len(linked.characters) < len(linked.mentions)


@pytest.mark.parametrize(
    ("model", "strategy", "cause"),
    [
        (MODEL, "best", "no such strategy"),
        (MODEL, "absent.py:f", "no such strategy"),
        (MODEL, lambda *_: [0], "one chain for each"),
        ("fast", "easy_first", "use --model paper"),
    ],
)
def test_a_strategy_that_cannot_run_says_why(model, strategy, cause):
    with pytest.raises(lcr.LcrError, match=cause):
        lcr.resolve(MOULIN, model=model, strategy=strategy, progress=False)


def test_a_missing_parser_gets_one_line_on_how_to_install_it(cli, tmp_path):
    copy = shutil.copytree(model_folder("paper"), tmp_path / "model")
    config = json.loads((copy / "config.json").read_bytes())
    config["pairing"]["parser"] = "fr_core_absent"
    written(copy / "config.json", json.dumps(config))
    finished = cli("resolve", MOULIN, "--out", tmp_path / "out", "--model", copy)
    assert finished.code == 1 and "python -m spacy download fr_core_absent" in finished.err.splitlines()[-1]


def test_it_cannot_be_adapted(cli, tmp_path):
    finished = cli("train", STORIES, "--out", tmp_path / "new", "--model", MODEL)
    assert finished.code == 1 and "cannot be adapted" in finished.err
