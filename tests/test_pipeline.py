import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import nbformat
import pandas as pd
import papermill
import pytest
from dvc.utils.serialize import load_yaml, modify_yaml
from ruamel.yaml import YAML

import lcr
from lcr.corpus.store import read_lines, write_lines
from lcr.experiment.names import fold_judge
from lcr.experiment.resolving import computing_in, fold_resolver
from lcr.experiment.speech import fold_speech
from lcr.experiment.splits import Corpus
from lcr.experiment.systems import System
from lcr.experiment.workspace import Workspace
from lcr.resolvers import interface
from scripts import provenance
from scripts.restamp import Refused, check_only_code_changed, is_part_of, locked, restamp
from scripts.run_profile import environment, overridden
from scripts.stages import load_stages
from tests.support import ROOT, STORIES, written

MERGE, RANKER, FOLD = "notebooks/data/merge.ipynb", "lcr/linking/ranker.py", "train_ranker@lcr-0"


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


@pytest.mark.parametrize(
    ("notebook", "weights"),
    [
        ("train_detector", "build/lcr/detectors/0.safetensors"),
        ("train_ranker", "build/lcr/rankers/0/0.safetensors"),
        ("train_merger", "results/mergers/lcr/0.safetensors"),
        ("label_novels", "build/teacher/0.jsonl"),
        ("teach", "build/taught/lcr/0.safetensors"),
        ("train_speakers", "results/speech/speakers/0.safetensors"),
        ("train_judge", "results/names/0.json"),
    ],
)
def test_a_folds_model_never_reads_its_test_documents(smoke, tmp_path, notebook, weights):
    """With other words and other chains in that fold, the weights are the same bytes."""
    records = read_lines(smoke / "build" / "corpus.jsonl")
    for record in (record for record in records if record["fold"] == 0):
        record["text"] = record["text"].translate(str.maketrans("aeiou", "uaeio"))
        record["mentions"] = [[start, end, "one", kind] for start, end, _, kind in record["mentions"]]
    write_lines(written(tmp_path / "build" / "corpus.jsonl", ""), records)
    path = smoke / "notebooks" / "lcr" / f"{notebook}.ipynb"
    papermill.execute_notebook(path, None, {"output": str(tmp_path)}, cwd=smoke)
    assert (tmp_path / weights).read_bytes() == (smoke / weights).read_bytes()


def test_the_tool_gives_the_chains_that_the_notebook_scored(smoke, tmp_path, monkeypatch):
    monkeypatch.chdir(smoke)
    system = System(Workspace("."), "lcr")
    for name, content in fold_resolver(system, "0", system.encoder()).model.files().items():
        written(tmp_path / name, content)
    shared = {"speech": fold_speech(system.workspace, "0"), "judge": fold_judge(system.workspace, "0")}
    monkeypatch.setattr(interface, "Run", partial(interface.Run, **shared))
    scored = read_lines(smoke / "build" / "lcr" / "resolved" / "int8.jsonl")
    for document, record in zip(Corpus.load(system.workspace).held_out("0"), scored, strict=True):
        with computing_in("int8"):
            result = lcr.resolve(document.text, model=tmp_path, progress=False)
        assert (list(map(list, result.spans())), result.chains()) == (record["spans"], record["chains"])
    assert scored[0]["chains"]


def test_a_strategy_named_in_the_parameters_gets_its_row_and_interval(smoke):
    table = pd.read_csv(smoke / "results" / "tables" / "elephant_table5.csv").set_index("strategy")
    assert table.low["strict"] <= table.gain["strict"] <= table.high["strict"]


def test_the_paper_profile_sets_every_value_of_the_papers_models():
    base, paper = (YAML(typ="safe").load(ROOT / name) for name in ("params.yaml", "profiles/paper.yaml"))
    assert overridden(base, paper)["paper"] == paper["paper"] | {"parser": "fr_core_news_md"}


def test_a_notebook_opened_by_hand_gives_the_same_weights_under_runs(smoke):
    folder = smoke / "notebooks" / "lcr"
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


@pytest.fixture(scope="module")
def committed(smoke, tmp_path_factory):
    """The smoke run as a repository, whose code, results and lock agree."""
    unread = shutil.ignore_patterns("accurate", "fast", "multilingual")
    root = shutil.copytree(smoke, tmp_path_factory.mktemp("restamp") / "repository", ignore=unread)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in ("init -q", "add dvc.lock params.yaml lcr notebooks results", "commit -q -m Run"):
        subprocess.run([*git, *command.split()], cwd=root, check=True)
    return root


@pytest.fixture
def root(committed):
    subprocess.run(["git", "checkout", "-q", "."], cwd=committed, check=True)
    return committed


@pytest.fixture(scope="module")
def lock(smoke):
    return load_yaml(smoke / "dvc.lock")["stages"]


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")


def restamped(root):
    """A stage that is compared with the stamped code, and one that is compared with its committed output."""
    with patch.dict(os.environ):
        return restamp(root, root.parent, [FOLD, "merge"], profiles=["smoke"])


