"""The merged corpus on disk, and its folds."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lcr.document import Document, annotated


def write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    """JSON Lines, the same bytes on every system."""
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)
    path.write_bytes("".join(lines).encode())


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def save_corpus(path: Path, documents: Iterable[Document], folds: dict[str, int]) -> None:
    write_lines(
        path,
        (
            {"document": d.name, "fold": folds[d.name], "text": d.text, "mentions": d.labelled()}
            for d in documents
        ),
    )


def load_corpus(path: Path) -> tuple[list[Document], dict[str, int]]:
    """The documents, and the fold of each."""
    records = read_lines(path)
    documents = [annotated(r["document"], r["text"], r["mentions"]) for r in records]
    return documents, {record["document"]: record["fold"] for record in records}


def deal_folds(documents: Iterable[Document], count: int, fixed: dict[str, int]) -> dict[str, int]:
    """Deal out the documents in turn, most mentions first. Those in `fixed` keep their folds."""
    ordered = sorted(documents, key=lambda document: (-len(document.mentions), document.name))
    new = [document.name for document in ordered if document.name not in fixed]
    dealt = fixed | {name: turn % count for turn, name in enumerate(new)}
    return {document.name: dealt[document.name] for document in ordered}
