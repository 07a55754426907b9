"""TEI: one text or a corpus, with its chapters, who speaks, and its header."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from lcr.document import Chapter, Document, Span, Voice
from lcr.errors import LcrError
from lcr.formats.markup import Element, parse_xml, tag, words
from lcr.formats.prose.letters import with_enclosures
from lcr.formats.tei_text import CLOSES_SAYING, DIVISIONS, OPENS_SAYING, XML_ID, TeiWalker
from lcr.language import Language
from lcr.language.file_words import CHAPTER_TYPES, LETTER_TYPES, SCENE_TYPES
from lcr.language.headings import LONGEST_HEADING
from lcr.language.libraries import ELTEC_SUBTITLE

_LONGEST_SIGNATURE = 5
_SAYING_MARK = re.compile(f"([{OPENS_SAYING}{CLOSES_SAYING}])")


def parse(data: bytes, file: str, language: Language) -> Document:
    root = parse_xml(data, file)
    if tag(root) not in ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2") or root.find(".//{*}body") is None:
        raise LcrError(f"{file}: not a TEI file with a <body>")
    walker = TeiWalker(root, language)
    book = _Book(walker, language)
    people = {
        f"#{person.get(XML_ID)}": words(person.find("{*}persName")) for person in root.iter("{*}person")
    }
    voices = [*book.letters(), *book.speeches(people)]
    document = Document(file, book.text, chapters=book.chapters(), cuts=walker.cuts, metadata=_metadata(root))
    document.voices = sorted((v for v in voices if v.start < v.end), key=lambda v: (v.start, -v.end))
    document.stage_directions = sorted(
        span for element, span in book.spans.items() if tag(element) == "stage"
    )
    return document


class _Book:
    """The text, and the span of each block and saying that holds some of it."""

    def __init__(self, walker: TeiWalker, language: Language) -> None:
        self.language = language
        self.spans: dict[Element, Span] = {}
        sayings, opened = iter(walker.sayings), []
        pieces, starts, ends, length = [], [], [], 0
        for paragraph in walker.paragraphs:
            starts.append(length)
            last = "\n"
            for piece in _SAYING_MARK.split(paragraph.rstrip()):
                if piece == OPENS_SAYING:
                    opened.append((next(sayings), length))
                elif piece == CLOSES_SAYING:
                    saying, start = opened.pop()
                    self.spans[saying] = (start, length)
                elif piece := piece.lstrip() if last.isspace() else piece:
                    pieces.append(piece)
                    length, last = length + len(piece), piece[-1]
            if last == " ":
                pieces[-1], length = pieces[-1][:-1], length - 1
            ends.append(length)
            if length > starts[-1]:
                pieces.append("\n\n")
                length += 2
        self.text = "".join(pieces).rstrip()
        self.spans |= {element: (starts[a], ends[b - 1]) for element, a, b in walker.ranges if a < b}
        trimmed = {element: self._trimmed(*span) for element, span in self.spans.items()}
        self.spans = {element: span for element, span in trimmed.items() if span[0] < span[1]}

    def chapters(self) -> list[Chapter]:
        """The innermost divisions of a chapter's type, and those beside them that hold none."""
        units = [e for e in self.spans if tag(e) in (*DIVISIONS, "TEI", "prologue", "epilogue")]
        units = [
            unit for unit in units if next(unit.iterancestors("{*}floatingText", "{*}quote"), None) is None
        ]
        # What stands before the body is chapter 0, whatever its type, unless it is most of the book.
        in_body = [unit for unit in units if next(unit.iterancestors("{*}front"), None) is None]
        units = in_body if 2 * len(in_body) > len(units) else units
        typed = ([unit for unit in units if _type(unit) in kinds] for kinds in CHAPTER_TYPES)
        chapters = set(_innermost(next(filter(None, typed), [])))
        first = min((self.spans[unit][0] for unit in chapters), default=0)
        holders = {above for unit in chapters for above in unit.iterancestors()}
        others = [
            unit
            for unit in units
            if unit not in holders
            and chapters.isdisjoint((unit, *unit.iterancestors()))
            and (self._title(unit) or unit.get("n") or any(_type(unit) in kinds for kinds in CHAPTER_TYPES))
            # A preface is chapter 0, so that the others keep their numbers.
            and (self.spans[unit][0] >= first or _type(unit) in LETTER_TYPES)
        ]
        chosen = sorted((*chapters, *_innermost(others)), key=self.spans.__getitem__)
        parts = [self._part(unit) for unit in chosen]
        has_parts = len(set(parts)) > 1
        found = [
            Chapter(self.spans[unit][0], self._full_title(unit), part * has_parts)
            for unit, part in zip(chosen, parts, strict=True)
        ]
        lengths = [self.spans[unit][1] - self.spans[unit][0] for unit in chosen]
        usual = median_low(lengths or [0])
        is_sure = [
            unit in chapters and 4 * length > usual for unit, length in zip(chosen, lengths, strict=True)
        ]
        return _in_sequence(found, is_sure, self.language)

    def letters(self) -> Iterator[Voice]:
        letters = sorted((e for e in self.spans if _type(e) in LETTER_TYPES), key=self.spans.__getitem__)
        voices = self.language.letters.letter_voices(self.text, [self.spans[letter] for letter in letters])
        for letter, voice in zip(letters, voices, strict=True):
            signed = next((self.spans[e] for e in letter.iter("{*}signed") if e in self.spans), (0, 0))
            heads = (self.spans[head][1] for head in letter.iterfind("{*}head") if head in self.spans)
            start, end = self._trimmed(max([voice.start, *heads]), voice.end)
            # What is signed may be only a formula.
            name = self._name(signed)
            is_name = (
                len(name.split()) <= _LONGEST_SIGNATURE
                and name.split()[-1:] != []
                and not name.split()[-1].islower()
            )
            letter_voice = replace(voice, start=start, end=end, speaker=voice.speaker or name * is_name)
            yield from with_enclosures(self.text, letter_voice, self.language)

    def speeches(self, people: dict[str, str]) -> Iterator[Voice]:
        """A speaker with no label has the name that the header gives."""

        def named(pointers: str) -> str:
            return ", ".join(people.get(pointer) or pointer.lstrip("#") for pointer in pointers.split())

        for element, (start, end) in self.spans.items():
            if tag(element) in ("sp", "said", "q"):
                label = self.spans.get(element.find("{*}speaker"), (start, start))
                who, kind = element.get("who", ""), "play" if tag(element) == "sp" else "speech"
                speech = self._trimmed(label[1], end)
                yield Voice(
                    *speech, kind, self._name(label) or named(who), named(element.get("toWhom", "")), who
                )

    def _title(self, unit: Element) -> str:
        if tag(unit) == "TEI":
            return words(unit.find("{*}teiHeader//{*}title")) if unit.getparent() is not None else ""
        heads = (self.spans[head] for head in unit.iterfind("{*}head") if head in self.spans)
        return " ".join(" ".join(self.text[start:end] for start, end in heads).split())

    def _full_title(self, unit: Element) -> str:
        """Each act has a first scene."""
        act = self._title(unit.getparent()) if _type(unit) in SCENE_TYPES else ""
        opening = self.text[slice(*self.spans[unit])][: LONGEST_HEADING + 1].partition("\n")[0]
        label = self.language.heading_of(opening)
        # A heading may be marked as a paragraph, or run into one.
        unmarked = (
            (opening if len(opening) <= LONGEST_HEADING else opening[: label.label_end]) if label else ""
        )
        return ", ".join(filter(None, (act.rstrip("."), self._title(unit) or unmarked)))

    def _part(self, unit: Element) -> str:
        """The title of the nearest division around it that has one. `LIVRE II` needs no more."""
        titles = (self._title(above) for above in unit.iterancestors() if tag(above) in (*DIVISIONS, "TEI"))
        title = "" if _type(unit) in SCENE_TYPES else next(filter(None, titles), "")
        label = self.language.heading_of(title)
        return title[: label.label_end if label and label.named else None].strip(" .")

    def _name(self, label: Span) -> str:
        """Without a stage direction: `LISE, à part.`"""
        return re.split(r"\n|,? \(|, (?=[a-zà-ÿ])", self.text[slice(*label)])[0].rstrip(" .,:—")

    def _trimmed(self, start: int, end: int) -> Span:
        end = min(end, len(self.text))
        while start < end and self.text[start].isspace():
            start += 1
        while start < end and self.text[end - 1].isspace():
            end -= 1
        return start, end


