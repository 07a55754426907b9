"""A result folder: written whole, without losing what its user changed, and read again."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import networkx as nx

from lcr.characters.network import NetworkOptions
from lcr.document import Chapter, Cut, Voice
from lcr.errors import LcrError
from lcr.formats.files import read_bytes, read_text
from lcr.formats.tables import write_table
from lcr.formats.writing import digest, free_path, locked, steady, was_interrupted, write_folder
from lcr.report import kept_cast, tables
from lcr.report.reader import reader_page
from lcr.report.result import Result
from lcr.report.stored_tables import read_characters, read_mentions, read_quotes

FORMAT = 3
RUN = "run.json"


def save(result: Result, folder: Path) -> list[str]:
    """Returns a line for each of the user's files that was kept under a new name."""
    files = _tables_and_reader(result)
    with locked(folder):
        earlier = run_of(folder)
        if result._cast_list is not None:
            parameters = result.run["parameters"]
            parameters["cast"], copy = kept_cast.stored(
                folder, earlier, parameters["cast"], result._cast_list, {*files, RUN}
            )
            files |= copy
        files[RUN] = _run_file(result, files)
        kept = write_folder(folder, files, lambda: _to_keep(folder, earlier, files, result._cast_list))
    return [f"{path}: your version is now {name}" for name, path in kept.items() if name != path.name]


def run_of(folder: Path) -> dict[str, Any] | None:
    """The folder's `run.json`, or None if it is no result folder."""
    try:
        run = json.loads(read_text(folder / RUN))
    except (LcrError, ValueError, RecursionError):
        return None
    match run:
        case {"format": int(version)} if version > FORMAT:
            return dict(run)
        case {"format": int(), "files": dict(), "inputs": list(inputs), "parameters": dict(parameters)}:
            described = [*inputs, *filter(None, [parameters.get("cast")])]
            return dict(run) if all(map(_describes_a_file, described)) else None
    return None


def is_folder(path: Path) -> bool:
    """Also one that a killed run left aside, and that `load` puts back."""
    return path.is_dir() or was_interrupted(path)


def load(folder: Path) -> Result:
    """Takes the tables as they are now, edits included."""
    with steady(folder):
        if (run := run_of(folder)) is None:
            raise LcrError(f"{folder}: not a result folder, since it has no readable {RUN}")
        if run["format"] > FORMAT:
            raise LcrError(f"{folder}: made by a later release of lcr; upgrade to open it")
        try:
            return _read_result(folder, run)
        except (KeyError, TypeError, ValueError) as error:
            raise LcrError(f"{folder / RUN}: is damaged ({error})") from error


def _tables_and_reader(result: Result) -> dict[str, bytes]:
    graph = result.network()
    texts = {
        "text.txt": result.text,
        "mentions.tsv": write_table(*tables.mention_table(result)),
        "characters.tsv": write_table(*tables.character_table(result)),
        "quotes.tsv": write_table(*tables.quote_table(result)),
        "presence.tsv": write_table(*tables.presence_table(result)),
        "network.tsv": write_table(*tables.edge_table(graph)),
        "network.gexf": "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_gexf(graph), ""]),
        "reader.html": reader_page(result, result.network("presence") if graph.is_directed() else graph),
    }
    return {name: text.encode(errors="replace") for name, text in texts.items()}


def _run_file(result: Result, files: dict[str, bytes]) -> bytes:
    run = {
        "format": FORMAT,
        **result.run,
        "name": result.name,
        "metadata": result.metadata,
        "network": asdict(result._network),
        "chapters": [asdict(chapter) for chapter in result.chapters],
        "cuts": [asdict(cut) for cut in result.cuts],
        "voices": [asdict(voice) for voice in result.voices],
        "stage_directions": result.stage_directions,
        "files": {name: digest(data) for name, data in files.items()},
    }
    run["files"][RUN] = _own_digest(run)
    # A path that is not UTF-8 gets JSON's own escapes, and so reads back the same.
    return (json.dumps(run, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def _describes_a_file(entry: object) -> bool:
    return isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in ("file", "sha256"))


def _read_result(folder: Path, run: dict[str, Any]) -> Result:
    text = read_text(folder / "text.txt")
    chapters = run["network"]["chapters"]
    mentions = read_mentions(folder / "mentions.tsv", text)
    return Result(
        name=run["name"],
        text=text,
        mentions=mentions,
        characters=read_characters(folder / "characters.tsv", mentions),
        chapters=[Chapter(**chapter) for chapter in run["chapters"]],
        cuts=[Cut(**cut) for cut in run["cuts"]],
        metadata=run["metadata"],
        voices=[Voice(**voice) for voice in run.get("voices", [])],
        stage_directions=[(start, end) for start, end in run.get("stage_directions", [])],
        quotes=read_quotes(folder / "quotes.tsv", text) if "quotes.tsv" in run["files"] else [],
        run=run,
        _network=NetworkOptions(**run["network"] | {"chapters": chapters and tuple(chapters)}),
    )


def _to_keep(
    folder: Path, earlier: dict[str, Any] | None, files: dict[str, bytes], cast_list: bytes | None
) -> dict[str, Path]:
    """What the user added keeps its name. What they edited becomes `NAME.edited.EXT`."""
    run = earlier or {"files": {}}
    kept = kept_cast.superseded(folder, earlier, cast_list)
    for path in sorted(set(folder.iterdir()) - set(kept.values())) if folder.is_dir() else []:
        if path.name not in files:
            kept[path.name] = path
            continue
        now = _own_digest(run) if path.name == RUN else path.is_file() and digest(read_bytes(path))
        # An edit to the kept cast list has just been applied, and stays where it is.
        if now != run["files"].get(path.name) and files[path.name] is not cast_list:
            kept[free_path(path, "edited").name] = path
    return kept


def _own_digest(run: dict[str, Any]) -> str:
    files = {name: value for name, value in run["files"].items() if name != RUN}
    return digest(json.dumps(run | {"files": files}, sort_keys=True).encode())
