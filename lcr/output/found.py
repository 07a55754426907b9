"""`found.json`: what the model found, from which the tables can be built again with no model."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from lcr.characters.resolved import Attribute, Question, Resolved
from lcr.corrections.cast import Link
from lcr.corrections.fitting import Corrected
from lcr.corrections.revision import Revision
from lcr.document import Character, Mention, Span
from lcr.formats.cast_list import CastRow
from lcr.speech.quote import Quote


@dataclass(frozen=True)
class Found:
    """`cast` has the rows last applied, in case their file is lost.

    `baked` is None for a model's own output. A book taken from the tables of an older folder has its cast
    list in it, and the corrections with these ids.
    """

    book: Resolved
    links: Sequence[Link] = ()
    cast: Sequence[CastRow] = ()
    baked: list[str] | None = None


@dataclass(frozen=True)
class Built:
    """The tables as they were last written, by which an edit to them is seen, and the mark of their run.

    `dormant` are the attributes of dropped mentions, which may come back.
    """

    revision: Revision
    mark: str = ""
    listed: dict[int, dict[str, str]] = field(default_factory=dict)
    dormant: list[Attribute] = field(default_factory=list)

    def with_dormant(self, attributes: Sequence[Attribute]) -> list[Attribute]:
        return sorted(dict.fromkeys([*attributes, *self.dormant]), key=lambda word: (word.start, word.role))


def encoded(found: Found, corrected: Corrected, attributes: Sequence[Attribute]) -> bytes:
    spans = set(corrected.book.spans())
    content = {
        "book": _rows(found.book),
        "links": found.links,
        "cast": list(map(astuple, found.cast)),
        "baked": found.baked,
        "built": None if corrected.book is found.book else _rows(corrected.book),
        "mark": corrected.base.mark,
        "listed": list(corrected.base.listed.items()),
        "made": corrected.made,
        "dormant": [astuple(attribute) for attribute in attributes if attribute.mention not in spans],
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def decoded(data: bytes, text: Resolved) -> tuple[Found, Built]:
    """`text` gives all but the characters."""
    content = json.loads(data)
    book = _book(content["book"], text)
    cast = [CastRow(*_frozen(row)) for row in content["cast"]]
    revision = Revision(_book(content["built"], text) if content["built"] else book)
    revision.made = content["made"]
    dormant = [Attribute(*_frozen(row)) for row in content["dormant"]]
    found = Found(book, _frozen(content["links"]), cast, content["baked"])
    return found, Built(revision, content["mark"], dict(content["listed"]), dormant)


def owners_as_built(data: bytes) -> dict[Span, int]:
    content = json.loads(data)
    return {(start, end): who for start, end, who, *_ in (content["built"] or content["book"])["mentions"]}


def _rows(book: Resolved) -> dict[str, Any]:
    tables: dict[str, Sequence[object]] = {
        name: getattr(book, name) for name in ("mentions", "characters", "quotes", "questions")
    }
    rows = {name: [list(vars(row).values()) for row in table] for name, table in tables.items()}
    return rows | {name: list(getattr(book, name).items()) for name in ("aliases", "follows", "standing")}


def _book(rows: dict[str, Any], text: Resolved) -> Resolved:
    kinds = {"mentions": Mention, "characters": Character, "quotes": Quote, "questions": Question}
    parts: dict[str, Any] = {
        name: [kind(*row) for row in _frozen(rows[name])] for name, kind in kinds.items()
    }
    parts |= {name: dict(_frozen(rows[name])) for name in rows.keys() - kinds.keys()}
    return replace(text, **parts)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
