"""A scholar's list of characters: an edited `characters.tsv`, or a spreadsheet of their own."""

import re
from dataclasses import dataclass
from pathlib import Path

from lcr.errors import LcrError, broken_line
from lcr.formats.tables import read_headed_table, read_table, whole_number
from lcr.language import file_words, unaccented

_ANCHOR_COLUMNS = ("named_at", "named at")
# Those of `characters.tsv` that a run works out again.
_DERIVED_COLUMNS = ("character", "mentions", "narrator", "turns", "words", "standing", "work", "work_title")
_BLANKS = ("", "-", "na", "n/a", "nan", "null", "none", "#n/a")
_EXPECTED = "a column called name"


@dataclass(frozen=True)
class CastRow:
    """An empty gender or number leaves the choice to the model."""

    name: str
    aliases: tuple[str, ...] = ()
    gender: str = ""
    number: str = ""
    named_at: int | None = None


def read_cast(path: Path) -> list[CastRow]:
    rows = [cast_row(path, line, row) for line, row in read_cast_table(path)]
    if not rows:
        raise LcrError(f"{path}: lists no character")
    return rows


def unused_columns(path: Path) -> list[str]:
    """The headings, as typed, of the columns that hold something and that `read_cast` does not read."""
    headings, rows = read_headed_table(path, _is_header, _EXPECTED)
    kinds = (file_words.NAME_COLUMNS, file_words.GENDER_COLUMNS, file_words.NUMBER_COLUMNS)
    used = {next((column for column in kind if column in headings), "") for kind in kinds}
    used |= {*_ANCHOR_COLUMNS, *(_DERIVED_COLUMNS if "character" in headings else ())}
    idle = (column for column in headings if column not in used and not file_words.ALIAS_COLUMN.match(column))
    return [headings[column] for column in idle if any(row[column] for _, row in rows)]


def read_cast_table(path: Path) -> list[tuple[int, dict[str, str]]]:
    return read_table(path, _is_header, _EXPECTED)


def cast_row(path: Path, line: int, row: dict[str, str]) -> CastRow:
    def choice(columns: tuple[str, ...], values: dict[str, str]) -> str:
        cell = next((row[column] for column in columns if column in row), "")
        word = unaccented(cell).lower().rstrip(".")
        if word not in values and word not in _BLANKS:
            raise broken_line(
                path, line, f"{cell!r} is no {columns[0]}: use {', '.join(dict.fromkeys(values.values()))}"
            )
        return values.get(word, "")

    cells = [cell for column, cell in row.items() if file_words.ALIAS_COLUMN.match(column)]
    typed = (" ".join(alias.split()) for cell in cells for alias in re.split(r"[|;,\n]", cell))
    aliases = tuple(alias for alias in typed if alias.lower() not in _BLANKS)
    name = " ".join(next(row[column] for column in file_words.NAME_COLUMNS if column in row).split())
    # In `characters.tsv` without its name column, `character` holds an id.
    name = "" if name == row.get("character") and "name" not in row and name.isdigit() else name
    if not name and not aliases:
        raise broken_line(path, line, "a character with neither a name nor an alias")
    traits = (
        choice(file_words.GENDER_COLUMNS, file_words.GENDERS),
        choice(file_words.NUMBER_COLUMNS, file_words.NUMBERS),
    )
    named_at = whole_number(next(filter(None, map(row.get, _ANCHOR_COLUMNS)), ""))
    return CastRow(name or aliases[0], aliases, *traits, named_at)


def _is_header(names: list[str]) -> bool:
    """`Personnage` alone on a row is more likely a title."""
    return bool(
        set(names)
        & set(file_words.NAME_COLUMNS if sum(map(bool, names)) > 1 else file_words.NAME_COLUMNS[:2])
    )
