"""Contents lists. An entry must show what it is: its number goes on from the last, the book repeats it,
or it gives a page.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lcr.formats.prose.lines import Passage, continues, filled, may_be_prose, opens_speech, sentence_words
from lcr.language import Language, bare
from lcr.language.headings import ARABIC, LONGEST_HEADING, PARTS, TELLINGS, Heading

_LAST_NUMBER = re.compile(r"\D \d{1,4}$")
_LONGEST_TITLE = 120
_MOST_LINES_BETWEEN = 4
_LEAST_UNTITLED = 2


def contents_lists(texts: Sequence[str], language: Language) -> Iterator[Passage]:
    book = _Book(texts, language)
    done = 0
    for index in filled(texts, 0):
        titled = book.is_title(index)
        if index < done or not (titled or index in book.headings):
            continue
        lines = book.short_lines(index + titled)
        entries = book.entries(lines, titled)
        done = max(entries if titled else lines, default=index) + 1
        if entries and (titled or book.needs_no_title(index, entries)):
            done = book.end_of(entries)
            yield Passage(index, done, "contents list")


class _Book:
    """Its methods take and give lines by index."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self.texts, self.language, self.words = texts, language, language.paratext
        short = {i: text.strip("_* ") for i, text in enumerate(texts) if 0 < len(text) <= LONGEST_HEADING}
        self.headings = {i: heading for i, text in short.items() if (heading := language.heading_of(text))}
        self.keys = {i: bare(self.headings[i].title if i in self.headings else t) for i, t in short.items()}
        self._key_counts = Counter(self.keys.values())
        self._over_text = {
            self.keys[a] for a, b in pairwise(filled(texts, 0)) if a in short and b not in self.headings
        }
        self._number_counts = Counter((_level(h), h.number) for h in self.headings.values())

    def is_title(self, index: int) -> bool:
        """Not `table.` at the end of a wrapped sentence."""
        if index in self.headings or not self.words.CONTENTS_TITLE.fullmatch(self.keys.get(index, "")):
            return False
        return self.texts[index].lstrip("_* ")[0].isupper()

    def short_lines(self, start: int) -> list[int]:
        """Up to the first that may be the story's."""
        lines: list[int] = []
        between = 0
        for index in filled(self.texts, start):
            if index not in self.keys or self.is_title(index):
                break
            if index in self.headings or self._is_paged(index):
                between = 0
            else:
                between += not self._is_repeated(index)
                is_story = may_be_prose(self.texts[index], self.language) and not self._is_part_of_entry(
                    index, lines
                )
                if is_story or between > _MOST_LINES_BETWEEN:
                    break
            lines.append(index)
        return lines

    def entries(self, lines: list[int], titled: bool) -> list[int]:
        """The lines that are surely entries. The book's own first heading, which may follow, is none."""
        entries: list[int] = []
        numbered: dict[str, int] = {}
        seen: set[str] = set()
        for place, index in enumerate(lines):
            if heading := self.headings.get(index):
                last = numbered.get(_level(heading))
                is_entry = last is not None and self._goes_on(last, index)
                # A figure alone, in a list that numbers otherwise, is a page.
                if last is None or heading.title or heading.kind != ARABIC or is_entry:
                    numbered[_level(heading)] = index
            else:
                is_next = entries[-1] == lines[place - 1] if entries else titled and place <= 2
                # After more blank lines than part the entries, it is the heading of what follows.
                is_next &= place < 2 or index - lines[place - 1] <= lines[place - 1] - lines[place - 2]
                is_entry = is_next and self._is_repeated(index) and self.keys[index] not in seen
            seen.add(self.keys[index])
            entries += [index] * (is_entry or self._is_paged(index))
        return entries

    def needs_no_title(self, start: int, entries: list[int]) -> bool:
        """A numbered list in the story has items that head no text."""
        numbered = [index for index in entries if index in self.headings]
        first, lines = self.headings[start], [i for i in range(start, entries[-1] + 1) if self.texts[i]]
        only_headings = all(index in self.headings for index in lines)
        only_numbers = only_headings and first.kind != ARABIC and not any(self.keys[i] for i in lines)
        is_named = first.named and (only_headings or all(map(self._is_echoed, numbered)))
        proven = sum(
            (self._is_repeated(i) and self.keys[i] in self._over_text)
            or (self._is_paged(i) and first.kind != ARABIC)
            for i in numbered
        )
        # A recap says something of each chapter, in sentences that head none.
        unproven = (self.texts[i] for i in numbered if not (self._is_repeated(i) or self._is_paged(i)))
        recaps = sum(text.endswith(".") and sentence_words(text, self.language) > 0 for text in unproven)
        if 2 * recaps > len(numbered):
            return False
        return len(numbered) >= _LEAST_UNTITLED and (is_named or only_numbers or 2 * proven > len(numbered))

    def end_of(self, entries: list[int]) -> int:
        """The last entry keeps its title, its page and the rest of a wrapped line."""
        last = entries[-1]
        before = next(filled(self.texts, last - 1, -1))
        lacks_title = last in self.headings and not self.keys[last] and before not in self.headings
        has_pages = self.texts[before].isdecimal() and not self.texts[last].isdecimal()
        for index in filled(self.texts, last + 1):
            text = self.texts[index]
            wraps = index == last + 1 and continues(self.texts[last], text) and len(text) <= _LONGEST_TITLE
            is_title = lacks_title and index not in self.headings and not may_be_prose(text, self.language)
            is_page = has_pages and text.isdecimal() and int(text) > int(self.texts[before])
            if not (
                wraps or is_title or is_page or self.words.CONTENTS_END.fullmatch(self.keys.get(index, ""))
            ):
                break
            last, lacks_title = index, False
        return last + 1

    def _goes_on(self, last: int, index: int) -> bool:
        """Not so the next volume's first heading, after a list of chapters that are all in the book."""
        before, heading = self.headings[last], self.headings[index]
        in_order = before.number < heading.number <= before.number + 3 or heading.number == 0
        same_kind = (before.kind == ARABIC) == (heading.kind == ARABIC) or before.named
        return in_order and same_kind and (self._is_echoed(index) or not self._is_echoed(last))

    def _is_part_of_entry(self, index: int, earlier: list[int]) -> bool:
        """A title that reads as a sentence: the book repeats it once, or it ends an entry's line."""
        text, last = self.texts[index], earlier[-1] if earlier else -1
        if opens_speech(text) and text[0] != "«" or len(text) > _LONGEST_TITLE:
            return False
        wraps = last == index - 1 and last in self.headings and bool(self.keys[last])
        if wraps and (continues(self.texts[last], text) or index + 1 in self.headings):
            return True
        if self.keys[index] in self.words.COLUMN_HEADS:
            return True
        is_repeated = self._key_counts[self.keys[index]] == 2
        return is_repeated and (self._is_echoed(last) if last in self.headings else len(text) <= 60)

    def _is_paged(self, index: int) -> bool:
        text = self.texts[index]
        if not text[-2:].rstrip(".")[-1:].isdigit() or not self.keys[index]:
            return False
        return bool(
            self.words.PAGE_OF_ENTRY.search(text) or index in self.headings and _LAST_NUMBER.search(text)
        )

    def _is_repeated(self, index: int) -> bool:
        return len(self.keys[index]) > 2 and self._key_counts[self.keys[index]] > 1

    def _is_echoed(self, index: int) -> bool:
        return self._number_counts[_level(self.headings[index]), self.headings[index].number] > 1


def _level(heading: Heading) -> str:
    """Chapters are one level, however they are written."""
    return heading.kind if heading.kind in PARTS + TELLINGS else ""
