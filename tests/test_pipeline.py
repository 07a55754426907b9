import json
import re
import runpy
import subprocess
import sys

import nbformat
import pandas as pd
import papermill
import pytest
from ruamel.yaml import YAML

import lcr
from tests.support import ROOT, STORIES


def dvc_status(folder):
    command = [sys.executable, "-m", "dvc", "status", "--json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)


@pytest.fixture(scope="module")
def smoke(tmp_path_factory):
    copy = tmp_path_factory.mktemp("smoke")
    subprocess.run([sys.executable, ROOT / "scripts" / "run_profile.py", "smoke", copy], check=True)
    return copy


def test_the_smoke_profile_trains_a_model_that_runs(smoke):
    accuracy = pd.read_csv(smoke / "results" / "tables" / "accuracy.csv").set_index(
        ["mentions", "clustering"]
    )
    assert accuracy.conll["gold", "learned merging"] > 50
    result = lcr.resolve(STORIES / "moulin.sacr", model=smoke / "build" / "lcr" / "model", progress=False)
    assert "Jeanne" in [character.name for character in result.characters]
    assert dvc_status(smoke) == {}


def test_a_strategy_named_in_the_parameters_gets_its_row_and_interval(smoke):
    table = pd.read_csv(smoke / "results" / "tables" / "elephant_table5.csv").set_index("strategy")
    assert table.low["strict"] <= table.gain["strict"] <= table.high["strict"]


def test_the_paper_profile_sets_every_value_of_the_papers_models():
    profiles = runpy.run_path(str(ROOT / "scripts" / "run_profile.py"))
    base, paper = (YAML(typ="safe").load(ROOT / name) for name in ("params.yaml", "profiles/paper.yaml"))
    assert profiles["overridden"](base, paper)["paper"] == paper["paper"] | {"parser": "fr_core_news_md"}


def test_a_notebook_opened_by_hand_gives_the_same_weights_under_runs(smoke):
    folder = smoke / "notebooks" / "train"
    papermill.execute_notebook(folder / "train_ranker.ipynb", None, cwd=folder)
    weights = "build/lcr/rankers/0/0.safetensors"
    assert (smoke / "runs" / "manual" / weights).read_bytes() == (smoke / weights).read_bytes()


def test_a_clustering_parameter_retrains_nothing(smoke):
    params = smoke / "params.yaml"
    original = params.read_bytes()
    params.write_bytes(re.sub(rb"threshold: [\d.]+", b"threshold: 0.6", original))
    stale = {stage.partition("@")[0] for stage in dvc_status(smoke)}
    params.write_bytes(original)
    assert stale == {
        "compare_papers",
        "compare_strategies",
        "compare_systems",
        "measure_edges",
        "measure_length",
        "measure_pairs",
    }


def test_the_committed_results_are_from_the_committed_code_and_parameters():
    changes = [change for stage in dvc_status(ROOT).values() for change in stage]
    changed = {
        name for change in changes if change != "changed command" for of in change.values() for name in of
    }
    assert "changed command" not in changes
    assert {name for name in changed if not name.startswith(("build", "data"))} == set()


def test_the_tutorial_draws_its_plot(story, tmp_path):
    papermill.execute_notebook(
        ROOT / "notebooks" / "tutorial.ipynb", tmp_path / "t.ipynb", cwd=ROOT / "notebooks"
    )
    outputs = [o for cell in nbformat.read(tmp_path / "t.ipynb", 4).cells for o in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
