"""What is done to a result folder with no model: correcting it, and publishing it."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lcr.corrections.edits import apply_corrections
from lcr.corrections.file import Correction, Corrections, read_corrections
from lcr.corrections.places import fingerprint, is_same_book
from lcr.errors import LcrError
from lcr.formats.files import read_bytes, read_text
from lcr.formats.writing import digest, free_path, locked, write_files
from lcr.output import folder as folders
from lcr.output.exports.figures import network_figure, presence_figure
from lcr.output.exports.method import method
from lcr.output.exports.named_text import with_names
from lcr.output.exports.tei import tei
from lcr.output.result import Result
from lcr.output.stored_tables import read_attributes

_EXPORT, _EXPORTED = "export", ".exported.json"


class Corrected(NamedTuple):
    result: Result
    applied: int
    notes: list[str]


def correct(folder: Path, file: Path) -> Corrected:
    """A correction that the folder has had already is not made twice."""
    given = read_corrections(file)
    if not folders.is_folder(folder):
        raise LcrError(f"{folder}: not a result folder")
    with locked(folder):
        result = folders.load(folder)
        if not is_same_book(given.marks, result.text):
            raise LcrError(
                f"{file}: was made for another book ({given.title or 'untitled'}), not for {folder}"
            )
        kept = folders.kept_corrections(folder)
        entries = {entry["id"]: entry for log in (kept, given) if log for entry in log.entries}
        done = set(result.run.get("corrections", []))
        new = [entry for entry in entries.values() if entry["id"] not in done]
        result, notes = _with_corrections(result, list(entries.values()), new, file)
        applied = len(new) - len(notes)
        if again := len(done.intersection(given.ids())):
            notes.append(f"{file}: {again:,} of its corrections had been given already")
        if new and (folder / _EXPORT).exists():
            notes.append(f"{folder / _EXPORT} is from before these corrections; run `lcr export` again")
        return Corrected(result, applied, notes + folders.rewrite(result, folder))


def carried_over(result: Result, folder: Path) -> tuple[Result, list[str]]:
    """A new run's result, with the folder's corrections, and with its attributes if the text is the same."""
    notes: list[str] = []
    if kept := folders.kept_corrections(folder):
        result, notes = _with_corrections(result, kept.entries, kept.entries, folder / folders.CORRECTIONS)
        notes.insert(0, f"{folder / folders.CORRECTIONS}: {len(kept.entries) - len(notes):,} applied again")
    earlier, table = folders.run_of(folder), folder / folders.ATTRIBUTES
    if earlier and "parser" in earlier and table.exists():
        is_same = earlier["files"].get("text.txt") == digest(result.text.encode(errors="replace"))
        if is_same and earlier["files"].get(table.name) == digest(read_bytes(table)):
            result.attributes, result.run["parser"] = read_attributes(table, result.text), earlier["parser"]
        else:
            notes.append(f"{table} no longer fits; run `lcr profile` again")
    return result, notes


def export(folder: Path, out: Path | None, top: int, min_weight: int | None) -> tuple[list[Path], list[str]]:
    """Returns the files, and a line for each of the user's that was in the way."""
    result, out = folders.load(folder), out or folder / _EXPORT
    files = {
        "network.svg": network_figure(result, top, min_weight),
        "presence.svg": presence_figure(result, top),
        "with-names.txt": with_names(result).encode(errors="replace"),
        "tei.xml": tei(result),
        "method.txt": method(result, folder).encode(errors="replace"),
    }
    with locked(folder if out.parent == folder else out):
        ours = read_text(out / _EXPORTED) if (out / _EXPORTED).exists() else ""
        present = {out / name: read_bytes(out / name) for name in files if (out / name).exists()}
        edited = {
            path: free_path(path, "edited") for path, data in present.items() if digest(data) not in ours
        }
        written = {out / name: data for name, data in files.items()}
        record = json.dumps({name: digest(data) for name, data in files.items()}).encode()
        write_files(
            written | {new: present[path] for path, new in edited.items()} | {out / _EXPORTED: record}
        )
    return list(written), [f"{path}: your version is now {new.name}" for path, new in edited.items()]


def _with_corrections(
    result: Result, entries: list[Correction], new: list[Correction], source: Path
) -> tuple[Result, list[str]]:
    book, unfit = apply_corrections(result, new)
    kept = Corrections(result.metadata.get("title", result.name), fingerprint(result.text), entries)
    earlier = [entry_id for entry_id in result.run.get("unfit_corrections", []) if entry_id in kept.ids()]
    run = result.run | {"corrections": kept.ids(), "unfit_corrections": [*earlier, *unfit]}
    corrected = Result(**vars(book))
    return replace(corrected, run=run, _corrections=kept), [
        f"{source}: not applied: {reason}" for reason in unfit.values()
    ]
