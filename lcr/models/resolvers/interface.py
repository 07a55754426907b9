"""What every resolver does, and the one path from its mentions to a book's characters and their speech."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.characters.dependence import NONE, dependence, roots_of
from lcr.characters.profiles import profiles
from lcr.characters.questions import questions
from lcr.characters.resolved import PROPER, Resolved
from lcr.characters.standing import standings
from lcr.document import Character, Document, Mention, Span
from lcr.encoding.devices import threads
from lcr.encoding.encoder import Encoder
from lcr.errors import LcrError
from lcr.language import Language, MentionTable, Tokens
from lcr.language.identify import foreign_language
from lcr.language.terms import KINDS
from lcr.linking.scores import AntecedentScores
from lcr.models.catalogue import Stored
from lcr.models.speech import SpeechModel
from lcr.names.identities import CloseCall
from lcr.names.reading import UNNAMED, Names, read_names
from lcr.progress import Progress
from lcr.speech.speakers.attribution import Attribution, attributed
from lcr.speech.speakers.candidates import Linked
from lcr.speech.speakers.cues import Cues, find_cues, in_dialogue
from lcr.speech.speakers.parties import find_parties
from lcr.speech.speakers.quotes import quotes_of
from lcr.speech.turns.dialogue import Dialogue, find_dialogue

# The small networks gain little from more, and on a busy machine each short step would wait for all.
HEAD_THREADS = 1

Design = TypeVar("Design", bound=Stored)


@dataclass
class Run:
    """What is asked of a run, then what it has to tell: seconds a step, and our ranker's scores.

    With `gold_mentions`, the document's own mentions are kept and only linked. `strategy` clusters the
    paper's pair scores. `clustered` is each mention's chain before the speakers had their say.
    """

    gold_mentions: bool = False
    progress: Progress | None = None
    strategy: Callable[..., Ints] | None = None
    seconds: dict[str, float] = field(default_factory=dict)
    clustered: list[int] = field(default_factory=list)
    scores: AntecedentScores | None = None

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[step] = self.seconds.get(step, 0) + time.perf_counter() - start


@dataclass(frozen=True)
class Reading:
    """What is known of the mentions before any is linked. `parties` numbers those that headings settle."""

    table: MentionTable
    names: Names
    dialogue: Dialogue
    cues: Cues
    parties: dict[int, int]


@dataclass(frozen=True)
class Chains:
    """A row a mention. The speakers may not move those in `settled`.

    `detected` is the confidence in the span alone, and `bearer` that in whose a name is.
    """

    numbers: Ints
    confidence: Floats
    scores: AntecedentScores | None = None
    detected: Floats | None = None
    bearer: Floats | None = None
    settled: Collection[int] = ()
    close_calls: Sequence[CloseCall] = ()


@dataclass(frozen=True)
class Mentions:
    """In reading order. `link` makes their chains, once their names and turns are read."""

    tokens: Tokens
    spans: list[Span]
    table: MentionTable
    link: Callable[[Reading], Chains]


@dataclass
class Resolver(ABC):
    language: Language
    speech: SpeechModel
    # Whether speakers decide the chains of the first and second person, or only follow them.
    heeds_speakers: ClassVar[bool] = False
    # Speech is found by the words and marks of `language`, so a text in another has none.
    reads_any_language: ClassVar[bool] = False

    @abstractmethod
    def mentions(self, document: Document, run: Run) -> Mentions: ...

    def named(self, document: Document, characters: dict[int, Character]) -> dict[int, Character]:
        """For a resolver that knows better names than the mentions give."""
        return characters

    def resolve(self, document: Document, run: Run | None = None) -> Resolved:
        run = run or Run()
        found = self.mentions(document, run)
        with threads(HEAD_THREADS):
            reading = self._read(document, found, run)
            chains = found.link(reading)
            run.clustered, run.scores = chains.numbers.tolist(), chains.scores
            with run.timing("speakers"):
                text = Linked(found.tokens, reading.table, chains.numbers, chains.scores)
                fixed = chains.settled if self.heeds_speakers else range(len(found.spans))
                spoken = attributed(self.speech.speakers, text, reading.dialogue, reading.cues, fixed)
        with run.timing("characters"):
            return self._written(document, found, reading, chains, spoken)

    def _read(self, document: Document, found: Mentions, run: Run) -> Reading:
        tokens, table = found.tokens, found.table
        with run.timing("names"):
            names = read_names(document.text, tokens, table)
        with run.timing("speakers"):
            is_foreign = self.reads_any_language and foreign_language(document.text, self.language)
            tagger, no_turns = self.speech.tagger, Dialogue.of([], len(tokens))
            dialogue = no_turns if is_foreign else find_dialogue(document, tokens, tagger)
            if self.heeds_speakers:
                table = in_dialogue(names.applied_to(table), dialogue)
            parties = find_parties(document, tokens, table, dialogue)
            cues = find_cues(tokens, table, dialogue, parties.labels)
        return Reading(table, names, dialogue, cues, parties.of_mentions)

    def _written(
        self, document: Document, found: Mentions, reading: Reading, chains: Chains, spoken: Attribution
    ) -> Resolved:
        table, names, spans = reading.table, reading.names, found.spans
        if reading.dialogue.turns and not self.heeds_speakers:
            table = in_dialogue(table, reading.dialogue)
        marks = chains.scores.marks if chains.scores else None
        derived = profiles(document.text, names, spans, table, spoken.chains, marks)
        characters = self.named(document, derived)
        parents = dependence(spoken.chains, names.of_mentions != UNNAMED, chains.scores, reading.cues)
        roots = roots_of(parents)
        moved = spoken.sure * (1 if chains.detected is None else chains.detected)
        confidence = np.where(spoken.chains == chains.numbers, np.fmin(chains.confidence, moved), moved)
        confidence = confidence * (1 if chains.bearer is None else chains.bearer[roots])
        rows = zip(
            spans, spoken.chains.tolist(), names.kinds(table).tolist(), confidence.tolist(), strict=True
        )
        mentions = [
            Mention(*span, characters[chain].id, KINDS[kind], round(sure, 2))
            for span, chain, kind, sure in rows
        ]
        cast = list(characters.values())
        return Resolved.of(
            document,
            language=self.language.code,
            mentions=mentions,
            characters=cast,
            quotes=list(quotes_of(document.text, found.tokens, reading.dialogue, spoken, characters)),
            aliases={span: alias for span, alias in zip(spans, names.aliases, strict=True) if alias},
            follows={
                span: spans[parent]
                for span, parent in zip(spans, parents.tolist(), strict=True)
                if parent != NONE
            },
            standing=standings(document.text, cast, mentions, self.language)
            | {c.id: PROPER for chain, c in characters.items() if c.name != derived[chain].name},
            questions=questions(chains.close_calls, names, spans, spoken.chains, roots),
        )


@dataclass
class TrainedResolver(Resolver, Generic[Design]):
    model: Design
    encoder: Encoder

    def check_width(self, width: int) -> None:
        if width != self.model.width:
            raise LcrError(
                f"the encoder {self.encoder.settings.name} is not the one that the model was trained on"
            )
