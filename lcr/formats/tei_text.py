"""The reading text of a TEI file, as its guidelines define it."""

import re

from lcr.document import Cut
from lcr.formats.markup import Element, TextWalker, tag, words
from lcr.formats.prose.hyphens import BREAK, mended
from lcr.formats.prose.typography import tidy
from lcr.language import Language
from lcr.language.file_words import STORY_TYPES

DIVISIONS = ("div", *(f"div{depth}" for depth in range(1, 8)))
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# Around what a `said` or a `q` gives to someone, until its offsets are known.
OPENS_SAYING, CLOSES_SAYING = "\x02", "\x03"

_BLOCKS = frozenset(
    """TEI TEI.2 ab addrLine argument body byline castItem cell closer dateline epigraph epilogue
    floatingText head item l lg list opener p postscript prologue row salute signed sp speaker stage
    table text trailer u""".split()
).union(DIVISIONS)
# What describes the text, and is no part of it.
_UNSEEN = frozenset(
    """am certainty desc facsimile figDesc fs fsdDecl fw index interp interpGrp join link linkGrp
    listApp listPerson listPlace listRelation listWit metamark precision respons sourceDoc spanGrp
    standOff teiHeader timeline wit witDetail""".split()
)
# Blanks between their children are only layout.
_NO_TEXT = ("app", "choice", "rdgGrp", "subst")
_ORIGINALS = ("sic", "orig", "abbr", "am")
_APPARATUS = {
    "notes": "note",
    "toc": "contents list",
    "contents": "contents list",
    "dedication": "dedication",
}
_MARK = re.compile(r"[\[({]?(\d{1,4}|\*+|[†‡]|[a-z](?=[\])}]))[\])}]?")
_INSIDE_WORD, _GLUE = "\x01", "\x04"
_AT_BREAK = re.compile(rf"(?<!\s)(?:([-‐¬\xad]))?\s*+{_INSIDE_WORD}[\s{_INSIDE_WORD}{BREAK}]*+")
_GLUED = re.compile(rf"(?<!\s)\s*+{_GLUE}[\s{_GLUE}]*+")
_LOOSE_STOP = re.compile(r"(?<=\w) (?=[,.](?![.\w]))")


class TeiWalker(TextWalker):
    blocks = _BLOCKS

    def __init__(self, root: Element, language: Language) -> None:
        super().__init__()
        self.sayings: list[Element] = []
        self._targets = {element.get(XML_ID): element for element in root.iterfind(f".//*[@{XML_ID}]")}
        self._chosen: dict[Element, Element | None] = {}
        self.walk(root)
        closed = (
            _AT_BREAK.sub(lambda at: f"{at[1]}{BREAK}" if at[1] else "", text) for text in self.paragraphs
        )
        whole = mended([_GLUED.sub("", text) for text in closed], language, hyphenated=True)
        self.paragraphs = [_LOOSE_STOP.sub("", tidy(text)) for text in whole]

    def walk(self, element: Element) -> None:
        before, after = _spacing(element)
        if tag(element) in ("said", "q") and element.get("who"):
            self.sayings.append(element)
            before, after = OPENS_SAYING, CLOSES_SAYING
        self.pieces.append(before)
        super().walk(element)
        self.pieces.append(after)

    def piece(self, text: str, parent: Element) -> str:
        return "" if tag(parent) in _NO_TEXT and not text.strip() else text

    def stand_in(self, element: Element) -> str | None:
        name = tag(element)
        if name in ("pb", "lb", "cb", "gb", "milestone"):
            is_blank = name == "lb" or element.get("break") == "yes"
            return _INSIDE_WORD if element.get("break") == "no" else BREAK + " " * is_blank
        if name in ("gap", "space"):
            return "" if name == "gap" and element.get("unit", "").startswith(("char", "letter")) else " "
        # With `from`, the words that it is about stand in the text.
        is_apart = name == "app" and element.get("from") is not None
        return "" if name in _UNSEEN or is_apart else None

    def cut(self, element: Element) -> Cut | None:
        name, parent = tag(element), element.getparent()
        if name == "ref" and self._is_call(element):
            return Cut.of("note", words(element))
        if tag(parent) in ("choice", "app") and element is not self._reading(parent):
            return Cut("", 0, "") if tag(parent) == "choice" else Cut.of("other reading", words(element))
        reason = self._reason(name, element, parent)
        return Cut.of(reason, words(element)) if reason else None

    def _reason(self, name: str, element: Element, parent: Element | None) -> str | None:
        if tag(parent) == "rdgGrp" and element is not self._reading(parent):
            return "other reading"
        if name == "surplus" or (name == "del" and tag(parent) != "restore"):
            return "deletion"
        if name in ("note", "noteGrp", "figure"):
            return name.removesuffix("Grp")
        if tag(parent) in ("front", "back") and tag(parent.getparent()) != "floatingText":  # type: ignore[union-attr]
            is_story = {name, element.get("type", "").lower()} & STORY_TYPES
            return None if is_story else f"{tag(parent)} matter"
        return _APPARATUS.get(element.get("type", "").lower()) if name in (*DIVISIONS, "list") else None

    def _reading(self, parent: Element) -> Element | None:
        """The editor's choice among alternatives, or else the first."""
        if parent not in self._chosen:
            options = [child for child in parent if tag(child) not in _UNSEEN and tag(child) != "note"]
            if tag(parent) == "choice":
                best = (option for option in options if tag(option) not in _ORIGINALS)
            else:
                best = (
                    option for option in options if tag(option) == "lem" or option.find("{*}lem") is not None
                )
            self._chosen[parent] = next(best, options[0] if options else None)
        return self._chosen[parent]

    def _is_call(self, reference: Element) -> bool:
        """Its words stay, and so does a figure that leads to anything but a note."""
        text, target = words(reference), reference.get("target", "")
        if not _MARK.fullmatch(text):
            return False
        found = self._targets.get(target.removeprefix("#"))
        in_notes = found is not None and any(
            "note" in tag(e) + e.get("type", "") for e in (found, *found.iterancestors())
        )
        return not text.isdigit() or in_notes or "note" in reference.get("type", "").lower()


def _spacing(element: Element) -> tuple[str, str]:
    """What stands before and after a token or a sentence, whose blanks in the file may be only layout."""
    name = tag(element)
    if name not in ("w", "pc", "s") or tag(element.getparent()) == "w":
        return "", ""
    previous, join, text = element.getprevious(), element.get("join"), words(element)
    touches = previous is not None and not previous.tail and tag(previous) in ("w", "pc", "s")
    if name == "s":
        return " " * touches, ""
    left = join in ("left", "both") or (join is None and text[:1] in tuple("-,.)…"))
    right = join in ("right", "both") or (join is None and (text[-1:] in tuple("'’(") or text == "-"))
    return _GLUE if left else " " * touches, _GLUE * right
