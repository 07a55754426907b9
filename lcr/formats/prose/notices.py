"""What digital libraries put around a book. Each notice has a mark of its own, and an end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from lcr.document import Cut
from lcr.formats.prose.lines import Line, Passage, filled, may_be_prose, sentence_words, without
from lcr.language.headings import heading_of

_START = re.compile(r"\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT", re.IGNORECASE)
_END = re.compile(r"(\*{3} ?)?END OF (THE |THIS )?PROJECT GUTENBERG", re.IGNORECASE)
_GUTENBERG_FIELD = re.compile(r"(Title|Author|Translator|Language|Release date): *(\S[^\[]*)", re.IGNORECASE)
_GUTENBERG = re.compile(r"project gutenberg|gutenberg\.(org|net)", re.IGNORECASE)
_LEGAL = re.compile(
    r"\b(licen[cs]e|e-?(books?|texts?)|copyright|donations?|refund|warrant(y|ies)|trademark|electronic works?"
    r"|pglaf|this agreement|paragraph 1|tax (exempt|deductible)|redistribut\w+)\b",
    re.IGNORECASE,
)
_FRENCH = re.compile(r"[àâçéèêîôù«»]|^[—–]|\b(?:les?|la|une?|des?|du|et|au|dans|sur|pour)\b", re.IGNORECASE)
# The most characters of a licence between two of its lines that show what it is.
_LEGAL_GAP = 1500
_CREDIT = re.compile(r"(Produced by|E-?text prepared by|This (e-?book|file) was produced)\b", re.IGNORECASE)
_CREDIT_LINES = 8

# The first line, the last, and the reason. A notice without its last line is not cut.
_FRAMED = [
    (re.compile(first, re.IGNORECASE), re.compile(last, re.IGNORECASE), reason)
    for first, last, reason in (
        (
            "(Rappel de votre demande|Reminder of your request) ?:",
            r"(pour ce document|for this document|^(document )?(est de|is) |^).{0,12}\d ?%\W*$|\(OCR\)\W*$",
            "Gallica's notice",
        ),
        (r"1/ Les contenus accessibles sur le site Gallica", r"@bnf\.fr", "Gallica's notice"),
        (r"-+ ATTENTION : CONSERVEZ CETTE LICENCE", "FIN DE LA LICENCE ABU", "ABU's licence"),
        (r"-+ ATTENTION : CONSERVEZ CET EN-T[EÊ]TE", "D[EÉ]BUT DU FICHIER", "ABU's licence"),
    )
]
_FRAMED_LINES = 80
_AFTER_FRAME = re.compile(r"taux de reconnaissance estimé|^En savoir plus sur l.OCR|^-+$")
_GALLICA_FIELD = re.compile(r"(Titre|Auteur|Date d.édition) ?: *(\S[^/]*?)\s*(?:/|\. Auteur du texte|$)")
_FIELD_NAMES = {"titre": "title", "auteur": "author", "date d'édition": "date", "date d’édition": "date"}
_STAMP = re.compile(r"Source gallica\.bnf\.fr\b.{0,100}|-+ FIN DU FICHIER .*", re.IGNORECASE)
_EXPORTED = re.compile(r"(Exporté de|Exported from) Wikisource\b.{0,40}")
_TITLE_PAGE_LINES = 6

_ABOUT = re.compile(r"[ÀA] propos de cette édition (électronique|numérique)|About this digital edition", re.I)
_ABOUT_WORDS = re.compile(
    r"wikisource|bénévoles|creative commons|licence libre|domaine public|libres? de droits?|contributeurs"
    r"|e-?books?\b|https?://|www\.|site web|conversion informatique|livre (électronique|numérique)|^↑"
    r"|nous aider à faire connaître|^votre aide est|textes sont livrés|^\W*(dispositions|qualité|élaboration)"
    r"( de ce livre)? ?:|^\W*[^\W\d]+ 20\d\d\W*$",
    re.IGNORECASE,
)
_LONGEST_CREDIT = 1500


def without_notices(lines: list[Line], cuts: list[Cut]) -> tuple[list[Line], dict[str, str]]:
    """Also gives the title, the author and so on, from the notices."""
    texts = [line.text.strip() for line in lines]
    passages = sorted([*_gutenberg(texts), *_stamps(texts)])
    fields = _fields(text for start, end, _ in passages for text in texts[start:end])
    return without(lines, lambda _: passages, cuts), fields


def credits_pages(paragraphs: Sequence[str]) -> Iterator[Passage]:
    """`À propos de cette édition électronique`, up to a heading or a sentence about something else."""
    end = 0
    for index, paragraph in enumerate(paragraphs):
        if index >= end and _ABOUT.fullmatch(paragraph.rstrip(". ")):
            others = (i for i in range(index + 1, len(paragraphs)) if not _is_credit(paragraphs[i]))
            end = next(others, len(paragraphs))
            yield Passage(index, end, "credits of the edition")


def _gutenberg(texts: Sequence[str]) -> Iterator[Passage]:
    """Each volume's header, credit and licence."""
    done = 0
    yield from _credit(texts, 0)
    for index, text in enumerate(texts):
        if index < done:
            continue
        if _START.match(text):
            # A long title wraps the mark.
            closing = (i for i in range(index, min(index + 3, len(texts))) if texts[i].endswith("*"))
            start, done = _reach(texts, range(index, done - 1, -1)), next(closing, index) + 1
            yield Passage(start, done, "Project Gutenberg header")
            yield from _credit(texts, done)
        elif _END.match(text):
            # Older books say it twice, the second time between stars.
            marks = (
                i for i in islice(filled(texts, index), 4) if _END.match(texts[i]) and texts[i][0] == "*"
            )
            done = _reach(texts, range(next(marks, index), len(texts))) + 1
            yield Passage(index, done, "Project Gutenberg licence")


