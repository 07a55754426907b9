"""A result is built from three things: what the model found, the cast list, and the log of corrections."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lcr.characters.resolved import Resolved
from lcr.corrections.by_hand import edits_between
from lcr.corrections.cast import apply_cast
from lcr.corrections.fitting import Base, corrected
from lcr.corrections.log import Entry, Log, merged, read_log, version_of
from lcr.corrections.places import fingerprint
from lcr.corrections.revision import Revision
from lcr.formats.cast_list import CastRow, read_cast, unused_columns
from lcr.formats.files import read_bytes
from lcr.formats.writing import digest
from lcr.output import kept_cast
from lcr.output.found import Built, Found, decoded
from lcr.output.kept_cast import Run
from lcr.output.result import Result

CORRECTIONS, FOUND = "corrections.json", "found.json"
_REMARKS_SHOWN = 20


def with_cast(found: Found, run: Run, **private: Any) -> Result:
    """`run` gets what the list did."""
    base = Base(found.book, baked=frozenset(found.baked or ()))
    if found.baked is None:
        run = run | {"unmatched_cast": [], "unmatched_aliases": [], "cast_changes": []}
    if found.cast:
        applied = apply_cast(found.book, found.cast, found.links)
        base = Base(applied.book, applied.listed)
        run |= {"unmatched_cast": applied.unmatched, "unmatched_aliases": applied.unused}
        run["cast_changes"] = applied.changes
    return Result(**vars(base.book), run=run, _found=found, _corrected=corrected(base, []), **private)


def kept_log(folder: Path) -> Log | None:
    return read_log(folder / CORRECTIONS) if (folder / CORRECTIONS).exists() else None


def with_log(
    result: Result, earlier: Run, kept: Log | None, given: Log | None = None, by_hand: Sequence[Entry] = ()
) -> tuple[Result, list[str]]:
    """The result of `with_cast`, corrected, and a line for each correction that did not apply in full."""
    assert result._corrected
    # A line that was deleted from the folder's log is taken back. A log that was moved away is only absent.
    deleted = earlier.get("corrections", []) if kept else []
    has_log, kept, given = bool(kept or given or by_hand), kept or Log(), given or Log()
    kept = replace(kept, entries=[*kept.entries, *by_hand], taken_back=[*kept.taken_back, *deleted])
    seen: dict[str, list[str]] = earlier.get("corrections_seen", {})
    done = corrected(result._corrected.base, merged(kept, given, seen))
    seen = {name: [] for name in (*deleted, *given.taken_back)} | seen
    for entry in (*kept.entries, *given.entries, *done.entries):
        seen[entry.id] = sorted({*seen.get(entry.id, ()), version_of(entry)})
    gone = sorted({*kept.taken_back, *given.taken_back} - {entry.id for entry in done.entries})
    log = Log(result.metadata.get("title", result.name), fingerprint(result.text), done.entries, gone)
    record = {"corrections": log.ids(), "unfit_corrections": done.left_out(), "corrections_seen": seen}
    run = {name: value for name, value in result.run.items() if name not in record} | (record if seen else {})
    lines = [
        f"{'applied in part' if entry.id in done.applied else 'not applied'}: {entry.note or entry.id}: "
        + done.remarks[entry.id]
        for entry in sorted(done.entries, key=lambda entry: entry.id in done.applied)
        if entry.id in done.remarks
    ]
    more = [f"and {len(lines) - _REMARKS_SHOWN:,} more, listed in the reader"] * (len(lines) > _REMARKS_SHOWN)
    result = replace(result, **vars(done.book), run=run, _corrected=done, _log=log if has_log else None)
    return result, lines[:_REMARKS_SHOWN] + more


def rebuilt(folder: Path, loaded: Result, given: Log | None = None) -> tuple[Result, list[str]]:
    """With no model. `loaded` is the folder's tables as they are now, and `given` a file from the reader."""
    run, kept, notes = dict(loaded.run), kept_log(folder), []
    found, built = stored_sources(folder, loaded)
    by_hand = []
    if edited := edited_tables(folder, run):
        said = {"id": digest(b"".join(read_bytes(folder / name) for name in (*edited, "run.json")))[:12]}
        said |= {"note": f"Edits made by hand in {' and '.join(edited)}", "on": built.mark}
        if entry := edits_between(built.revision, loaded, built.listed, **said):
            by_hand.append(entry)
            notes.append(f"{folder}: your edits to {' and '.join(edited)} are now a correction in the log")
        elif found.baked is not None:
            run["edited_tables"] = sorted({*edited, *run.get("edited_tables", ())})
    if found.baked is not None:
        run["baked"] = found.baked
    if (rows := _edited_cast(folder, run, found)) is not None:
        found = replace(found, cast=rows)
    result = with_cast(found, run, _network=loaded._network)
    result, remarks = with_log(result, loaded.run, kept, given, by_hand)
    if loaded.attributes is not None:
        result.attributes = built.with_dormant(loaded.attributes)
    if _needs_a_rerun(folder, found, result, loaded.run):
        notes.append(
            f"{folder}: lacks the model's own output, so run `lcr resolve` again to take back or change "
            "its earlier corrections or its cast list"
        )
    return result, notes + [f"{folder / CORRECTIONS}: {remark}" for remark in remarks]


def stored_sources(folder: Path, loaded: Result) -> tuple[Found, Built]:
    """A folder from before format 5 has only its tables, and so has one whose `found.json` was changed."""
    book, run = Resolved.of(loaded, language=loaded.language), loaded.run
    is_same_text = digest(loaded.text.encode(errors="replace")) == run["files"].get("text.txt")
    data = read_bytes(folder / FOUND) if is_same_text and (folder / FOUND).is_file() else b""
    if digest(data) == run["files"].get(FOUND):
        return decoded(data, book)
    parts = ("quotes", "aliases", "follows", "standing", "questions")
    book = replace(book, **{part: getattr(loaded, part) for part in parts})
    unfit = set(run.get("unfit_corrections", ()))
    return Found(book, baked=[name for name in run.get("corrections", ()) if name not in unfit]), Built(
        Revision(book)
    )


def edited_tables(folder: Path, run: Run) -> list[str]:
    read = {"mentions.tsv", "characters.tsv", "quotes.tsv"} & run["files"].keys()
    return sorted(name for name in read if digest(read_bytes(folder / name)) != run["files"][name])


def _edited_cast(folder: Path, run: Run, found: Found) -> list[CastRow] | None:
    """The rows of the kept list, if it has changed. `run` then describes it anew."""
    if found.baked is not None or not (path := kept_cast.edited(folder, run)):
        return None
    record = run["parameters"]["cast"] | {"sha256": digest(read_bytes(path))}
    run |= {"parameters": run["parameters"] | {"cast": record}, "unused_cast_columns": unused_columns(path)}
    return read_cast(path)


def _needs_a_rerun(folder: Path, found: Found, result: Result, earlier: Run) -> bool:
    if found.baked is None:
        return False
    seen, path = result.run.get("corrections_seen", {}), folder / CORRECTIONS
    is_gone = not set(found.baked) <= set(result.run.get("corrections", ()))
    is_mended = any(len(seen.get(name, ())) > 1 for name in found.baked)
    # Format 4 recorded no correction's wording, only the whole file's.
    is_unknown = "corrections_seen" not in earlier and path.exists() and bool(found.baked)
    is_unknown = is_unknown and digest(read_bytes(path)) != earlier["files"].get(CORRECTIONS)
    return is_gone or is_mended or is_unknown or bool(kept_cast.edited(folder, earlier))
