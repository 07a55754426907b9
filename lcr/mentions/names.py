"""A hyphenated name is one word, though tokens end at each hyphen: no mention ends inside it."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from lcr.document import Span, reading_order
from lcr.language import Tokens
from lcr.training.detectors import without_crossings


def widened(spans: Iterable[Span], tokens: Tokens) -> list[Span]:
    """Each (first token, last token), grown to hold all of any name that it holds a part of."""
    forms, opens_word = tokens.forms, np.ones(len(tokens), dtype=bool)
    pronouns = tokens.language.writing.JOINED_PRONOUNS
    for index, (before, form, after) in enumerate(zip(forms, forms[1:], forms[2:], strict=False)):
        if form == "-" and before[0].isupper() and after[0].isupper() and after.lower() not in pronouns:
            opens_word[index + 1 : index + 3] = False
    opens_word[1:] |= np.diff(tokens.sentences) != 0
    words, edges = opens_word.cumsum() - 1, [*np.flatnonzero(opens_word).tolist(), len(tokens)]
    return [(edges[words[first]], edges[words[last] + 1] - 1) for first, last in spans]


def with_whole_names(found: dict[Span, float], tokens: Tokens) -> dict[Span, float]:
    """A detector's mentions, widened and in reading order. Of two that coincide or cross, the surer stays."""
    by_sentence: dict[int, dict[Span, float]] = defaultdict(dict)
    for span, sure in zip(widened(found, tokens), found.values(), strict=True):
        spans = by_sentence[tokens.sentences[span[0]]]
        spans[span] = max(sure, spans.get(span, 0))
    kept = {span: sure for spans in by_sentence.values() for span, sure in without_crossings(spans).items()}
    return {span: kept[span] for span in sorted(kept, key=reading_order)}
