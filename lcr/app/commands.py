"""What `lcr resolve` does and prints, for one book or for a collection."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lcr.app import collection, jobs
from lcr.app.dask_workers import run_on_dask
from lcr.app.placement import SUMMARY, Book, place
from lcr.app.progress import progress_bar
from lcr.app.saving import resolve_into
from lcr.errors import LcrError
from lcr.formats.shelf import as_volumes
from lcr.formats.writing import check_writable
from lcr.models.catalogue import model_folder
from lcr.report.result import Result
from lcr.report.summary import left_out_line

_CHARACTERS_SHOWN = 10
_ALIASES_SHOWN = 5


def resolve(
    paths: Sequence[Path], out: Path, options: jobs.Options, join: bool, scheduler: str | None
) -> None:
    check_writable(out)
    model_folder(options.model)
    shelf = collection.expand(as_volumes(paths) if join else paths, options)
    for path, reason in shelf.passed_over.items():
        _note(f"passed over {path}: {reason}")
    books = [Book.of(shelf.books)] if join else [Book.of([file]) for file in shelf.books]
    if options.cast and len(books) > 1:
        raise LcrError(f"{options.cast}: a cast list is for one book; give one, or --join the volumes")
    if join and shelf.books != list(paths):
        _note(f"the volumes are joined in this order: {', '.join(file.name for file in shelf.books)}")
    folders = place(books, out, options)
    if scheduler or len(books) > 1 or (paths[0].is_dir() and not join):
        _resolve_collection(list(zip(books, folders, strict=True)), out, options, scheduler)
        return
    document = jobs.read_book(shelf.books, options)
    if document.mentions and not options.annotated:
        _note("the file's own annotations are not used; --gold-mentions or --gold-chains keeps them")
    with progress_bar(document.name) as advance:
        saved = resolve_into(folders[0], books[0], document, options, advance)
    _note(*saved.notes)
    print(_cast(saved.result))
    print(f"\n{left_out_line(saved.result.cuts) or 'No word left out'}")
    print(f"Open {saved.folder / 'reader.html'}")


def _resolve_collection(
    books: list[tuple[Book, Path]], out: Path, options: jobs.Options, scheduler: str | None
) -> None:
    rows: list[collection.Row] = []
    with progress_bar(f"{len(books)} books") as advance:

        def within_book(done: int, total: int) -> None:
            advance(1000 * len(rows) + 1000 * done // total, 1000 * len(books))

        if scheduler:
            outcomes = run_on_dask(books, options, scheduler)
        else:
            outcomes = (collection.resolve_book(*book, options, within_book) for book in books)
        for row, left_out, notes in outcomes:
            rows.append(row)
            within_book(0, 1)
            _note(*notes)
            if row["outcome"] == "failed":
                print(f"lcr: {row['error']}", file=sys.stderr)
            else:
                print(
                    f"{row['outcome']}: {out / row['folder']}" + f"; {left_out}" * bool(left_out), flush=True
                )
    _note(*collection.write_summary(rows, out))
    counts = Counter(row["outcome"] for row in rows)
    print(f"{', '.join(f'{n} {outcome}' for outcome, n in sorted(counts.items()))}. See {out / SUMMARY}")
    if counts["failed"]:
        sys.exit(1)


def _cast(result: Result) -> str:
    lines = [f"{result.name}: {len(result.characters):,} characters, {len(result.mentions):,} mentions"]
    for character in result.characters[:_CHARACTERS_SHOWN]:
        aliases = [alias for alias in character.aliases if alias != character.name][:_ALIASES_SHOWN]
        trait = "group" if character.number == "plural" else character.gender
        lines.append(f"{character.mentions:7,}  {character.name:24}  {trait:8} {', '.join(aliases)}".rstrip())
    return "\n".join(lines)


def _note(*messages: str) -> None:
    for message in messages:
        print(f"note: {message}", file=sys.stderr)
