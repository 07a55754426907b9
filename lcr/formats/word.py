"""Word's `.docx` as Word shows it, with its tracked changes accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import compress

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from lcr.document import Cut, Document
from lcr.errors import LcrError
from lcr.formats.files import LARGEST_FILE, MEGABYTE, one_line
from lcr.formats.markup import Element, check_size, parse_xml, tag
from lcr.formats.prose.book import book_of
from lcr.formats.prose.lines import BLANK, Line
from lcr.formats.word_styles import Lists, Styles
from lcr.language import Language

# `Fallback` repeats a drawing for older programs.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback")
_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml", "/word/comments.xml")
_STAND_INS = {"tab": " ", "ptab": " ", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
# The Symbol font, where it differs from ASCII. Word writes its codes from U+F000.
_SYMBOLS = dict(zip(b"abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True))
_SYMBOLS |= dict(zip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True))
_SYMBOLS |= {0x2D: "–", 0xB0: "°", 0xB4: "×", 0xBC: "…", 0xBE: "—"}
_PRIVATE = re.compile("[\uf000-\uf0ff]")
# Until it is known whether a page or a column ends inside a sentence.
_NEW_PAGE = "\f"


def parse(data: bytes, file: str, language: Language) -> Document:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        check_size(sum(m.file_size for m in members if "media/" not in m.filename), file)
        if sum(member.file_size for member in members) > LARGEST_FILE:
            raise LcrError(f"{file}: unpacks to over the limit of {LARGEST_FILE // MEGABYTE} MB")
        source = docx.Document(io.BytesIO(data))
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        OpcError,
        KeyError,
        ValueError,
        etree.XMLSyntaxError,
    ) as error:
        raise LcrError(f"{file}: not a readable Word document ({error})") from error
    parts = {str(part.partname): part for part in source.part.package.iter_parts()}
    xml = {
        name: parse_xml(parts[name].blob, file) for name in (*_NOTES, "/word/numbering.xml") if name in parts
    }
    styles = Styles(source.styles.element)
    notes = (_all_text(note) for name in _NOTES for note in xml.get(name, ()))
    cuts = [Cut.of("note", note) for note in notes if note.strip()]
    lines = list(_lines(source.element.body, styles, Lists(xml.get("/word/numbering.xml"), styles), cuts))
    document = book_of(file, lines, language, cuts)
    fields = {"title": source.core_properties.title, "author": source.core_properties.author}
    # With no title, the author is whoever typed it.
    document.metadata = {
        k: v for k, v in fields.items() if v and fields["title"] not in ("", "Word Document")
    } | document.metadata
    return document


def _all_text(note: Element) -> str:
    return "".join(run.text or "" if tag(run) == "t" else " " for run in note.iter("{*}t", "{*}p"))


def _lines(body: Element, styles: Styles, lists: Lists, cuts: list[Cut]) -> Iterator[Line]:
    gone = ("{*}pPr/{*}rPr/{*}del", "{*}pPr/{*}rPr/{*}moveFrom")
    unended = {p for p in body.iter(qn("w:p")) if any(p.find(path) is not None for path in gone)}
    etree.strip_elements(body, *_UNSEEN)
    text = ""
    for paragraph in body.iter(qn("w:p")):
        # The library's own `text` leaves out inserted words, and those in fields and smart tags.
        runs = [run for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph]
        hidden = [styles.is_hidden(run, paragraph) for run in runs]
        if unseen := "".join(map(_text_of, compress(runs, hidden))).strip():
            cuts.append(Cut.of("hidden text", unseen))
        text += "".join(_text_of(run) for run, is_hidden in zip(runs, hidden, strict=True) if not is_hidden)
        # A paragraph whose mark is deleted or hidden goes on in the next.
        mark = paragraph.find("{*}pPr")
        if paragraph in unended or (mark is not None and styles.is_hidden(mark, paragraph)):
            continue
        text = re.sub(rf"(?<=[\w,;]) ?{_NEW_PAGE}", " ", text).replace(_NEW_PAGE, "\n")
        marker = lists.marker(paragraph)
        if styles.is_contents(paragraph):
            cuts.append(Cut.of("contents list", text))
        elif level := styles.heading_level(paragraph):
            yield from (Line(marker + text.replace("\n", " "), level), BLANK)
        elif text.strip() or marker != "— ":
            yield from (*map(Line, (marker + text).split("\n")), BLANK)
        text = ""
    yield Line(text)


def _text_of(run: Element) -> str:
    fonts, pieces = run.find("{*}rPr/{*}rFonts"), []
    font = "" if fonts is None else fonts.get(qn("w:ascii"), "")
    for part in run:
        if tag(part) == "t":
            pieces.append(_PRIVATE.sub(lambda found: _symbol(ord(found[0]), font), part.text or ""))
        elif tag(part) == "sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := part.get(qn("w:char"), "")):
            pieces.append(_symbol(int(code, 16), part.get(qn("w:font"), "")))
        elif tag(part) == "br" and part.get(qn("w:type")) in ("page", "column"):
            pieces.append(_NEW_PAGE)
        else:
            pieces.append(_STAND_INS.get(tag(part), ""))
    return "".join(pieces)


def _symbol(code: int, font: str) -> str:
    """Those of Wingdings and its like are ornaments."""
    is_private, place = code >> 8 == 0xF0, code & 0xFF
    if font == "Symbol" and (is_private or code == place):
        return _SYMBOLS.get(place, chr(place) if place < 0x7F else "")
    return "" if is_private or "dings" in font else one_line(chr(code))
