"""Direct speech by its marks alone: which tokens are spoken, and in which turn."""

from dataclasses import dataclass

import numpy as np

from lcr.arrays import Ints
from lcr.language.tokens import CLOSING_QUOTE, DASH, OPENING_QUOTE, Tokens

_BEFORE_A_TURN = {".", "...", "!", "?", ":", CLOSING_QUOTE}
# Inside a paragraph, nothing marks where a turn that began with a dash ends.
_UNMARKED_TURN_SENTENCES = 3


@dataclass(frozen=True)
class Marked:
    """For each token, whether it is spoken, and the number of the latest turn to have begun."""

    spoken: Ints
    turns: Ints


def find_speech(tokens: Tokens) -> Marked:
    forms, paragraphs, sentences = tokens.forms, tokens.paragraphs.tolist(), tokens.sentences.tolist()
    spoken, turns = [], []
    turn = depth = 0
    dashed_paragraph, dashed_until = False, -1
    for index, form in enumerate(forms):
        before, after = forms[index - 1], forms[min(index + 1, len(forms) - 1)]
        if index == 0 or paragraphs[index] != paragraphs[index - 1]:
            # A long speech or a letter repeats its opening mark at each paragraph.
            goes_on = form == OPENING_QUOTE and (depth > 0 or dashed_paragraph) and before != ":"
            turn += form in (DASH, OPENING_QUOTE) and not goes_on
            depth = int(form in (OPENING_QUOTE, CLOSING_QUOTE))
            dashed_paragraph, dashed_until = form == DASH, -1
        elif form == OPENING_QUOTE:
            # A quotation left open ends where the next begins, unless that one is announced.
            turn, depth = turn + 1, 2 if depth and before == ":" else 1
        elif form == CLOSING_QUOTE:
            dashed_paragraph, dashed_until = dashed_paragraph and depth > 0, -1
            depth = max(depth - 1, 0)
        elif form == DASH and before in _BEFORE_A_TURN and after[0].isupper():
            turn, dashed_until = turn + 1, sentences[index] + _UNMARKED_TURN_SENTENCES
        spoken.append(depth > 0 or dashed_paragraph or sentences[index] < dashed_until)
        turns.append(turn)
    return Marked(np.array(spoken, dtype=np.int64), np.array(turns, dtype=np.int64))
