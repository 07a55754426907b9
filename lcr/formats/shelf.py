"""Which files under a folder are books, in the order that a reader would shelve them."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from natsort import natsort_keygen, ns

from lcr.errors import LcrError
from lcr.formats import reading
from lcr.language.file_words import ABOUT_THE_FOLDER

_ROMAN = re.compile(r"(?<![^\W_])(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?![^\W_]|['’])")
_UNITS = ["", *"I II III IV V VI VII VIII IX".split()]
_NATURAL = natsort_keygen(alg=ns.IGNORECASE | ns.PATH)


@dataclass
class Shelf:
    """The books, and why each other file or folder is none."""

    books: list[Path] = field(default_factory=list)
    passed_over: dict[Path, str] = field(default_factory=dict)


def books_in(folder: Path, annotated: bool = False) -> list[Path]:
    return survey(folder, annotated).books


def survey(folder: Path, annotated: bool = False) -> Shelf:
    """Of `book.txt` and `book.sacr`, `annotated` takes the second, and otherwise the first is the book."""
    shelf, real = Shelf(), Path(os.path.realpath(folder))
    try:
        _walk(folder, annotated, shelf, set(real.parents))
    except OSError as error:
        raise LcrError(f"{error.filename}: cannot be read ({error.strerror})") from error
    return shelf


def as_volumes(files: Sequence[Path]) -> list[Path]:
    """In the order given, unless that is how a shell spells out `tome*.txt`: 1, 10, 2."""
    names = list(map(str, files))
    # Outside the C locale, a shell sorts without regard to punctuation.
    by_shell = names in (sorted(names), sorted(names, key=lambda name: re.sub(r"[\W_]", "", name).lower()))
    figures = list(map(_in_figures, files))
    shared = len(os.path.commonprefix(figures).rstrip("0123456789"))
    numbered = all(name[shared : shared + 1].isdigit() for name in figures)
    return sorted(files, key=_natural_key) if by_shell and numbered else list(files)


def _walk(folder: Path, annotated: bool, shelf: Shelf, seen: set[Path]) -> None:
    if (real := Path(os.path.realpath(folder))) in seen:
        shelf.passed_over[folder] = "a folder that was reached already, or that holds this one"
        return
    seen.add(real)
    if (folder / "run.json").exists():
        shelf.passed_over[folder] = "a result folder"
        return
    entries = sorted(folder.iterdir(), key=_natural_key)
    reasons = {path: _why_not(path) for path in entries}
    by_stem = defaultdict(list)
    for path in entries:
        if not reasons[path] and not path.is_dir():
            by_stem[path.stem].append(path)
    for path in entries:
        if reasons[path]:
            shelf.passed_over[path] = reasons[path]
        elif path.is_dir():
            _walk(path, annotated, shelf, seen)
        elif path in (chosen := _chosen(by_stem[path.stem], annotated)):
            shelf.books.append(path)
        elif not any(path in reading.parts_of(book) for book in chosen):
            shelf.passed_over[path] = f"the same book as {chosen[0].name}"


def _why_not(path: Path) -> str:
    suffix = path.suffix.lower()
    # Word leaves `~$book.docx` beside a file that is open.
    if path.name.startswith((".", "~$")):
        return "hidden"
    if path.is_dir():
        return ""
    if suffix in reading.NOT_TEXT:
        return f"{suffix} files are not read; save the book as plain text or EPUB"
    if suffix not in reading.BOOKS | reading.ANNOTATED:
        return "no book's extension"
    return "about the folder, not a book" if ABOUT_THE_FOLDER.fullmatch(path.stem) else ""


def _chosen(namesakes: list[Path], annotated: bool) -> list[Path]:
    """An annotated file is a copy of the book beside it, but a text and an EPUB may be two editions."""
    marked = [path for suffix in reading.ANNOTATED for path in namesakes if path.suffix.lower() == suffix]
    standoff = [path for path in marked if path.suffix.lower() in reading.STANDOFF]
    texts = {part for path in standoff for part in reading.parts_of(path)}
    plain = [path for path in namesakes if path not in marked and path not in texts]
    return marked[:1] if marked and (annotated or not plain) else plain


def _natural_key(path: Path) -> tuple[object, str]:
    return _NATURAL(_in_figures(path)), str(path)


def _in_figures(path: Path) -> str:
    """`Tome IX` comes after `Tome V`."""
    return _ROMAN.sub(lambda match: str(10 * len(match[1]) + _UNITS.index(match[2])), str(path))
