"""A notebook's parameters, and the places that it reads and writes."""

import json
import os
from pathlib import Path
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

from lcr.errors import LcrError
from lcr.formats.writing import write_folder
from lcr.language import language_named
from lcr.models.catalogue import CARD, Parts, Stored, model_files
from lcr.research.provenance import record_run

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
        self.language = language_named(self.params["language"])
        # DVC names the stage that it is running.
        self._unrecorded = os.environ.get("DVC_STAGE") if self.output == root else None

    def source(self, name: str) -> Path:
        for folder in (self.output, self.root):
            if (folder / name).exists():
                return folder / name
        raise LcrError(f"{name}: is missing; run the stage of dvc.yaml that makes it")

    def target(self, name: str) -> Path:
        if stage := self._unrecorded:
            record_run(self.root, stage)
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

    def write_csv(self, name: str, table: pd.DataFrame, index: bool = False) -> None:
        """The same bytes on every system."""
        table.to_csv(self.target(name), index=index, encoding="utf-8", lineterminator="\n")

    def write_model(
        self, name: str, model: Stored, judge: str | None = None, card: str | None = None
    ) -> None:
        files = model_files(model, Parts(self.language.code, self.params["parts"]["dialogue"], judge))
        write_folder(self.target(name), files | ({CARD: card.encode()} if card else {}))

    def read_table(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.source(f"results/tables/{name}.csv"), encoding="utf-8")

    def write_table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Returns the table as written, for the notebook to show."""
        self.write_csv(f"results/tables/{name}.csv", table.round(2))
        return table.round(2)
