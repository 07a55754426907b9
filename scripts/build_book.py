"""Run the chapters on the committed scores, with no training, and build the Jupyter Book."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import papermill
from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "runs" / "book"
NOTEBOOKS = ROOT / "notebooks"
# These come from running the merger, and processors round its sums differently.
TOLERANCES = {"cast_gain.csv": 1.0, "network_agreement.csv": 1.0}


def chapters(root: Path) -> list[str]:
    """The book's notebooks, from the root. The first page sums up others, so it comes last."""
    contents = YAML(typ="safe").load(root / "notebooks" / "_toc.yml")
    names = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    return [f"notebooks/{name}.ipynb" for name in (*names, contents["root"])]


def run_chapters(pages: Path) -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    shutil.copytree(NOTEBOOKS, pages, ignore=shutil.ignore_patterns(".*", "*.ipynb"))
    parameters = {"output": OUTPUT.relative_to(ROOT).as_posix()}
    for name in ("merge", "describe"):
        papermill.execute_notebook(NOTEBOOKS / "data" / f"{name}.ipynb", None, parameters, cwd=ROOT)
    for chapter in chapters(ROOT):
        papermill.execute_notebook(
            ROOT / chapter, pages / Path(chapter).relative_to("notebooks"), parameters, cwd=ROOT
        )


def differences() -> list[str]:
    found = []
    for path in sorted((OUTPUT / "results" / "tables").glob("*.csv")):
        tables = [pd.read_csv(file) for file in (path, ROOT / path.relative_to(OUTPUT))]
        try:
            pd.testing.assert_frame_equal(*tables, rtol=0, atol=TOLERANCES.get(path.name, 0.011))
        except AssertionError as difference:
            found.append(f"{path.name} differs from the committed table: {difference}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a table differs from the committed one")
    check = parser.parse_args().check
    pages = OUTPUT / "pages"
    run_chapters(pages)
    build = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "-q", "-W"]
    subprocess.run([*build, str(pages)], check=True, stdout=subprocess.DEVNULL)
    print(f"Open {pages / '_build' / 'html' / 'index.html'}")
    if check and (found := differences()):
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