def _stamps(texts: Sequence[str]) -> Iterator[Passage]:
    """The notices of Gallica, ABU and Wikisource."""
    for index, text in enumerate(texts):
        if _STAMP.fullmatch(text):
            yield Passage(index, index + 1, "library's stamp")
        elif _EXPORTED.fullmatch(text):
            yield Passage(_title_page(texts, index), index + 1, "Wikisource's title page")
        for first, last, reason in _FRAMED:
            if first.match(text):
                ends = (i for i in islice(filled(texts, index), _FRAMED_LINES) if last.search(texts[i]))
                if (end := next(ends, None)) is not None:
                    rest = takewhile(
                        lambda i: _AFTER_FRAME.search(texts[i]), islice(filled(texts, end + 1), 3)
                    )
                    yield Passage(index, max(rest, default=end) + 1, reason)


def _fields(header: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for field in filter(
        None, (_GUTENBERG_FIELD.match(line) or _GALLICA_FIELD.match(line) for line in header)
    ):
        name = field[1].lower()
        found.setdefault(_FIELD_NAMES.get(name, name.replace(" ", "_")), field[2].strip())
    return found


def _reach(texts: Sequence[str], indices: range) -> int:
    """The last line of legal English from a mark, before French prose or another volume."""
    last, gap = indices[0], 0
    for index in indices[1:]:
        text = texts[index]
        # A French title may wrap.
        in_title = bool(_GUTENBERG.search(texts[index - 1]) or _GUTENBERG_FIELD.match(texts[index - 1]))
        if _START.match(text) or _END.match(text) or gap > _LEGAL_GAP:
            break
        if _GUTENBERG.search(text) or _GUTENBERG_FIELD.match(text):
            last, gap = index, 0
        elif len(_FRENCH.findall(text)) + sentence_words(text) > 1 and not in_title:
            break
        elif _LEGAL.search(text) and not _FRENCH.search(text):
            last, gap = index, 0
        else:
            gap += len(text) + 1
    return last


def _credit(texts: Sequence[str], start: int) -> Iterator[Passage]:
    first = next(filled(texts, start), None)
    if first is not None and _CREDIT.match(texts[first]):
        # With no blank line soon, only the first line is surely the credit's.
        lines = range(first, min(first + _CREDIT_LINES, len(texts)))
        ends = (i for i in lines if not texts[i] or sentence_words(texts[i]) or heading_of(texts[i]))
        yield Passage(first, max(next(ends, first), first + 1), "transcriber's credit")


def _title_page(texts: Sequence[str], mark: int) -> int:
    start = mark
    for index in islice(filled(texts, mark - 1, -1), _TITLE_PAGE_LINES):
        if may_be_prose(texts[index]) or len(texts[index]) > 150:
            break
        start = index
    return start


def _is_credit(paragraph: str) -> bool:
    if len(paragraph) > _LONGEST_CREDIT:
        return False
    if _ABOUT_WORDS.search(paragraph):
        return True
    # What is left are the proofreaders' names, which a list may open with a dash.
    return not heading_of(paragraph) and not may_be_prose(paragraph.lstrip("—+*• "))
