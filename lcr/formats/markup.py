"""What the formats with markup share: XML parsed safely, and its running text."""

import html
import re
from typing import TypeAlias

from lxml import etree

from lcr.document import Cut
from lcr.errors import LcrError, broken_line
from lcr.formats.files import MEGABYTE, decode

Element: TypeAlias = etree._Element

LARGEST_XML = 50 * MEGABYTE

_DECLARATION = re.compile(r"<\?xml\s[^>]*\?>")
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]\w{1,30};")


def check_size(size: int, file: str) -> None:
    if size > LARGEST_XML:
        raise LcrError(f"{file}: larger than the limit of {LARGEST_XML // MEGABYTE} MB of XML or HTML")


def parse_xml(data: bytes, file: str) -> Element:
    """Refuses declared entities. libxml2 itself refuses nesting deeper than 256."""
    check_size(len(data), file)
    source = decode(data, file, declares=True)
    if "<!ENTITY" in source:
        line = source.count("\n", 0, source.index("<!ENTITY")) + 1
        raise broken_line(file, line, "declares an XML entity, which is refused as unsafe")
    source = _DECLARATION.sub("", source, count=1)
    source = _HTML_ENTITY.sub(lambda name: html.escape(html.unescape(name[0])), source)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        raise broken_line(file, error.lineno or 1, f"broken XML ({error.msg})") from error


def tag(element: Element | None) -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2]


def words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


class TextWalker:
    """Gathers paragraphs. A format says which elements are blocks, and what to do with the others."""

    blocks: frozenset[str]

    def __init__(self) -> None:
        self.cuts: list[Cut] = []
        self.paragraphs: list[str] = []
        # Each block element, with the range of paragraphs inside it.
        self.ranges: list[tuple[Element, int, int]] = []
        self.pieces: list[str] = []

    def stand_in(self, element: Element) -> str | None:
        """The text that replaces an element, or None to enter it."""
        raise NotImplementedError

    def cut(self, element: Element) -> Cut | None:
        raise NotImplementedError

    def piece(self, text: str, parent: Element) -> str:
        """What a text between two tags adds to its paragraph."""
        raise NotImplementedError

    def walk(self, element: Element) -> None:
        if (replacement := self.stand_in(element)) is not None:
            self.pieces.append(replacement)
        elif cut := self.cut(element):
            self.cuts += [cut] * bool(cut.characters)
            self.pieces.append(" " * (tag(element) in self.blocks))
        else:
            is_block = tag(element) in self.blocks
            first = self._end_paragraph() if is_block else 0
            self.pieces.append(self.piece(element.text or "", element))
            for child in element:
                self.walk(child)
                self.pieces.append(self.piece(child.tail or "", element))
            if is_block:
                self.ranges.append((element, first, self._end_paragraph()))

    def _end_paragraph(self) -> int:
        if text := "".join(self.pieces).strip():
            self.paragraphs.append(text)
        self.pieces.clear()
        return len(self.paragraphs)
