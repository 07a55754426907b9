"""A book's turns: those that its headings and labels give, and those that the tagger finds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Ints
from lcr.document import Document, Span
from lcr.language import Tokens
from lcr.speech.turns.features import Prose
from lcr.speech.turns.floor import Turn, quoted_in, turns_of
from lcr.speech.turns.tagger import SpeechTagger

NARRATION = -1
_LONGEST_ANNOUNCEMENT = 80
# Characters before a voice in which its label is looked for.
LABEL_REACH = 400
# In tokens. A shorter turn is more often a remark on a letter than the letter itself.
_SHORTEST_LETTER = 25


@dataclass(frozen=True)
class Dialogue:
    """Turns in reading order. `owner` is each token's innermost turn, and `parents` each turn's."""

    turns: list[Turn]
    owner: Ints
    parents: Ints

    @classmethod
    def of(cls, turns: list[Turn], token_count: int) -> "Dialogue":
        turns = sorted(turns, key=lambda turn: (turn.start, -turn.end))
        numbers: dict[Turn | None, int] = {None: NARRATION} | {turn: n for n, turn in enumerate(turns)}
        owner = np.full(token_count, NARRATION)
        for turn in turns:
            for start, end in turn.pieces:
                owner[start:end] = numbers[turn]
        return cls(turns, owner, np.array([numbers[turn.parent] for turn in turns], dtype=np.int64))


def find_dialogue(document: Document, tokens: Tokens, tagger: SpeechTagger) -> Dialogue:
    prose = Prose.of(tokens)
    clauses, spoken = prose.clauses, tagger.spoken(prose)
    starts, ends = (
        np.array([getattr(c, edge) for c in clauses], dtype=np.int64) for edge in ("start", "end")
    )
    outside, turns = spoken.copy(), []
    for label in _labels(document):
        first, end = np.searchsorted(tokens.starts, label)
        outside[np.searchsorted(ends, first, side="right") : np.searchsorted(starts, end)] = False
    for turn in _voiced(document, tokens):
        within = slice(np.searchsorted(ends, turn.start, side="right"), np.searchsorted(starts, turn.end))
        outside[within] = False
        if turn.kind == "letter" and not prose.marked[within][:1].any():
            # It reads like speech throughout, so only marks show the speech inside it. If it opens
            # with one, they are its own.
            quoted = turns_of(clauses[within], (spoken[within] & prose.marked[within]).tolist(), turn)
        else:
            quoted = quoted_in(clauses[within], turn)
        turns += [turn, *(inner for inner in quoted if turn.start <= inner.start and inner.end <= turn.end)]
    turns += turns_of(clauses, outside.tolist())
    dialogue = Dialogue.of(turns, len(tokens))
    for turn, parent in zip(dialogue.turns, dialogue.parents.tolist(), strict=True):
        if turn.voice is None:
            turn.announcement = _announcement(turn, tokens, dialogue.owner, parent)
            turn.kind = _kind(turn, tokens)
    return dialogue


def _labels(document: Document) -> Iterator[Span]:
    """From the start of the line that names each voice, or dates it, to its first word. No one says these."""
    text, last = document.text, 0
    for voice in (voice for voice in document.voices if voice.kind != "speech"):
        low = max(voice.start - LABEL_REACH, min(last, voice.start), 0)
        named = (
            text.rfind(words, low, voice.start)
            for words in (voice.speaker, voice.addressee, voice.date)
            if words
        )
        if (start := min((at for at in named if at >= 0), default=-1)) >= 0:
            yield max(text.rfind("\n", low, start), low), voice.start
        last = voice.end


def _voiced(document: Document, tokens: Tokens) -> Iterator[Turn]:
    """Without their stage directions."""
    said = np.ones(len(tokens), dtype=bool)
    for span in document.stage_directions:
        said[slice(*np.searchsorted(tokens.starts, span))] = False
    for number, voice in enumerate(document.voices):
        start, end = np.searchsorted(tokens.starts, (voice.start, voice.end))
        edges = (start + np.flatnonzero(np.diff(said[start:end], prepend=False, append=False))).tolist()
        if edges:
            pieces = list(zip(edges[::2], edges[1::2], strict=True))
            yield Turn(pieces, kind=voice.kind, voice=number, is_signed=bool(voice.speaker))


def _announcement(turn: Turn, tokens: Tokens, owner: Ints, parent: int) -> Span:
    """The sentence before, if it ends with a colon."""
    end = start = turn.start
    if end and tokens.forms[end - 1] == ":":
        low = max(end - _LONGEST_ANNOUNCEMENT, 0)
        while (
            start > low
            and owner[start - 1] == parent
            and tokens.sentences[start - 1] == tokens.sentences[end - 1]
        ):
            start -= 1
    return start, end


def _kind(turn: Turn, tokens: Tokens) -> str:
    speech, (start, end) = tokens.language.speech, turn.announcement
    if turn.inserts:
        first, last = turn.inserts[0]
        words = tokens.words(first, min(last, first + 6))
        is_written = speech.is_written(words)
    else:
        words = tokens.words(max(start, end - 8), end)
        is_written = turn.end - turn.start >= _SHORTEST_LETTER and speech.tells_of_writing(
            tokens.words(start, end)
        )
    return "thought" if speech.is_thought(words) else "letter" if is_written else "speech"
