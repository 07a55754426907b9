"""Which chapters are letters."""

from itertools import pairwise

from lcr.document import Document, Voice
from lcr.language import Language
from lcr.language.headings import LETTER


def find_letters(document: Document, language: Language) -> list[Voice]:
    """The chapters that are called letters, or all those that name two parties if most do."""
    edges = [*(chapter.start for chapter in document.chapters), len(document.text)]
    spans = list(pairwise(edges))
    has_parties = [language.letters.names_two_parties(document.text, span) for span in spans]
    is_correspondence = sum(has_parties) >= max(3, 0.6 * len(spans))
    labels = (language.heading_of(chapter.title) for chapter in document.chapters)
    are_called = (label and label.kind == LETTER for label in labels)
    rows = zip(spans, are_called, has_parties, strict=True)
    letters = [span for span, is_called, named in rows if is_called or (is_correspondence and named)]
    return [
        voice for voice in language.letters.letter_voices(document.text, letters) if voice.start < voice.end
    ]
