"""From a source's lines to the book: the order of the steps."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from lcr.document import Cut, Document
from lcr.formats.files import CONTROLS
from lcr.formats.prose import front, notes, notices
from lcr.formats.prose.chapters import find_chapters
from lcr.formats.prose.contents import contents_lists
from lcr.formats.prose.lines import Finder, Line, without
from lcr.formats.prose.pages import without_pages
from lcr.formats.prose.typography import tidy
from lcr.formats.prose.unwrap import paragraphs
from lcr.language import Language

_ITALICS = re.compile(r"(?<![^\W_])(?<!_)_(?!_)|(?<!_)_(?![^\W_])(?!_)")


def book_of(file: str, lines: list[Line], language: Language, earlier_cuts: Sequence[Cut] = ()) -> Document:
    """Its chapters are found here, where the headings that the source marks are still known."""
    cuts = list(earlier_cuts)
    lines = [Line(CONTROLS.sub("", text), level) for text, level in lines]
    lines, metadata = notices.without_notices(lines, cuts, language)
    lines = without(without_pages(lines, cuts, language), contents_lists, cuts, language)
    lines = paragraphs(notes.with_calls_in_place(lines), language)
    if marks := sum(len(_ITALICS.findall(line.text)) for line in lines):
        cuts.append(Cut("italic marks", marks, "_"))
    lines = [Line(tidy(_ITALICS.sub("", text)), level) for text, level in lines]
    marked = {text for text, level in lines if level}
    opening: list[Finder] = [
        partial(finder, marked=marked) for finder in (front.other_works, front.dedication)
    ]
    for finder in (notices.credits_pages, *opening, notes.back_matter, notes.notes):
        lines = without([line for line in lines if line.text], finder, cuts, language)
    lines = [
        line for text, level in lines if (line := Line(notes.without_calls(text, cuts, language), level)).text
    ]
    text = "\n\n".join(line.text for line in lines)
    starts = accumulate((len(line.text) + 2 for line in lines), initial=0)
    levels = {start: line.level for start, line in zip(starts, lines, strict=False) if line.level}
    return Document(
        file, text, chapters=find_chapters(text, language, levels=levels), cuts=cuts, metadata=metadata
    )
