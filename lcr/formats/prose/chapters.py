"""Chapters, as the sequence of headings that best divides the book."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from lcr.document import Chapter
from lcr.errors import LcrError
from lcr.formats.prose.lines import opens_speech, sentence_words
from lcr.formats.prose.titles import run_in_title, title_runs
from lcr.language import Heading, Language, bare
from lcr.language.headings import (
    ARABIC,
    CHAPTER,
    LETTER,
    LONGEST_HEADING,
    PARAGRAPH,
    PARTS,
    ROMAN,
    SCENE,
    TELLINGS,
)

# The kinds that may share a sequence, best first. `CHAPITRE PREMIER` is often followed by `II`.
_FAMILIES = [(CHAPTER,), (SCENE,), (LETTER,), (ROMAN, CHAPTER, LETTER), (ARABIC, CHAPTER)]
_LAST_RESORTS = [(kind,) for kind in (*TELLINGS, *PARTS)]
_LONGEST_TITLE = 80
# What a heading adds to a sequence, by how far its number is from the last.
_STEPS = {1: 1.0, 2: 0.6, 3: 0.4}
# Out of order, `CHAPITRE IX` is a misprint. A bare number needs others to go on from it.
_MISPRINT, _RESTART, _JUMP = 0.2, -0.7, -0.9
# A heading with less text under it counts for less, as a figure in a table does.
_FULL_BODY = 100
_LONGEST_ITEM = 500
_LEAST_COVERAGE = 0.25
# With no numbers, nothing else shows that lines are titles.
_TITLES_COVER, _LATEST_FIRST, _LONGEST_UNNUMBERED = 0.7, 0.15, 120_000


class _Paragraph(NamedTuple):
    start: int
    text: str
    heading: Heading | None
    level: int


class _Path(NamedTuple):
    score: float
    last: int
    before: "_Path | None"


def find_chapters(
    text: str, language: Language, pattern: str | None = None, levels: Mapping[int, int] = {}
) -> list[Chapter]:
    """`pattern` matches at the start of each heading. `levels` has the marked ones, by offset."""
    lines = ((match.start(), match[0].strip()) for match in PARAGRAPH.finditer(text))
    paragraphs = [_Paragraph(at, line, language.heading_of(line), levels.get(at, 0)) for at, line in lines]
    book = _Book(paragraphs, len(text), language)
    return book.titled(book.best() if pattern is None else _matching(paragraphs, pattern))


def _matching(paragraphs: Sequence[_Paragraph], pattern: str) -> list[int]:
    try:
        custom = re.compile(pattern)
    except re.error as error:
        raise LcrError(f"the heading pattern {pattern!r} is not valid: {error}") from error
    found = [i for i, p in enumerate(paragraphs) if len(p.text) <= LONGEST_HEADING and custom.match(p.text)]
    if not found:
        raise LcrError(f"the heading pattern {pattern!r} matches no paragraph")
    return found


class _Book:
    """Its methods take and give paragraphs by index."""

    def __init__(self, paragraphs: list[_Paragraph], length: int, language: Language) -> None:
        self.language = language
        self.paragraphs = paragraphs
        self.starts = [*(paragraph.start for paragraph in paragraphs), length]
        self.headings = {index: p.heading for index, p in enumerate(paragraphs) if p.heading}
        # Where some headings run into their text, so may a shorter one that reads as a paragraph.
        self._run_in = {h.kind for i, h in self.headings.items() if len(paragraphs[i].text) > LONGEST_HEADING}
        self.parts = [i for i, h in self.headings.items() if h.kind in PARTS and self._stands_alone(i)]

    def best(self) -> list[int]:
        """The first kind of heading that covers about as much of the book as any."""
        levels = sorted({paragraph.level for paragraph in self.paragraphs} - {0})
        marked = sorted(map(self._marked, levels), key=len, reverse=True)
        resorts = list(map(self._sequence, _LAST_RESORTS))
        titled = [] if any(map(self._coverage, marked)) else self._unnumbered(max(map(len, resorts)))
        found = [*map(self._sequence, _FAMILIES), *marked, titled, *resorts]
        coverages = [self._coverage(indices) for indices in found]
        enough = max(_LEAST_COVERAGE, 0.6 * max(coverages))
        chosen = next((run for run, coverage in zip(found, coverages, strict=True) if coverage >= enough), [])
        if chosen and chosen is titled:
            chosen = self._with_sections(chosen, max(found[: len(_FAMILIES)], key=len))
        return self._with_unnumbered(chosen) if chosen else self._lone()

    def titled(self, indices: list[int]) -> list[Chapter]:
        """A short line after each heading is its title, if nearly all have one."""
        following = [self._title_after(index) for index in indices]
        has_titles = len(indices) > 1 and sum(map(bool, following)) >= 0.8 * len(indices)
        chapters = []
        for index, title in zip(indices, following, strict=True):
            start, text, heading, _ = self.paragraphs[index]
            if heading and not self._stands_alone(index):
                text = text[: heading.label_end]
            text = (run_in_title(text) or text).lstrip("»” ")
            if heading and heading.kind == SCENE and (act := bisect_right(self.parts, index)):
                text, title = f"{self.paragraphs[self.parts[act - 1]].text.rstrip('.')}, {text}", ""
            chapters.append(Chapter(start, f"{text} {title if has_titles else ''}".strip()))
        return chapters

    def _sequence(self, kinds: Sequence[str]) -> list[int]:
        """The best run of numbers. It is empty unless two of them follow each other."""
        candidates = [index for index, heading in self.headings.items() if heading.kind in kinds]
        by_number: dict[int, _Path] = {}
        best: _Path | None = None
        for previous, index, body in zip(
            [-1, *candidates], candidates, self._bodies(candidates), strict=False
        ):
            heading = self.headings[index]
            ways = [(gain, by_number.get(heading.number - step)) for step, gain in _STEPS.items()]
            if best and heading.number == 1:
                in_new_part = bisect_right(self.parts, index) > bisect_right(self.parts, previous)
                ways.append((1.0 if in_new_part else _RESTART, best))
            if best and self._stands_alone(index) and not self._repeats(best.last, index):
                is_twin = heading.kind == ROMAN and heading.number == self.headings[best.last].number
                ways.append((_MISPRINT if heading.named or is_twin else _JUMP, best))
            weight = min(1.0, (body + 1) / _FULL_BODY) * (1.0 if heading.kind == kinds[0] else 0.5)
            paths = [
                _Path(way.score + min(gain, gain * weight * self._likeness(way.last, index)), index, way)
                for gain, way in ways
                if way
            ]
            opening = _Path(weight * (1.0 if heading.number == 1 else 0.5), index, None)
            path = max([*paths, opening], key=_score)
            by_number[heading.number] = max(by_number.get(heading.number, path), path, key=_score)
            best = max(best or path, path, key=_score)
        chosen = []
        while best:
            chosen.append(best.last)
            best = best.before
        chosen = self._without_lists(self._without_twins(chosen[::-1]))
        in_order = any(self.headings[b].number == self.headings[a].number + 1 for a, b in pairwise(chosen))
        return self._with_misprints(chosen, candidates) if in_order else []

    def _without_twins(self, chosen: list[int]) -> list[int]:
        """Some exports give each heading twice, a line or two apart."""
        twins = set()
        for a, b in pairwise(chosen):
            is_close = (
                self.starts[b] - self.starts[a] < _LONGEST_ITEM
                and self.headings[a][:2] == self.headings[b][:2]
            )
            if is_close and (b == a + 1 or self.headings[a].named and not bisect_right(self.parts, b)):
                twins.add(b)
        return [index for index in chosen if index not in twins]

    def _without_lists(self, chosen: list[int]) -> list[int]:
        """Numbers that restart with next to no text under them are a list, of contents or in the story."""
        runs: list[list[tuple[int, int]]] = []
        for index, body in zip(chosen, self._bodies(chosen), strict=True):
            if not runs or 0 < self.headings[index].number <= self.headings[runs[-1][-1][0]].number:
                runs.append([])
            runs[-1].append((index, body))
        usual = [median_low(body for _, body in run) for run in runs]
        longest = max((length for length, run in zip(usual, runs, strict=True) if len(run) > 1), default=0)
        least = min(longest / 10, _LONGEST_ITEM)
        return [index for run, length in zip(runs, usual, strict=True) if length >= least for index, _ in run]

    def _with_misprints(self, chosen: list[int], candidates: list[int]) -> list[int]:
        """Between II and IV, a lone heading is the third, whatever its number."""
        places = {index: place for place, index in enumerate(candidates)}
        found = set(chosen)
        for a, b in pairwise(chosen):
            between = candidates[places[a] + 1 : places[b]]
            if len(between) == self.headings[b].number - self.headings[a].number - 1:
                found.update(between)
        return sorted(found)

    @cached_property
    def _title_runs(self) -> list[list[int]]:
        return title_runs([paragraph.text for paragraph in self.paragraphs], self.language)

    def _unnumbered(self, parts: int) -> list[int]:
        """The titles of one look that divide nearly all the book, more finely than its `parts`."""
        runs = []
        for run in self._title_runs:
            run = [index for index in run if index not in self.headings]
            bodies = self._bodies(run)
            least = median_low(bodies or [0]) / 10
            # Of two titles with nothing between them, the second heads the text.
            run = [index for index, body in zip(run, bodies, strict=True) if body > max(least, _FULL_BODY)]
            is_even = len(run) > 2 or all(self.paragraphs[index].text.isupper() for index in run)
            is_even &= median_low(bodies or [0]) <= _LONGEST_UNNUMBERED
            is_early = bool(run) and self.starts[run[0]] <= _LATEST_FIRST * self.starts[-1]
            runs += [run] * (
                is_even and is_early and len(run) > parts and self._coverage(run) >= _TITLES_COVER
            )
        return max(runs, key=len, default=[])

    def _with_sections(self, titles: list[int], numbered: list[int]) -> list[int]:
        """In a collection, some tales have numbered sections. A title stands for the first."""
        return sorted({*titles, *(index for index in numbered if index - 1 not in titles)})

    def _marked(self, level: int) -> list[int]:
        """The headings of a level, less those with no text of their own, as on a title page."""
        indices = [index for index, paragraph in enumerate(self.paragraphs) if paragraph.level == level]
        spans = pairwise([*indices, len(self.paragraphs)])
        return [start for start, end in spans if not all(line.level for line in self.paragraphs[start:end])]

    def _coverage(self, indices: list[int]) -> float:
        """The share of the book in chapters of a likely length. A numbered list in one scene has little."""
        if len(indices) < 2:
            return 0.0
        lengths = [b - a for a, b in pairwise([*(self.starts[index] for index in indices), self.starts[-1]])]
        longest = 8 * median_low(lengths)
        return sum(min(length, longest) for length in lengths) / self.starts[-1]

    def _with_unnumbered(self, chosen: list[int]) -> list[int]:
        """An epilogue, a part or a marked heading is a chapter too, if it holds none."""
        level = median_low(self.paragraphs[index].level for index in chosen)
        kept, parts = set(chosen), set(self.parts)
        # Where a title stands over each first section, a line like it heads a tale that has no sections.
        firsts = [index for index in chosen if index in self.headings and self.headings[index].number == 1]
        capitals = set(self._title_runs[0]) - self.headings.keys() if len(firsts) > 1 else set()
        tales = capitals if all(index - 1 in capitals for index in firsts) else set()
        dividers = [
            index
            for index, (_, text, _, marked) in enumerate(self.paragraphs)
            if index > chosen[0]
            and not (index - 1 in kept and self.paragraphs[index - 1].level)
            and (index in parts or index in tales or 0 < marked <= level or _is_closing(text, self.language))
        ]
        edges = sorted(kept.union(dividers))
        least = min(median_low(self._bodies(chosen)) / 4, 1000)
        for index, end, body in zip(edges, [*edges[1:], None], self._bodies(edges), strict=True):
            restarts = end in self.headings and end in kept and self.headings[end].number == 1
            introduces = restarts or (index in parts and end in kept and body < 4 * least)
            if body > least and not introduces:
                kept.add(index)
        return sorted(kept)

    def _lone(self) -> list[int]:
        """With no sequence: `CHAPITRE IV` wherever it stands alone, or a heading that opens the text."""
        alone = [index for index in self.headings if self._stands_alone(index)]
        named = [index for index in alone if self.headings[index].kind == CHAPTER]
        return named or [
            i for i in alone[:1] if i < 5 and self.headings[i].number == 1 and i not in self.parts
        ]

    def _bodies(self, indices: Sequence[int]) -> list[int]:
        """How many characters lie between each heading and the next."""
        spans = pairwise([*indices, len(self.paragraphs)])
        return [self.starts[end] - self.starts[index + self._stands_alone(index)] for index, end in spans]

    def _likeness(self, earlier: int, index: int) -> float:
        """A book gives a title to all its headings, or to none."""
        return 1.0 if bool(self.headings[earlier].title) == bool(self.headings[index].title) else 0.7

    def _stands_alone(self, index: int) -> bool:
        _, text, heading, _ = self.paragraphs[index]
        may_run_in = (
            heading is not None and heading.kind in self._run_in and sentence_words(text, self.language)
        )
        return len(text) <= (_LONGEST_TITLE * 3 // 2 if may_run_in else LONGEST_HEADING)

    def _repeats(self, earlier: int, index: int) -> bool:
        """As the head of each page does."""
        same_part = bisect_right(self.parts, earlier) == bisect_right(self.parts, index)
        same_words = same_part and bare(self.paragraphs[earlier].text) == bare(self.paragraphs[index].text)
        return same_words and self.headings[earlier].number == self.headings[index].number

    def _title_after(self, index: int) -> str:
        if index + 2 >= len(self.paragraphs):
            return ""
        line, (_, text, heading, level), after = self.paragraphs[index : index + 3]
        has_own = bool(line.heading.title) if line.heading else bool(line.level or line.text.isupper())
        # A short line with nothing else under its heading is the chapter's text.
        is_all = bool(after.heading) or 0 < after.level <= line.level
        is_text = (
            len(text) > _LONGEST_TITLE or (opens_speech(text) and text[0] != "«") or (line.level and is_all)
        )
        return "" if has_own or heading or (is_text and not level) else text


def _score(path: _Path) -> float:
    return path.score


def _is_closing(text: str, language: Language) -> bool:
    word = (
        re.match(r"[^\W\d]+(?:-[^\W\d]+)?(?=\W*$|\W+[A-ZÀ-Ý])", text) if len(text) <= _LONGEST_TITLE else None
    )
    return word is not None and bare(word[0]) in language.headings.CLOSINGS and word[0][0].isupper()
