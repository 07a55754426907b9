"""The functions behind `lcr.resolve` and `lcr.load`."""

import logging
import os
import re
from pathlib import Path

from lcr.app import jobs
from lcr.app.placement import Book, place
from lcr.app.saving import resolve_into
from lcr.app.strategies import Strategy
from lcr.formats import plain, reading
from lcr.formats.files import normalised
from lcr.formats.writing import check_writable, digest
from lcr.output import folder
from lcr.output.result import Result
from lcr.progress import progress_bar

Pathlike = str | os.PathLike[str]

_LIKE_A_PATH = re.compile(
    r"""(?:[~.]{0,2}[/\\]|[A-Za-z]:[/\\])\S.*      # from a root
      | [^\s/\\]+[/\\](?:.*[^.!?…»"])?           # from a folder, and not ending as a sentence does
      | .*[^\s.]\.[a-z][a-z0-9]{1,4}             # with an extension
    """,
    re.VERBOSE,
)
_LONGEST_PATH = 1000


def resolve(
    text_or_path: Pathlike,
    *,
    out: Pathlike | None = None,
    model: Pathlike | None = None,
    cast: Pathlike | None = None,
    no_cast: bool = False,
    heading: str | None = None,
    gold_mentions: bool = False,
    encoder: Pathlike | None = None,
    device: str | None = None,
    strategy: Strategy | None = None,
    separate_works: bool | None = None,
    progress: bool = True,
) -> Result:
    """Find the characters of a book. The options are those of `lcr resolve`.

    A string of one line is a path if that file exists or it looks like one, and otherwise the text
    itself. With `out`, the result is also written to a folder under it, whose corrections apply again,
    and its cast list unless `no_cast` is set. With no `model`, the text must be French.
    Raises LcrError for a bad input, output or model.
    """
    options = jobs.Options(
        jobs.chosen_model(os.fspath(model) if model else None, strategy),
        os.fspath(encoder) if encoder else None,
        device,
        Path(cast) if cast else None,
        heading,
        gold_mentions,
        no_cast=no_cast,
        checks_language=not model,
        strategy=strategy,
        separate_works=separate_works,
    )
    if isinstance(text_or_path, str) and not _names_a_file(text_or_path):
        document = plain.parse(normalised(text_or_path), "text", options.language)
        document = reading.finished(document, "the text", options.language, heading)
        book = Book((), f"text-{digest(document.text.encode())[:8]}")
    else:
        document, book = jobs.read_book([Path(text_or_path)], options), Book.of([Path(text_or_path)])
    with progress_bar(document.name, progress) as advance:
        if out is None:
            result = jobs.run(document, book.paths, options, advance)
            notes = jobs.cast_notes(result)
        else:
            check_writable(Path(out))
            (target,) = place([book], Path(out), options)
            result, _, notes = resolve_into(target, book, document, options, advance)
    if result.works and separate_works is None:
        notes.append(
            f"{result.name}: read as {len(result.works):,} separate works; separate_works=False joins them"
        )
    for note in notes:
        logging.getLogger("lcr").warning(note)
    for change in result.run["cast_changes"]:
        logging.getLogger("lcr").info(change)
    return result


def load(result_folder: Pathlike) -> Result:
    """Open a folder that `lcr resolve` wrote, with any edits to its tables."""
    return folder.load(Path(result_folder))


def _names_a_file(text: str) -> bool:
    line = text.strip()
    if "\n" in line or len(line) > _LONGEST_PATH:
        return False
    known = line.lower().endswith((*reading.BOOKS, *reading.ANNOTATED, *reading.NOT_TEXT))
    return known or os.path.lexists(line) or bool(_LIKE_A_PATH.fullmatch(line))