def _in_sequence(chapters: list[Chapter], is_sure: list[bool], language: Language) -> list[Chapter]:
    """Converters make a division of each verse or break. Between chapters VI and VII there is no other.

    One that `is_sure`, by its type and its length, needs no title, unless it comes after the last number.
    """
    numbers = {i: heading.number for i, c in enumerate(chapters) if (heading := language.heading_of(c.title))}
    inside = {i for a, b in pairwise(numbers) if numbers[b] == numbers[a] + 1 for i in range(a + 1, b)}
    last = max(numbers, default=len(chapters) * (len(chapters) > 1))
    keeps_untitled = len(chapters) > max(2 * len(numbers), 1)
    return [
        c
        for i, c in enumerate(chapters)
        if i not in inside and (c.title or keeps_untitled or is_sure[i] and i < last)
    ]


def _type(element: Element) -> str:
    return str(element.get("type", "")).lower()


def _innermost(elements: list[Element]) -> list[Element]:
    outer = {above for element in elements for above in element.iterancestors()}
    return [element for element in elements if element not in outer]


def _metadata(root: Element) -> dict[str, str]:
    def first(*paths: str, attribute: str = "when") -> str:
        found = (root.find("{*}teiHeader//" + re.sub(r"(^|/)(?=\w)", r"\1{*}", path)) for path in paths)
        values = (e.get(attribute) or words(e) for e in found if e is not None)
        return next(filter(None, values), "")

    fields = {
        "title": ELTEC_SUBTITLE.sub("", first("titleStmt/title")),
        "author": first("titleStmt/author"),
        "date": first("bibl[@type='firstEdition']/date", "bibl[@type='printSource']/date"),
        "language": first("language", attribute="ident"),
        "identifier": root.get(XML_ID, ""),
        "author_gender": first("authorGender", attribute="key"),
        "size": first("size", attribute="key"),
        "reprint_count": first("reprintCount", "canonicity", attribute="key"),
        "time_slot": first("timeSlot", attribute="key"),
    }
    for term in root.iterfind("{*}teiHeader//{*}term[@type]"):
        fields.setdefault(term.get("type", "").replace("-", "_"), words(term))
    return {name: value for name, value in fields.items() if value}
