"""A notebook's parameters, and the places that it reads and writes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

from lcr.errors import LcrError

PARAMS = "params.yaml"


class Workspace:
    """Writes under `output`, a folder of the repository. Reads from there, or else from the root."""

    def __init__(self, output: str) -> None:
        here = Path.cwd()
        root = next((folder for folder in (here, *here.parents) if (folder / PARAMS).is_file()), None)
        if root is None:
            raise LcrError(f"{here}: is not inside the repository, since no folder above it has {PARAMS}")
        self.root, self.output = root, root / output
        # DVC's own parser, so that `2e-5` and `no` mean the same here as there.
        self.params: dict[str, Any] = YAML(typ="safe").load(root / PARAMS)
        # DVC names the stage that it is running.
        self._unrecorded = os.environ.get("DVC_STAGE") if self.output == root else None

    def source(self, name: str) -> Path:
        for folder in (self.output, self.root):
            if (folder / name).exists():
                return folder / name
        raise LcrError(f"{name}: is missing; run the stage of dvc.yaml that makes it")

    def target(self, name: str) -> Path:
        if stage := self._unrecorded:
            subprocess.run([sys.executable, "-m", "scripts.provenance", stage], cwd=self.root, check=True)
            self._unrecorded = None
        path = self.output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def read_metrics(self, name: str) -> Any:
        return json.loads(self.source(f"results/metrics/{name}.json").read_bytes())

    def write_metrics(self, name: str, metrics: dict[str, Any]) -> None:
        rounded = json.loads(json.dumps(metrics), parse_float=lambda number: round(float(number), 4))
        text = json.dumps(rounded, ensure_ascii=False, indent=1) + "\n"
        self.target(f"results/metrics/{name}.json").write_bytes(text.encode())

    def read_table(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.source(f"results/tables/{name}.csv"), encoding="utf-8")

    def write_table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Returns the table as written, for the notebook to show."""
        rounded = table.round(2)
        path = self.target(f"results/tables/{name}.csv")
        rounded.to_csv(path, index=False, encoding="utf-8", lineterminator="\n")
        return rounded
