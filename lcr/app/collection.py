"""Many books: finding them, resolving each unless that is done, and the summary table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from lcr.app import jobs
from lcr.app.placement import SUMMARY, Book
from lcr.app.saving import resolve_into, with_kept_cast
from lcr.document import count_words
from lcr.errors import LcrError
from lcr.formats import reading
from lcr.formats.files import read_bytes
from lcr.formats.shelf import Shelf, survey
from lcr.formats.tables import read_table, write_table
from lcr.formats.writing import digest, free_path, locked, real_path, steady, write_files
from lcr.output import folder as folders
from lcr.output.building import CORRECTIONS
from lcr.output.result import Result
from lcr.output.summary import left_out_line, reasons, words_left_out
from lcr.progress import Progress

GROUPS = ("male", "female", "unknown", "plural", "narrator")
_COLUMNS = [
    *"file folder outcome error title author date words characters mentions".split(),
    *(f"{count}_{group}" for count in ("characters", "mentions") for group in GROUPS),
    *"narrator_gender words_left_out left_out characters_proper works".split(),
]

Row = dict[str, Any]


class Outcome(NamedTuple):
    """A book's row of the summary table, and what to tell the user of it."""

    row: Row
    remarks: str = ""
    notes: Sequence[str] = ()


def expand(paths: Sequence[Path], options: jobs.Options) -> Shelf:
    """The files given and the books under the folders given, each once."""
    found: dict[Path, Path] = {}
    passed_over: dict[Path, str] = {}
    for path in paths:
        shelf = survey(path, options.annotated) if path.is_dir() else Shelf([path])
        if not shelf.books:
            others = "".join(f"; {other}: {why}" for other, why in shelf.passed_over.items())
            raise LcrError(f"{path}: holds no book ({', '.join(reading.BOOKS | reading.ANNOTATED)}){others}")
        passed_over |= shelf.passed_over
        for book in shelf.books:
            if (first := found.setdefault(real_path(book), book)) != book:
                passed_over[book] = f"the same file as {first}"
    books = list(found.values())
    return Shelf(
        books, {path: why for path, why in passed_over.items() if found.get(real_path(path)) != path}
    )


def resolve_book(
    book: Book, folder: Path, options: jobs.Options, progress: Progress | None = None
) -> Outcome:
    """Never raises: one bad book stops no other."""
    try:
        with steady(folder):
            if _is_finished(book, folder, options):
                return _outcome(book, folder, "skipped", folders.load(folder), [])
        saved = resolve_into(folder, book, jobs.read_book(book.paths, options), options, progress)
        return _outcome(book, saved.folder, "resolved", saved.result, saved.notes)
    except Exception as error:
        return failure(book, error)


def failure(book: Book, error: Exception) -> Outcome:
    message = str(error) if isinstance(error, LcrError) else f"{book.paths[0]}: {error!r}"
    return Outcome({"file": str(book.paths[0]), "folder": "", "outcome": "failed", "error": message})


def write_summary(rows: Sequence[Row], out: Path) -> list[str]:
    """Returns a line if the earlier table was kept: one that its user edited, or that lists other books."""
    columns = _COLUMNS + sorted({column for row in rows for column in row} - set(_COLUMNS))
    ordered = sorted(rows, key=lambda row: row["file"])
    table = write_table(columns, ([row.get(column, "") for column in columns] for row in ordered))
    path, record = out / SUMMARY, out / f".{SUMMARY}.sha256"
    data = table.encode(errors="replace")
    with locked(path):
        kept = {}
        if path.exists() and (earlier := read_bytes(path)) != data:
            if not record.exists() or read_bytes(record) != digest(earlier).encode():
                kept[free_path(path, "edited")] = earlier
            elif _folders_in(path) - {" ".join(row["folder"].split()) for row in rows}:
                kept[free_path(path, "previous")] = earlier
        write_files(kept | {path: data, record: digest(data).encode()})
    return [f"{path}: the earlier table is now {new.name}" for new in kept]


def _folders_in(summary: Path) -> set[str]:
    rows = read_table(summary, lambda names: "folder" in names, "folder")
    return {row["folder"] for _, row in rows if row["folder"]}


def _is_finished(book: Book, folder: Path, options: jobs.Options) -> bool:
    """A folder in an earlier format is not: it lacks its cast list, and perhaps part of the book."""

    def essentials(run: dict[str, Any]) -> object:
        cast = run["parameters"]["cast"]
        parameters = run["parameters"] | {"cast": cast and cast["sha256"], "encoder": None}
        inputs = [source["sha256"] for source in run["inputs"]]
        return inputs, run["model"] and run["model"]["sha256"], parameters

    run = folders.run_of(folder)
    if run is None or run["format"] != folders.FORMAT or not all((folder / n).exists() for n in run["files"]):
        return False
    log = digest(read_bytes(folder / CORRECTIONS)) if (folder / CORRECTIONS).exists() else None
    if log != run["files"].get(CORRECTIONS) or "baked" in run:
        return False
    chapters = options.network.chapters
    network = asdict(options.network) | {"chapters": chapters and list(chapters)}
    wanted = jobs.provenance(book.paths, with_kept_cast(folder, options))
    # A strategy's code can change under the same name.
    return not options.strategy and run["network"] == network and essentials(run) == essentials(wanted)


def _outcome(book: Book, folder: Path, outcome: str, result: Result, notes: list[str]) -> Outcome:
    row = {"file": str(book.paths[0]), "folder": folder.name, "outcome": outcome}
    remarks = (
        f"read as {len(result.works):,} separate works" * bool(result.works),
        left_out_line(result.cuts),
    )
    return Outcome(row | _counts(result), "; ".join(filter(None, remarks)), notes)


def _counts(result: Result) -> Row:
    """A first-person narrator is counted apart, since every `je` would swell one gender."""
    counts: Counter[str] = Counter(
        {f"{c}_{group}": 0 for c in ("characters", "mentions") for group in GROUPS}
    )
    for character in result.characters:
        group = "plural" if character.number == "plural" else character.gender
        group = "narrator" if character.narrator else group
        counts.update({f"characters_{group}": 1, f"mentions_{group}": character.mentions})
    header = {
        name if name not in _COLUMNS[:4] else f"header_{name}": v for name, v in result.metadata.items()
    }
    left_out = words_left_out(result.cuts)
    sizes = {
        "words": count_words(result.text),
        "words_left_out": left_out.total(),
        "left_out": reasons(left_out),
        "characters": len(result.characters),
        "characters_proper": sum(result.is_proper(character.id) for character in result.characters),
        "works": len(result.works) or 1,
        "mentions": len(result.mentions),
        "narrator_gender": next((c.gender for c in result.characters if c.narrator), ""),
    }
    return header | counts | sizes
