"""Many books: where each one's result goes, running them here or on Dask, and the summary table."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lcr import jobs
from lcr.errors import LcrError
from lcr.formats import reading
from lcr.formats.files import read_bytes
from lcr.formats.shelf import books_in
from lcr.formats.tables import write_table
from lcr.output import write_files
from lcr.report import folder as folders
from lcr.report.result import Result

if TYPE_CHECKING:
    from lcr.encoding.encoder import Progress

SUMMARY = "books.tsv"
GROUPS = ("male", "female", "unknown", "plural", "narrator")
_COLUMNS = [
    *"file folder outcome error title author date words characters mentions".split(),
    *(f"{count}_{group}" for count in ("characters", "mentions") for group in GROUPS),
    "narrator_gender",
]

Row = dict[str, Any]


@dataclass(frozen=True)
class Book:
    paths: tuple[Path, ...]
    folder: Path


def expand(paths: Sequence[Path]) -> list[Path]:
    """The files given and those under the folders given, each once."""
    found: list[Path] = []
    for path in paths:
        inside = books_in(path) if path.is_dir() else [path]
        if not inside:
            raise LcrError(f"{path}: holds no book ({', '.join(reading.BOOKS | reading.ANNOTATED)})")
        found += inside
    return list({path.resolve(): path for path in found}.values())


def place(volumes: Sequence[Sequence[Path]], out: Path) -> list[Book]:
    """A folder named after each book. If that is another's, a mark of the file's path is added."""
    books, taken = [], {SUMMARY}
    for paths in volumes:
        first = paths[0].absolute()
        name = first.stem.strip(". ") or "book"
        marked = f"{name}-{hashlib.sha256(bytes(first)).hexdigest()[:8]}"
        if name.casefold() in taken or (out / marked).exists() or not _is_free_for(out / name, first):
            name = marked
        taken.add(name.casefold())
        books.append(Book(tuple(path.absolute() for path in paths), out / name))
    return books


def run_on_dask(books: Sequence[Book], options: jobs.Options, scheduler: str) -> Iterator[Row]:
    """Workers must see the books, the output folder and any model folder at the same paths."""
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise LcrError("--scheduler needs Dask: install lcr with its [dask] extra") from error
    try:
        client = Client(scheduler, timeout="10s")
    except (OSError, ValueError) as error:
        raise LcrError(f"{scheduler}: no Dask scheduler answers there") from error
    options = replace(
        options,
        cast=options.cast and options.cast.absolute(),
        model=_absolute_if_folder(options.model),
        encoder=options.encoder and _absolute_if_folder(options.encoder),
    )
    with client:
        absolute = (replace(book, folder=book.folder.absolute()) for book in books)
        futures = {client.submit(resolve_book, book, options, pure=False): book for book in absolute}
        for future in as_completed(futures):
            try:
                yield future.result()
            except Exception as error:  # Such as a book that kills every worker that tries it.
                yield _failure(futures[future], error)


def resolve_book(book: Book, options: jobs.Options, progress: "Progress | None" = None) -> Row:
    """Never raises: one bad book stops no other."""
    try:
        if _is_finished(book, options):
            return _row(book, "skipped") | _counts(folders.load(book.folder))
        result = jobs.run(jobs.read_book(book.paths, options), book.paths, options, progress)
        folders.save(result, book.folder)
        return _row(book, "resolved") | _counts(result)
    except Exception as error:
        return _failure(book, error)


def write_summary(rows: Sequence[Row], out: Path) -> Path:
    """A table that its user has edited is kept as `books.edited.tsv`."""
    columns = _COLUMNS + sorted({column for row in rows for column in row} - set(_COLUMNS))
    ordered = sorted(rows, key=lambda row: row["file"])
    table = write_table(columns, ([row.get(column, "") for column in columns] for row in ordered))
    path, record = out / SUMMARY, out / f".{SUMMARY}.sha256"
    data = table.encode(errors="replace")
    files = {path: data, record: folders.digest(data).encode()}
    if path.exists() and not (
        record.exists() and read_bytes(record) == folders.digest(read_bytes(path)).encode()
    ):
        files = {folders.edited_path(path): read_bytes(path)} | files
    write_files(files)
    return path


def _is_free_for(folder: Path, book: Path) -> bool:
    """Free if it is empty, or holds this book's result: from the same path, or the same bytes."""
    run = folders.run_of(folder)
    if run is None:
        return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if any(source["file"] == str(book) for source in run["inputs"]):
        return True
    try:
        moved = [source["sha256"] for source in run["inputs"]]
        return folders.digest(read_bytes(book)) in moved
    except LcrError:
        return False


def _is_finished(book: Book, options: jobs.Options) -> bool:
    def essentials(run: dict[str, Any]) -> object:
        cast = run["parameters"]["cast"]
        parameters = run["parameters"] | {"cast": cast and cast["sha256"], "encoder": None}
        return (
            [source["sha256"] for source in run["inputs"]],
            run["model"] and run["model"]["sha256"],
            parameters,
        )

    run = folders.run_of(book.folder)
    if run is None or not all((book.folder / name).exists() for name in run["files"]):
        return False
    chapters = options.network.chapters
    network = asdict(options.network) | {"chapters": chapters and list(chapters)}
    return run["network"] == network and essentials(run) == essentials(jobs.provenance(book.paths, options))


def _row(book: Book, outcome: str) -> Row:
    return {"file": str(book.paths[0]), "folder": book.folder.name, "outcome": outcome}


def _failure(book: Book, error: Exception) -> Row:
    message = str(error) if isinstance(error, LcrError) else f"{book.paths[0]}: {error!r}"
    return _row(book, "failed") | {"folder": "", "error": message}


def _counts(result: Result) -> Row:
    """A first-person narrator is counted apart, since every `je` would swell one gender."""
    counts: Counter[str] = Counter(
        {f"{c}_{group}": 0 for c in ("characters", "mentions") for group in GROUPS}
    )
    for character in result.characters:
        group = (
            "narrator"
            if character.narrator
            else "plural"
            if character.number == "plural"
            else character.gender
        )
        counts.update({f"characters_{group}": 1, f"mentions_{group}": character.mentions})
    header = {
        name if name not in _COLUMNS[:4] else f"header_{name}": v for name, v in result.metadata.items()
    }
    return (
        header
        | counts
        | {
            "words": sum(any(map(str.isalnum, word)) for word in result.text.split()),
            "characters": len(result.characters),
            "mentions": len(result.mentions),
            "narrator_gender": next((c.gender for c in result.characters if c.narrator), ""),
        }
    )


def _absolute_if_folder(name: str) -> str:
    return str(Path(name).absolute()) if Path(name).is_dir() else name
