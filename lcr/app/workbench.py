"""What is done to a result folder with no model: correcting it, and publishing it."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lcr.app.jobs import cast_notes
from lcr.corrections.log import read_log, version_of
from lcr.corrections.places import is_same_book
from lcr.errors import LcrError
from lcr.formats.files import read_bytes, read_text
from lcr.formats.writing import digest, free_path, locked, write_files
from lcr.output import folder as folders
from lcr.output.building import CORRECTIONS, kept_log, rebuilt, stored_sources, with_log
from lcr.output.exports.figures import network_figure, presence_figure
from lcr.output.exports.method import method
from lcr.output.exports.named_text import with_names
from lcr.output.exports.tei import tei
from lcr.output.result import Result
from lcr.output.stored_tables import read_attributes

_EXPORT, _EXPORTED = "export", ".exported.json"


class Changed(NamedTuple):
    """`counts` are the corrections that this command applied, changed and took back."""

    result: Result
    counts: dict[str, int]
    is_recast: bool
    notes: list[str]


def correct(folder: Path, file: Path | None) -> Changed:
    """Builds the folder again, with the corrections of `file` in its log."""
    given = read_log(file) if file else None
    if not folders.is_folder(folder):
        raise LcrError(f"{folder}: not a result folder")
    with locked(folder):
        loaded = folders.load(folder)
        if given and not is_same_book(given.marks, loaded.text):
            raise LcrError(
                f"{file}: was made for another book ({given.title or 'untitled'}), not for {folder}"
            )
        result, notes = rebuilt(folder, loaded, given)
        before, after = (set(r.run.get("corrections", ())) for r in (loaded, result))
        seen, entries = loaded.run.get("corrections_seen", {}), result._log.entries if result._log else []
        counts = {
            "applied": len(after - before - set(result.run.get("unfit_corrections", ()))),
            "changed": sum(
                e.id in before and e.id in seen and version_of(e) not in seen[e.id] for e in entries
            ),
            "taken back": len(before - after - set(result.run.get("baked", ()))),
        }
        if given and (again := len(before & after & set(given.ids()))):
            notes.append(f"{file}: {again:,} of its corrections had been given already")
        if given and (gone := len(set(given.ids()) - after)):
            notes.append(f"{file}: {gone:,} of its corrections had been taken back, and stay so")
        is_recast = result.run["parameters"] != loaded.run["parameters"]
        notes += cast_notes(result) * is_recast
        if (is_recast or any(counts.values())) and (folder / _EXPORT).exists():
            notes.append(f"{folder / _EXPORT} is from before these corrections; run `lcr export` again")
        return Changed(result, counts, is_recast, notes + folders.rewrite(result, folder))


def carried_over(result: Result, folder: Path) -> tuple[Result, list[str]]:
    """A new run's result, with the folder's corrections, and with its attributes if the text is the same."""
    earlier, table = folders.run_of(folder) or {}, folder / folders.ATTRIBUTES
    result, remarks = with_log(result, earlier, kept_log(folder))
    if applied := len(result.run.get("corrections", ())) - len(result.run.get("unfit_corrections", ())):
        remarks.insert(0, f"{applied:,} applied again")
    notes = [f"{folder / CORRECTIONS}: {remark}" for remark in remarks]
    if "parser" in earlier and table.exists():
        is_same = earlier["files"].get("text.txt") == digest(result.text.encode(errors="replace"))
        if is_same and earlier["files"].get(table.name) == digest(read_bytes(table)):
            _, built = stored_sources(folder, replace(result, run=earlier))
            result.attributes = built.with_dormant(read_attributes(table, result.text))
            result.run["parser"] = earlier["parser"]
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
        # The user's versions take their names first, so that an interruption loses none.
        write_files(
            {new: present[path] for path, new in edited.items()} | written | {out / _EXPORTED: record}
        )
    return list(written), [f"{path}: your version is now {new.name}" for path, new in edited.items()]
