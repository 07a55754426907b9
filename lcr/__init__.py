"""Character coreference for whole French novels. The public interface is what `__all__` lists."""

from importlib import import_module
from typing import TYPE_CHECKING

from lcr.document import Character, Document, Mention
from lcr.errors import LcrError

if TYPE_CHECKING:
    from lcr.app.api import load, resolve
    from lcr.output.result import Result

__all__ = ["Character", "Document", "LcrError", "Mention", "Result", "load", "resolve"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `lcr --help` answers at once.
    if name in __all__:
        return getattr(import_module("lcr.app.api"), name)
    raise AttributeError(f"module 'lcr' has no attribute {name!r}")
