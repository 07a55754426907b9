"""Which stretches of a book are letters."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from lcr.document import Document, Span, Voice
from lcr.language import Language
from lcr.language.headings import LETTER, LONGEST_HEADING, PARAGRAPH

_LEAST_LETTERS = 3
_LONGEST_OPENING = 3000


def find_letters(document: Document, language: Language) -> list[Voice]:
    """The chapters that are called letters, or all those that name two parties if most do."""
    text = document.text
    spans = list(pairwise([*(chapter.start for chapter in document.chapters), len(text)]))
    has_parties = [language.letters.names_two_parties(text, span) for span in spans]
    is_correspondence = sum(has_parties) >= max(_LEAST_LETTERS, 0.6 * len(spans))
    labels = [language.heading_of(chapter.title) for chapter in document.chapters]
    are_called = (label and label.kind == LETTER for label in labels)
    rows = zip(spans, are_called, has_parties, strict=True)
    letters = [span for span, is_called, named in rows if is_called or (is_correspondence and named)]
    if not letters:
        # With no numbers, the same headings come back, and are no chapters' titles.
        headed = _under_parties(text, (0, len(text)), language)
        is_whole = len(headed) >= max(_LEAST_LETTERS, 2 * len(spans)) and headed[0][0] < _LONGEST_OPENING
        letters = headed if is_whole and not any(label and label.named for label in labels) else []
    voices = language.letters.letter_voices(text, letters)
    return [
        part for voice in voices for part in with_enclosures(text, voice, language) if part.start < part.end
    ]


def with_enclosures(text: str, letter: Voice, language: Language) -> Iterator[Voice]:
    """A letter, then the notes that are copied in it under headings of their own."""
    if not (spans := _under_parties(text, (letter.start, letter.end), language)):
        yield letter
        return
    *notes, last = language.letters.letter_voices(text, spans)
    yield replace(letter, end=letter.start + len(text[letter.start : spans[0][0]].rstrip()))
    yield from notes
    if last.speaker == letter.speaker:
        yield last
        return
    # Nothing shows where another's note ends and the letter goes on, so the rest is left to the model.
    paragraphs = PARAGRAPH.finditer(text, last.start, last.end)
    first, second = next(paragraphs, None), next(paragraphs, None)
    yield replace(last, end=first.end()) if first else last
    if second:
        yield Voice(second.start(), last.end, "letter", "")


def _under_parties(text: str, span: Span, language: Language) -> list[Span]:
    """From each line that is only `A to B`, to the next."""
    short = (line for line in PARAGRAPH.finditer(text, *span) if len(line[0]) <= LONGEST_HEADING // 2)
    return list(
        pairwise([*(line.start() for line in short if language.letters.is_heading(line[0])), span[1]])
    )
