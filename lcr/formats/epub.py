"""EPUB 2 and 3."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from lcr.document import Cut, Document, count_words
from lcr.errors import LcrError
from lcr.formats.files import MEGABYTE, normalised
from lcr.formats.html import PageReader, address, page_of
from lcr.formats.markup import LARGEST_XML, Element, parse_xml, tag, words
from lcr.formats.prose.book import book_of
from lcr.formats.prose.lines import Line, may_be_prose
from lcr.language import Language

_FIELDS = {"title": "title", "creator": "author"}
_FIELDS |= {name: name for name in ("date", "language", "publisher", "identifier")}
_TYPE = "{http://www.idpf.org/2007/ops}type"
_UTF_8_NAME = 0x800
# For each kind of page that is not the story, the most words of sentences that it may hold.
# One with more is kept, since a guide may point at a page that holds the whole book.
_MOST_PROSE = {
    **dict.fromkeys(("toc", "cover", "title-page", "titlepage", "halftitlepage", "loi", "frontmatter"), 0),
    **dict.fromkeys(("copyright-page", "colophon", "imprint", "non-linear"), 500),
    **dict.fromkeys(("notes", "footnotes", "endnotes", "rearnotes"), 10**9),
}
_SHORTEST_SENTENCE = 10
_LISTED_LEVEL = 7


class _Archive:
    """Reads members within one budget of unpacked bytes, whatever sizes the archive claims."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file, self.zip = file, zipfile.ZipFile(io.BytesIO(data))
        # An EPUB's names are UTF-8, whether or not the program that zipped it says so.
        self.members = {}
        for member in self.zip.infolist():
            is_marked, name = member.flag_bits & _UTF_8_NAME, member.filename
            self.members[normalised(name if is_marked else name.encode("cp437").decode(errors="replace"))] = (
                member
            )
        self._budget = LARGEST_XML

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name), f"{self.file} ({name})")

    def read(self, name: str) -> bytes:
        if normalised(name) not in self.members:
            raise LcrError(f"{self.file}: a broken EPUB, which lacks {name}")
        with self.zip.open(self.members[normalised(name)]) as member:
            data = member.read(self._budget + 1)
        self._budget -= len(data)
        if self._budget < 0:
            raise LcrError(f"{self.file}: unpacks to over the limit of {LARGEST_XML // MEGABYTE} MB of XML")
        return data


class _Package:
    """What the book says of its own pages, each known by its name in the archive."""

    def __init__(self, archive: _Archive) -> None:
        rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
        self.name = "" if rootfile is None else rootfile.get("full-path", "")
        self.root = archive.xml(self.name or "a package file")
        items = {item.get("id"): item for item in self.root.iterfind("{*}manifest/{*}item")}
        self.pages: list[str] = []
        guide = self.root.iterfind("{*}guide/{*}reference")
        self.kinds = {self._member(entry): entry.get("type", "") for entry in guide}
        # The places that its table of contents leads to.
        self.listed: set[str] = set()
        navigation = [self._member(item) for item in items.values() if _is_navigation(item)]
        for reference in self.root.iterfind("{*}spine/{*}itemref"):
            item = items.get(reference.get("idref"))
            page = f"the spine's item {reference.get('idref')}" if item is None else self._member(item)
            if item is None or ("html" in item.get("media-type", "html") and page not in navigation):
                self.pages.append(page)
            if reference.get("linear") == "no":
                self.kinds.setdefault(page, "non-linear")
        for name in navigation:
            if normalised(name) in archive.members:
                self._read_navigation(name, archive.xml(name))

    def metadata(self) -> dict[str, str]:
        found = {ours: words(self.root.find(f"{{*}}metadata//{{*}}{name}")) for name, ours in _FIELDS.items()}
        return {name: value for name, value in found.items() if value}

    def _read_navigation(self, name: str, root: Element) -> None:
        self.listed |= {
            address(name, point.get("src", "")) for point in root.iterfind(".//{*}navPoint/{*}content")
        }
        for navigation in root.iter("{*}nav"):
            for link in navigation.iter("{*}a"):
                target, kind = address(name, link.get("href", "")), link.get(_TYPE, "")
                if navigation.get(_TYPE) == "toc":
                    self.listed.add(target)
                elif kind == "bodymatter" and page_of(target) in self.pages:
                    before = self.pages[: self.pages.index(page_of(target))]
                    self.kinds = dict.fromkeys(before, "frontmatter") | self.kinds
                elif kind:
                    self.kinds[target] = kind

    def _member(self, element: Element) -> str:
        return address(self.name, element.get("href", ""))


def parse(data: bytes, file: str, language: Language) -> Document:
    try:
        return _read(_Archive(data, file), language)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise LcrError(f"{file}: not a readable EPUB ({error})") from error


def _read(archive: _Archive, language: Language) -> Document:
    locked: set[str] = set()
    if "META-INF/encryption.xml" in archive.members:
        references = archive.xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        locked = {address("", reference.get("URI", "")) for reference in references}
    # Fonts are often obfuscated in books that are free to read.
    if any(name.lower().endswith(("htm", "html", "xml")) for name in locked):
        raise LcrError(f"{archive.file}: locked by DRM; use a copy without it")
    package, reader = _Package(archive), PageReader()
    for sheet in (name for name in archive.members if name.endswith(".css")):
        reader.note_styles(archive.read(sheet).decode(errors="replace"))
    lines: list[Line] = []
    for page in dict.fromkeys(package.pages):
        read = reader.lines(archive.xml(page), page)
        if _prose(read, language) <= _MOST_PROSE.get(package.kinds.get(page, ""), -1):
            reader.cuts.append(
                Cut.of("navigation, front matter or notes", "\n".join(line.text for line in read))
            )
            continue
        titles = set(_listed_titles(reader, page, package.listed))
        lines += [Line(text, level or _LISTED_LEVEL * (text in titles)) for text, level in read]
    document = book_of(archive.file, lines, language, reader.cuts)
    document.metadata = package.metadata()
    return document


def _is_navigation(item: Element) -> bool:
    return "nav" in item.get("properties", "").split() or item.get("media-type") == "application/x-dtbncx+xml"


def _prose(lines: list[Line], language: Language) -> int:
    counts = (
        count_words(text) for text, level in lines if not level and may_be_prose(text.strip(), language)
    )
    return sum(count for count in counts if count >= _SHORTEST_SENTENCE)


def _listed_titles(reader: PageReader, page: str, listed: set[str]) -> Iterator[str]:
    """The short paragraphs of the page just read that the table of contents leads to."""
    for element, first, end in reader.ranges:
        anchors = (anchor.get("id") for anchor in (element, *element.iterchildren("{*}a", "{*}span")))
        is_listed = (
            page in listed if tag(element) == "body" else any(f"{page}#{a}" in listed for a in anchors)
        )
        if is_listed and first < end and count_words(reader.paragraphs[first]) < _SHORTEST_SENTENCE:
            yield reader.paragraphs[first]
