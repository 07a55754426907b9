"""Words as the treebanks cut them, from their own annotation or from raw text."""

import re
from collections.abc import Sequence

import numpy as np

from lcr.document import Document, Span
from lcr.errors import LcrError
from lcr.language.tokens import Tokens, tokenize

_ENGLISH_CLITIC = re.compile(r"(?:n't|'s|'m|'d|'ll|'re|'ve)$", re.IGNORECASE)


def words_at(text: str, spans: Sequence[Span], sentences: Sequence[int]) -> Tokens:
    """A treebank's words, with the standard quotes and dashes that raw text gets."""
    tokens = tokenize(text)
    standard = dict(
        zip(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True), tokens.forms, strict=True)
    )
    forms = [standard.get(span) or text[slice(*span)].replace("’", "'") for span in spans]
    starts, ends = np.array(spans, dtype=np.int64).T
    return Tokens(forms, starts, ends, np.array(sentences), np.zeros_like(starts))


def raw_words(text: str) -> Tokens:
    """An apostrophe ends a French word (`l'ami`), and belongs to the clitic in English (`I'm`, `don't`)."""
    tokens = tokenize(text)
    forms, starts, ends = tokens.forms, tokens.starts, tokens.ends
    for index in np.flatnonzero(ends[:-1] == starts[1:]).tolist():
        both = forms[index] + forms[index + 1]
        if forms[index].endswith("'") and (clitic := _ENGLISH_CLITIC.search(both)) and clitic.start():
            forms[index : index + 2] = both[: clitic.start()], clitic[0]
            ends[index] = starts[index + 1] = starts[index] + clitic.start()
    return tokens


def check_alphabet(document: Document) -> None:
    """Russian in a one-byte encoding reads as Western text with an accent on every letter."""
    if 2 * len(re.findall("[À-ÿ]", document.text)) > max(sum(map(str.isalpha, document.text)), 20):
        raise LcrError(f"{document.name}: looks like Cyrillic in Windows-1251 or KOI8; save it as UTF-8")
