"""What digital libraries put around a book. Each notice has a mark of its own, and an end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from lcr.document import Cut
from lcr.formats.prose.lines import Line, Passage, filled, may_be_prose, sentence_words, without
from lcr.language import Language, libraries

# The most characters of a licence between two of its lines that show what it is.
_LEGAL_GAP = 1500
# Characters in the book's language, in a row, that show the story.
_STORY = 300
_CREDIT_LINES = 8
_FRAMED_LINES = 80
_TITLE_PAGE_LINES = 6
_LONGEST_CREDIT = 1500


def without_notices(
    lines: list[Line], cuts: list[Cut], language: Language
) -> tuple[list[Line], dict[str, str]]:
    """Also gives the title, the author and so on, from the notices."""
    texts = [line.text.strip() for line in lines]
    passages = sorted([*_gutenberg(texts, language), *_stamps(texts, language)])
    fields = _fields(text for start, end, _ in passages for text in texts[start:end])
    return without(lines, lambda *_: passages, cuts, language), fields


def credits_pages(paragraphs: Sequence[str], language: Language) -> Iterator[Passage]:
    """`À propos de cette édition électronique`, up to a heading or a sentence about something else."""
    end = 0
    for index, paragraph in enumerate(paragraphs):
        if index >= end and libraries.ABOUT.fullmatch(paragraph.strip(".*# ")):
            others = (i for i in range(index + 1, len(paragraphs)) if not _is_credit(paragraphs[i], language))
            end = next(others, len(paragraphs))
            yield Passage(index, end, "credits of the edition")


def _gutenberg(texts: Sequence[str], language: Language) -> Iterator[Passage]:
    """Each volume's header, credit and licence."""
    done = 0
    yield from _credit(texts, 0, language)
    for index, text in enumerate(texts):
        if index < done:
            continue
        if libraries.START.match(text):
            # A long title wraps the mark.
            closing = (i for i in range(index, min(index + 3, len(texts))) if texts[i].endswith("*"))
            start, done = _reach(texts, range(index, done - 1, -1), language), next(closing, index) + 1
            yield Passage(start, done, "Project Gutenberg header")
            yield from _credit(texts, done, language)
        elif libraries.END.match(text):
            # Older books say it twice, the second time between stars.
            following = islice(filled(texts, index), 4)
            marks = (i for i in following if libraries.END.match(texts[i]) and texts[i][0] == "*")
            done = _reach(texts, range(next(marks, index), len(texts)), language) + 1
            yield Passage(index, done, "Project Gutenberg licence")


def _stamps(texts: Sequence[str], language: Language) -> Iterator[Passage]:
    """The notices of Gallica, ABU, Wikisource and the Bibliothèque électronique du Québec."""
    for index, text in enumerate(texts):
        if libraries.STAMP.fullmatch(text):
            yield Passage(index, index + 1, "library's stamp")
        elif libraries.EXPORTED.fullmatch(text):
            yield Passage(_title_page(texts, index, language), index + 1, "Wikisource's title page")
        for first, last, reason in libraries.FRAMED:
            if first.match(text):
                ends = (i for i in islice(filled(texts, index), _FRAMED_LINES) if last.search(texts[i]))
                if (end := next(ends, None)) is not None:
                    rest = takewhile(
                        lambda i: libraries.AFTER_FRAME.search(texts[i]), islice(filled(texts, end + 1), 3)
                    )
                    yield Passage(index, max(rest, default=end) + 1, reason)


def _fields(header: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    fields = (libraries.GUTENBERG_FIELD.match(line) or libraries.GALLICA_FIELD.match(line) for line in header)
    for field in filter(None, fields):
        name = field[1].lower()
        found.setdefault(libraries.FIELD_NAMES.get(name, name.replace(" ", "_")), field[2].strip())
    return found


def _reach(texts: Sequence[str], indices: range, language: Language) -> int:
    """The last line of legal English from a mark, before the story or another volume."""
    last, gap, told = indices[0], 0, 0
    for index in indices[1:]:
        text = texts[index]
        # A title may wrap.
        in_title = bool(
            libraries.GUTENBERG.search(texts[index - 1]) or libraries.GUTENBERG_FIELD.match(texts[index - 1])
        )
        if libraries.START.match(text) or libraries.END.match(text) or gap > _LEGAL_GAP:
            break
        if libraries.GUTENBERG.search(text) or libraries.GUTENBERG_FIELD.match(text):
            last, gap, told = index, 0, 0
        elif (
            len(language.paratext.STORY_WORD.findall(text)) + sentence_words(text, language) > 1
            and not in_title
        ):
            # A credit names a library in its own language, and is no sentence.
            told += len(text) if not sentence_words(text, language) and text[-1] not in ".!?" else _STORY // 2
            if told >= _STORY:
                break
        elif libraries.LEGAL.search(text) and not language.paratext.STORY_WORD.search(text):
            last, gap, told = index, 0, 0
        else:
            gap += len(text) + 1
    return last


def _credit(texts: Sequence[str], start: int, language: Language) -> Iterator[Passage]:
    first = next(filled(texts, start), None)
    if first is not None and libraries.CREDIT.match(texts[first]):
        # With no blank line soon, only the first line is surely the credit's.
        lines = range(first, min(first + _CREDIT_LINES, len(texts)))
        ends = (
            i
            for i in lines
            if not texts[i] or sentence_words(texts[i], language) or language.heading_of(texts[i])
        )
        yield Passage(first, max(next(ends, first), first + 1), "transcriber's credit")


def _title_page(texts: Sequence[str], mark: int, language: Language) -> int:
    start = mark
    for index in islice(filled(texts, mark - 1, -1), _TITLE_PAGE_LINES):
        if may_be_prose(texts[index], language) or len(texts[index]) > 150:
            break
        start = index
    return start


def _is_credit(paragraph: str, language: Language) -> bool:
    if len(paragraph) > _LONGEST_CREDIT:
        return False
    if libraries.ABOUT_WORDS.search(paragraph):
        return True
    # What is left are the proofreaders' names, which a list may open with a dash.
    return not language.heading_of(paragraph) and not may_be_prose(paragraph.lstrip("—+*• "), language)
