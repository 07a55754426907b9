"""Propp's pair of files: a `.txt`, and an `.entities` table of offsets into it."""

import math
from pathlib import Path

from lcr.document import Document, Labelled, annotated
from lcr.errors import broken_line
from lcr.formats.entity_types import category, note, typed
from lcr.formats.labels import chain_labels
from lcr.formats.standoff import countings, recounted
from lcr.formats.tables import read_table, whole_number

# Despite their names, the offsets count characters.
_COLUMNS = ("byte_onset", "byte_offset", "cat", "COREF_name")


def read(path: Path) -> Document:
    texts = countings(path)
    longest = max(map(len, texts))
    labelled: list[Labelled] = []
    for line, row in read_table(path, _is_header, "byte_onset, byte_offset and COREF_name"):
        start, end = whole_number(row["byte_onset"]), whole_number(row["byte_offset"])
        if start is None or end is None or not start < end <= longest:
            found = f"{row['byte_onset']!r} to {row['byte_offset']!r}"
            raise broken_line(path, line, f"{found} is no span of a text of {longest} characters")
        chain = row.get("coref_name") or row.get("coref") or f"line_{line}"
        labelled.append((start, end, chain, category(row.get("cat", ""))))
    # The table quotes no words, so the right counting is the one that cuts fewest.
    text = min(texts, key=lambda text: sum(_misfit(text, start, end) for start, end, *_ in labelled))
    if 2 * (misfits := sum(_misfit(text, start, end) > 0 for start, end, *_ in labelled)) > len(labelled):
        note(path, f"{misfits} of {len(labelled)} mentions cut a word or miss it: was the .txt edited?")
    return annotated(path.name, *recounted(text, typed(labelled, path)))


def write(document: Document) -> tuple[str, list[str]]:
    """The table, and what it could not hold."""
    labels = chain_labels(document)
    rows = [(m.start, m.end, m.category, labels[m.character]) for m in document.mentions]
    return "".join("\t".join(map(str, row)) + "\n" for row in (_COLUMNS, *rows)), []


def _misfit(text: str, start: int, end: int) -> float:
    if end > len(text):
        return math.inf
    in_words = sum(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in (start, end))
    return in_words + text[start].isspace() + text[end - 1].isspace()


def _is_header(names: list[str]) -> bool:
    return {"byte_onset", "byte_offset"} <= set(names) and bool({"coref_name", "coref"} & set(names))
