"""A scholar's list of characters: an edited `characters.tsv`, or a spreadsheet of their own."""

import re
from dataclasses import dataclass
from pathlib import Path

from lcr.errors import LcrError, broken_line
from lcr.formats.labels import unaccented
from lcr.formats.tables import read_table, whole_number

_NAME_COLUMNS = ("name", "nom", "names", "noms", "personnage", "character")
_UNKNOWN = dict.fromkeys(("unknown", "inconnu", "inconnue", "?"), "unknown")
_GENDERS = {
    **dict.fromkeys(("male", "m", "h", "man", "homme", "masculin", "masculine"), "male"),
    **dict.fromkeys(("female", "f", "woman", "femme", "feminin", "feminine"), "female"),
    **_UNKNOWN,
}
_NUMBERS = {
    **dict.fromkeys(("singular", "singulier", "s", "sg"), "singular"),
    **dict.fromkeys(("plural", "pluriel", "p", "pl"), "plural"),
    **_UNKNOWN,
}
_BLANKS = ("", "-", "na", "n/a", "nan", "null", "none", "#n/a")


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


def read_cast_table(path: Path) -> list[tuple[int, dict[str, str]]]:
    return read_table(path, _is_header, "a column called name")


def cast_row(path: Path, line: int, row: dict[str, str]) -> CastRow:
    def choice(columns: tuple[str, ...], values: dict[str, str]) -> str:
        cell = next((row[column] for column in columns if column in row), "")
        word = unaccented(cell).lower().rstrip(".")
        if word not in values and word not in _BLANKS:
            raise broken_line(
                path, line, f"{cell!r} is no {columns[0]}: use {', '.join(dict.fromkeys(values.values()))}"
            )
        return values.get(word, "")

    # Aliases share a cell, or run on in the columns to its right.
    cells = [cell for column, cell in row.items() if column.startswith(("alias", "#"))]
    typed = (" ".join(alias.split()) for cell in cells for alias in re.split(r"[|;,\n]", cell))
    aliases = tuple(alias for alias in typed if alias.lower() not in _BLANKS)
    name = " ".join(next(row[column] for column in _NAME_COLUMNS if column in row).split())
    # In `characters.tsv` without its name column, `character` holds an id.
    name = "" if name == row.get("character") and "name" not in row and name.isdigit() else name
    if not name and not aliases:
        raise broken_line(path, line, "a character with neither a name nor an alias")
    return CastRow(
        name or aliases[0],
        aliases,
        choice(("gender", "genre", "sexe", "sex"), _GENDERS),
        choice(("number", "nombre"), _NUMBERS),
        whole_number(row.get("named_at") or row.get("named at", "")),
    )


def _is_header(names: list[str]) -> bool:
    """`Personnage` alone on a row is more likely a title."""
    return bool(set(names) & set(_NAME_COLUMNS if sum(map(bool, names)) > 1 else _NAME_COLUMNS[:2]))
