"""Word's `.docx`, with its tracked changes accepted."""

import io
import zipfile
import zlib

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from lcr.document import Cut, Document
from lcr.errors import LcrError
from lcr.formats.files import LARGEST_FILE, MEGABYTE
from lcr.formats.markup import Element, check_size, parse_xml, tag
from lcr.formats.prose.book import book_of
from lcr.formats.prose.lines import BLANK, Line
from lcr.language import Language
from lcr.language.file_words import CONTENTS_STYLE, HEADING_STYLE

# `Fallback` repeats a drawing for older programs.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback")
_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml", "/word/comments.xml")
_VALUE = qn("w:val")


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
    styles = {style.style_id: style.name or "" for style in source.styles}
    dashed = _dashed_lists(xml.get("/word/numbering.xml"))
    notes = (_all_text(note) for name in _NOTES for note in xml.get(name, ()))
    cuts = [Cut.of("note", note) for note in notes if note.strip()]
    body = source.element.body
    etree.strip_elements(body, *_UNSEEN)
    lines = []
    for paragraph in body.iter(qn("w:p")):
        # The library's own `text` leaves out inserted words, and those in fields and smart tags.
        text = "".join(
            run.text for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph
        )
        style = styles.get(paragraph.style, "")
        if CONTENTS_STYLE.fullmatch(style):
            cuts.append(Cut.of("contents list", text))
        elif heading := HEADING_STYLE.fullmatch(style):
            lines += [Line(text.replace("\n", " "), int(heading[1])), BLANK]
        else:
            in_list = paragraph.find("{*}pPr/{*}numPr/{*}numId")
            dash = "— " * (in_list is not None and in_list.get(_VALUE) in dashed)
            lines += [*map(Line, (dash + text).split("\n")), BLANK]
    document = book_of(file, lines, language, cuts)
    fields = {"title": source.core_properties.title, "author": source.core_properties.author}
    # With no title, the author is whoever typed it.
    document.metadata = {
        k: v for k, v in fields.items() if v and fields["title"] not in ("", "Word Document")
    } | document.metadata
    return document


def _all_text(note: Element) -> str:
    return "".join(run.text or "" if tag(run) == "t" else " " for run in note.iter("{*}t", "{*}p"))


def _dashed_lists(numbering: Element | None) -> set[str]:
    """Word makes a list of the turns that one types after a dash, and the dash leaves the text."""
    if numbering is None:
        return set()
    dashed = {
        design.get(qn("w:abstractNumId"))
        for design in numbering.iterfind("{*}abstractNum")
        if any(bullet.get(_VALUE) in ("-", "–", "—") for bullet in design.findall("{*}lvl/{*}lvlText")[:1])
    }
    designs = numbering.iterfind("{*}num/{*}abstractNumId")
    return {design.getparent().get(qn("w:numId")) for design in designs if design.get(_VALUE) in dashed}
