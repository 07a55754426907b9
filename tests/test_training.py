import json
import re

import pytest

import lcr
from lcr.evaluation.compare import compare
from lcr.formats import reading
from tests.support import FORMAT_1, STORIES, written


@pytest.mark.parametrize(("stored", "saved"), [(1, 2), (4, 4)])
def test_a_trained_model_reports_held_out_scores_and_has_learned(cli, tmp_path, stored, saved):
    base = FORMAT_1.with_name(f"format-{stored}") / "model"
    done = cli("train", STORIES, "--out", tmp_path / "model", "--model", base, "--epochs", 2)
    assert re.search(r"left out: \w+, \w+\.", done.out) and re.search(
        r"after training( \| [\d.]+){3}", done.out
    )
    weights = [(folder / "weights.safetensors").read_bytes() for folder in (base, tmp_path / "model")]
    assert weights[0] != weights[1]
    assert json.loads((tmp_path / "model" / "config.json").read_bytes())["format"] == saved
    result = lcr.resolve(STORIES / "bal.sacr", model=tmp_path / "model", progress=False)
    assert compare(reading.read(STORIES / "bal.sacr"), result)["conll"] > 50


def test_training_needs_two_texts_and_a_new_folder(cli, tmp_path):
    written(tmp_path / "texts" / "bal.sacr", (STORIES / "bal.sacr").read_bytes())
    cli("convert", STORIES / "bal.sacr", tmp_path / "texts" / "bal.conllu")
    assert "needs two annotated texts" in cli("train", tmp_path / "texts", "--out", tmp_path / "model").err
    assert "would be overwritten" in cli("train", STORIES, "--out", tmp_path / "texts").err
