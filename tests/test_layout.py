import ast
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import lcr
from lcr.language.spelling import plain
from lcr.output.reader import reader_page
from tests.conftest import lacking
from tests.support import FRENCH, ROOT, code_cells, defining_source

PACKAGE = ROOT / "lcr"
# What `import lcr` offers is made last.
MODULES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})
NOTEBOOKS = [path for path in (ROOT / "notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts]
FLOW = """errors document arrays progress language formats encoding training mentions evaluation papers
    linking clustering speech names characters corrections output models corpus
    research app __main__""".split()


def part_of(module):
    return module.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported(source):
    """Every module of ours that it names, for typing or inside a function too."""
    nodes = list(ast.walk(ast.parse(source)))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {f"{n.module}.{alias.name}" for n in nodes if isinstance(n, ast.ImportFrom) for alias in n.names}
    names |= set(re.findall(r'import_module\("([\w.]+)"', source))
    return {name for name in names if name.startswith("lcr.")}


def source_of(module):
    return module.read_text(encoding="utf-8")


def test_a_book_flows_one_way_through_every_package():
    needs = {part_of(module): set() for module in MODULES}
    for module in MODULES:
        needs[part_of(module)] |= {name.split(".")[1] for name in imported(source_of(module))} - {
            part_of(module)
        }
    assert set(TopologicalSorter(needs).static_order()) == set(FLOW)
    assert {part: used - set(FLOW[: FLOW.index(part)]) for part, used in needs.items()} == dict.fromkeys(
        FLOW, set()
    )


def test_the_papers_use_nothing_of_our_system():
    used = {name for module in (PACKAGE / "papers").rglob("*.py") for name in imported(source_of(module))}
    assert not {name.split(".")[1] for name in used} & {"mentions", *FLOW[FLOW.index("linking") :]}


def strings_in(source):
    tree = ast.parse(source)
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and id(node) not in prose)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_french_outside_the_languages():
    from lcr.language.fr import lexicon, titles

    also_english = set(
        "aux on en ce se ma me son ton don dr mr mm mrs miss sir lord lady general "
        "major prince president saint baron colonel lieutenant cousin six cent".split()
    )
    french = {
        *FRENCH.phrases.PRONOUNS,
        *lexicon.DETERMINERS,
        *titles.TITLES,
        "et",
        "de",
        "chapitre",
        "lettre",
    }
    french = {word for word in french - also_english if len(word) > 1}
    found = {}
    for module in (module for module in MODULES if part_of(module) != "language"):
        assert not any(name.startswith("lcr.language.fr") for name in imported(source_of(module))), module
        # Outside the sets of letters in a pattern.
        text = re.sub(r"\[[^\]]*\]", " ", " ".join(strings_in(source_of(module))))
        words = set(re.findall(r"[^\W\d_]{2,}'?", text))
        found[module.name] = {word for word in words if plain(word) in french or re.search("[éèêàç]", word)}
    assert not {module: words for module, words in found.items() if words}


def test_the_public_names():
    assert {"Character", "Document", "LcrError", "Mention", "Result", "load", "resolve"} <= set(lcr.__all__)
    assert all(getattr(lcr, name).__doc__ for name in lcr.__all__)


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_parameters_and_no_outputs(notebook):
    cells = code_cells(notebook)
    assert "parameters" in cells[0]["metadata"]["tags"]
    assert not any(cell["outputs"] for cell in cells)


def test_the_notebooks_definitions_have_the_right_types(tmp_path):
    for notebook in NOTEBOOKS:
        name = "_".join(notebook.relative_to(ROOT).with_suffix(".py").parts)
        (tmp_path / name).write_text(defining_source(notebook), encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "mypy", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_readers_script_passes_eslint(story):
    """Its files share one scope in the page, so they are checked as one."""
    if not (npm := shutil.which("npm")):
        lacking("npm on the PATH")
    subprocess.run([npm, "ci", "--silent"], cwd=ROOT, check=True)
    script = reader_page(story).rpartition("<script>")[2].partition("</script>")[0]
    command = [npm, "exec", "--no", "--", "eslint", "--stdin", "--stdin-filename", "reader.js"]
    done = subprocess.run(command, cwd=ROOT, input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
