"""What a Word paragraph or run takes from its styles and its list (ECMA-376, 17.7 and 17.9)."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docx.oxml.ns import qn

from lcr.formats.markup import Element
from lcr.language.file_words import CONTENTS_STYLE, HEADING_STYLE
from lcr.language.headings import in_roman

_OFF = ("0", "false", "off")
_BODY_LEVEL = 9
_DASHES = ("-", "–", "—", "―", "−", "\uf02d", "\uf0be")


def value(element: Element | None, path: str, default: str = "") -> str:
    """The `w:val` at a path of tags. A switch that has none is on."""
    found = None if element is None else element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return default if found is None else str(found.get(qn("w:val"), "1"))


def _number(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 6 else default


class Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in styles.iterfind("{*}style")}

    def lineage(self, style_id: str) -> Iterator[Element]:
        """The style, then each that it is based on."""
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")

    def of(self, paragraph: Element) -> list[Element]:
        return list(self.lineage(value(paragraph, "pPr/pStyle")))

    def inherited(self, paragraph: Element, path: str) -> str:
        return next(filter(None, (value(source, path) for source in (paragraph, *self.of(paragraph)))), "")

    def is_contents(self, paragraph: Element) -> bool:
        return any(CONTENTS_STYLE.fullmatch(value(style, "name")) for style in self.of(paragraph))

    def heading_level(self, paragraph: Element) -> int:
        """From 1, or 0 for the body's text."""
        for source in (paragraph, *self.of(paragraph)):
            if named := HEADING_STYLE.fullmatch(value(source, "name")):
                return int(named[1])
            if outline := value(source, "pPr/outlineLvl"):
                return (min(_number(outline, _BODY_LEVEL), _BODY_LEVEL) + 1) % (_BODY_LEVEL + 1)
        return 0

    def is_hidden(self, run: Element, paragraph: Element) -> bool:
        """A run's own setting holds. Otherwise its style and its paragraph's each turn it over."""
        if direct := value(run, "rPr/vanish"):
            return direct not in _OFF
        lineages = self.lineage(value(run, "rPr/rStyle")), self.of(paragraph)
        settings = (
            next(filter(None, (value(style, "rPr/vanish") for style in line)), "0") for line in lineages
        )
        return sum(setting not in _OFF for setting in settings) == 1


class Lists:
    """Gives each paragraph's marker, in order. Word makes a list of turns typed after a dash."""

    def __init__(self, numbering: Element | None, styles: Styles) -> None:
        parts = [] if numbering is None else list(numbering)
        self._styles = styles
        self._lists = {part.get(qn("w:numId")): part for part in parts if part.tag == qn("w:num")}
        self._designs = {p.get(qn("w:abstractNumId")): p for p in parts if p.tag == qn("w:abstractNum")}
        self._counts: dict[Element | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def marker(self, paragraph: Element) -> str:
        """A dash or a number. Any other bullet is no text."""
        if (listed := self._lists.get(self._styles.inherited(paragraph, "pPr/numPr/numId"))) is None:
            return ""
        design = self._design(listed)
        overrides = {_depth(change): change for change in listed.iterfind("{*}lvlOverride")}
        defined = [*(() if design is None else design.iterfind("{*}lvl")), *listed.iterfind("*/{*}lvl")]
        levels = {_depth(level): level for level in defined}
        styles = {style.get(qn("w:styleId")) for style in self._styles.of(paragraph)}
        linked = next((depth for depth, level in levels.items() if value(level, "pStyle") in styles), 0)
        depth = _number(self._styles.inherited(paragraph, "pPr/numPr/ilvl"), linked)
        template, counts = value(levels.get(depth), "lvlText"), self._counts[design]
        restart = value(overrides.get(depth), "startOverride") if (listed, depth) not in self._begun else ""
        self._begun.add((listed, depth))
        first = _number(value(levels.get(depth), "start"), 1)
        counts[depth] = _number(restart, counts.get(depth, first - 1) + 1)
        for deeper in [other for other in counts if other > depth]:
            if value(levels.get(deeper), "lvlRestart") != "0":
                del counts[deeper]
        if template.strip() in _DASHES:
            return "— "

        def written(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return _formatted(counts.get(level, 1), value(levels.get(level), "numFmt"))

        return re.sub(r"%([1-9])", written, template) + " " if "%" in template else ""

    def _design(self, listed: Element) -> Element | None:
        """It may only name a style, whose list has the levels."""
        design = self._designs.get(value(listed, "abstractNumId"))
        for style in self._styles.lineage(value(design, "numStyleLink")):
            return self._designs.get(value(self._lists.get(value(style, "pPr/numPr/numId")), "abstractNumId"))
        return design


def _depth(level: Element) -> int:
    return _number(level.get(qn("w:ilvl"), ""), 0)


def _formatted(count: int, style: str) -> str:
    """Numbers that Word spells out are given in figures."""
    letter = chr(ord("A") + (count - 1) % 26)
    written = in_roman(count) if "Roman" in style else letter if "Letter" in style else str(count)
    return "" if style == "none" else written.lower() if style.startswith("lower") else written
