"""Get the data, merge the corpus, and open the notebooks. Arguments go to JupyterLab."""

import sys
from pathlib import Path

import papermill
from jupyterlab.labapp import LabApp

from lcr.corpus.download import fetch

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = ROOT / "notebooks"


def main() -> None:
    fetch(ROOT)
    # Every chapter reads the merged corpus, and the rest from the committed results.
    for name in ("merge", "describe"):
        papermill.execute_notebook(NOTEBOOKS / "data" / f"{name}.ipynb", None, cwd=ROOT)
    LabApp.launch_instance([f"--ServerApp.root_dir={NOTEBOOKS}", *sys.argv[1:]])


if __name__ == "__main__":
    main()
