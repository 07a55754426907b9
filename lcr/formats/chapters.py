"""Chapter headings in a text that does not mark them."""

import re

from lcr.document import Chapter
from lcr.errors import LcrError

ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER_WORD = r"(?i:premier|dernier|un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingt|trente|quarante|cinquante|soixante|second|[\w-]+ième)"  # noqa: E501
NAMED_HEADING = rf"(?i:chapitre|chap\.)\s+((?i:{ROMAN})(?:er|ER)?|\d+(?:er)?|{_NUMBER_WORD})(?<=\w)\b"
# The first style that the book uses wins, so that numbered scenes do not split named chapters.
_STYLES = [
    re.compile(rf"{NAMED_HEADING}(?!,| [a-zà-ÿ]+ [a-zà-ÿ]).*"),
    re.compile(rf"[—* ]*{ROMAN}\.?[—* ]*"),
    re.compile(rf"(?![LC]\. ){ROMAN}(?:\.| ?—|\.—| -) ?[«A-ZÀ-Ý—].*"),
    re.compile(r"[—* ]*\d{1,3}\.?[—* ]*"),
]
_LONGEST_HEADING = 200
_LONGEST_TITLE = 80


def find_chapters(text: str, pattern: str | None = None) -> list[Chapter]:
    """`pattern` is a regular expression that matches at the start of each heading."""
    lines = list(re.finditer(r"\S[^\n]*", text))
    short = [(i, line[0].strip()) for i, line in enumerate(lines) if len(line[0]) <= _LONGEST_HEADING]
    if pattern is None:
        by_style = ([i for i, line in short if style.fullmatch(line)] for style in _STYLES)
        found = [headings for headings in by_style if headings]
        headings = next((several for several in found if len(several) > 1), found[0] if found else [])
    else:
        try:
            custom = re.compile(pattern)
        except re.error as error:
            raise LcrError(f"the heading pattern {pattern!r} is not valid: {error}") from error
        headings = [i for i, line in short if custom.match(line)]
        if not headings:
            raise LcrError(f"the heading pattern {pattern!r} matches no paragraph")
    following = [lines[i + 1][0].strip() if i + 1 < len(lines) else "" for i in headings]
    titles = [line if len(line) <= _LONGEST_TITLE and line[:1] != "—" else "" for line in following]
    titled = len(headings) > 1 and sum(map(bool, titles)) >= 0.8 * len(headings)
    return [
        Chapter(lines[i].start(), f"{lines[i][0].strip()} {title if titled else ''}".strip())
        for i, title in zip(headings, titles, strict=True)
    ]
