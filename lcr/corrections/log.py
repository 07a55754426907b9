"""The log of corrections, as the reader saves it and a result folder keeps it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lcr.corrections.correction import Correction, Refit
from lcr.corrections.format_1 import Request, fault_in
from lcr.errors import LcrError
from lcr.formats.files import LARGEST_FILE, MEGABYTE, read_text
from lcr.formats.writing import digest

FORMAT = 2
MOST_CORRECTIONS = 100_000

Entry = Correction | Request


@dataclass(frozen=True)
class Log:
    """`marks` are the book's fingerprint. `taken_back` has the ids that an older file must not bring back."""

    title: str = ""
    marks: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    taken_back: list[str] = field(default_factory=list)

    def ids(self) -> list[str]:
        return [entry.id for entry in self.entries]

    def encoded(self) -> bytes:
        """A correction a line. It raises rather than give a file that `read_log` would refuse."""
        lines = ",\n".join(json.dumps(as_json(entry), ensure_ascii=False) for entry in self.entries)
        book = json.dumps({"title": self.title, "marks": self.marks}, ensure_ascii=False)
        head = f'"format": {FORMAT},\n"book": {book},\n"taken_back": {json.dumps(self.taken_back)}'
        data = f'{{{head},\n"corrections": [\n{lines}\n]}}\n'.encode(errors="backslashreplace")
        if len(self.entries) > MOST_CORRECTIONS or len(data) > LARGEST_FILE:
            raise LcrError(
                f"{self.title}: would pass the limit of {MOST_CORRECTIONS:,} corrections, "
                f"or of {LARGEST_FILE // MEGABYTE} MB; nothing was changed"
            )
        return data


def as_json(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Correction):
        return entry.model_dump(exclude_defaults=True)
    return entry.fields | ({"refit": entry.refit.model_dump(exclude_defaults=True)} if entry.refit else {})


def version_of(entry: Entry) -> str:
    """It changes with any edit of the entry by hand."""
    return digest(json.dumps(as_json(entry) | {"refit": None}, sort_keys=True).encode())[:8]


def merged(kept: Log, given: Log, seen: Mapping[str, Sequence[str]]) -> list[Entry]:
    """Where both have a correction the folder's holds, unless the other was edited since it was `seen`."""
    entries = {entry.id: entry for entry in kept.entries}
    gone = {*kept.taken_back} - entries.keys() | {*given.taken_back}
    for entry in given.entries:
        if entry.id not in entries or (entry.id in seen and version_of(entry) not in seen[entry.id]):
            entries[entry.id] = entry
    return [entry for entry in entries.values() if entry.id not in gone]


def read_log(path: Path) -> Log:
    try:
        content = json.loads(read_text(path), strict=False)
    except (ValueError, RecursionError) as error:
        raise LcrError(f"{path}: not a file of corrections, since it is not JSON ({error})") from error
    match content:
        case {"format": int(version)} if version > FORMAT:
            raise LcrError(f"{path}: made by a later release of lcr; upgrade to apply it")
        case {"format": int(), "book": {"marks": list(marks)} as book, "corrections": list(lines)}:
            if len(lines) > MOST_CORRECTIONS:
                raise LcrError(f"{path}: has more than the limit of {MOST_CORRECTIONS:,} corrections")
            read = (_entry(line, f"{path}: correction {number}") for number, line in enumerate(lines, 1))
            entries = list({entry.id: entry for entry in read}.values())
            if isinstance(gone := content.get("taken_back", []), list):
                return Log(str(book.get("title", "")), list(map(str, marks)), entries, list(map(str, gone)))
    raise LcrError(f"{path}: not a file of corrections; the reader's Save button makes one")


def _entry(line: object, where: str) -> Entry:
    try:
        if not isinstance(line, dict) or "do" not in line:
            return Correction.model_validate(line)
        if fault := fault_in(line):
            raise LcrError(f"{where} {fault}")
        refit = line.pop("refit", None)
        return Request(line, Refit.model_validate(refit) if refit else None)
    except ValidationError as error:
        first = error.errors()[0]
        raise LcrError(f"{where} is not valid: {' '.join(map(str, first['loc']))}: {first['msg']}") from error
