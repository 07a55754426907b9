"""Books that have no pinned address, and that a user of the pipeline supplies."""

import hashlib
from pathlib import Path
from typing import Any

from lcr.errors import LcrError
from lcr.experiment.workspace import Workspace


def library_book(workspace: Workspace, entry: dict[str, Any]) -> Path:
    """`entry` has the `file` and its `sha256`."""
    path: Path = workspace.root / entry["file"]
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != entry["sha256"]:
        raise LcrError(f"{path}: is missing or is another edition; see docs/data.md")
    return path
