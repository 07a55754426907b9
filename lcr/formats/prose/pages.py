"""The page numbers and running heads of a text copied from a PDF or read by OCR."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from lcr.document import Cut
from lcr.formats.prose.lines import BLANK, ENDS_SENTENCE, Line, filled, opens_speech, sentence_words
from lcr.language import Language, bare

_WITH_HEAD = re.compile(r"(?P<number>\d{1,4}) +\D+|\D+? (?P<last>\d{1,4})")
_RULE = re.compile("-{20,}|_{20,}")
_LONGEST_HEAD = 80
_SHORTEST_PAGE, _LONGEST_PAGE = 100, 6000
_MOST_PAGES_MISSED = 4
_MOST_BLANKS = 10
_LEAST_REPEATS = 3
# A page ends inside a sentence more often than this. A chapter never does.
_INTERRUPTING = 0.25


class _Number(NamedTuple):
    """A line that may number a page, and the longest run that leads to it."""

    line: int
    length: int
    interrupting: int
    before: "_Number | None"


def without_pages(lines: list[Line], cuts: list[Cut], language: Language) -> list[Line]:
    """A sentence that a page's end had cut is made whole."""
    book = _Book(lines, language)
    numbers = set(book.page_numbers())
    feeds = {index for index, line in enumerate(lines) if "\f" in line.text}
    numbers |= book.rules()
    furniture = numbers | book.running_heads(numbers, feeds)
    if furniture:
        cuts.append(
            Cut.of("page numbers and running heads", "\n".join(book.texts[i] for i in sorted(furniture)))
        )
    kept: list[Line] = []
    turned = False
    for index, line in enumerate(lines):
        turned |= index in furniture or index in feeds
        if index in furniture or (turned and not book.texts[index]):
            continue
        if turned:
            while kept and not kept[-1].text.strip():
                kept.pop()
            kept += [BLANK] * (bool(kept) and book.is_paragraph_break(kept[-1].text, line.text))
        kept.append(line._replace(text=line.text.replace("\f", "")) if index in feeds else line)
        turned = False
    return kept


