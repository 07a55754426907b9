"""What a line would be if it were a numbered heading. Only its place in a sequence says that it is one."""

import re
from typing import NamedTuple

CHAPTER, LETTER, SCENE, ACT, ROMAN, ARABIC = "chapter", "letter", "scene", "act", "roman", "arabic"
# These hold chapters or scenes, and restart their numbers.
PARTS = (ACT, "book", "part", "epoch", "episode", "tableau", "tome", "volume")
# These are the chapters of a book that has no others.
TELLINGS = ("day", "night", "evening", "canto", "tale", "novella", "narrative", "conversation", "walk")
LONGEST_HEADING = 200
# A text has a paragraph a line.
PARAGRAPH = re.compile(r"\S[^\n]*")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500}

_ROMAN_VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)

ROMAN_NUMBER = r"(?=[IVXLCD])(?:CD|D?C{0,3})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})"


class Heading(NamedTuple):
    """`number` is 0 for `dernier`. The label, which holds it, ends at `label_end`, and `title` follows."""

    kind: str
    number: int
    label_end: int
    title: str

    @property
    def named(self) -> bool:
        return self.kind not in (ROMAN, ARABIC)


def in_digits(digits: str) -> int:
    if digits.isdecimal():
        return int(digits)
    values = [_ROMAN_DIGITS.get(digit, 1) for digit in digits.upper()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def in_roman(number: int) -> str:
    written = ""
    for value, digits in zip(_ROMAN_VALUES, "M CM D CD C XC L XL X IX V IV I".split(), strict=True):
        count, number = divmod(number, value)
        written += digits * count
    return written
