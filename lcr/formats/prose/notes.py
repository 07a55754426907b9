"""Editors' notes, their calls, and the lists at the end of a book. They go a paragraph at a time."""

import re
from collections.abc import Iterator, Sequence

from lcr.document import Cut
from lcr.formats.prose.lines import ENDS_SENTENCE, Line, Passage
from lcr.language import Language, bare
from lcr.language.headings import ARABIC

_CALL = r"\[(\d{1,3}|\*+)\]"
_CALLS = re.compile(rf"(?<!^){_CALL}")
_OPENING_CALL = re.compile(rf"\s*{_CALL}\s*(\S?)")
_WIKISOURCE_NOTE = re.compile(r"(?:\d{1,4}\.? ?)?↑")
_LONGEST_NOTE = 12
_LONGEST_REFERENCE = 1500


def with_calls_in_place(lines: list[Line]) -> list[Line]:
    """Some exports break the line before each call. Such a line is prose, and goes back to its sentence."""
    kept: list[Line] = []
    pieces: list[list[str]] = []
    for line in lines:
        call = _OPENING_CALL.match(line.text)
        before = pieces[-1][-1].rstrip() if pieces else ""
        goes_on = call and (
            call[2] in ",.;:!?…)»" or call[2].islower() or not before.endswith((*ENDS_SENTENCE, "]"))
        )
        if goes_on and before and not kept[-1].level:
            pieces[-1].append(line.text)
        else:
            kept.append(line)
            pieces.append([line.text])
    return [Line(" ".join(parts), line.level) for line, parts in zip(kept, pieces, strict=True)]


def notes(paragraphs: Sequence[str], language: Language) -> Iterator[Passage]:
    """A paragraph that opens with a mark is a note only if the text has called it."""
    called: set[str] = set()
    end = 0
    for index, paragraph in enumerate(paragraphs):
        if index < end:
            continue
        mark = _OPENING_CALL.match(paragraph)
        key = bare(paragraph) if len(paragraph) <= 60 else ""
        if mark and mark[1] in called and (mark[2].isalnum() or mark[2] in "«(") and not mark[2].islower():
            called.discard(mark[1])
            end = index + 1
        elif _WIKISOURCE_NOTE.match(paragraph) or language.paratext.SIGNED_NOTE.match(paragraph):
            end = index + 1
        elif _opens_note(paragraph, language) and paragraph.count("[") > paragraph.count("]"):
            end = _closing_bracket(paragraphs, index, language)
        elif language.paratext.NOTES_TITLE.fullmatch(key):
            end = _end_of_notes(paragraphs, index, language)
            called.clear()
        if end > index:
            yield Passage(index, end, "editor's note")
        else:
            # One with a blank on both sides may have been moved there by `with_calls_in_place`.
            called.update(
                c[1]
                for c in _CALLS.finditer(paragraph)
                if paragraph[c.start() - 1] != " " or paragraph[c.end() : c.end() + 1] != " "
            )


def back_matter(paragraphs: Sequence[str], language: Language) -> Iterator[Passage]:
    """After the word that ends the story, a list of works or of errata, as far as its entries go."""
    for index in range(1, len(paragraphs)):
        before, end = paragraphs[index - 1], language.headings.THE_END
        is_finished = before[: len(end) + 1].upper().rstrip(". ") == end and len(before) < 60
        title = bare(paragraphs[index]) if is_finished and len(paragraphs[index]) <= 100 else ""
        if language.paratext.LIST_TITLE.match(title):
            others = (
                i for i in range(index + 1, len(paragraphs)) if not _is_reference(paragraphs, i, language)
            )
            yield Passage(index, next(others, len(paragraphs)), "back matter")


def without_calls(paragraph: str, cuts: list[Cut], language: Language) -> str:
    """Without calls, and without what brackets give to an editor by name."""
    if "[" not in paragraph:
        return paragraph
    note = rf"{language.paratext.EDITORIAL}(?:[^\[\]]|\[\d+\]){{0,5000}}+"
    in_brackets = re.compile(rf" ?\[(?:{note}|\d{{1,3}}|\*+)\](?: (?=[,.](?!\.)))?")
    cuts += [Cut.of("editor's note", found) for found in in_brackets.findall(paragraph)]
    return in_brackets.sub("", paragraph).strip()


def _opens_note(paragraph: str, language: Language) -> bool:
    return paragraph[:1] == "[" and bool(re.match(language.paratext.EDITORIAL, paragraph[1:]))


def _closing_bracket(paragraphs: Sequence[str], start: int, language: Language) -> int:
    """The end of a note of several paragraphs, or `start` if it is not closed."""
    depth = 0
    for index, paragraph in enumerate(paragraphs[start : start + _LONGEST_NOTE], start):
        is_heading = language.heading_of(paragraph) and paragraph[0] != "["
        if index > start and (is_heading or _opens_note(paragraph, language)):
            break
        depth += paragraph.count("[") - paragraph.count("]")
        if depth <= 0:
            return index + 1 if paragraph.rstrip(". ").endswith("]") else start
    return start


def _end_of_notes(paragraphs: Sequence[str], title: int, language: Language) -> int:
    """Under a title, numbered paragraphs while their numbers rise."""
    end, last = title, 0
    for index in range(title + 1, len(paragraphs)):
        numbered = language.paratext.NUMBERED_NOTE.match(paragraphs[index])
        if not numbered or int(numbered[1]) <= last:
            break
        end, last = index + 1, int(numbered[1])
    return end


def _is_reference(paragraphs: Sequence[str], index: int, language: Language) -> bool:
    """A paragraph with a year passes too, just ahead of a reference."""
    paragraph, following = paragraphs[index], "".join(paragraphs[index + 1 : index + 2])
    heading = language.heading_of(paragraph)
    if len(paragraph) > _LONGEST_REFERENCE or (
        heading and heading.kind != ARABIC and not re.search(r"\d{4}", paragraph)
    ):
        return False
    refers = language.paratext.REFERENCE.search
    return bool(refers(paragraph) or re.search(r"\b1\d{3}\b", paragraph) and refers(following))
