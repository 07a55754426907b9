import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import networkx as nx
import pandas as pd
import papermill
import pytest
from dvc.repo import Repo
from ruamel.yaml import YAML

import lcr
from lcr.corpus.download import REGISTRY
from lcr.corpus.store import read_lines, write_lines
from lcr.models.catalogue import Parts, model_files
from lcr.research import provenance
from lcr.research.parts import FIRST_NAMES
from lcr.research.splits import Corpus
from lcr.research.systems import System, computing_in
from lcr.research.workspace import Workspace
from scripts.run_profile import environment, overridden
from tests.support import ROOT, STORIES, written

PAPERS = ("elephant", "mscaw")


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
    papermill.execute_notebook(
        smoke / "notebooks/data/describe.ipynb", None, {"output": str(tmp_path)}, cwd=smoke
    )
    path = smoke / "notebooks" / "french" / f"{notebook}.ipynb"
    papermill.execute_notebook(path, None, {"output": str(tmp_path)}, cwd=smoke)
    assert (tmp_path / weights).read_bytes() == (smoke / weights).read_bytes()


def test_the_tool_gives_the_chains_that_the_notebook_scored(smoke, tmp_path, monkeypatch):
    monkeypatch.chdir(smoke)
    system = System(Workspace("."), "lcr")
    resolver = system.resolver("0", system.encoder())
    files = model_files(resolver.model, Parts("fr", "speech", "judge"))
    files |= {f"speech/{name}": content for name, content in resolver.speech.files().items()}
    files |= {
        "judge/weights.json": resolver.judge.encoded_weights(),
        "judge/first_names.txt": (smoke / FIRST_NAMES).read_bytes(),
    }
    for name, content in files.items():
        written(tmp_path / name, content)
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
    folder = smoke / "notebooks" / "french"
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
    root = shutil.copytree(smoke, tmp_path_factory.mktemp("edits") / "repository", ignore=unread)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in ("init -q", "add dvc.lock params.yaml lcr notebooks results build", "commit -q -m Run"):
        subprocess.run([*git, *command.split()], cwd=root, check=True)
    return root


@pytest.fixture
def root(committed):
    subprocess.run(["git", "checkout", "-q", "."], cwd=committed, check=True)
    return committed


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")


def rerun(root, *arguments):
    """The stages that `dvc repro` really ran."""
    before = provenance.recorded(root)
    subprocess.run(
        [sys.executable, "-m", "dvc", "repro", *arguments], cwd=root, env=environment(root), check=True
    )
    return {name for name, run in provenance.recorded(root).items() if run != before[name]}


@pytest.fixture(scope="module")
def stages(smoke):
    with Repo(str(smoke)) as repository:
        return {stage.name: stage for stage in repository.index.stages}


def of_the_papers(stages):
    return {name for name, stage in stages.items() if stage.cmd.split()[1].split("/")[1] in PAPERS}


def test_a_word_that_changes_no_mention_reruns_one_stage(root):
    edit(root / "lcr/language/fr/lexicon.py", " mere maman ", " mere maman dogaresse ")
    assert rerun(root) == {"describe"}
    assert dvc_status(root) == {}
    assert provenance.git(root, "diff", "--name-only", "results") == "results/provenance.json"
    ran = provenance.recorded(root)["describe"]["ran"]
    assert (ran["commit"], ran["with_uncommitted_edits"]) == (provenance.git(root, "rev-parse", "HEAD"), True)


def test_a_word_that_changes_a_mention_reaches_the_rankers_and_not_the_vectors(root):
    edit(root / "lcr/language/fr/lexicon.py", "il le celui", "le celui")
    rerun(root, "describe")
    stale = {name.partition("@")[0] for name in dvc_status(root)}
    assert {"train_ranker", "train_pair_scorer", "train_judge", "train_speakers"} <= stale
    assert not {"encode", "train_detector", "train_paper_detector", "train_mscaw"} & stale


@pytest.mark.parametrize(
    ("module", "stage"),
    [
        ("linking/ranker.py", "train_ranker@lcr-0"),
        ("names/judge.py", "train_judge"),
        ("clustering/merger.py", "train_merger@lcr-0"),
    ],
)
def test_an_edit_to_our_system_leaves_both_papers_fresh(root, stages, module, stage):
    edit(root / "lcr" / module, "import ", "import  ")
    stale = set(dvc_status(root))
    assert stage in stale
    # Nor does any stage of theirs lie downstream of one that is stale.
    with Repo(str(root)) as repository:
        graph = repository.index.graph
        reached = {
            later.name for first in graph if first.name in stale for later in nx.ancestors(graph, first)
        }
    assert not (stale | reached) & of_the_papers(stages)
    assert {"train_pair_scorer@0", "train_mscaw", "compare_strategies"} <= of_the_papers(stages)


def test_force_runs_a_stage_that_the_lock_calls_fresh(root):
    assert rerun(root, "--single-item", "check_claims") == set()
    assert rerun(root, "--force", "--single-item", "check_claims") == {"check_claims"}


def test_a_run_records_every_stage_with_its_processor(smoke, stages):
    ran = {name: stage["ran"]["processor"] for name, stage in provenance.recorded(smoke).items()}
    assert ran == dict.fromkeys(stages, provenance.processor())


def test_a_fresh_clone_has_or_can_make_all_that_a_stage_reads():
    sources = (ROOT / REGISTRY).read_text(encoding="utf-8").splitlines()
    paths = {ROOT / "data" / line.split()[0] for line in sources if line[:1] not in "#"}
    paths |= {ROOT / name for name in provenance.git(ROOT, "ls-files").splitlines()}
    with Repo(str(ROOT)) as repository:
        stages = [stage for stage in repository.index.stages if stage.cmd]
        paths |= {Path(out.fs_path) for stage in stages for out in stage.outs}
        wanted = {Path(dep.fs_path) for stage in stages for dep in stage.deps}
    folders = {folder for path in paths for folder in path.parents}
    assert not {
        path for path in wanted - paths - folders if paths.isdisjoint(path.parents) or "data" in path.parts
    }
    voiced = YAML(typ="safe").load(ROOT / "params.yaml")["speech"]["voiced"]
    assert {ROOT / voiced["folder"] / book["file"] for book in voiced["books"]} <= paths
    assert set(provenance.recorded(ROOT)) == {stage.name for stage in stages}


def test_the_committed_results_are_those_that_their_stages_wrote():
    """A stage may be stale. Its committed outputs are still those of its last run."""
    changes = (
        change for stage in dvc_status(ROOT).values() for change in stage if change != "changed command"
    )
    edited = {name for change in changes for name in change.get("changed outs", ())}
    assert not {name for name in edited if name.startswith("results")}


def test_the_tutorial_draws_its_plot(story, tmp_path):
    papermill.execute_notebook(
        ROOT / "notebooks" / "tutorial.ipynb", tmp_path / "t.ipynb", cwd=ROOT / "notebooks"
    )
    outputs = [o for cell in nbformat.read(tmp_path / "t.ipynb", 4).cells for o in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
