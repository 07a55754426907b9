"""Propp's pair of files: a `.txt`, and an `.entities` table of offsets into it."""

from pathlib import Path

from lcr.document import PERSON, Document, Labelled, annotated
from lcr.errors import broken_line
from lcr.formats.files import read_text
from lcr.formats.labels import chain_labels
from lcr.formats.tables import read_table, whole_number

# Despite their names, the offsets count characters.
_COLUMNS = ("byte_onset", "byte_offset", "cat", "COREF_name")


def read(path: Path) -> Document:
    text = read_text(path.with_suffix(".txt"))
    labelled: list[Labelled] = []
    for line, row in read_table(path, _is_header, "byte_onset, byte_offset and COREF_name"):
        start, end = whole_number(row["byte_onset"]), whole_number(row["byte_offset"])
        if start is None or end is None or not start < end <= len(text):
            found = f"{row['byte_onset']!r} to {row['byte_offset']!r}"
            raise broken_line(path, line, f"{found} is no span of a text of {len(text)} characters")
        chain = row.get("coref_name") or row.get("coref") or f"line_{line}"
        labelled.append((start, end, chain, row.get("cat", "").upper() or PERSON))
    return annotated(path.name, text, labelled)


def write(document: Document) -> tuple[str, list[str]]:
    """The table, and what it could not hold."""
    labels = chain_labels(document)
    rows = [(m.start, m.end, m.category, labels[m.character]) for m in document.mentions]
    return "".join("\t".join(map(str, row)) + "\n" for row in (_COLUMNS, *rows)), []


def _is_header(names: list[str]) -> bool:
    return {"byte_onset", "byte_offset"} <= set(names) and bool({"coref_name", "coref"} & set(names))
