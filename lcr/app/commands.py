"""What the commands that make or change a result folder print."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lcr.app import collection, jobs, workbench
from lcr.app.dask_workers import run_on_dask
from lcr.app.placement import SUMMARY, Book, place
from lcr.app.saving import resolve_into
from lcr.errors import LcrError
from lcr.formats.shelf import as_volumes
from lcr.formats.writing import check_replaceable, check_writable
from lcr.language.terms import PREDICATES
from lcr.models.catalogue import model_folder
from lcr.output import folder as folders
from lcr.output.result import Result
from lcr.output.summary import cast_lines, left_out_line, question_lines, works_line
from lcr.progress import progress_bar

_CHANGES_SHOWN = 30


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
    closing = [*filter(None, [works_line(saved.result)])]
    closing += [
        left_out_line(saved.result.cuts) or "No word left out",
        f"Open {saved.folder / 'reader.html'}",
    ]
    _print(cast_lines(saved.result), _cast_list_lines(saved.result), question_lines(saved.result), closing)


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
        for row, remarks, notes in outcomes:
            rows.append(row)
            within_book(0, 1)
            _note(*notes)
            if row["outcome"] == "failed":
                print(f"lcr: {row['error']}", file=sys.stderr)
            else:
                print(f"{row['outcome']}: {out / row['folder']}" + f"; {remarks}" * bool(remarks), flush=True)
    _note(*collection.write_summary(rows, out))
    counts = Counter(row["outcome"] for row in rows)
    print(f"{', '.join(f'{n} {outcome}' for outcome, n in sorted(counts.items()))}. See {out / SUMMARY}")
    if counts["failed"]:
        sys.exit(1)


def correct(folder: Path, file: Path | None) -> None:
    result, counts, is_recast, notes = workbench.correct(folder, file)
    _note(*notes)
    applied = counts.pop("applied")
    others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    closing = [
        f"{applied:,} correction{'s' * (applied != 1)} applied{others}",
        f"Open {folder / 'reader.html'}",
    ]
    _print(cast_lines(result), _cast_list_lines(result) if is_recast else [], closing)


def profile(folder: Path, parser: str | None) -> None:
    result = folders.load(folder)
    check_writable(folder)
    check_replaceable(folder)
    _note(*result._profiled(parser, show_progress=True))
    counts = Counter(attribute.role for attribute in result.attributes or ())
    print(f"{folder / folders.ATTRIBUTES}: {', '.join(f'{counts[role]:,} {role}' for role in PREDICATES)}")


def export(folder: Path, out: Path | None, top: int, min_weight: int | None) -> None:
    paths, notes = workbench.export(folder, out, top, min_weight)
    _note(*notes)
    print(*paths, sep="\n")


def _cast_list_lines(result: Result) -> list[str]:
    if not result.run["parameters"]["cast"]:
        return []
    changes = result.run["cast_changes"]
    more = [f"and {len(changes) - _CHANGES_SHOWN:,} more, in run.json"] * (len(changes) > _CHANGES_SHOWN)
    heading = "What the cast list changed:" if changes else "The cast list changed nothing."
    return [heading, *(f"  {line}" for line in (*changes[:_CHANGES_SHOWN], *more))]


def _print(*paragraphs: list[str]) -> None:
    print("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _note(*messages: str) -> None:
    for message in messages:
        print(f"note: {message}", file=sys.stderr)
