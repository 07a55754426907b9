"""The cast list that a result folder keeps, so that a plain rerun undoes no correction.

In `run.json`, `parameters.cast` gives the `file` that the list came from and its `kept` name in the folder.
"""

from collections.abc import Collection
from itertools import chain, count
from pathlib import Path
from typing import Any

from lcr.errors import LcrError
from lcr.formats.files import read_bytes
from lcr.formats.writing import digest, free_path, real_path

Run = dict[str, Any]


def find(folder: Path, run: Run | None) -> Path | None:
    """The list that made the folder, with any edits made to it there. Format 1 kept only its path."""
    if not (record := _record(run)):
        return None
    if kept := _kept(folder, run):
        return kept
    origin = Path(record["file"])
    for path in (origin, *sorted(folder.iterdir())):
        if _digest_of(path) == record["sha256"]:
            return path
    raise LcrError(
        f"{folder}: was corrected with the cast list {origin}, which is gone or has changed; give a list "
        f"with --cast (the folder's characters.tsv is one), or start afresh with --no-cast"
    )


def edited(folder: Path, run: Run) -> Path | None:
    """The kept list, if it is no longer the one that was applied."""
    kept = _kept(folder, run)
    return kept if kept and _digest_of(kept) != _record(run)["sha256"] else None


def differing_origin(folder: Path, run: Run | None) -> Path | None:
    """The user's own file, if it no longer reads as the folder's copy."""
    if not run or not (kept := _kept(folder, run)):
        return None
    origin = Path(_record(run)["file"])
    # The run itself rewrote `characters.tsv`.
    ours = real_path(origin).parent == real_path(folder) and origin.name in run["files"]
    return origin if not ours and _digest_of(origin) not in (None, _digest_of(kept)) else None


def stored(
    folder: Path, earlier: Run | None, record: dict[str, str], data: bytes, tables: Collection[str]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """The list's entry in `run.json`, and the copy to write, if it is not already the user's file there."""
    source, copy = real_path(Path(record["file"])), _copy(folder, earlier)
    if copy and source == real_path(copy):
        return record | {"file": _record(earlier)["file"], "kept": copy.name}, {copy.name: data}
    if source.parent == real_path(folder) and source.name not in tables:
        return record | {"kept": source.name}, {}
    suffix = source.suffix.lower() if source.suffix.lower() in (".csv", ".tsv") else ".txt"
    names = chain([f"cast{suffix}"], (f"cast-{number}{suffix}" for number in count(2)))
    name = next(name for name in names if folder / name == copy or not (folder / name).exists())
    return record | {"kept": name}, {name: data}


def superseded(folder: Path, earlier: Run | None, data: bytes | None) -> dict[str, Path]:
    """What may be the only trace of earlier corrections, by the name to keep it under."""
    if copy := _copy(folder, earlier):
        trace = None if read_bytes(copy) == data else copy
    else:
        lost = _record(earlier) and not _kept(folder, earlier) and data is None
        trace = folder / "characters.tsv" if lost else None
    return {free_path(trace, "previous").name: trace} if trace and trace.exists() else {}


def _record(run: Run | None) -> dict[str, str]:
    return (run and run["parameters"].get("cast")) or {}


def _kept(folder: Path, run: Run | None) -> Path | None:
    path = folder / Path(_record(run).get("kept", "")).name
    return path if path.is_file() else None


def _copy(folder: Path, run: Run | None) -> Path | None:
    """The kept list, if a run wrote it."""
    kept = _kept(folder, run)
    return kept if run and kept and kept.name in run["files"] else None


def _digest_of(path: Path) -> str | None:
    try:
        return digest(read_bytes(path)) if path.is_file() else None
    except (LcrError, OSError):
        return None
