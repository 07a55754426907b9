"""A model's folder: finding it, reading its configuration in any format so far, and writing one."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from lcr.errors import LcrError
from lcr.formats.files import read_bytes
from lcr.language import Language, language_named

if TYPE_CHECKING:
    from torch import Tensor

CONFIG, WEIGHTS, CARD = "config.json", "weights.safetensors", "README.md"
DEFAULT = "accurate"
FORMAT = 6
_SHIPPED = Path(__file__).parent


class Parts(NamedTuple):
    """What a model names beside its own weights. A name is a folder's, in the model's or else among ours."""

    language: str
    dialogue: str
    judge: str | None = None


class Stored(Protocol):
    @property
    def width(self) -> int: ...

    def settings(self) -> dict[str, Any]:
        """Its `design`, and all that building it takes."""

    def learned(self) -> "dict[str, Tensor]": ...


def model_folder(name: str) -> Path:
    shipped = {path.parent.name: path.parent for path in _SHIPPED.glob(f"*/{CONFIG}")}
    folder = shipped.get(name, Path(name))
    if not (folder / CONFIG).is_file():
        raise LcrError(f"{name}: neither a model's folder nor one of: {', '.join(sorted(shipped))}")
    return folder


def part_folder(model: Path, name: str) -> Path:
    if not (folder := next((home / name for home in (model, _SHIPPED) if (home / name).is_dir()), None)):
        raise LcrError(f"{model}: names the part {name!r}, which is neither in it nor in this release of lcr")
    return folder


def model_digest(name: str) -> str:
    """Of its own files and its parts'."""
    folder = model_folder(name)
    parts = (part_folder(folder, part) for part in read_config(folder)[1][1:] if part)
    files = [folder / CONFIG, folder / WEIGHTS]
    files += [file for part in parts for file in sorted(part.glob("weights.*"))]
    return hashlib.sha256(b"".join(map(read_bytes, files))).hexdigest()


def model_language(name: str) -> Language:
    return language_named(read_config(model_folder(name))[1].language)


def read_config(folder: Path) -> tuple[dict[str, Any], Parts]:
    try:
        config = json.loads(read_bytes(folder / CONFIG))
        if config["format"] > FORMAT:
            raise LcrError(f"{folder}: a model from a later release of lcr; upgrade to use it")
        if config["format"] < FORMAT:
            # These named no part, since there was one of each, and ours named no design.
            return {"design": "ranking"} | config, Parts(
                "fr", "dialogue", None if "design" in config else "identities"
            )
        parts = Parts(**config["parts"])
        if not all(isinstance(name, str) for name in (*parts[:2], parts.judge or "")):
            raise TypeError("a part has no name")
        return config, parts
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise LcrError(f"{folder}: not a usable model ({error})") from error


def model_files(model: Stored, parts: Parts) -> dict[str, bytes]:
    import safetensors.torch

    config = json.dumps({"format": FORMAT, "parts": parts._asdict()} | model.settings(), indent=2)
    weights = safetensors.torch.save({name: weight.cpu() for name, weight in model.learned().items()})
    return {CONFIG: f"{config}\n".encode(), WEIGHTS: weights}
