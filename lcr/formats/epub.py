"""EPUB 2 and 3."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from urllib.parse import unquote

from lcr.document import Cut, Document
from lcr.errors import LcrError
from lcr.formats.chapters import find_chapters
from lcr.formats.files import MEGABYTE
from lcr.formats.markup import LARGEST_XML, Element, TextWalker, parse_xml, tag, words
from lcr.formats.paratext import without_contents, without_gutenberg
from lcr.formats.plain import assemble

_HEADINGS = ("h1", "h2", "h3", "h4")
_BLOCKS = frozenset({*_HEADINGS, *"body h5 h6 p div li blockquote section tr pre dd dt hr".split()})
_SEMANTICS = ("{http://www.idpf.org/2007/ops}type", "role", "class")
_NOTE = re.compile(r"(doc-)?((foot|end|rear)notes?|noteref|fnanchor|sdfootnote\w*)")
_NAVIGATION = re.compile(r"(doc-)?(toc|landmarks|page-list|cover|colophon|copyright-page|pg-boilerplate)")
_PAGE_NUMBER = re.compile(r"(doc-)?pagebreak|pagenum")
_FIELDS = {
    "title": "title",
    "creator": "author",
    "date": "date",
    "language": "language",
    "publisher": "publisher",
    "identifier": "identifier",
}


class _Archive:
    """Reads members within one budget of unpacked bytes, whatever sizes the archive claims."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file, self.zip = file, zipfile.ZipFile(io.BytesIO(data))
        self.names = set(self.zip.namelist())
        self._budget = LARGEST_XML

    def xml(self, name: str) -> Element:
        if name not in self.names:
            raise LcrError(f"{self.file}: a broken EPUB, which lacks {name}")
        with self.zip.open(name) as member:
            data = member.read(self._budget + 1)
        self._budget -= len(data)
        if self._budget < 0:
            raise LcrError(f"{self.file}: unpacks to over the limit of {LARGEST_XML // MEGABYTE} MB of XML")
        return parse_xml(data, f"{self.file} ({name})")


def parse(data: bytes, file: str) -> Document:
    try:
        return _read(_Archive(data, file))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise LcrError(f"{file}: not a readable EPUB ({error})") from error


def _read(archive: _Archive) -> Document:
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    package_name = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(package_name or "a package file")
    pages, skipped = _spine(package, posixpath.dirname(package_name))
    if "META-INF/encryption.xml" in archive.names:
        # Fonts are often obfuscated in books that are free to read.
        references = archive.xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in references} & set(pages):
            raise LcrError(f"{archive.file}: locked by DRM; use a copy without it")
    walker = TextWalker(_BLOCKS, _stand_in, _cut_reason, [Cut.of("navigation or notes", s) for s in skipped])
    for page in pages:
        for body in archive.xml(page).iterfind("{*}body"):
            walker.walk(body)
    metadata = {ours: words(package.find(f"{{*}}metadata//{{*}}{name}")) for name, ours in _FIELDS.items()}
    kept = without_contents(without_gutenberg(walker.paragraphs, walker.cuts, {}), walker.cuts)
    document = assemble(archive.file, [(None, kept)])
    document.chapters = find_chapters(document.text)
    if not document.chapters:
        document = assemble(archive.file, _by_heading(walker, kept))
    document.cuts = walker.cuts
    document.metadata = {name: value for name, value in metadata.items() if value}
    return document


def _spine(package: Element, folder: str) -> tuple[list[str], list[str]]:
    """The pages to read, in order, and those that are not the book's text."""

    def member(element: Element) -> str:
        return posixpath.normpath(posixpath.join(folder, unquote(element.get("href", ""))))

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    guides = package.iterfind("{*}guide/{*}reference")
    aside = {member(guide) for guide in guides if guide.get("type") in ("toc", "cover", "notes")}
    pages: list[str] = []
    skipped: list[str] = []
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is None:
            pages.append(f"the spine's item {reference.get('idref')}")
            continue
        is_text = "html" in item.get("media-type", "html") and reference.get("linear") != "no"
        is_navigation = "nav" in item.get("properties", "").split() or member(item) in aside
        (pages if is_text and not is_navigation else skipped).append(member(item))
    return pages, skipped


def _by_heading(walker: TextWalker, kept: list[str]) -> list[tuple[str | None, list[str]]]:
    """Chapters start at the commonest level of heading."""
    headings = [(tag(e), walker.paragraphs[a]) for e, a, b in walker.ranges if tag(e) in _HEADINGS and b > a]
    levels = Counter(level for level, _ in reversed(headings))
    commonest = max(levels, key=levels.__getitem__, default="")
    titles = {title for level, title in headings if level == commonest}
    walker.paragraphs = kept
    return walker.sections({index: text for index, text in enumerate(kept) if text in titles})


def _is(element: Element, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(word) for name in _SEMANTICS for word in element.get(name, "").split())


def _stand_in(element: Element) -> str | None:
    if tag(element) == "br":
        return " "
    return "" if tag(element) in ("script", "style", "svg") or _is(element, _PAGE_NUMBER) else None


def _cut_reason(element: Element) -> str | None:
    if tag(element) == "nav" or _is(element, _NAVIGATION):
        return "navigation or front matter"
    if tag(element) == "aside" or _is(element, _NOTE) or _is_call(element):
        return "note"
    # EPUB 2 has no mark for a note, but its paragraph opens with a link back to the call.
    opens_with_child = tag(element) == "p" and len(element) and not (element.text or "").strip()
    if opens_with_child and len(words(element[0])) < 8 and any(map(_is_call, element[0].iter())):
        return "note"
    return None


def _is_call(element: Element) -> bool:
    is_link = tag(element) == "a" and "#" in element.get("href", "")
    return is_link and bool(re.fullmatch(r"[\[(]?(\d{1,4}|\*+)[\]).]?", words(element)))
