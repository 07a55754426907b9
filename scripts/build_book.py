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
CHAPTERS = ROOT / "notebooks" / "book"
# These come from running the merger, and processors round its sums differently.
TOLERANCES = {"cast_gain.csv": 1.0, "network_agreement.csv": 1.0}


def run_chapters(pages: Path) -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    shutil.copytree(CHAPTERS, pages, ignore=shutil.ignore_patterns(".*"))
    parameters = {"output": OUTPUT.relative_to(ROOT).as_posix()}
    papermill.execute_notebook(ROOT / "notebooks" / "train" / "merge.ipynb", None, parameters, cwd=ROOT)
    contents = YAML(typ="safe").load(CHAPTERS / "_toc.yml")
    chapters = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    # The first page sums up others, so it runs last.
    for name in [*chapters, contents["root"]]:
        page = pages / f"{name}.ipynb"
        papermill.execute_notebook(CHAPTERS / page.name, page, parameters, cwd=ROOT)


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
