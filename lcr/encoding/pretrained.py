"""A pretrained encoder's files, from a folder or the Hugging Face hub."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub.errors import EntryNotFoundError
from huggingface_hub.utils.tqdm import enable_progress_bars

from lcr.errors import LcrError


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Whatever goes wrong with the encoder's files becomes one line for the user."""
    huggingface_hub.logging.set_verbosity_error()
    try:
        yield
    except Exception as error:  # The hub, its HTTP client, tokenizers and safetensors each raise their own.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise LcrError(f"the encoder {name} cannot be downloaded or read: {cause}") from error


def configuration(name: str) -> dict[str, Any]:
    return dict(json.loads(_file(name, "config.json").read_bytes()))


def optional_file(name: str, file: str) -> Path | None:
    try:
        path = _file(name, file)
    except EntryNotFoundError:
        return None
    return path if path.is_file() else None


def through_transformers(loader: str, name: str, **options: Any) -> Any:
    """Any architecture, at the cost of several seconds of imports."""
    import transformers

    # Unused upper layers would otherwise be reported at length.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    enable_progress_bars()
    return getattr(transformers, loader).from_pretrained(name, **options)


def _file(name: str, file: str) -> Path:
    return Path(name, file) if Path(name).is_dir() else Path(huggingface_hub.hf_hub_download(name, file))
