"""A document's way through the model: vectors, mentions, links, chains, characters."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from lcr.arrays import Floats, Ints, Vectors
from lcr.attributes.phrases import KINDS
from lcr.attributes.table import MentionTable, describe
from lcr.characters.profiles import profiles
from lcr.clustering.confidence import confidence_features
from lcr.clustering.evidence import gather
from lcr.corrections.cast import bind, cluster_with_cast, corrected
from lcr.document import Character, Document, Mention, Span
from lcr.encoding.devices import threads
from lcr.encoding.encoder import Encoder, Progress, mention_vectors
from lcr.errors import LcrError
from lcr.formats.cast_list import CastRow
from lcr.formats.labels import chain_labels
from lcr.language.tokens import Tokens, tokenize
from lcr.mentions.names import widened, with_whole_names
from lcr.models.model import Model
from lcr.mscaw.chains import distinct, find_mentions
from lcr.mscaw.encoder import Subwords
from lcr.mscaw.entities import chains_with_cast, described
from lcr.mscaw.model import WordModel
from lcr.mscaw.words import check_alphabet, raw_words

# The detector batches sentences of equal length, so it is faster on large blocks.
_BLOCK_SENTENCES = 2000
# Clustering a longer book needs the encoder's memory, and loading that again costs little beside it.
_LONG_BOOK_TOKENS = 150_000
# The small networks gain little from more, and on a busy machine each short step would wait for all.
_HEAD_THREADS = 1


@dataclass
class Log:
    """What a run has to tell: seconds a step, and rows of the cast list that matched no one."""

    seconds: dict[str, float] = field(default_factory=dict)
    unmatched: list[CastRow] = field(default_factory=list)

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[step] = self.seconds.get(step, 0) + time.perf_counter() - start


def resolved(
    document: Document,
    model: Model | WordModel,
    encoder: Encoder,
    log: Log,
    cast: Sequence[CastRow] = (),
    gold_mentions: bool = False,
    progress: Progress | None = None,
) -> Document:
    """With `gold_mentions`, the document's own mentions are kept and only linked."""
    if isinstance(model, WordModel):
        if gold_mentions:
            raise LcrError("a word-level model finds its own mentions, and cannot take --gold-mentions")
        return _by_words(document, model, encoder, log, cast, progress)
    with log.timing("tokens"):
        tokens = tokenize(document.text)
        given = tokens.covering(document.spans()) if gold_mentions else None
    places, vectors, detected = _mentions(tokens, given, model, encoder, log, progress)
    if len(tokens) > _LONG_BOOK_TOKENS:
        encoder.release()
    spans = document.spans() if gold_mentions else tokens.offsets(places)
    with log.timing("linking"), threads(_HEAD_THREADS):
        table = describe(tokens, places)
        evidence = gather(table, model.ranker.score(table, vectors))
    with log.timing("clustering"), threads(_HEAD_THREADS):
        bound = bind(cast, tokens, spans, table) if cast else {}
        clustering, bound = cluster_with_cast(model.merger, evidence, cast, bound)
        confidence = model.calibrator.confidence(confidence_features(evidence, clustering, detected))
    with log.timing("characters"):
        characters = profiles(document.text, tokens, spans, table, clustering.chains, evidence.scores.marks)
        characters, log.unmatched = corrected(characters, cast, bound, clustering.chains)
        return _with_chains(document, spans, table, clustering.chains, confidence, characters)


def as_annotated(document: Document, log: Log, cast: Sequence[CastRow] = ()) -> Document:
    """Keep the document's own chains, and find their names and genders. Needs no model."""
    with log.timing("characters"):
        tokens, spans = tokenize(document.text), document.spans()
        table, chains = describe(tokens, tokens.covering(spans)), np.array(document.chains(), dtype=np.int64)
        characters = profiles(document.text, tokens, spans, table, chains, None)
        derived = chain_labels(replace(document, characters=list(characters.values())))
        for annotated in document.characters:
            # A label with a digit is a tool's, and one that spells our own name has lost its accents.
            found = characters[annotated.id]
            chosen = annotated.name != derived[found.id] and not any(map(str.isdigit, annotated.name))
            if annotated.aliases or chosen:
                name = (*annotated.aliases, annotated.name)[0].replace("_", " ").strip()
                characters[annotated.id] = replace(found, name=name or found.name)
        characters, log.unmatched = corrected(characters, cast, bind(cast, tokens, spans, table), chains)
        return _with_chains(document, spans, table, chains, np.ones(len(spans), np.float32), characters)


