"""What every resolver does, and the one path from its mentions to a book's characters and their speech."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.attributes.phrases import KINDS
from lcr.attributes.table import MentionTable
from lcr.characters.profiles import profiles
from lcr.clustering.constraints import Rows
from lcr.corrections.cast import bind, corrected
from lcr.corrections.parties import with_parties
from lcr.document import Character, Document, Mention, Span
from lcr.encoding.devices import threads
from lcr.encoding.encoder import Progress
from lcr.formats.cast_list import CastRow
from lcr.language.tokens import Tokens
from lcr.linking.scores import AntecedentScores
from lcr.models.speech import SpeechModel, shipped_speech
from lcr.quotes.cues import find_cues, in_dialogue
from lcr.quotes.dialogue import Dialogue, find_dialogue
from lcr.quotes.quote import Resolved
from lcr.quotes.voices import find_parties
from lcr.speakers.attribution import attributed
from lcr.speakers.quotes import quotes_of
from lcr.speakers.scene import Linked

# The rows of a cast list that some mentions may be.
Bound = dict[int, Rows]
# The small networks gain little from more, and on a busy machine each short step would wait for all.
HEAD_THREADS = 1


@dataclass
class Run:
    """What is asked of a run, then what it has to tell: seconds a step, and rows that matched no one.

    With `gold_mentions`, the document's own mentions are kept and only linked. `strategy` clusters the
    paper's pair scores. `clustered` is each mention's chain before the speakers had their say.
    """

    cast: Sequence[CastRow] = ()
    gold_mentions: bool = False
    progress: Progress | None = None
    strategy: Callable[..., Ints] | None = None
    speech: SpeechModel = field(default_factory=lambda: shipped_speech())
    seconds: dict[str, float] = field(default_factory=dict)
    unmatched: list[CastRow] = field(default_factory=list)
    clustered: list[int] = field(default_factory=list)

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[step] = self.seconds.get(step, 0) + time.perf_counter() - start


@dataclass(frozen=True)
class Chains:
    """A row a mention. `bound` is as linking left it. `detected` is the confidence in the span alone."""

    numbers: Ints
    confidence: Floats
    bound: Bound
    scores: AntecedentScores | None = None
    detected: Floats | None = None


@dataclass(frozen=True)
class Mentions:
    """In reading order. `link` makes their chains, once turns are known and a cast list has bound some."""

    tokens: Tokens
    spans: list[Span]
    table: MentionTable
    link: Callable[[MentionTable, Bound], Chains]


class Resolver(ABC):
    # Whether speakers decide the chains of `je` and `vous`. Otherwise they only follow the chains.
    heeds_speakers: ClassVar[bool] = False

    @abstractmethod
    def mentions(self, document: Document, run: Run) -> Mentions: ...

    def is_french(self, document: Document) -> bool:
        """Speech is found by French words and marks."""
        return True

    def named(self, document: Document, characters: dict[int, Character]) -> dict[int, Character]:
        """For a resolver that knows better names than the mentions give."""
        return characters

    def resolve(self, document: Document, run: Run | None = None) -> Resolved:
        run = run or Run()
        found = self.mentions(document, run)
        tokens, spans = found.tokens, found.spans
        with run.timing("speakers"), threads(HEAD_THREADS):
            table, dialogue = found.table, Dialogue.of([], len(tokens))
            if self.is_french(document):
                dialogue = find_dialogue(document, tokens, run.speech.tagger)
                table = in_dialogue(table, dialogue) if self.heeds_speakers else table
            parties = find_parties(document, tokens, table, dialogue)
        bound = bind(run.cast, tokens, spans, table) if run.cast else {}
        if self.heeds_speakers:
            bound = with_parties(bound, parties.of_mentions, len(run.cast))
        with run.timing("clustering"):
            chains = found.link(table, bound)
            run.clustered = chains.numbers.tolist()
        with run.timing("speakers"), threads(HEAD_THREADS):
            spoken = attributed(
                run.speech.speakers,
                Linked(tokens, table, chains.numbers, chains.scores),
                dialogue,
                find_cues(tokens, table, dialogue, parties.labels),
                chains.bound if self.heeds_speakers else range(len(table)),
            )
        with run.timing("characters"):
            table = in_dialogue(table, dialogue) if dialogue.turns else table
            marks = chains.scores.marks if chains.scores else None
            characters = self.named(
                document, profiles(document.text, tokens, spans, table, spoken.chains, marks)
            )
            characters, run.unmatched = corrected(characters, run.cast, chains.bound, spoken.chains)
            moved = spoken.sure * (1 if chains.detected is None else chains.detected)
            confidence = np.where(spoken.chains == chains.numbers, np.fmin(chains.confidence, moved), moved)
            rows = zip(spans, spoken.chains.tolist(), table.kind.tolist(), confidence.tolist(), strict=True)
            mentions = [
                Mention(*span, characters[chain].id, KINDS[kind], round(sure, 2))
                for span, chain, kind, sure in rows
            ]
            whole = replace(document, mentions=mentions, characters=list(characters.values()))
            quotes = list(quotes_of(document.text, tokens, dialogue, spoken, characters))
            return Resolved(**{name: getattr(whole, name) for name in Document.__match_args__}, quotes=quotes)
