"""Lines to paragraphs, whether the text is hard-wrapped or has a paragraph a line."""

import re
from itertools import groupby, pairwise

# Stands where a line or a page ended, until `mend_words` knows whether a word was split there.
BREAK = "\x00"

_SPLIT_WORD = re.compile(rf"\b(\w++)[-‐¬]\s*+{BREAK}[\s{BREAK}]*+(?=(\w+))")
_CLITICS = set("je tu il elle on nous vous ils elles moi toi le la les lui leur y en ce ci là t même".split())
_ENDS_SENTENCE = tuple('.!?…»”":')


def paragraphs(lines: list[str]) -> list[str]:
    blocks = [list(group) for filled, group in groupby(lines, key=_filled) if filled]
    pairs = [pair for block in blocks for pair in pairwise(block)]
    wrapped = sum(_continues(*pair) for pair in pairs) * 5 > len(pairs)
    if not wrapped:
        found = [[line] for block in blocks for line in block]
    elif len(blocks) > 1 and len(pairs) < 30 * len(blocks):
        found = blocks
    else:
        width = sorted(len(line.rstrip()) for line, _ in pairs)[len(pairs) * 9 // 10]
        found = [paragraph for block in blocks for paragraph in _split_block(block, width)]
    # A page break or double spacing leaves a blank line inside a sentence.
    whole: list[list[str]] = []
    for paragraph in found:
        if whole and len(whole[-1][-1]) > 40 and _continues(whole[-1][-1], paragraph[0]):
            whole[-1] += paragraph
        else:
            whole.append(paragraph)
    return mend_words([f" {BREAK}".join(paragraph) for paragraph in whole], hyphenated=False)


def mend_words(texts: list[str], hyphenated: bool) -> list[str]:
    """Close words split at a BREAK, as the book spells them elsewhere.

    For a word found nowhere else, `hyphenated` says whether the hyphen is the printer's.
    """
    known = {word for text in texts for word in re.findall(r"\w+(?:-\w+)?", text.lower())}

    def mend(match: re.Match[str]) -> str:
        before, after = match[1].lower(), match[2].lower()
        compound = f"{before}-{after}" in known or match[2][0].isupper()
        one_word = before + after in known or (hyphenated and after not in _CLITICS)
        return match[1] if one_word and not compound else f"{match[1]}-"

    return [_SPLIT_WORD.sub(mend, text).replace(BREAK, "") for text in texts]


def _filled(line: str) -> bool:
    return bool(line.strip())


def _continues(line: str, following: str) -> bool:
    return following.lstrip()[0].islower() and not line.rstrip().endswith(_ENDS_SENTENCE)


def _split_block(lines: list[str], width: int) -> list[list[str]]:
    """With no blank lines, a paragraph ends where the next word would have fitted."""
    found = [[lines[0]]]
    for line, following in pairwise(lines):
        line, word = line.rstrip(), following.split()[0]
        ended = line.endswith(_ENDS_SENTENCE)
        indented = len(following) - len(following.lstrip()) > len(line) - len(line.lstrip())
        short = len(line) + 1 + len(word) <= (width if ended else width // 2)
        if not word[0].islower() and (indented or short or (ended and word[0] in "—–-")):
            found.append([])
        found[-1].append(following)
    return found
