"""Turns of tokens and chains, as the rows that users read."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from lcr.document import Character, count_words
from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE, Tokens
from lcr.speech.quote import Quote
from lcr.speech.speakers.attribution import Attribution
from lcr.speech.turns.dialogue import Dialogue

# A spreadsheet's cell holds 32,767 characters.
_LONGEST_TEXT = 32_000
_REPEATED_MARK = re.compile(r"\n[«»“]")
_MARKS = (DASH, OPENING_QUOTE, CLOSING_QUOTE)


def quotes_of(
    text: str, tokens: Tokens, dialogue: Dialogue, found: Attribution, characters: Mapping[int, Character]
) -> Iterator[Quote]:
    """Without the marks that open and close each piece."""
    for number, turn in enumerate(dialogue.turns):
        pieces = []
        for start, end in turn.pieces:
            while start < end and tokens.forms[start] in _MARKS:
                start += 1
            # A closing mark stays if it ends a quotation that opens inside a paragraph of the piece.
            inner = range(start + 1, end)
            opened = sum(
                tokens.forms[i] == OPENING_QUOTE and tokens.paragraphs[i] == tokens.paragraphs[i - 1]
                for i in inner
            )
            closes_own = tokens.forms[start:end].count(CLOSING_QUOTE) > opened
            if closes_own and CLOSING_QUOTE in (last := tokens.forms[max(end - 2, start) : end]):
                end -= 1 + (last[-1] != CLOSING_QUOTE)
            pieces += [(int(tokens.starts[start]), int(tokens.ends[end - 1]))] if start < end else []
        said = " ".join(
            word for start, end in pieces for word in _REPEATED_MARK.sub(" ", text[start:end]).split()
        )
        if words := count_words(said):
            chains = int(found.speakers[number]), int(found.addressees[number])
            speaker, addressee = (characters[chain].id if chain in characters else None for chain in chains)
            shown = said if len(said) <= _LONGEST_TEXT else f"{said[:_LONGEST_TEXT]}…"
            confidence = round(float(found.confidence[number]), 2)
            inserts = tuple((before[1], after[0]) for before, after in pairwise(pieces))
            edges = pieces[0][0], pieces[-1][1]
            yield Quote(*edges, speaker, addressee, words, turn.kind, confidence, shown, inserts)
