"""TEI, as the ELTeC collections have it."""

import re

from lcr.document import Cut, Document
from lcr.errors import LcrError
from lcr.formats.markup import Element, TextWalker, parse_xml, tag, words
from lcr.formats.plain import assemble
from lcr.formats.unwrap import BREAK, mend_words

_DIVISIONS = {"div", "div1", "div2", "div3"}
_BLOCKS = frozenset({*_DIVISIONS, *"body p head l lg ab item sp trailer opener closer signed row".split()})
_INSIDE_WORD = "\x01"
_CLOSED_UP = re.compile(rf"(?<!\s)-?\s*+{_INSIDE_WORD}[\s{_INSIDE_WORD}]*+")


def parse(data: bytes, file: str) -> Document:
    root = parse_xml(data, file)
    bodies = [
        body for body in root.iterfind(".//{*}body") if next(body.iterancestors("{*}body"), None) is None
    ]
    if tag(root) not in ("TEI", "TEI.2") or not bodies:
        raise LcrError(f"{file}: not a TEI file with a <body>")
    walker = TextWalker(_BLOCKS, _stand_in, _cut_reason)
    for body in bodies:
        walker.walk(body)
    closed = [_CLOSED_UP.sub("", paragraph) for paragraph in walker.paragraphs]
    walker.paragraphs = mend_words(closed, hyphenated=True)
    divisions = [(element, first) for element, first, _ in walker.ranges if tag(element) in _DIVISIONS]
    chapters = [(e, first) for e, first in divisions if e.get("type") in ("chapter", "letter")] or [
        (e, first) for e, first in divisions if e.find("{*}head") is not None
    ]
    heads = {e.getparent(): walker.paragraphs[a:b] for e, a, b in reversed(walker.ranges) if tag(e) == "head"}
    document = assemble(file, walker.sections({first: " ".join(heads.get(e, [])) for e, first in chapters}))
    outside = [part for name in ("front", "back") for part in root.iterfind(f"{{*}}text/{{*}}{name}")]
    document.cuts = walker.cuts + [Cut.of(f"{tag(part)} matter", words(part)) for part in outside]
    document.metadata = _metadata(root)
    return document


def _stand_in(element: Element) -> str | None:
    name, parent = tag(element), element.getparent()
    if name in ("pb", "lb", "cb"):
        return _INSIDE_WORD if element.get("break") == "no" else BREAK + " " * (name == "lb")
    in_choice = parent is not None and tag(parent) == "choice"
    return "" if name in ("fw", "del") or (in_choice and name in ("sic", "orig", "abbr")) else None


def _cut_reason(element: Element) -> str | None:
    is_call = tag(element) == "ref" and element.get("target", "").startswith("#") and len(words(element)) < 6
    if tag(element) == "note" or element.get("type") == "notes" or is_call:
        return "note"
    return "figure" if tag(element) == "figure" else None


def _metadata(root: Element) -> dict[str, str]:
    def first(*paths: str, attribute: str = "when") -> str:
        found = (root.find("{*}teiHeader//" + re.sub(r"(^|/)(?=\w)", r"\1{*}", path)) for path in paths)
        values = (e.get(attribute) or words(e) for e in found if e is not None)
        return next(filter(None, values), "")

    fields = {
        "title": re.sub(r"\s*:\s*(édition ELTeC|ELTeC edition)$", "", first("titleStmt/title")),
        "author": first("titleStmt/author"),
        "date": first("bibl[@type='firstEdition']/date", "bibl[@type='printSource']/date"),
        "language": first("language", attribute="ident"),
        "identifier": root.get("{http://www.w3.org/XML/1998/namespace}id", ""),
        "author_gender": first("authorGender", attribute="key"),
        "size": first("size", attribute="key"),
        "reprint_count": first("reprintCount", "canonicity", attribute="key"),
        "time_slot": first("timeSlot", attribute="key"),
    }
    for term in root.iterfind("{*}teiHeader//{*}term[@type]"):
        fields.setdefault(term.get("type", "").replace("-", "_"), words(term))
    return {name: value for name, value in fields.items() if value}
