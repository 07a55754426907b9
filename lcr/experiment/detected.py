"""The mentions that a system's detectors found, each in the fold that it held out."""

from typing import Any

from lcr.corpus.store import read_lines
from lcr.experiment.workspace import Workspace


def detected_mentions(workspace: Workspace, system: str) -> dict[str, dict[str, Any]]:
    """By document: `spans`, which are offsets into its text, and their `confidence`."""
    records = read_lines(workspace.source(f"results/scores/{system}/mentions.jsonl"))
    return {record["document"]: record for record in records}
