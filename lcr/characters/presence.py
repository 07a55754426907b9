"""Who is mentioned where: by chapter, or in equal slices of a book that has none."""

from bisect import bisect_right
from collections import Counter

from lcr.document import Document

_MOST_SLICES = 20
_SHORTEST_SLICE = 2000  # characters


def slice_starts(document: Document) -> list[int]:
    if document.chapters:
        return [chapter.start for chapter in document.chapters]
    count = min(max(len(document.text) // _SHORTEST_SLICE, 1), _MOST_SLICES)
    return [number * len(document.text) // count for number in range(count)]


def presence(document: Document) -> list[tuple[int, str, int, int, int]]:
    """Rows of character, name, chapter, mentions and slice, where there is at least one mention."""
    names = {character.id: character.name for character in document.characters}
    starts = slice_starts(document)
    slices = (bisect_right(starts, mention.start) for mention in document.mentions)
    counts = Counter(zip(document.chains(), document.chapter_numbers(), slices, strict=True))
    return [(who, names[who], chapter, count, part) for (who, chapter, part), count in sorted(counts.items())]
