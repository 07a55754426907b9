"""Who writes a French letter and to whom, as its heading says."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lcr.document import Span, Voice
from lcr.language import bare
from lcr.language.fr.books.headings import heading_of
from lcr.language.fr.books.paratext import SENTENCE_WORD
from lcr.language.headings import LONGEST_HEADING

_PARAGRAPH = re.compile(r"\S[^\n]*")
_FROM = r"(?:(?i:d[eu]s? |d')(?=\S))"
_TO = r"(?i:à|a|aux?)\b(?!')"
_PARTIES = re.compile(rf"{_FROM}?(?P<writer>[^,;:!?()]{{2,70}}?),? {_TO} ?(?P<rest>.*)")
_TO_ONLY = re.compile(r"(?:À|A|Au|AU) (?P<rest>.*)")
_FROM_ONLY = re.compile(rf"{_FROM}(?P<writer>[^,;:!?()\d]{{2,70}}?)\.?$")
_NAME = re.compile(r"(?:\b(?:MM?|[A-Z]|Mme|Mlle|Mgr|St)\.+|[^,;:!?(.—])*")
_PARTICLES = ("de", "du", "des", "la", "le")
_SAME = ("meme", "lememe", "lameme")
_LONGEST_NAME = 8


class _Heading(NamedTuple):
    """`runs_on` says that the letter's first words follow the addressee, which starts at `end`."""

    end: int
    writer: str = ""
    addressee: str = ""
    runs_on: bool = False


def names_two_parties(text: str, chapter: Span) -> bool:
    heading = _heading(text, chapter)
    return bool(heading.writer and heading.addressee)


def letter_voices(text: str, letters: Sequence[Span]) -> list[Voice]:
    """One for each. `Le même à la même` and `Réponse` take their names from the letter before."""
    headings = [_heading(text, span) for span in letters]
    names = [h.writer for h in headings] + [h.addressee for h in headings if not h.runs_on]
    known = {pair for name in names for pair in pairwise([*name.lower().split(), ""])}
    voices = [Voice(0, 0, "letter", "")]
    for (_, end), (start, writer, addressee, runs_on) in zip(letters, headings, strict=True):
        if runs_on:
            addressee = _opening_name(addressee, known)
            start += len(addressee)
        last = voices[-1]
        if bare(writer) == "reponse":
            writer, addressee = last.addressee, addressee or last.speaker
        writer = last.speaker if bare(writer) in _SAME else writer
        addressee = last.addressee if bare(addressee) in _SAME else addressee
        body = text[start:end]
        start, end = end - len(body.lstrip(" .,\n")), start + len(body.rstrip())
        voices.append(Voice(min(start, end), end, "letter", writer, addressee))
    return voices[1:]


def _heading(text: str, span: Span) -> _Heading:
    """The parties follow the letter's number, on its line or the next."""
    paragraphs = _PARAGRAPH.finditer(text, *span)
    first = next(paragraphs, None)
    if first is None:
        return _Heading(span[1])
    label = heading_of(first[0])
    line = first[0][label.label_end :].lstrip(" .,:—") if label else first[0]
    end = first.end()
    unread = _Heading(end if label and len(first[0]) <= LONGEST_HEADING else end - len(line))
    if not line and (second := next(paragraphs, None)):
        line, end = second[0], second.end()
    if bare(line[:20]) == "reponse":
        return _Heading(end, line)
    if parties := _TO_ONLY.match(line) or _PARTIES.match(line):
        writer, rest = parties.groupdict().get("writer", ""), parties["rest"]
        addressee = next(_NAME.finditer(rest))[0].strip()
        is_sentence = bool(SENTENCE_WORD.search(rest.partition("(")[0]))
        runs_on = len(line) > LONGEST_HEADING or is_sentence or not _is_name(addressee)
        if _is_name(writer) if writer else not runs_on and bool(addressee):
            return _Heading(end - len(rest) if runs_on else end, writer, addressee, runs_on)
    if (alone := _FROM_ONLY.match(line)) and _is_name(alone["writer"]):
        return _Heading(end, alone["writer"])
    return unread


def _is_name(text: str) -> bool:
    """`Madame de R***`, `Usbek`, `sa mère` or `le même`."""
    words = text.split()
    if len(words) > _LONGEST_NAME or SENTENCE_WORD.search(text) or any(map(str.isdigit, text)):
        return False
    if len(words) <= 1 or words[-2].lower() in ("son", "sa", "ses") or bare(text) in _SAME:
        return True
    return not words[-1].islower() or (len(words) <= 4 and not "".join(words[1:]).islower())


def _opening_name(text: str, known: set[tuple[str, str]]) -> str:
    """The name with which a text opens. `known` has the words that follow each other in other headings."""
    words = text.split(" ")
    lower = [word.lower() for word in words]
    count = 1
    while count < min(len(words), _LONGEST_NAME):
        previous, word = lower[count - 1], lower[count]
        is_open = words[count - 1][:1].islower() and previous not in _SAME
        completes = (word, "") in known and (previous, "") not in known
        if not ((previous, word) in known or is_open or completes or words[count] in _PARTICLES):
            break
        count += 1
    return " ".join(words[:count])
