"""What `lcr resolve` does and prints, for one book or for a collection."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lcr import collection, jobs
from lcr.errors import LcrError
from lcr.models.catalogue import model_folder
from lcr.output import check_writable
from lcr.progress import progress_bar
from lcr.report import folder
from lcr.report.result import Result

_CHARACTERS_SHOWN = 10
_ALIASES_SHOWN = 5


def resolve(
    paths: Sequence[Path], out: Path, options: jobs.Options, join: bool, scheduler: str | None
) -> None:
    check_writable(out)
    model_folder(options.model)
    files = collection.expand(paths)
    books = collection.place([files] if join else [[file] for file in files], out)
    if options.cast and len(books) > 1:
        raise LcrError(f"{options.cast}: a cast list is for one book; give one, or --join the volumes")
    if scheduler or len(books) > 1 or (paths[0].is_dir() and not join):
        _resolve_collection(books, out, options, scheduler)
        return
    book = jobs.read_book(files, options)
    if book.mentions and not options.annotated:
        _note("the file's own annotations are not used; --gold-mentions or --gold-chains keeps them")
    with progress_bar(book.name) as advance:
        result = jobs.run(book, files, options, advance)
    for line in folder.save(result, books[0].folder):
        _note(line)
    if unmatched := result.run["unmatched_cast"]:
        _note(f"{options.cast}: no mention was left for {', '.join(unmatched)}")
    print(_cast(result))
    print(f"\nOpen {books[0].folder / 'reader.html'}")


def _resolve_collection(
    books: list[collection.Book], out: Path, options: jobs.Options, scheduler: str | None
) -> None:
    rows: list[collection.Row] = []
    with progress_bar(f"{len(books)} books") as advance:

        def within_book(done: int, total: int) -> None:
            advance(1000 * len(rows) + 1000 * done // total, 1000 * len(books))

        if scheduler:
            outcomes = collection.run_on_dask(books, options, scheduler)
        else:
            outcomes = (collection.resolve_book(book, options, within_book) for book in books)
        for row in outcomes:
            rows.append(row)
            within_book(0, 1)
            if row["outcome"] == "failed":
                print(f"lcr: {row['error']}", file=sys.stderr)
            else:
                print(f"{row['outcome']}: {out / row['folder']}", flush=True)
    summary = collection.write_summary(rows, out)
    counts = Counter(row["outcome"] for row in rows)
    print(f"{', '.join(f'{count} {outcome}' for outcome, count in sorted(counts.items()))}. See {summary}")
    if counts["failed"]:
        sys.exit(1)


def _cast(result: Result) -> str:
    lines = [f"{result.name}: {len(result.characters):,} characters, {len(result.mentions):,} mentions"]
    for character in result.characters[:_CHARACTERS_SHOWN]:
        aliases = [alias for alias in character.aliases if alias != character.name][:_ALIASES_SHOWN]
        trait = "group" if character.number == "plural" else character.gender
        lines.append(f"{character.mentions:7,}  {character.name:24}  {trait:8} {', '.join(aliases)}".rstrip())
    return "\n".join(lines)


def _note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
