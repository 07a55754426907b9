"""Reading speakers off a result, and the plain baseline to hold them against."""

from collections.abc import Sequence
from dataclasses import replace

from lcr.attributes.table import describe
from lcr.characters.resolved import Resolved
from lcr.language.tokens import tokenize
from lcr.quotes import cues as roles
from lcr.quotes.dialogue import find_dialogue
from lcr.quotes.quote import Quote
from lcr.quotes.tagger import SpeechTagger


def quote_at(result: Resolved, offset: int) -> Quote | None:
    """The innermost."""
    return next((quote for quote in reversed(result.quotes) if quote.start <= offset < quote.end), None)


def baseline(result: Resolved, clustered: Sequence[int], tagger: SpeechTagger) -> Resolved:
    """The chains as clustered. A turn goes to its tag, or else to the speaker of two turns before.

    It is addressed to the speaker of the turn before.
    """
    tokens = tokenize(result.text)
    dialogue = find_dialogue(result, tokens, tagger)
    cues = roles.find_cues(tokens, describe(tokens, tokens.covering(result.spans())), dialogue, [])
    tags = {
        turn: clustered[mention]
        for role in (roles.ANNOUNCER, roles.TAG)
        for turn, mention in zip(*cues.of(role), strict=True)
    }
    speakers: dict[int, list[int | None]] = {parent: [None, None] for parent in dialogue.parents.tolist()}
    quotes = []
    for number, turn in enumerate(dialogue.turns):
        before = speakers[dialogue.parents[number]]
        before.append(tags.get(number, before[-2]))
        start, end = int(tokens.starts[turn.start]), int(tokens.ends[turn.end - 1])
        quotes.append(Quote(start, end, before[-1], before[-2], 0, turn.kind, 1, ""))
    mentions = [
        replace(mention, character=chain) for mention, chain in zip(result.mentions, clustered, strict=True)
    ]
    return replace(result, mentions=mentions, characters=[], quotes=quotes)
