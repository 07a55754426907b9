import json
import re

import pytest
import torch
from safetensors.torch import load_file

import lcr
from lcr.evaluation.compare import compare
from lcr.formats import reading
from lcr.papers.mscaw.learning import WordSchedule
from tests.support import FORMAT_1, FRENCH, STORIES, TREEBANKS, written


@pytest.mark.parametrize("stored", [1, 4, 6])
def test_a_trained_model_reports_held_out_scores_and_has_learned(cli, tmp_path, stored):
    base = FORMAT_1.with_name(f"format-{stored}") / "model"
    done = cli("train", STORIES, "--out", tmp_path / "model", "--model", base, "--epochs", 2)
    assert re.search(r"left out: \w+, \w+\.", done.out) and re.search(
        r"after training( \| [\d.]+){3}", done.out
    )
    weights = [(folder / "weights.safetensors").read_bytes() for folder in (base, tmp_path / "model")]
    assert weights[0] != weights[1]
    config = json.loads((tmp_path / "model" / "config.json").read_bytes())
    assert (config["format"], config["design"]) == (6, "ranking")
    assert config["parts"] == {"language": "fr", "dialogue": "dialogue", "judge": "identities"}
    result = lcr.resolve(STORIES / "bal.sacr", model=tmp_path / "model", progress=False)
    assert result.run["model"]["arithmetic"] in ("bfloat16", "int8", "float32")
    assert re.fullmatch("[0-9a-f]{40}", result.run["model"]["revision"])
    assert compare(reading.read(STORIES / "bal.sacr", FRENCH), result)["conll"] > 50


@pytest.mark.parametrize(("stored", "corpus"), [(4, STORIES), (3, TREEBANKS / "en_tales")])
@pytest.mark.parametrize("flags", [[], ["--keep-worse"]])
def test_training_that_does_harm_leaves_the_base_model(cli, tmp_path, monkeypatch, stored, corpus, flags):
    # Rates this high undo what the model had learned.
    monkeypatch.setattr("lcr.app.courses._LEARNING_RATE", 0.3)
    monkeypatch.setattr("lcr.app.courses.WordSchedule", lambda *own: WordSchedule(*own[:3], 0.3, 0.3, 0))
    base, out = FORMAT_1.with_name(f"format-{stored}") / "model", tmp_path / "model"
    done = cli("train", corpus, "--out", out, "--model", base, "--epochs", 2, *flags)
    before, after = re.search(r"score fell from ([\d.]+) to (\d+\.\d+)", done.out).groups()
    assert not done.code and float(after) < float(before)
    old, new = (load_file(folder / "weights.safetensors") for folder in (base, out))
    unchanged = all(torch.equal(old[name], new[name]) for name in old)
    card = (out / "README.md").read_text(encoding="utf-8")
    assert unchanged == card.startswith("# An unchanged copy") == (not flags)


def test_training_needs_two_texts_and_a_new_folder(cli, tmp_path):
    written(tmp_path / "texts" / "bal.sacr", (STORIES / "bal.sacr").read_bytes())
    cli("convert", STORIES / "bal.sacr", tmp_path / "texts" / "bal.conllu")
    assert "needs two annotated texts" in cli("train", tmp_path / "texts", "--out", tmp_path / "model").err
    assert "would be overwritten" in cli("train", STORIES, "--out", tmp_path / "texts").err
