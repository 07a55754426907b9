"""Words as the treebanks of several languages cut them, from their own annotation or from raw text."""

import re
from collections.abc import Sequence

import numpy as np

from lcr.document import Span
from lcr.language.interface import Language
from lcr.language.tokens import Tokens, tokenize

_ENGLISH_CLITIC = re.compile(r"(?:n't|'s|'m|'d|'ll|'re|'ve)$", re.IGNORECASE)


def words_at(text: str, spans: Sequence[Span], sentences: Sequence[int], language: Language) -> Tokens:
    """A treebank's words, with the standard quotes and dashes that raw text gets."""
    tokens = tokenize(text, language)
    standard = dict(
        zip(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True), tokens.forms, strict=True)
    )
    forms = [standard.get(span) or text[slice(*span)].replace("’", "'") for span in spans]
    starts, ends = np.array(spans, dtype=np.int64).T
    return Tokens(forms, starts, ends, np.array(sentences), np.zeros_like(starts), language)


def raw_words(text: str, language: Language) -> Tokens:
    """An apostrophe ends a French word (`l'ami`), and belongs to the clitic in English (`I'm`, `don't`)."""
    tokens = tokenize(text, language)
    forms, starts, ends = tokens.forms, tokens.starts, tokens.ends
    for index in np.flatnonzero(ends[:-1] == starts[1:]).tolist():
        both = forms[index] + forms[index + 1]
        if forms[index].endswith("'") and (clitic := _ENGLISH_CLITIC.search(both)) and clitic.start():
            forms[index : index + 2] = both[: clitic.start()], clitic[0]
            ends[index] = starts[index + 1] = starts[index] + clitic.start()
    return tokens
