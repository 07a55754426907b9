"""Finding a model by name or folder, without loading it."""

import hashlib
from pathlib import Path

from lcr.errors import LcrError
from lcr.formats.files import read_bytes

CONFIG, WEIGHTS, CARD = "config.json", "weights.safetensors", "README.md"
DEFAULT = "accurate"
WORD_LEVEL = "word-level"

_SHIPPED = Path(__file__).parent


def model_folder(name: str) -> Path:
    shipped = {path.parent.name: path.parent for path in _SHIPPED.glob(f"*/{CONFIG}")}
    folder = shipped.get(name, Path(name))
    if not (folder / CONFIG).is_file():
        raise LcrError(f"{name}: neither a model's folder nor one of: {', '.join(sorted(shipped))}")
    return folder


def model_digest(name: str) -> str:
    folder = model_folder(name)
    return hashlib.sha256(read_bytes(folder / CONFIG) + read_bytes(folder / WEIGHTS)).hexdigest()
