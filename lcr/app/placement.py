"""Which folder takes each book's result. It is never one that holds the result of other inputs."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lcr.app import jobs
from lcr.errors import LcrError
from lcr.formats.files import read_bytes
from lcr.formats.writing import digest, real_path, steady
from lcr.output import folder as folders

SUMMARY = "books.tsv"
_MARK = re.compile(r"-[0-9a-f]{8}$")


@dataclass(frozen=True)
class Book:
    """Its files, none for a text given as a string, and the name that its folder has if that is free."""

    paths: tuple[Path, ...]
    name: str

    @classmethod
    def of(cls, paths: Sequence[Path]) -> "Book":
        return cls(tuple(path.absolute() for path in paths), paths[0].stem.strip(". ") or "book")


def place(books: Sequence[Book], out: Path, options: jobs.Options) -> list[Path]:
    """The folder made from the same paths, or else from the same bytes, or else a new one."""
    _restore_abandoned(out)
    present = defaultdict(list)
    for path in sorted(out.iterdir()) if out.is_dir() else []:
        present[_MARK.sub("", path.name)].append(path)
    placed: dict[int, Path] = {}
    taken = {SUMMARY}

    def take(number: int, candidates: Iterator[Path]) -> None:
        if folder := next((path for path in candidates if path.name.casefold() not in taken), None):
            placed[number] = folder
            taken.add(folder.name.casefold())

    for key in ("file", "sha256"):
        for number, book in enumerate(books):
            if number not in placed:
                known = dict.fromkeys([out / book.name, *present[book.name], next(_marked(book, out))])
                take(number, (path for path in known if _was_made_from(path, book, options, key)))
    for number, book in enumerate(books):
        if number not in placed:
            take(number, filter(_is_vacant, [out / book.name]))
        if number not in placed:
            take(number, filter(_is_vacant, _marked(book, out)))
    return [placed[number] for number in range(len(books))]


def is_free_for(folder: Path, book: Book, options: jobs.Options) -> bool:
    return _is_vacant(folder) or any(_was_made_from(folder, book, options, key) for key in ("file", "sha256"))


def _restore_abandoned(out: Path) -> None:
    """Release 0.1.0, killed between its two renames, left a whole result under a random name."""
    for leftover in sorted(out.glob(".lcr-" + "[0-9a-f]" * 32)):
        if (run := folders.run_of(leftover)) and run.get("inputs"):
            folder = out / Book.of([Path(run["inputs"][0]["file"])]).name
            with steady(folder), suppress(OSError):
                if not os.path.lexists(folder):
                    leftover.rename(folder)


def _marked(book: Book, out: Path) -> Iterator[Path]:
    paths = b"\0".join(map(bytes, book.paths))
    return (out / f"{book.name}-{digest(paths + b'+' * attempt)[:8]}" for attempt in count())


def _is_vacant(folder: Path) -> bool:
    with steady(folder):
        try:
            return not any(folder.iterdir())
        except FileNotFoundError:
            # A link to a disk that is not mounted leads nowhere to write.
            return not folder.is_symlink() or real_path(folder).parent.is_dir()
        except OSError:
            return not os.path.lexists(folder)


def _was_made_from(folder: Path, book: Book, options: jobs.Options, key: str) -> bool:
    with steady(folder):
        run = folders.run_of(folder)
    if run is None or run["format"] > folders.FORMAT:
        return False
    recorded = [source[key] for source in run["inputs"]]
    # A book that cannot be read is reported when its turn comes.
    with suppress(LcrError):
        sources = jobs.sources(book.paths, options)
        if key == "file":
            return sorted(map(os.path.realpath, recorded)) == sorted(map(os.path.realpath, sources))
        return sorted(recorded) == sorted(digest(read_bytes(path)) for path in sources)
    return False
