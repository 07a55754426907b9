"""What the networks of speakers learn from and are held against: gold, hidden tags, and a baseline."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lcr.arrays import Ints
from lcr.characters.resolved import Resolved
from lcr.clustering.majority import majority_labels
from lcr.language import Language, tokenize
from lcr.mentions.table import describe
from lcr.speech.quote import Quote
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.cues import Cues
from lcr.speech.turns.dialogue import find_dialogue
from lcr.speech.turns.tagger import SpeechTagger

# Where a stretch of text starts and ends, and who says it.
Said = tuple[int, int, str]
TEXTS, QUOTATIONS = "build/speech/texts.jsonl", "build/speech/quotations.jsonl"
VOICED = "build/speech/voiced.jsonl"


def gold_parties(cues: Cues, labels: Ints, quoted: dict[int, int], count: int) -> tuple[Ints, Ints]:
    """Each turn's gold speaker and addressee, or -1. `quoted` has the speakers that annotators gave."""
    speakers, addressees = np.full((2, count), -1)
    speaking = [(speakers, role) for role in (roles.FIRST, roles.TAG)]
    for party, role in speaking + [
        (addressees, role) for role in (roles.TAG_OBJECT, roles.CALL, roles.SECOND)
    ]:
        turns, mentions = cues.of(role)
        turns, known = turns[labels[mentions] >= 0], labels[mentions][labels[mentions] >= 0]
        party[turns] = majority_labels(turns, known)[turns]
    for turn, label in quoted.items():
        if turn >= 0:
            speakers[turn] = label
    return speakers, addressees


def with_tags_hidden(text: str, language: Language) -> tuple[str, list[Said]]:
    """Cuts every second tag that can be. `— Je pars, dit Julien.` then has a known speaker and no tag."""
    paragraphs, hidden, place, seen = [], [], 0, 0
    for paragraph in text.split("\n\n"):
        if (untagged := language.speech.without_tag(paragraph)) and (seen := seen + 1) % 2 == 0:
            paragraph, name = untagged
            hidden.append((place, place + len(paragraph), name))
        paragraphs.append(paragraph)
        place += len(paragraph) + 2
    return "\n\n".join(paragraphs), hidden


def quote_at(result: Resolved, offset: int) -> Quote | None:
    """The innermost."""
    return next((quote for quote in reversed(result.quotes) if quote.start <= offset < quote.end), None)


def baseline(result: Resolved, clustered: Sequence[int], tagger: SpeechTagger) -> Resolved:
    """The chains as clustered. A turn goes to its tag, or else to the speaker of two turns before.

    It is addressed to the speaker of the turn before.
    """
    tokens = tokenize(result.text, result.rules)
    dialogue = find_dialogue(result, tokens, tagger)
    cues = roles.find_cues(tokens, describe(tokens, tokens.covering(result.spans())), dialogue, [])
    tagged = (row for role in (roles.ANNOUNCER, roles.TAG) for row in zip(*cues.of(role), strict=True))
    tags = {turn: clustered[mention] for turn, mention in tagged}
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
