import ast
import json

import pytest
from ruamel.yaml import YAML

import lcr
from tests.support import ROOT

FLOW = ["formats", "encoding", "mentions", "attributes", "linking", "clustering", "characters", "report"]
STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]


def code_cells(notebook):
    return [cell for cell in json.loads(notebook.read_bytes())["cells"] if cell["cell_type"] == "code"]


def imported(path):
    """The files of ours that a module or a notebook imports."""
    if path.suffix == ".ipynb":
        source = "\n".join("".join(cell["source"]) for cell in code_cells(path))
    else:
        source = path.read_text(encoding="utf-8")
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    names = {node.module + suffix for node in nodes for a in node.names for suffix in ("", f".{a.name}")}
    return {file for name in names if (file := ROOT.joinpath(*name.split(".")).with_suffix(".py")).is_file()}


@pytest.mark.parametrize("step", FLOW)
def test_no_step_imports_a_later_one(step):
    used = {file.parent.name for module in (ROOT / "lcr" / step).glob("*.py") for file in imported(module)}
    assert not used & {*FLOW[FLOW.index(step) + 1 :], "experiment"}


def test_the_document_imports_nothing_of_ours():
    assert not imported(ROOT / "lcr" / "document.py")


def test_the_public_names():
    assert {"Character", "Document", "LcrError", "Mention", "Result", "load", "resolve"} <= set(lcr.__all__)
    assert all(getattr(lcr, name).__doc__ for name in lcr.__all__)


def test_notebooks_have_parameters_and_no_outputs():
    for notebook in (ROOT / "notebooks").glob("**/[!.]*.ipynb"):
        if ".ipynb_checkpoints" not in notebook.parts:
            cells = code_cells(notebook)
            assert "parameters" in cells[0]["metadata"]["tags"], notebook
            assert not any(cell["outputs"] for cell in cells), notebook


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_depends_on_each_module_that_it_imports(stage):
    listed = {ROOT / name for name in STAGES[stage]["deps"]} | {ROOT / "lcr" / "errors.py"}
    waiting, seen = {ROOT / STAGES[stage]["cmd"].split()[1]}, set()
    while waiting:
        seen |= waiting
        waiting = {file for module in waiting for file in imported(module)} - seen
    assert {file for file in seen if not listed & {file, file.parent}} == set()
