"""A resolved book, as Python users get it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any

from lcr.characters.attributes import find_attributes, load_pipeline
from lcr.characters.network import NetworkOptions, addresses, co_occurrences
from lcr.characters.resolved import Resolved
from lcr.corrections.fitting import Corrected
from lcr.corrections.log import Log
from lcr.output import tables
from lcr.output.found import Found
from lcr.output.summary import counts_line
from lcr.progress import progress_bar

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

_ROWS_SHOWN = 15


@dataclass
class Result(Resolved):
    """A Document with its tables and network. `run` says how it was made, as `run.json` does."""

    run: dict[str, Any] = field(default_factory=dict, repr=False)
    _network: NetworkOptions = field(default=NetworkOptions(), repr=False)
    _cast_list: bytes | None = field(default=None, repr=False, compare=False)
    _found: Found | None = field(default=None, repr=False, compare=False)
    _corrected: Corrected | None = field(default=None, repr=False, compare=False)
    _log: Log | None = field(default=None, repr=False, compare=False)
    _keep_attributes: Callable[["Result"], list[str]] | None = field(default=None, repr=False, compare=False)

    @property
    def _has_speech(self) -> bool:
        """A folder from before format 3 has none."""
        return "files" not in self.run or "quotes.tsv" in self.run["files"]

    def mentions_frame(self) -> "pd.DataFrame":
        """The rows of `mentions.tsv`."""
        return _frame(tables.mention_table(self))

    def characters_frame(self) -> "pd.DataFrame":
        """The rows of `characters.tsv`."""
        return _frame(tables.character_table(self, self._has_speech))

    def aliases_frame(self) -> "pd.DataFrame":
        """The rows of `aliases.tsv`: how often each character goes by each of its names."""
        return _frame(tables.alias_table(self))

    def questions_frame(self) -> "pd.DataFrame":
        """The rows of `questions.tsv`: the close calls between two identities."""
        return _frame(tables.question_table(self))

    def profile(
        self, parser: str | os.PathLike[str] | None = None, *, progress: bool = True
    ) -> "pd.DataFrame":
        """The rows of `attributes.tsv`: what characters do, undergo, own and are. It needs spaCy.

        A result that has a folder gets the table there too. One that has been profiled is parsed again only
        if `parser` names a pipeline.
        """
        if self.attributes is None or parser:
            self._profiled(os.fspath(parser) if parser else None, progress)
        return _frame(tables.attribute_table(self))

    def quotes_frame(self) -> "pd.DataFrame":
        """The rows of `quotes.tsv`. An unknown speaker or addressee is `pandas.NA`."""
        return _frame(tables.quote_table(self)).astype({"speaker": "Int64", "addressee": "Int64"})

    def presence_frame(self) -> "pd.DataFrame":
        """The rows of `presence.tsv`: mentions by character and chapter."""
        return _frame(tables.presence_table(self))

    def network(
        self,
        kind: str | None = None,
        *,
        window: int | None = None,
        min_mentions: int | None = None,
        chapters: tuple[int, int] | None = None,
        groups: bool | None = None,
        walk_ons: bool | None = None,
    ) -> "nx.Graph[int]":
        """Of `presence`, or directed and of `speech`. An option left out is the run's."""
        given: dict[str, Any] = {"kind": kind, "window": window, "min_mentions": min_mentions}
        given |= {"chapters": chapters, "groups": groups, "walk_ons": walk_ons}
        options = replace(self._network, **{k: v for k, v in given.items() if v is not None})
        return (addresses if options.kind == "speech" else co_occurrences)(self, options)

    def _profiled(self, parser: str | None, show_progress: bool) -> list[str]:
        """Returns a line for each of the user's files in its folder that was kept under a new name."""
        pipeline = load_pipeline(self.rules, parser)
        with progress_bar("Parsing", show_progress) as advance:
            self.attributes = find_attributes(self, pipeline, advance)
        self.run["parser"] = f"{pipeline.lang}_{pipeline.meta['name']} {pipeline.meta['version']}"
        return self._keep_attributes(self) if self._keep_attributes else []

    def _repr_html_(self) -> str:
        proper = self.characters_frame().query("standing == 'character'")
        cast = proper.head(_ROWS_SHOWN).drop(columns=["named_at", "standing"])
        body = f"<p><b>{escape(self.name)}</b>: {counts_line(self)}</p>{cast.to_html(index=False)}"
        # MathJax would read a pair of dollar signs in a name as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _frame(table: tables.Table) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(table.rows, columns=table.header)
