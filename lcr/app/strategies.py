"""A user's own strategy of clustering, by its name."""

import runpy
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lcr.errors import LcrError

Strategy = str | Callable[..., Any]


def strategy_function(strategy: Strategy) -> Callable[..., Any]:
    """From `NAME` in `lcr.clustering.pairwise`, `MODULE:NAME` or `FILE.py:NAME`."""
    if callable(strategy):
        return strategy
    place, _, name = strategy.rpartition(":")
    try:
        if place.endswith(".py"):
            function: Callable[..., Any] = runpy.run_path(str(Path(place)))[name]
        else:
            function = resolve_name(f"{place or 'lcr.clustering.pairwise'}:{name}")
    except (OSError, ImportError, AttributeError, KeyError, ValueError, SyntaxError) as error:
        raise LcrError(
            f"{strategy}: no such strategy ({error}); give easy_first, left_to_right or FILE.py:FUNCTION"
        ) from error
    if not callable(function):
        raise LcrError(f"{strategy}: is not a function")
    return function


def strategy_name(strategy: Strategy | None) -> str | None:
    return getattr(strategy, "__qualname__", repr(strategy)) if callable(strategy) else strategy