def _by_words(
    document: Document,
    model: WordModel,
    encoder: Encoder,
    log: Log,
    cast: Sequence[CastRow],
    progress: Progress | None,
) -> Document:
    with log.timing("tokens"):
        check_alphabet(document)
        words = raw_words(document.text)
    # The model runs a block at a time, as the encoder gives it.
    with log.timing("encoding"):
        text = Subwords(words, encoder)
        _check_width(text.read(0, 1)[0][1].shape[1], model, encoder)
        found = find_mentions(model, text, progress=progress)
    with log.timing("characters"):
        grown = widened((mention.span for mention in found), words)
        kept = distinct([replace(mention, span=span) for mention, span in zip(found, grown, strict=True)])
        table = described(words, kept)
        spans = words.offsets(np.stack([table.first, table.last], axis=1))
        bound = bind(cast, words, spans, table) if cast else {}
        chains = chains_with_cast(found, kept, bound)
        characters = profiles(document.text, words, spans, table, chains, None)
        characters, log.unmatched = corrected(characters, cast, bound, chains)
        confidence = np.array([mention.confidence for mention in kept], dtype=np.float32)
        return _with_chains(document, spans, table, chains, confidence, characters)


def _check_width(width: int, model: Model | WordModel, encoder: Encoder) -> None:
    if width != model.width:
        raise LcrError(f"the encoder {encoder.settings.name} is not the one that the model was trained on")


def _mentions(
    tokens: Tokens, given: Ints | None, model: Model, encoder: Encoder, log: Log, progress: Progress | None
) -> tuple[Ints, Vectors, Floats]:
    """Each mention's first and last token, its vector, and the detector's confidence in it."""
    sentences = tokens.sentence_ranges()
    groups = [sentences[i : i + _BLOCK_SENTENCES] for i in range(0, len(sentences), _BLOCK_SENTENCES)]
    blocks = [(group[0][0], group[-1][1]) for group in groups]
    places, vectors = [], []
    detected: list[float] = []
    # Closed on an error too, which stops the encoder's workers.
    with closing(encoder.stream(tokens, blocks, progress)) as stream:
        for group, (start, end) in zip(groups, blocks, strict=True):
            with log.timing("encoding"):
                block = next(stream)
            _check_width(block.shape[1], model, encoder)
            with log.timing("mentions"), threads(_HEAD_THREADS):
                if given is None:
                    found = model.detector.detect(block, [(a - start, b - start) for a, b in group])
                    found = with_whole_names(found, tokens.between(start, end))
                    own = np.array(list(found), dtype=np.int64).reshape(-1, 2)
                    detected += found.values()
                else:
                    own = given[slice(*np.searchsorted(given[:, 0], (start, end)))] - start
                    detected += [1.0] * len(own)
                places.append(own + start)
                # A given mention may run past the block, whose last token then stands for its own.
                vectors.append(mention_vectors(block, np.minimum(own, len(block) - 1)))
    return np.concatenate(places), np.concatenate(vectors), np.array(detected, dtype=np.float32)


def _with_chains(
    document: Document,
    spans: Sequence[Span],
    table: MentionTable,
    chains: Ints,
    confidence: Floats,
    characters: dict[int, Character],
) -> Document:
    rows = zip(spans, chains.tolist(), table.kind.tolist(), confidence.tolist(), strict=True)
    mentions = [
        Mention(*span, characters[chain].id, KINDS[kind], round(sure, 2)) for span, chain, kind, sure in rows
    ]
    return replace(document, mentions=mentions, characters=list(characters.values()))
