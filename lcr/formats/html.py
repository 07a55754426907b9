"""HTML: a page of its own, or the pages of an EPUB."""

import copy
import re
from itertools import islice
from urllib.parse import unquote, urldefrag, urljoin

from lxml import etree

from lcr.document import Cut, Document, count_words
from lcr.errors import LcrError
from lcr.formats.files import CONTROLS, decode, normalised
from lcr.formats.markup import Element, TextWalker, check_size, tag, words
from lcr.formats.prose.book import book_of
from lcr.formats.prose.lines import BLANK, Line
from lcr.language import Language
from lcr.language.headings import LONGEST_HEADING

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt figcaption figure footer form
    header hr html li main ol p pre section summary table td th tr ul""".split()
).union(_HEADINGS)
_UNSEEN = ("head", "script", "style", "svg", "template", "noscript", "button", "select", "rt", "rp")
_MEANINGS = ("{http://www.idpf.org/2007/ops}type", "epub:type", "role", "class", "id")
_NOTE = re.compile(r"(doc-)?(foot|end|rear)notes?|sdfootnote|references|reference-text|MsoFootnoteText")
_CALL = re.compile(r"(doc-)?noteref|fnanchor|sdfootnoteanc|reference|footnote-ref")
_APPARATUS = re.compile(
    r"(doc-)?(toc|landmarks|page-list|cover|colophon|copyright-page|imprint)|ws-noexport|noprint|headertemplate"
    r"|licenseContainer|printfooter|catlinks|mw-editsection|mw-jump-link|siteSub|mw-navigation|contentinfo"
)
_GUTENBERG = re.compile(r"pg-boilerplate")
_PAGE_NUMBER = re.compile(r"(doc-)?pagebreak|pagenum")
_MARK = re.compile(r"[\[(]?(\d{1,4}|\*+|[a-z](?=[\])]))[\]).]?")
_AS_BLOCK = re.compile(r"display\s*:\s*block")
_CONTENTS = (".//div[@id='mw-content-text']", ".//main")
_DECLARATION = re.compile(r"<\?xml\s[^>]*\?>")
# More than this under a name such as `cover` is the story, in a page that reuses a style.
_LONGEST_APPARATUS = 400


def parse_page(data: bytes, file: str, language: Language) -> Document:
    check_size(len(data), file)
    return parse(normalised(decode(data, file, declares=True)), file, language)


def parse(source: str, file: str, language: Language) -> Document:
    check_size(len(source), file)
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True)
    root = etree.fromstring(_DECLARATION.sub("", CONTROLS.sub("", source)) or " ", parser)
    # At its limits the parser stops, and gives what it has.
    if errors := parser.error_log.filter_from_fatals():
        raise LcrError(
            f"{file}: HTML that is too deeply nested or too long to read ({errors[0].message.split(',')[0]})"
        )
    reader = PageReader()
    # Pages pasted one after the other have a root each.
    roots = [] if root is None else [root, *root.itersiblings()]
    reader.note_styles("".join(style.text or "" for page in roots for style in page.iter("style")))
    contents = [_content(page, reader.cuts) for page in roots]
    document = book_of(
        file, [line for content in contents for line in reader.lines(content, "")], language, reader.cuts
    )
    title = words(roots[0].find("head/title")) if roots else ""
    document.metadata = ({"title": title} if title else {}) | document.metadata
    return document


def _content(page: Element, cuts: list[Cut]) -> Element:
    """Of a page saved from a site, the part that it calls its content, if little else is there."""
    path = next((path for path in _CONTENTS if len(page.findall(path)) == 1), None)
    if path is None:
        return page
    around = copy.deepcopy(page)
    around.find(path).clear(keep_tail=True)
    etree.strip_elements(around, *_UNSEEN, with_tail=False)
    if unlinked_words(around) > _LONGEST_APPARATUS:
        return page
    cuts.append(Cut.of("the site's menus", words(around)))
    return page.find(path)


class PageReader(TextWalker):
    """Reads pages in order, and remembers where the calls of notes lead."""

    blocks = _BLOCKS

    def __init__(self) -> None:
        super().__init__()
        self._page = ""
        self._called: set[str] = set()
        self._block_classes: set[str] = set()

    def note_styles(self, css: str) -> None:
        """Which classes start a line. One that floats is an ornate first letter."""
        for selectors, _, rules in (rule.rpartition("{") for rule in css.split("}")):
            if _AS_BLOCK.search(rules) and "float" not in rules:
                self._block_classes.update(re.findall(r"\.([\w-]+)\s*(?:,|$)", selectors))

    def walk(self, element: Element) -> None:
        gap = " " * self._is_apart(element)
        self.pieces.append(gap)
        super().walk(element)
        self.pieces.append(gap)

    def _is_apart(self, element: Element) -> bool:
        """Whether an inline element is shown on a line of its own. In a heading, its capital says so too."""
        if tag(element) in _BLOCKS or not (element.text or "").strip()[1:]:
            return False
        if _AS_BLOCK.search(element.get("style", "")) or self._block_classes & {
            *element.get("class", "").split()
        }:
            return True
        last = next(filter(None, reversed(self.pieces)), " ")[-1]
        is_joined = (last.isdigit() or last.islower()) and element.text[0].isupper()
        return is_joined and tag(element) != "sup" and tag(element.getparent()) in _HEADINGS

    def lines(self, page: Element, name: str) -> list[Line]:
        self._page, self.paragraphs, self.ranges = name, [], []
        self.walk(page)
        levels = {
            first: int(tag(element)[1])
            for element, first, end in self.ranges
            if tag(element) in _HEADINGS and first < end and len(self.paragraphs[first]) <= LONGEST_HEADING
        }
        lines = []
        for index, paragraph in enumerate(self.paragraphs):
            texts = [paragraph.replace("\n", " ")] if index in levels else paragraph.split("\n")
            lines += [*(Line(text, levels.get(index, 0)) for text in texts), BLANK]
        return lines

    def piece(self, text: str, parent: Element) -> str:
        is_preformatted = "\n" in text and (
            tag(parent) == "pre" or next(parent.iterancestors("{*}pre"), None) is not None
        )
        return text if is_preformatted else re.sub(r"[ \t\n\f]+", " ", text)

    def stand_in(self, element: Element) -> str | None:
        name = tag(element)
        if name == "br":
            return "\n"
        if name == "img":
            # An ornate first letter.
            return letter if re.fullmatch(r"[^\W\d]'?", letter := element.get("alt", "")) else ""
        is_page_number = _means(element, _PAGE_NUMBER) and count_words(words(element)) <= 3
        return "" if name in _UNSEEN or is_page_number else None

    def cut(self, element: Element) -> Cut | None:
        name = tag(element)
        if name in ("html", "body"):
            return None
        if self._is_note(element) or (_means(element, _NOTE, ids=False) and name != "a"):
            return Cut.of("note", words(element))
        if _is_call(element):
            self._called.update(self._address(link.get("href", "")) for link in element.iter("{*}a"))
            return Cut.of("note", words(element))
        if _means(element, _GUTENBERG):
            return Cut.of("Project Gutenberg licence", words(element))
        # On a title, such a name is only an anchor, and the title shows the list that follows for what it is.
        is_named = name not in _HEADINGS and _means(element, _APPARATUS, ids=name != "p")
        if (name == "nav" or is_named) and unlinked_words(element) <= _LONGEST_APPARATUS:
            return Cut.of("navigation or front matter", words(element))
        return Cut.of("contents list", words(element)) if _is_list_of_links(element) else None

    def _is_note(self, element: Element) -> bool:
        """With no name for it, a note is a paragraph that a call leads to, and that opens with its mark."""
        if not self._called or tag(element) not in ("p", "li", "dd", "div", "aside"):
            return False
        opening = [element]
        while len(opening[-1]) and not (opening[-1].text or "").strip():
            opening.append(opening[-1][0])
        if not opening[-1].text and (after_anchor := opening[-1].getnext()) is not None and len(opening) > 1:
            opening.append(after_anchor)
        names = (node.get(attribute) for node in opening for attribute in ("id", "name"))
        if not any(self._address(f"#{name}") in self._called for name in names if name):
            return False
        inner_blocks = (inner for inner in element.iterdescendants() if tag(inner) in _BLOCKS)
        is_alone = len(list(islice(inner_blocks, 2))) < 2
        is_item = tag(element) in ("li", "aside") and self._address(f"#{element.get('id')}") in self._called
        return is_item or (is_alone and bool(re.match(r"[\[(↑^]|\d|\*", words(element))))

    def _address(self, link: str) -> str:
        return address(self._page, link)


def address(page: str, link: str) -> str:
    """Where a link of that page leads."""
    try:
        return unquote(urljoin(f"/{page}", link)).lstrip("/")
    except ValueError:
        return link


def page_of(target: str) -> str:
    return urldefrag(target).url


def unlinked_words(element: Element) -> int:
    linked = sum(count_words(words(link)) for link in element.iter("{*}a") if link.get("href"))
    return count_words(words(element)) - linked


def _means(element: Element, pattern: re.Pattern[str], ids: bool = True) -> bool:
    attributes = _MEANINGS if ids else _MEANINGS[:-1]
    return any(pattern.fullmatch(word) for name in attributes for word in element.get(name, "").split())


def _is_call(element: Element) -> bool:
    """A link on a bare figure is a call only if it is raised, or follows a word without a blank."""
    if tag(element) not in ("a", "sup", "span") or len(text := words(element)) > 12:
        return False
    if _means(element, _CALL, ids=False):
        return bool(_MARK.fullmatch(text)) or tag(element) == "sup" or len(text) <= 1 or text.islower()
    if tag(element) != "a" or "#" not in element.get("href", "") or not _MARK.fullmatch(text):
        return False
    previous, parent = element.getprevious(), element.getparent()
    before = (parent.text if previous is None else previous.tail or words(previous)) or " "
    is_raised = tag(parent) == "sup" or element.find(".//{*}sup") is not None
    return is_raised or not text[0].isdigit() or not before[-1].isspace()


def _is_list_of_links(element: Element) -> bool:
    if tag(element) == "p" and len(element.findall("{*}a[@href]")) > 2:
        return not unlinked_words(element)
    if tag(element) not in ("table", "ul", "ol", "dl") or any(
        tag(inner) in _HEADINGS for inner in element.iter()
    ):
        return False
    rows = [row for row in element.iter("{*}tr", "{*}li", "{*}dt") if words(row)]
    links = [[link for link in row.iter("{*}a") if link.get("href") and not _is_call(link)] for row in rows]
    is_short = count_words(words(element)) <= 30 * len(rows)
    if len(rows) < 2 or not is_short or sum(map(bool, links)) < 0.8 * len(rows):
        return False
    is_mostly_links = unlinked_words(element) < count_words(words(element)) / 2
    return is_mostly_links or all(words(row)[-1].isdigit() for row in rows[1:])
