"""Words that the end of a line or a page has split. Is the hyphen the printer's, or the word's own?"""

import re
from collections.abc import Sequence

from lcr.language import Language

# Stands where a line or a page ended.
BREAK = "\x00"

_GAP = rf"\s*+{BREAK}[\s{BREAK}]*+"
_SPLIT = re.compile(rf"(?<!\w)(\w++)([-‐¬\xad])({_GAP}| (?=[a-zà-ÿ]))(?=(\w+))")
_FRAGMENTS = re.compile(rf"(?<!\w)\w++[-‐¬\xad](?:{_GAP}| )\w+")
_WORD = re.compile(r"(?<!\w)(?=(\w++)(-\w+)?)")


def mended(texts: Sequence[str], language: Language, hyphenated: bool = False) -> list[str]:
    """Spell each split word as the book does elsewhere. `hyphenated` says that it divides words."""
    splits = [split for text in texts for split in _SPLIT.finditer(text)]
    if not splits:
        return [text.replace(BREAK, "") for text in texts]
    found = (word for text in texts for word in _WORD.findall(_FRAGMENTS.sub(" ", text.lower())))
    known = {spelling for word, rest in found for spelling in (word, word + rest)}
    halves = [(split[1].lower(), split[4].lower()) for split in splits if BREAK in split[3]]
    whole = sum(before + after in known for before, after in halves)
    compounds = sum(f"{before}-{after}" in known for before, after in halves)
    # A typed book breaks its lines only at a word's own hyphen.
    divides = hyphenated or compounds < 3 or 4 * whole > compounds

    def mend(split: re.Match[str]) -> str:
        before, after = split[1].lower(), split[4].lower()
        if split[2] in "¬\xad":
            return split[1]
        if BREAK not in split[3]:
            return split[1] if before + after in known and before not in known else split[0]
        if f"{before}-{after}" in known or (split[4][0].isupper() and not split[1].isupper()):
            return f"{split[1]}-"
        one_word = before + after in known or (
            divides and not language.paratext.is_compound(before, after, known)
        )
        return split[1] if one_word else f"{split[1]}-"

    return [_SPLIT.sub(mend, text).replace(BREAK, "") for text in texts]