class _Book:
    """Its methods take and give lines by index."""

    def __init__(self, lines: Sequence[Line], language: Language) -> None:
        self.language = language
        self.lines, self.texts = lines, [line.text.strip() for line in lines]
        self._places = list(accumulate(map(len, self.texts)))
        short = (i for i, text in enumerate(self.texts) if 0 < len(text) <= _LONGEST_HEAD)
        self._keys = {index: bare(self.texts[index]) for index in short}
        self._counts = Counter(self._keys.values())
        self._width = min(median([len(text) for text in self.texts if len(text) > 20] or [0]), 100)

    def page_numbers(self) -> Iterator[int]:
        """Those of each run of rising numbers that behaves as pages do."""
        latest: dict[tuple[bool, int], _Number] = {}
        ends: list[_Number] = []
        for index, dressed, value in self._candidates():
            earlier = (latest.get((dressed, value - step)) for step in range(1, _MOST_PAGES_MISSED + 2))
            known = ((step, found) for step, found in enumerate(earlier, 1) if found)
            near = [found for step, found in known if self._spans_pages(found.line, index, step)]
            before = max(near, key=_strength, default=None)
            length, interrupting = before[1:3] if before else (0, 0)
            ends.append(_Number(index, length + 1, interrupting + self._interrupts(index), before))
            rival = latest.get((dressed, value))
            is_beaten = rival and _strength(ends[-1]) < _strength(rival)
            if not (rival and is_beaten and self._spans_pages(rival.line, index, 1)):
                latest[dressed, value] = ends[-1]
        taken: set[int] = set()
        for end in sorted(ends, key=_strength, reverse=True):
            run: list[int] = []
            number: _Number | None = end
            while number and number.line not in taken:
                run.append(number.line)
                number = number.before
            taken.update(run)
            if run and self._are_pages(run[::-1]):
                # Chapter 1 may stand where a first page's number would.
                yield from run[:-1] if self._opens_chapter(run[-1]) else run

    def rules(self) -> set[int]:
        """Lines of dashes, if they part pages as in Gallica's exports, and not scenes."""
        found = {index for index, text in enumerate(self.texts) if _RULE.fullmatch(text)}
        return found if sum(map(self._interrupts, found)) >= _INTERRUPTING * len(found) else set()

    def running_heads(self, numbers: set[int], feeds: set[int]) -> set[int]:
        """Short lines that come back beside the pages' ends, and seldom elsewhere."""
        starts = [(i + step, step) for i in numbers for step in (-1, 1)]
        starts += [start for i in feeds for start in ((i - 1, -1), (i, 1))]
        nearby = (range(start, start + step * _MOST_BLANKS, step) for start, step in starts)
        beside = {
            next((i for i in lines if 0 <= i < len(self.texts) and self.texts[i]), -1) for lines in nearby
        } - numbers
        beside = {i for i in beside if self._keys.get(i) and not opens_speech(self.texts[i])}
        counts = Counter(self._keys[index] for index in beside)
        heads = {
            key for key, count in counts.items() if count >= max(_LEAST_REPEATS, 0.6 * self._counts[key])
        }
        # The first is the title that the others repeat, unless they head the whole book.
        firsts = {self.texts[i]: i for i in sorted(self._keys, reverse=True) if self._keys[i] in heads}
        rare = {key for key in heads if 3 * counts[key] < len(numbers or feeds)}
        titles = {i for text, i in firsts.items() if self._keys[i] in rare or self.language.heading_of(text)}
        titles = {index for index in titles if not self._interrupts(index)}
        return {index for index in beside if self._keys[index] in heads} - titles

    def is_paragraph_break(self, line: str, following: str) -> bool:
        line, opening = line.strip(), following.strip()
        if opening[0].islower():
            return False
        is_full = len(line) >= 0.85 * self._width and not self.language.heading_of(line)
        starts_anew = bool(self.language.heading_of(opening)) or opening.isupper() or opening[0] in "-—–"
        if line.endswith(ENDS_SENTENCE):
            is_indented = following.lstrip("\f")[0].isspace()
            return starts_anew or not is_full or len(line) > 1.5 * self._width or is_indented
        return starts_anew or not (is_full or line[-1] in ",;-" or sentence_words(line, self.language) > 0)

    def _candidates(self) -> Iterator[tuple[int, bool, int]]:
        for index, key in self._keys.items():
            text = self.texts[index]
            if self.lines[index].level or not any(map(str.isdigit, text[:4] + text[-4:])):
                continue
            if alone := self.language.paratext.PAGE_NUMBER.fullmatch(text):
                yield index, bool(alone["dress"]), int(alone["number"])
            elif (headed := _WITH_HEAD.fullmatch(text)) and key:
                heading = self.language.heading_of(text)
                is_heading = heading is not None and heading.named and not heading.title
                is_head = self._counts[key] >= _LEAST_REPEATS or (text.isupper() and self._interrupts(index))
                if is_head and not is_heading:
                    yield index, False, int(headed["number"] or headed["last"])

    def _spans_pages(self, start: int, end: int, pages: int) -> bool:
        return self._places[end] - self._places[start] <= pages * _LONGEST_PAGE

    def _interrupts(self, index: int) -> bool:
        """Whether it stands inside a sentence, alone or with a running head."""
        before, after = (self._beside(index, step) for step in (-1, 1))
        is_open = len(before) > 30 and (before[-1] in ",;-¬\xad" or before[-1].islower())
        is_full = len(before) >= 0.85 * self._width
        return is_open and (after[:1].islower() or is_full and sentence_words(before, self.language) > 0)

    def _beside(self, index: int, step: int) -> str:
        lines = filled(self.texts, index + step, step)
        nearest = next(lines, -1)
        key = self._keys.get(nearest)
        if key is not None and (not key or self._counts[key] >= _LEAST_REPEATS):
            nearest = next(lines, -1)
        return self.texts[nearest] if nearest >= 0 else ""

    def _are_pages(self, run: list[int]) -> bool:
        interrupting = sum(map(self._interrupts, run))
        if len(run) == 1:
            alone = self.language.paratext.PAGE_NUMBER.fullmatch(self.texts[run[0]])
            return bool(interrupting and alone and alone["dress"])
        lengths = sorted(self._places[b] - self._places[a] for a, b in pairwise(run))
        usual = median(lengths)
        # Pages that end with their paragraphs are still all of one length.
        is_regular = (
            len(run) > 20 and usual < 4000 and lengths[len(run) * 3 // 4] - lengths[len(run) // 4] < usual / 5
        )
        return usual >= _SHORTEST_PAGE and (is_regular or interrupting >= _INTERRUPTING * len(run))

    def _opens_chapter(self, index: int) -> bool:
        is_first = self.texts[index] == "1" and self._places[index] < 3 * _SHORTEST_PAGE
        return is_first and not self._interrupts(index)


def _strength(number: _Number) -> tuple[int, int]:
    return number.length, number.interrupting
