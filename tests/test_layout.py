import pytest

import lcr
from scripts.code_deps import code_cells, imported
from tests.support import ROOT

FLOW = ["formats", "encoding", "mentions", "attributes", "linking", "clustering", "characters", "report"]


@pytest.mark.parametrize("step", FLOW)
def test_no_step_imports_a_later_one(step):
    used = {
        file.parent.name
        for module in (ROOT / "lcr" / step).glob("*.py")
        for file in imported(ROOT, module, typing_too=True)
    }
    assert not used & {*FLOW[FLOW.index(step) + 1 :], "experiment"}


def test_the_document_imports_nothing_of_ours():
    assert not imported(ROOT, ROOT / "lcr" / "document.py", typing_too=True)


def test_the_public_names():
    assert {"Character", "Document", "LcrError", "Mention", "Result", "load", "resolve"} <= set(lcr.__all__)
    assert all(getattr(lcr, name).__doc__ for name in lcr.__all__)


def test_notebooks_have_parameters_and_no_outputs():
    for notebook in (ROOT / "notebooks").glob("**/[!.]*.ipynb"):
        if ".ipynb_checkpoints" not in notebook.parts:
            cells = code_cells(notebook)
            assert "parameters" in cells[0]["metadata"]["tags"], notebook
            assert not any(cell["outputs"] for cell in cells), notebook
