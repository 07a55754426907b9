"""A pretrained encoder's files, from a folder or the Hugging Face hub."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub.errors import LocalEntryNotFoundError, RemoteEntryNotFoundError
from huggingface_hub.utils.tqdm import enable_progress_bars

from lcr.errors import LcrError

# The commits that the shipped models learned from. Stored models name no revision, so these never change.
PINNED = {
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
}
# Where the hub does not answer for one of these, transformers goes on as if there were no such file.
_DECISIVE_FILES = {
    "AutoTokenizer": ["tokenizer_config.json", "tokenizer.json"],
    "AutoModel": ["model.safetensors"],
}


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Whatever goes wrong with the encoder's files becomes one line for the user."""
    huggingface_hub.logging.set_verbosity_error()
    try:
        yield
    except LcrError:
        raise
    except LocalEntryNotFoundError as error:
        raise LcrError(
            f"the encoder {name} cannot be downloaded, since the Hugging Face hub cannot be reached "
            f"({_first_line(error.__cause__ or error)}); check the network, or give a copy with --encoder"
        ) from error
    except Exception as error:  # The hub, its HTTP client, tokenizers and safetensors each raise their own.
        raise LcrError(f"the encoder {name} cannot be downloaded or read: {_first_line(error)}") from error


def revision(name: str) -> str | None:
    """The commit that all its files come from. A folder has none."""
    return None if Path(name).is_dir() else PINNED.get(name) or _latest_revision(name)


def configuration(name: str) -> dict[str, Any]:
    return dict(json.loads(_file(name, "config.json").read_bytes()))


def optional_file(name: str, file: str) -> Path | None:
    """None only if the folder lacks it or the hub has said that it does, and never for want of an answer."""
    if commit := revision(name):
        known = huggingface_hub.try_to_load_from_cache(name, file, revision=commit)
        if known is huggingface_hub._CACHED_NO_EXIST:
            return None
    try:
        path = _file(name, file)
    except RemoteEntryNotFoundError:
        return None
    return path if path.is_file() else None


def through_transformers(loader: str, name: str, **options: Any) -> Any:
    """Any architecture, at the cost of several seconds of imports."""
    import transformers

    # Unused upper layers would otherwise be reported at length.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    enable_progress_bars()
    for file in _DECISIVE_FILES[loader]:
        optional_file(name, file)
    return getattr(transformers, loader).from_pretrained(name, revision=revision(name), **options)


@cache
def _latest_revision(name: str) -> str:
    """With no network, the client gives the last that it saw. A snapshot's folder is named after it."""
    return Path(huggingface_hub.hf_hub_download(name, "config.json")).parent.name


def _file(name: str, file: str) -> Path:
    commit = revision(name)
    return Path(huggingface_hub.hf_hub_download(name, file, revision=commit)) if commit else Path(name, file)


def _first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]