def test_the_restamp_refuses_a_changed_ranker_and_a_changed_table(root):
    edit(root / RANKER, "functional.gelu(", "functional.relu(")
    edit(root / MERGE, "len(spans)", "len(spans) + 1")
    refused = restamped(root)
    assert refused[FOLD].startswith("build/lcr/rankers/0/0.safetensors differs")
    assert refused["merge"].startswith("results/metrics/corpus.json differs")
    assert not provenance.git(root, "status", "--porcelain", "dvc.lock", "results")


def test_a_refactor_gets_new_code_hashes_and_nothing_else(root, lock):
    ran = provenance.read(root)[FOLD]["ran"]
    edit(root / RANKER, "_feature_sum", "_summed_features")
    edit(root / MERGE, "widened", "covered")
    assert restamped(root) == {}
    assert {FOLD, "merge", "train_ranker@lcr-1"} & set(dvc_status(root)) == {"train_ranker@lcr-1"}
    after = load_yaml(root / "dvc.lock")["stages"]
    for name, edited in ((FOLD, RANKER), ("merge", MERGE)):
        assert [file["path"] for file in after[name]["deps"] if file not in lock[name]["deps"]] == [edited]
        after[name]["deps"] = lock[name]["deps"]
    assert after == lock
    record = provenance.read(root)
    assert record[FOLD]["ran"] == ran
    assert record[FOLD]["restamped"]["against"]["commit"] == provenance.git(root, "rev-parse", "HEAD")
    assert record["merge"]["restamped"]["same_as"] == {"real data": "the committed output"}


def test_a_moved_notebook_is_checked_against_its_old_place(root):
    (folder := root / "notebooks" / "moved").mkdir()
    shutil.move(root / "notebooks" / "lcr" / "train_ranker.ipynb", folder)
    stages = (root / "dvc.yaml").read_bytes()
    try:
        edit(root / "dvc.yaml", "notebooks/lcr/train_ranker", "notebooks/moved/train_ranker")
        assert restamped(root) == {} and FOLD not in dvc_status(root)
    finally:
        shutil.rmtree(folder)
        (root / "dvc.yaml").write_bytes(stages)


def test_a_change_to_anything_but_code_is_refused(root, lock):
    stage = load_stages(root)["score_antecedents@lcr"]
    check_only_code_changed(root, stage, lock)
    changes = {
        "never run": {"name": "new"},
        "command": {"cmd": f"{stage.cmd} -p run 1"},
        "parameters": {"params": stage.params | {"threads": 2}},
        "added": {"data": [*stage.data, "annotations/folds.tsv"]},
    }
    for reason, change in changes.items():
        with pytest.raises(Refused, match=reason):
            check_only_code_changed(root, replace(stage, **change), lock)
    for path in ("results/scores/lcr/mentions.jsonl", *locked(lock[stage.name], "outs")):
        original = (root / path).read_bytes()
        (root / path).write_bytes(original + b"\n")
        with pytest.raises(Refused, match=path):
            check_only_code_changed(root, stage, lock)
        (root / path).write_bytes(original)


def test_a_parameter_may_be_removed_only_if_the_code_does_without_it(root):
    with modify_yaml(root / "params.yaml") as params:
        del params["ranker"]["sizes"]["pronoun_reach"]
    assert restamped(root)[FOLD].startswith(f"{FOLD} failed")
    stage = load_stages(root)[FOLD]
    assert is_part_of(stage.params, load_yaml(root / "dvc.lock")["stages"][FOLD]["params"]["params.yaml"])


def test_an_entry_of_a_map_that_code_runs_through_may_not_be_removed():
    assert not is_part_of({"ablations": {"a": 1}}, {"ablations": {"a": 1, "b": 2}})
    assert not is_part_of({"clustering": {"strategies": {}}}, {"clustering": {"strategies": {"a": 1}}})


def test_an_edit_to_the_epub_reader_reruns_the_merge_alone(root):
    before = provenance.read(root)
    with (root / "lcr" / "formats" / "epub.py").open("a", encoding="utf-8") as reader:
        reader.write("EDITED = True\n")
    subprocess.run(
        [sys.executable, "-m", "dvc", "repro", "merge"], cwd=root, env=environment(root), check=True
    )
    assert dvc_status(root) == {}
    assert provenance.git(root, "diff", "--name-only", "results") == "results/provenance.json"
    after = provenance.read(root)
    ran = after["merge"]["ran"]
    assert (ran["commit"], ran["with_uncommitted_edits"]) == (provenance.git(root, "rev-parse", "HEAD"), True)
    assert after | {"merge": before["merge"]} == before


def test_a_run_records_every_stage_with_its_processor(smoke, lock):
    ran = {name: stage["ran"]["processor"] for name, stage in provenance.read(smoke).items()}
    assert ran == dict.fromkeys(lock, provenance.processor())


def test_every_committed_stage_has_its_provenance():
    assert set(provenance.read(ROOT)) == set(load_yaml(ROOT / "dvc.lock")["stages"])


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
