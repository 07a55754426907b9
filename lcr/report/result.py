"""A resolved book, as Python users get it."""

from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any

from lcr.characters.network import NetworkOptions, co_occurrences
from lcr.characters.speech import addresses
from lcr.quotes.quote import Resolved
from lcr.report import tables

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

_ROWS_SHOWN = 15
_FIRST_WITH_SPEECH = 3


@dataclass
class Result(Resolved):
    """A Document with its tables and network. `run` says how it was made, as `run.json` does."""

    run: dict[str, Any] = field(default_factory=dict, repr=False)
    _network: NetworkOptions = field(default=NetworkOptions(), repr=False)
    _cast_list: bytes | None = field(default=None, repr=False, compare=False)

    def mentions_frame(self) -> "pd.DataFrame":
        """The rows of `mentions.tsv`."""
        return _frame(tables.mention_table(self))

    def characters_frame(self) -> "pd.DataFrame":
        """The rows of `characters.tsv`."""
        return _frame(
            tables.character_table(self, self.run.get("format", _FIRST_WITH_SPEECH) >= _FIRST_WITH_SPEECH)
        )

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
    ) -> "nx.Graph[int]":
        """Of `presence`, or directed and of `speech`. An option left out is the run's."""
        given: dict[str, Any] = {
            "kind": kind,
            "window": window,
            "min_mentions": min_mentions,
            "chapters": chapters,
            "groups": groups,
        }
        options = replace(self._network, **{k: v for k, v in given.items() if v is not None})
        return (addresses if options.kind == "speech" else co_occurrences)(self, options)

    def _repr_html_(self) -> str:
        cast = self.characters_frame().head(_ROWS_SHOWN).drop(columns="named_at")
        summary = f"{len(self.characters):,} characters, {len(self.mentions):,} mentions"
        body = f"<p><b>{escape(self.name)}</b>: {summary}</p>{cast.to_html(index=False)}"
        # MathJax would read a pair of dollar signs in a name as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _frame(table: tables.Table) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(table.rows, columns=table.header)
