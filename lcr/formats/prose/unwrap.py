"""Lines to paragraphs, whether the text is hard-wrapped or has a paragraph a line."""

import re
from itertools import groupby, pairwise

from lcr.formats.prose.hyphens import BREAK, mended
from lcr.formats.prose.lines import ENDS_SENTENCE, Line, continues
from lcr.language import Language
from lcr.language.headings import ARABIC

_WIDEST_PAGE = 130
_SPLIT_WORD = re.compile(r"[^\W\d][-¬\xad]\s*$")


def paragraphs(lines: list[Line], language: Language) -> list[Line]:
    blocks = [list(group) for kind, group in groupby(lines, key=_kind) if kind is not None]
    blocks = _single_spaced(blocks)
    pairs = [(a.text, b.text) for block in blocks for a, b in pairwise(block) if not a.level]
    wrapped = sum(continues(*pair) for pair in pairs) * 5 > len(pairs)
    width = sorted(len(line.rstrip()) for line, _ in pairs)[len(pairs) * 9 // 10] if pairs else 0
    plain_ends = sum(
        _ends_paragraph(*pair, width * 3 // 4) and pair[0].rstrip().endswith(ENDS_SENTENCE) for pair in pairs
    )
    # Then blank lines part pages or scenes, and not paragraphs.
    few_blanks = len(blocks) == 1 or len(pairs) >= 30 * len(blocks) or 2 * plain_ends > len(blocks)

    def parts(line: str, following: str) -> bool:
        if _SPLIT_WORD.search(line[-10:]):
            return False
        before_heading = line.rstrip().endswith(ENDS_SENTENCE) and _is_heading(
            following.strip(), "A", width // 2, language
        )
        if not wrapped or before_heading or _is_heading(line.strip(), following, width, language):
            return True
        return few_blanks and _ends_paragraph(line, following, width)

    found: list[list[Line]] = []
    for block in blocks:
        for before, line in zip([None, *block], block, strict=False):
            is_new = before is None or (not line.level and parts(before.text, line.text))
            if is_new and not (found and _is_cut(found[-1][-1], line)):
                found.append([])
            found[-1].append(line)
    texts = mended([f" {BREAK}".join(line.text for line in paragraph) for paragraph in found], language)
    return [Line(text, paragraph[0].level) for text, paragraph in zip(texts, found, strict=True)]


def _kind(line: Line) -> int | None:
    return line.level if line.text.strip() else None


def _single_spaced(blocks: list[list[Line]]) -> list[list[Line]]:
    """OCR often puts a blank line after every line."""
    cut = sum(
        len(a) == 1 and len(a[0].text) < _WIDEST_PAGE and _is_cut(a[0], b[0]) for a, b in pairwise(blocks)
    )
    if cut < max(3, len(blocks) / 3):
        return blocks
    joined: list[list[Line]] = []
    for block in blocks:
        if not joined or block[0].level or joined[-1][0].level:
            joined.append([])
        joined[-1] += block
    return joined


def _is_cut(line: Line, following: Line) -> bool:
    """A page break or double spacing leaves a blank line inside a sentence."""
    is_long = len(line.text) > 40 or bool(_SPLIT_WORD.search(line.text))
    return is_long and not line.level and not following.level and continues(line.text, following.text)


def _is_heading(line: str, following: str, width: int, language: Language) -> bool:
    """One with no blank line under it. A title that fills its line goes on."""
    word = following.split()[0]
    is_cut_short = len(line) + 1 + len(word) <= 0.9 * width and not word[0].islower()
    heading = language.heading_of(line) if is_cut_short else None
    return heading is not None and (heading.kind != ARABIC or line.isupper() or not heading.title)


def _ends_paragraph(line: str, following: str, width: int) -> bool:
    """With no blank lines, a paragraph ends where the next word would have fitted."""
    line, word = line.rstrip(), following.split()[0]
    ended = line.endswith(ENDS_SENTENCE)
    indented = len(following) - len(following.lstrip()) > len(line) - len(line.lstrip())
    short = len(line.strip()) + 1 + len(word) <= (width if ended else width // 2)
    return not word[0].islower() and (indented or short or (ended and word[0] in "—–-"))
