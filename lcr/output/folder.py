"""A result folder: written whole, without losing what its user changed, and read again."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from lcr.characters.network import NetworkOptions
from lcr.document import Chapter, Cut, Span, Voice
from lcr.errors import LcrError
from lcr.formats.files import read_bytes, read_text
from lcr.formats.tables import write_table
from lcr.formats.writing import digest, free_path, locked, steady, was_interrupted, write_folder
from lcr.language import language_named
from lcr.output import found, kept_cast, tables
from lcr.output.building import CORRECTIONS, FOUND, rebuilt
from lcr.output.gexf import gexf
from lcr.output.reader import reader_page
from lcr.output.result import Result
from lcr.output.stored_tables import read_attributes, read_cast_and_mentions, read_questions, read_quotes

FORMAT = 5
RUN, ATTRIBUTES = "run.json", "attributes.tsv"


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
        files[RUN] = _run_file(result, files, {})

        def superseded() -> dict[str, Path]:
            stale = [folder / ATTRIBUTES] * (
                ATTRIBUTES not in files and ATTRIBUTES in (earlier or {}).get("files", ())
            )
            others = {free_path(path, "previous").name: path for path in stale if path.exists()}
            return others | kept_cast.superseded(folder, earlier, result._cast_list)

        return _replaced(
            folder, result, files, lambda: _to_keep(folder, earlier, files, superseded(), result._cast_list)
        )


def rewrite(result: Result, folder: Path) -> list[str]:
    """As `save`, for a result that was rebuilt from this folder. Its cast list stays as it is."""
    files = _tables_and_reader(result)
    with locked(folder):
        untouched = {name: known for name, known in result.run["files"].items() if name != CORRECTIONS}
        earlier, files[RUN] = run_of(folder), _run_file(result, files, untouched)
        return _replaced(folder, result, files, lambda: _to_keep(folder, earlier, files, {}, None))


def _replaced(
    folder: Path, result: Result, files: dict[str, bytes], to_keep: Callable[[], dict[str, Path]]
) -> list[str]:
    kept = write_folder(folder, files, to_keep)
    result._keep_attributes = partial(_keep_attributes, folder.absolute())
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


def _keep_attributes(folder: Path, result: Result) -> list[str]:
    with locked(folder):
        # The folder may have been corrected meanwhile.
        stored = load(folder)
        if stored.text != result.text:
            raise LcrError(f"{folder}: now holds another text; load it again")
        stored, notes = rebuilt(folder, stored)
        stored.attributes, stored.run["parser"] = result.attributes, result.run["parser"]
        return notes + rewrite(stored, folder)


def _tables_and_reader(result: Result) -> dict[str, bytes]:
    assert result._found and result._corrected
    graph = result.network()
    texts = {
        "text.txt": result.text,
        "mentions.tsv": write_table(*tables.mention_table(result)),
        "characters.tsv": write_table(*tables.character_table(result, result._has_speech)),
        "aliases.tsv": write_table(*tables.alias_table(result)),
        "questions.tsv": write_table(*tables.question_table(result)),
        "presence.tsv": write_table(*tables.presence_table(result)),
        "network.tsv": write_table(*tables.edge_table(graph)),
        "network.gexf": gexf(graph),
        "reader.html": reader_page(result),
    }
    if result._has_speech:
        texts["quotes.tsv"] = write_table(*tables.quote_table(result))
    if result.attributes is not None:
        texts[ATTRIBUTES] = write_table(*tables.attribute_table(result))
    sources = {FOUND: found.encoded(result._found, result._corrected, result.attributes or ())}
    sources |= {CORRECTIONS: result._log.encoded()} if result._log else {}
    return {name: text.encode(errors="replace") for name, text in texts.items()} | sources


def _run_file(result: Result, files: dict[str, bytes], untouched: dict[str, str]) -> bytes:
    run = {
        "format": FORMAT,
        **{name: value for name, value in result.run.items() if name != "format"},
        "name": result.name,
        "language": result.language,
        "metadata": result.metadata,
        "network": asdict(result._network),
        "chapters": [asdict(chapter) for chapter in result.chapters],
        "works": [{"start": work.start, "title": work.title} for work in result.works],
        "cuts": [asdict(cut) for cut in result.cuts],
        "voices": [asdict(voice) for voice in result.voices],
        "stage_directions": result.stage_directions,
        "files": {name: known for name, known in untouched.items() if name != RUN}
        | {name: digest(data) for name, data in files.items()},
    }
    run["files"][RUN] = _own_digest(run)
    # A path that is not UTF-8 gets JSON's own escapes, and so reads back the same.
    return (json.dumps(run, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def _describes_a_file(entry: object) -> bool:
    return isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in ("file", "sha256"))


def _read_result(folder: Path, run: dict[str, Any]) -> Result:
    text = read_text(folder / "text.txt")
    chapters = run["network"]["chapters"]
    # A folder that names no language is from when there was one.
    language = run.get("language", "fr")
    quotes = read_quotes(folder / "quotes.tsv", text) if "quotes.tsv" in run["files"] else []
    cast = read_cast_and_mentions(
        folder, text, language_named(language), quotes, partial(_owners_as_built, folder)
    )

    def has(name: str) -> bool:
        return name in run["files"] and (folder / name).exists()

    return Result(
        name=run["name"],
        text=text,
        language=language,
        **cast,
        chapters=[Chapter(**chapter) for chapter in run["chapters"]],
        works=[Chapter(**work) for work in run.get("works", [])],
        cuts=[Cut(**cut) for cut in run["cuts"]],
        metadata=run["metadata"],
        voices=[Voice(**voice) for voice in run.get("voices", [])],
        stage_directions=[(start, end) for start, end in run.get("stage_directions", [])],
        questions=read_questions(folder / "questions.tsv", cast["mentions"]) if has("questions.tsv") else [],
        attributes=read_attributes(folder / ATTRIBUTES, text) if has(ATTRIBUTES) else None,
        run=run,
        # Before format 4 a network held walk-ons too.
        _network=NetworkOptions(
            **{"walk_ons": True} | run["network"] | {"chapters": chapters and tuple(chapters)}
        ),
        _keep_attributes=partial(_keep_attributes, folder.absolute()),
    )


def _owners_as_built(folder: Path) -> dict[Span, int]:
    try:
        return found.owners_as_built(read_bytes(folder / FOUND))
    except (LcrError, ValueError, LookupError, TypeError):
        return {}


def _to_keep(
    folder: Path,
    earlier: dict[str, Any] | None,
    files: dict[str, bytes],
    kept: dict[str, Path],
    cast_list: bytes | None,
) -> dict[str, Path]:
    """What the user added keeps its name. What they edited becomes `NAME.edited.EXT`, unless in `kept`."""
    run = earlier or {"files": {}}
    for path in sorted(set(folder.iterdir()) - set(kept.values())) if folder.is_dir() else []:
        if path.name not in files:
            kept[path.name] = path
            continue
        now = _own_digest(run) if path.name == RUN else path.is_file() and digest(read_bytes(path))
        # An edit to the kept cast list or corrections has just been applied, and stays where it is.
        is_applied = files[path.name] is cast_list or path.name == CORRECTIONS
        if now != run["files"].get(path.name) and not is_applied:
            kept[free_path(path, "edited").name] = path
    return kept


def _own_digest(run: dict[str, Any]) -> str:
    files = {name: value for name, value in run["files"].items() if name != RUN}
    return digest(json.dumps(run | {"files": files}, sort_keys=True).encode())
