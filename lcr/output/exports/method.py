"""How a result was made, as a paragraph to cite and the commands that make it again."""

import os
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lcr.characters.network import NetworkOptions
from lcr.formats.reading import STANDOFF
from lcr.output.building import CORRECTIONS, edited_tables
from lcr.output.result import Result


def method(result: Result, folder: Path) -> str:
    """It names files without their folders, since it is for publication."""
    run, model, network = result.run, result.run["model"], result._network
    title = result.metadata.get("title", result.name)
    sources = zip(_input_names(run), run["inputs"], strict=True)
    inputs = ", ".join(f"{name} (SHA-256 {source['sha256'][:12]})" for name, source in sources)
    found = "The characters' mentions and speech" if result._has_speech else "The characters' mentions"
    sentences = [
        f"{found} in {title} were found with lcr {run.get('lcr', '')}{f', from {inputs}' * bool(inputs)}."
    ]
    if model:
        revision = f" at revision {value[:7]}" if (value := model.get("revision")) else ""
        arithmetic = f", in {value} arithmetic" if (value := model.get("arithmetic")) else ""
        encoder = _encoder_name(model.get("encoder", {}).get("name", ""))
        sentences.append(
            f"The model was {_name(model['name'])} (SHA-256 {model['sha256'][:12]}), "
            f"on {encoder}{revision}{arithmetic}."
        )
    if run["parameters"].get("gold_mentions") or not model:
        sentences.append(
            f"The {'mentions' if model else 'mentions and their chains'} were those annotated in the source."
        )
    if strategy := _strategy_name(run):
        sentences.append(f"Its pair scores were clustered by {strategy}.")
    if result.works:
        sentences.append(
            f"The book was read as {len(result.works):,} separate works, each with its own cast."
        )
    sentences += _corrections(result, folder)
    if parser := run.get("parser"):
        sentences.append(f"Attributes were read from a dependency parse by spaCy's {parser}.")
    tie = f"the mentions of either that follow the other within {network.window} words, in one chapter"
    tie = "the turns that one addresses to the other" if network.kind == "speech" else tie
    sentences.append(f"In the network, a tie between two characters counts {tie}.")
    if model:
        sentences.append("Another kind of processor may round differently, and move a few doubtful mentions.")
    return " ".join(sentences) + "\n\n" + "".join(f"{shlex.join(command)}\n" for command in _commands(result))


def _corrections(result: Result, folder: Path) -> list[str]:
    run, sentences = result.run, []
    if cast := run["parameters"].get("cast"):
        sentences.append(
            f"The cast was corrected with the list {_cast_name(cast)} (SHA-256 {cast['sha256'][:12]})."
        )
    if count := len(run.get("corrections", ())) - len(run.get("unfit_corrections", ())):
        sentences.append(f"Corrections were applied ({count:,}, in {CORRECTIONS}).")
    if edited := sorted({*edited_tables(folder, run), *run.get("edited_tables", ())}):
        sentences.append(
            f"Edits to {' and '.join(edited)} are included, and the commands below do not repeat them."
        )
    return sentences or ["The result was not corrected."]


def _commands(result: Result) -> list[list[str]]:
    run, parameters = result.run, result.run["parameters"]
    inputs = _input_names(run) or ["text.txt"]
    # A standoff annotation is read with the text beside it.
    beside = {Path(name).with_suffix(".txt") for name in inputs if name.lower().endswith(STANDOFF)}
    inputs = [name for name in inputs if Path(name) not in beside]
    settings = asdict(result._network).items()
    network = {name: value for name, value in settings if value != getattr(NetworkOptions, name)}
    if "chapters" in network:
        network["chapters"] = "-".join(map(str, network["chapters"]))
    options = {
        "join": len(inputs) > 1,
        "model": run["model"] and _name(run["model"]["name"]),
        "cast": parameters.get("cast") and _cast_name(parameters["cast"]),
        **{name: parameters.get(name) for name in ("heading", "gold_mentions", "gold_chains")},
        "strategy": _strategy_name(run),
        "encoder": parameters.get("encoder") and _encoder_name(parameters["encoder"]),
        "separate_works": parameters.get("separate_works"),
        "one_work": parameters.get("separate_works") is False,
        "network": network.pop("kind", None),
        **network,
    }
    given = ((name.replace("_", "-"), value) for name, value in options.items() if value)
    flags = [f"--{name}" + f"={value}" * (value is not True) for name, value in given]
    made = f"out/{Path(inputs[0]).stem}"
    books = (f"./{name}" if name.startswith("-") else name for name in inputs)
    return [
        ["lcr", "resolve", *books, *flags, "--out=out"],
        *[["lcr", "correct", made, CORRECTIONS]] * bool(run.get("corrections")),
        *[["lcr", "profile", made, f"--parser={run.get('parser', '').partition(' ')[0]}"]]
        * bool(run.get("parser")),
    ]


def _input_names(run: dict[str, Any]) -> list[str]:
    """With as many of their folders as it takes to tell them apart."""
    paths = [Path(source["file"]).parts for source in run["inputs"]]
    depths = range(1, max(map(len, paths), default=0))
    depth = next((n for n in depths if len({path[-n:] for path in paths}) == len(set(paths))), 1)
    return ["/".join(path[-depth:]) for path in paths]


def _strategy_name(run: dict[str, Any]) -> str:
    return _name(run["parameters"].get("strategy") or "")


def _cast_name(cast: dict[str, str]) -> str:
    return cast.get("kept") or _name(cast["file"])


def _encoder_name(name: str) -> str:
    return _name(name) if os.path.isabs(name) or name.startswith((".", "~")) or name.count("/") > 1 else name


def _name(path: str) -> str:
    return Path(path).name
