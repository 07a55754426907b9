"""The functions behind `lcr.resolve` and `lcr.load`."""

import os
from pathlib import Path

from lcr import jobs
from lcr.collection import place
from lcr.formats import plain, reading
from lcr.formats.files import normalised
from lcr.models.catalogue import DEFAULT
from lcr.output import check_writable
from lcr.progress import progress_bar
from lcr.report import folder
from lcr.report.result import Result

Pathlike = str | os.PathLike[str]


def resolve(
    text_or_path: Pathlike,
    *,
    out: Pathlike | None = None,
    model: Pathlike = DEFAULT,
    cast: Pathlike | None = None,
    heading: str | None = None,
    gold_mentions: bool = False,
    encoder: Pathlike | None = None,
    device: str | None = None,
    progress: bool = True,
) -> Result:
    """Find the characters of a book. The options are those of `lcr resolve`.

    A string is a path if that file exists or it ends with a book's extension, and otherwise the
    text itself. With `out`, the result is also written to a folder under it.
    Raises LcrError for a bad input, output or model.
    """
    options = jobs.Options(
        os.fspath(model),
        os.fspath(encoder) if encoder else None,
        device,
        Path(cast) if cast else None,
        heading,
        gold_mentions,
    )
    if isinstance(text_or_path, str) and not _names_a_file(text_or_path):
        paths, book = [], reading.finished(plain.parse(normalised(text_or_path), "text"), "the text", heading)
    else:
        paths = [Path(text_or_path)]
        book = jobs.read_book(paths, options)
    if out is not None:
        check_writable(Path(out))
    with progress_bar(book.name, progress) as advance:
        result = jobs.run(book, paths, options, advance)
    if out is not None:
        unnamed = Path(out, f"text-{folder.digest(book.text.encode())[:8]}")
        folder.save(result, place([paths], Path(out))[0].folder if paths else unnamed)
    return result


def load(result_folder: Pathlike) -> Result:
    """Open a folder that `lcr resolve` wrote, with any edits to its tables."""
    return folder.load(Path(result_folder))


def _names_a_file(text: str) -> bool:
    known = Path(text[-20:]).suffix.lower() in reading.BOOKS | reading.ANNOTATED
    return "\n" not in text and (known or os.path.isfile(text))
