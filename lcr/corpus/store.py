"""The merged corpus on disk, its mention tables, and its folds."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from lcr.document import Document, annotated
from lcr.language import MentionTable, Phrase


def write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    """JSON Lines, the same bytes on every system."""
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)
    path.write_bytes("".join(lines).encode())


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def save_corpus(path: Path, documents: Iterable[Document], folds: dict[str, int]) -> None:
    rows = ((d.name, folds[d.name], d.text, d.labelled()) for d in documents)
    write_lines(path, (dict(zip(("document", "fold", "text", "mentions"), row, strict=True)) for row in rows))


def load_corpus(path: Path) -> tuple[list[Document], dict[str, int]]:
    """The documents, and the fold of each."""
    records = read_lines(path)
    documents = [annotated(r["document"], r["text"], r["mentions"]) for r in records]
    return documents, {record["document"]: record["fold"] for record in records}


def table_record(table: MentionTable) -> dict[str, Any]:
    columns = {name: column.tolist() for name, column in vars(table).items() if name != "phrases"}
    return columns | {"phrases": [list(vars(phrase).values()) for phrase in table.phrases]}


def table_from(record: dict[str, Any]) -> MentionTable:
    rows: Any = (
        [tuple(cell) if isinstance(cell, list) else cell for cell in row] for row in record["phrases"]
    )
    columns = {name: np.array(column) for name, column in record.items() if name != "phrases"}
    return MentionTable([Phrase(*row) for row in rows], **columns)
