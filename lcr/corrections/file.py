"""The file of corrections that the reader saves and a result folder keeps."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lcr.corrections.places import Place
from lcr.errors import LcrError
from lcr.formats.files import read_text

FORMAT = 1
MOST_CORRECTIONS = 10_000
GENDERS = ("male", "female", "unknown")

# What each kind of correction must say. A `who` is a place that mentions a character, or {"new": NAME}.
_FIELDS = {
    "move": {"mention": "place", "to": "who"},
    "move alias": {"alias": "text", "of": "place", "to": "who"},
    "move passage": {"from": "place", "until": "place", "to": "who"},
    "join": {"character": "place", "to": "place"},
    "rename": {"character": "place", "name": "text"},
    "gender": {"character": "place", "gender": "gender"},
    "drop": {"mention": "place"},
    "speaker": {"turn": "place", "to": "who or null"},
    "answer": {"first": "place", "second": "place", "aliases": "texts", "same": "true or false"},
}

Correction = dict[str, Any]


@dataclass(frozen=True)
class Corrections:
    """`marks` are the book's fingerprint. Each correction has an `id`, by which it is applied once."""

    title: str
    marks: list[str]
    entries: list[Correction]

    def ids(self) -> list[str]:
        return [entry["id"] for entry in self.entries]

    def encoded(self) -> bytes:
        """A correction a line."""
        lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in self.entries)
        book = json.dumps({"title": self.title, "marks": self.marks}, ensure_ascii=False)
        text = f'{{"format": {FORMAT},\n"book": {book},\n"corrections": [\n{lines}\n]}}\n'
        return text.encode(errors="backslashreplace")


def read_corrections(path: Path) -> Corrections:
    try:
        content = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise LcrError(f"{path}: not a file of corrections, since it is not JSON ({error})") from error
    match content:
        case {"format": int(version)} if version > FORMAT:
            raise LcrError(f"{path}: made by a later release of lcr; upgrade to apply it")
        case {"format": int(), "book": {"marks": list(marks)} as book, "corrections": list(entries)}:
            if len(entries) > MOST_CORRECTIONS:
                raise LcrError(f"{path}: has more than the limit of {MOST_CORRECTIONS:,} corrections")
            for number, entry in enumerate(entries, 1):
                if fault := _fault(entry):
                    raise LcrError(f"{path}: correction {number} {fault}")
            return Corrections(str(book.get("title", "")), list(map(str, marks)), entries)
    raise LcrError(f"{path}: not a file of corrections; the reader's Save button makes one")


def place_of(value: dict[str, Any]) -> Place:
    before, after = (value.get(side, "") for side in ("before", "after"))
    return Place(value["start"], value["text"], before, after, bool(value.get("repeated")))


def _fault(entry: object) -> str:
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
        return "has no id"
    if not isinstance(entry.get("do"), str) or entry["do"] not in _FIELDS:
        return f"must do one of: {', '.join(_FIELDS)}"
    fields = _FIELDS[entry["do"]].items()
    wrong = (f"needs {name!r} ({kind})" for name, kind in fields if not _is(kind, entry, name))
    return next(wrong, "")


def _is(kind: str, entry: dict[str, Any], name: str) -> bool:
    match entry.get(name, ...):
        case {"start": int(), "text": str(text)} as place if text:
            return kind[:3] in ("pla", "who") and all(
                isinstance(place.get(s, ""), str) for s in ("before", "after")
            )
        case {"new": str()}:
            return kind.startswith("who")
        case None:
            return kind == "who or null"
        case bool():
            return kind == "true or false"
        case str(text):
            return bool(text.strip()) if kind == "text" else kind == "gender" and text in GENDERS
        case list(texts):
            return kind == "texts" and all(isinstance(text, str) for text in texts)
    return False
