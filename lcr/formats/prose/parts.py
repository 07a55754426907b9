"""The part of a book that each chapter is in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lcr.document import Chapter
from lcr.formats.prose.lines import is_title_like
from lcr.language import Language
from lcr.language.headings import PARAGRAPH, PARTS, in_roman

_LONGEST_TITLE = 100


def with_parts(text: str, chapters: Sequence[Chapter], language: Language) -> list[Chapter]:
    """A part has a heading such as `LIVRE II`, or else is where the chapters' numbers start again."""
    labels = [language.heading_of(chapter.title) for chapter in chapters]
    if len(chapters) < 2 or any(c.part for c in chapters) or (labels[0] and labels[0].kind in PARTS):
        return list(chapters)
    lines = [(line.start(), line[0].strip()) for line in PARAGRAPH.finditer(text)]
    starts = [start for start, _ in lines]
    headed = [
        (start, line[: heading.label_end].strip(" -—*=_[("), heading.kind)
        for start, line in lines
        if len(line) <= 2 * _LONGEST_TITLE
        and (heading := language.heading_of(line))
        and heading.kind in PARTS
    ]
    numbered = [index for index, label in enumerate(labels) if label and label.kind not in PARTS]
    restarts = {index for index in numbered[1:] if (label := labels[index]) and label.number == 1}
    # A volume's heading may fall inside a part, and stands for one only where there is no other kind.
    headed = [entry for entry in headed if entry[2] not in ("tome", "volume")] or headed
    places = [bisect_right(headed, chapter.start, key=lambda entry: entry[0]) for chapter in chapters]
    if len(set(places)) > 1 and all(places[index] > places[index - 1] for index in restarts):
        parts = [headed[place - 1][1] if place else "" for place in places]
    elif restarts:
        parts, taken = [""] * numbered[0], set()
        for rank, (first, end) in enumerate(pairwise([numbered[0], *sorted(restarts), len(chapters)]), 1):
            at = bisect_left(starts, chapters[first].start) - 1
            is_titled = (
                at >= 0 and len(lines[at][1]) <= _LONGEST_TITLE and is_title_like(lines[at][1], language)
            )
            title = lines[at][1].rstrip(".") if is_titled else ""
            part = title if title and title not in taken else in_roman(rank)
            taken.add(part)
            # After a tale in sections, a title with no number is another tale.
            parts += [part if label or not title else "" for label in labels[first:end]]
    else:
        return list(chapters)
    return [
        replace(c, part="" if c.title.startswith(part) and part.strip("IVXL") else part)
        for c, part in zip(chapters, parts, strict=True)
    ]
