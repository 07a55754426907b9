"""Resolving a book into its folder, with the corrections that the folder keeps."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lcr.app import jobs, workbench
from lcr.app.placement import Book, is_free_for, place
from lcr.document import Document
from lcr.formats.writing import check_replaceable, locked, steady
from lcr.output import folder as folders
from lcr.output import kept_cast
from lcr.output.building import kept_log
from lcr.output.result import Result
from lcr.progress import Progress


class Saved(NamedTuple):
    result: Result
    folder: Path
    notes: list[str]


def resolve_into(
    folder: Path, book: Book, document: Document, options: jobs.Options, progress: Progress | None = None
) -> Saved:
    """No lock is held while the model runs. If the folder or its list changes meanwhile, it runs again."""
    while True:
        if not is_free_for(folder, book, options):
            (folder,) = place([book], folder.parent, options)
        with steady(folder):
            if not is_free_for(folder, book, options):
                continue
            applied, notes = with_kept_cast(folder, options), _kept_cast_notes(folder, options)
            # A damaged log or a folder in use stops the run now, and not after the model's work.
            kept_log(folder)
            check_replaceable(folder)
            planned = jobs.described_cast(applied)
        result = jobs.run(document, book.paths, applied, progress)
        with locked(folder):
            if not is_free_for(folder, book, options):
                continue
            if options.cast or jobs.described_cast(with_kept_cast(folder, options)) == planned:
                if folder.name != book.name and not folders.run_of(folder):
                    notes.append(f"{folder.with_name(book.name)} is another's, so this result is {folder}")
                result, carried = workbench.carried_over(result, folder)
                notes += jobs.cast_notes(result) + carried + folders.save(result, folder)
                return Saved(result, folder, notes)


def with_kept_cast(folder: Path, options: jobs.Options) -> jobs.Options:
    if options.cast or options.no_cast:
        return options
    return replace(options, cast=kept_cast.find(folder, folders.run_of(folder)))


def _kept_cast_notes(folder: Path, options: jobs.Options) -> list[str]:
    if options.cast or not (kept := with_kept_cast(folder, options).cast):
        return []
    notes = [f"{kept}: this cast list made the earlier result, and is applied again; --no-cast starts afresh"]
    if origin := kept_cast.differing_origin(folder, folders.run_of(folder)):
        notes.append(f"{origin} now differs from it, and is used only if you give it with --cast")
    return notes
