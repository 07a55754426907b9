"""Tables that people open, and save again, in a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lcr.errors import LcrError, broken_line
from lcr.formats.files import CONTROLS, one_line, read_text
from lcr.language import unaccented

_FORMULA = re.compile(r"'*[=+\-@]")
_WHOLE_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}(?:[\s,.']\d{3}){1,2})(?:[.,]00?)?")

Row = tuple[int, dict[str, str]]


def write_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Tab-separated, behind the byte order mark without which Excel breaks accents."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return "\ufeff" + stream.getvalue()


def read_table(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> list[Row]:
    """The rows under the header with their line numbers, by lower-case column name.

    A column with no name, or a repeated one, is called `name#position`.
    """
    return read_headed_table(path, is_header, expected)[1]


def read_headed_table(
    path: Path, is_header: Callable[[list[str]], bool], expected: str
) -> tuple[dict[str, str], list[Row]]:
    """As `read_table`, after each column's heading as it was typed."""
    source = read_text(path)
    for delimiter in "\t;,":
        reader = csv.reader(io.StringIO(source), delimiter=delimiter, skipinitialspace=True, strict=True)
        header: list[str] = []
        typed: list[str] = []
        rows: list[Row] = []
        try:
            for raw in reader:
                cells = [_plain(cell) for cell in raw]
                if not header:
                    names = [unaccented(cell).lower() for cell in cells]
                    header, typed = (names, cells) if is_header(names) else ([], [])
                elif any(cells):
                    rows.append((reader.line_num, _by_column(header, cells)))
        except csv.Error as error:
            if header:
                raise broken_line(path, reader.line_num, f"a broken row ({error})") from error
        if header:
            return _by_column(header, typed), rows
    raise LcrError(f"{path}: found no header row with {expected}")


def whole_number(cell: str) -> int | None:
    """Also as a spreadsheet shows it: `12 345`, `12,345` or `12345.0`."""
    match = _WHOLE_NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


def _by_column(header: list[str], cells: list[str]) -> dict[str, str]:
    row: dict[str, str] = {}
    for position in range(max(len(header), len(cells))):
        name = header[position] if position < len(header) else ""
        key = name if name and name not in row else f"{name}#{position}"
        row[key] = cells[position] if position < len(cells) else ""
    return row


def _inert(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet show a would-be formula as text."""
    if not isinstance(cell, str):
        return cell
    text = one_line(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _plain(cell: str) -> str:
    text = CONTROLS.sub("", cell).strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
