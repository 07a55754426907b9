import pytest

import lcr
from scripts.code_deps import code_cells, imported
from tests.support import ROOT

FLOW = [
    "formats",
    "encoding",
    "mentions",
    "attributes",
    "quotes",
    "linking",
    "clustering",
    "names",
    "speakers",
    "characters",
    "corrections",
    "portraits",
    "report",
    "publishing",
]


@pytest.mark.parametrize("step", FLOW)
def test_no_step_imports_a_later_one(step):
    used = {
        file.relative_to(ROOT).parts[1]
        for module in (ROOT / "lcr" / step).rglob("*.py")
        for file in imported(ROOT, module, typing_too=True)
    }
    assert not used & {*FLOW[FLOW.index(step) + 1 :], "resolvers", "app", "experiment"}


@pytest.mark.parametrize("module", ["arrays", "document", "errors"])
def test_plain_data_imports_nothing_of_ours(module):
    assert not imported(ROOT, ROOT / "lcr" / f"{module}.py", typing_too=True)


def test_the_language_needs_no_step():
    modules = (ROOT / "lcr" / "language").glob("*.py")
    assert not {file.parent.name for module in modules for file in imported(ROOT, module, True)} & set(FLOW)


def test_the_public_names():
    assert {"Character", "Document", "LcrError", "Mention", "Result", "load", "resolve"} <= set(lcr.__all__)
    assert all(getattr(lcr, name).__doc__ for name in lcr.__all__)


def test_notebooks_have_parameters_and_no_outputs():
    for notebook in (ROOT / "notebooks").glob("**/[!.]*.ipynb"):
        if ".ipynb_checkpoints" not in notebook.parts:
            cells = code_cells(notebook)
            assert "parameters" in cells[0]["metadata"]["tags"], notebook
            assert not any(cell["outputs"] for cell in cells), notebook
