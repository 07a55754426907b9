"""What TEI and EPUB share: XML parsed safely, and its running text."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from lxml import etree

from lcr.document import Cut
from lcr.errors import LcrError, broken_line
from lcr.formats.files import MEGABYTE, decode

Element: TypeAlias = etree._Element

LARGEST_XML = 50 * MEGABYTE

_DECLARATION = re.compile(r"<\?xml\s[^>]*\?>")
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]\w{1,30};")


def parse_xml(data: bytes, file: str) -> Element:
    """Refuses declared entities. libxml2 itself refuses nesting deeper than 256."""
    if len(data) > LARGEST_XML:
        raise LcrError(f"{file}: larger than the limit of {LARGEST_XML // MEGABYTE} MB of XML")
    source = decode(data, file)
    if "<!ENTITY" in source:
        line = source.count("\n", 0, source.index("<!ENTITY")) + 1
        raise broken_line(file, line, "declares an XML entity, which is refused as unsafe")
    # Editors change a file's encoding without changing its declaration.
    source = _DECLARATION.sub("", source, count=1)
    source = _HTML_ENTITY.sub(lambda name: html.escape(html.unescape(name[0])), source)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        raise broken_line(file, error.lineno or 1, f"broken XML ({error.msg})") from error


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


@dataclass
class TextWalker:
    """Gathers paragraphs. `stand_in` gives the text that replaces an element, or None to enter it."""

    blocks: frozenset[str]
    stand_in: Callable[[Element], str | None]
    cut_reason: Callable[[Element], str | None]
    cuts: list[Cut] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    # Each block element, with the range of paragraphs inside it.
    ranges: list[tuple[Element, int, int]] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)

    def walk(self, element: Element) -> None:
        if (replacement := self.stand_in(element)) is not None:
            self._pieces.append(replacement)
        elif reason := self.cut_reason(element):
            self.cuts.append(Cut.of(reason, words(element)))
        else:
            is_block = tag(element) in self.blocks
            first = self._end_paragraph() if is_block else 0
            self._pieces.append(element.text or "")
            for child in element:
                self.walk(child)
                self._pieces.append(child.tail or "")
            if is_block:
                self.ranges.append((element, first, self._end_paragraph()))

    def sections(self, titles: dict[int, str]) -> list[tuple[str | None, list[str]]]:
        """The paragraphs, split at each index in `titles`."""
        edges = sorted({0, *titles, len(self.paragraphs)})
        return [(titles.get(a), self.paragraphs[a:b]) for a, b in zip(edges, edges[1:], strict=False)]

    def _end_paragraph(self) -> int:
        if text := "".join(self._pieces).strip():
            self.paragraphs.append(text)
        self._pieces.clear()
        return len(self.paragraphs)
