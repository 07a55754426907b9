"""A result folder: written whole, without losing what its user changed, and read again."""

import hashlib
import json
from collections import Counter
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import networkx as nx

from lcr.characters.network import NetworkOptions
from lcr.document import Chapter, Character, Cut, Mention, reading_order
from lcr.errors import LcrError, broken_line
from lcr.formats.cast_list import cast_row, read_cast_table
from lcr.formats.files import read_bytes, read_text
from lcr.formats.tables import read_table, whole_number, write_table
from lcr.output import write_folder
from lcr.report import tables
from lcr.report.reader import reader_page
from lcr.report.result import Result

FORMAT = 1
RUN = "run.json"


def save(result: Result, folder: Path) -> list[str]:
    """Returns a line for each edited file that was kept under a new name."""
    graph = result.network()
    texts = {
        "text.txt": result.text,
        "mentions.tsv": write_table(*tables.mention_table(result)),
        "characters.tsv": write_table(*tables.character_table(result)),
        "presence.tsv": write_table(*tables.presence_table(result)),
        "network.tsv": write_table(*tables.edge_table(graph)),
        "network.gexf": "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_gexf(graph), ""]),
        "reader.html": reader_page(result, graph),
    }
    files = {name: text.encode() for name, text in texts.items()}
    run = {
        "format": FORMAT,
        **result.run,
        "name": result.name,
        "metadata": result.metadata,
        "network": asdict(result._network),
        "chapters": [asdict(chapter) for chapter in result.chapters],
        "cuts": [asdict(cut) for cut in result.cuts],
        "files": {name: digest(data) for name, data in files.items()},
    }
    run["files"][RUN] = _own_digest(run)
    files[RUN] = (json.dumps(run, ensure_ascii=False, indent=1) + "\n").encode(errors="replace")
    carried = _to_keep(folder, set(files))
    write_folder(folder, files, carried)
    return [f"{path}: your edited file is now {name}" for name, path in carried.items() if name != path.name]


def run_of(folder: Path) -> dict[str, Any] | None:
    """The folder's `run.json`, or None if it is no result folder."""
    try:
        run = json.loads(read_text(folder / RUN))
    except (LcrError, ValueError, RecursionError):
        return None
    return run if isinstance(run, dict) and {"format", "files", "inputs"} <= run.keys() else None


def load(folder: Path) -> Result:
    """Takes the tables as they are now, edits included."""
    if (run := run_of(folder)) is None:
        raise LcrError(f"{folder}: not a result folder, since it has no readable {RUN}")
    text = read_text(folder / "text.txt")
    try:
        if run["format"] > FORMAT:
            raise LcrError(f"{folder}: made by a later release of lcr; upgrade to open it")
        chapters = run["network"]["chapters"]
        network = NetworkOptions(**run["network"] | {"chapters": chapters and tuple(chapters)})
        mentions = _read_mentions(folder / "mentions.tsv", text)
        return Result(
            run["name"],
            text,
            mentions,
            _read_characters(folder / "characters.tsv", mentions),
            [Chapter(**chapter) for chapter in run["chapters"]],
            [Cut(**cut) for cut in run["cuts"]],
            run["metadata"],
            run=run,
            _network=network,
        )
    except (KeyError, TypeError) as error:
        raise LcrError(f"{folder / RUN}: is damaged ({error})") from error


def _read_mentions(path: Path, text: str) -> list[Mention]:
    columns = ("start", "end", "character")
    mentions = []
    for line, row in read_table(path, lambda names: set(columns) <= set(names), ", ".join(columns)):
        start, end, character = (whole_number(row[column]) for column in columns)
        if start is None or end is None or character is None or not start < end <= len(text):
            raise broken_line(path, line, "start, end and character must be whole numbers, within text.txt")
        if row.get("text") and _letters(row["text"]) != _letters(text[start:end]):
            raise broken_line(
                path, line, f"text.txt has other words than {row['text']!r} there; was it edited?"
            )
        try:
            confidence = float(row.get("confidence", "").replace(",", ".") or 1)
        except ValueError as error:
            raise broken_line(path, line, f"the confidence {row['confidence']!r} is no number") from error
        mentions.append(Mention(start, end, character, row.get("kind", "").lower(), confidence))
    return sorted(mentions, key=lambda mention: reading_order((mention.start, mention.end)))


def _read_characters(path: Path, mentions: list[Mention]) -> list[Character]:
    sizes = Counter(mention.character for mention in mentions)
    characters = {number: Character(number, f"character {number}", size) for number, size in sizes.items()}
    for line, cells in read_cast_table(path):
        row, number = cast_row(path, line, cells), whole_number(cells.get("character", ""))
        if number is not None and number in sizes:
            traits = (
                row.gender or "unknown",
                row.number or "unknown",
                whole_number(cells.get("narrator", "")) == 1,
            )
            characters[number] = Character(
                number, row.name, sizes[number], row.aliases, *traits, row.named_at
            )
    return sorted(characters.values(), key=lambda character: (-character.mentions, character.id))


def _to_keep(folder: Path, ours: set[str]) -> dict[str, Path]:
    """What the user added keeps its name. What they edited becomes `NAME.edited.EXT`."""
    present = {path.name: path for path in sorted(folder.iterdir())} if folder.is_dir() else {}
    run = run_of(folder) or {"files": {}}
    kept = {name: path for name, path in present.items() if name not in ours}
    for name in sorted(ours & present.keys()):
        path = present[name]
        now = _own_digest(run) if name == RUN else path.is_file() and digest(read_bytes(path))
        if now != run["files"].get(name):
            kept[edited_path(path).name] = path
    return kept


def edited_path(path: Path) -> Path:
    marks = (f".edited-{number}" if number > 1 else ".edited" for number in count(1))
    return next(free for mark in marks if not (free := path.with_stem(path.stem + mark)).exists())


def _own_digest(run: dict[str, Any]) -> str:
    files = {name: value for name, value in run["files"].items() if name != RUN}
    return digest(json.dumps(run | {"files": files}, sort_keys=True).encode())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()
