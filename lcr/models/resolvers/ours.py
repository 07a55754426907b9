"""Our system: a detector, an antecedent ranker, a judge of names and a learned merger, on frozen vectors."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.clustering.confidence import Calibrator, confidence_features
from lcr.clustering.evidence import gather
from lcr.clustering.merger import Merger
from lcr.clustering.merging import cluster
from lcr.document import Document
from lcr.encoding.devices import threads
from lcr.language import Tokens, tokenize
from lcr.linking.scores import AntecedentScores
from lcr.mentions.finding import Found, blocks_of, detected_in, given_in
from lcr.mentions.missed import with_missed_names
from lcr.mentions.table import describe
from lcr.models.model import Model
from lcr.models.resolvers.interface import HEAD_THREADS, Chains, Mentions, Reading, Run, TrainedResolver
from lcr.names.cast import bindings, owners_of
from lcr.names.judge import NameJudge
from lcr.names.passages import Passages
from lcr.names.reading import UNNAMED
from lcr.names.strays import with_strays_joined
from lcr.names.ties import find_ties
from lcr.speech.speakers.parties import label_spans

# Clustering a longer book needs the encoder's memory, and loading that again costs little beside it.
_LONG_BOOK_TOKENS = 150_000


@dataclass
class OurResolver(TrainedResolver[Model]):
    judge: NameJudge
    heeds_speakers = True

    def mentions(self, document: Document, run: Run) -> Mentions:
        with run.timing("tokens"):
            tokens = tokenize(document.text, self.language)
            given = tokens.covering(document.spans()) if run.gold_mentions else None
            labels = tokens.covering(label_spans(document).values())
        found = Found.joined(self._found(tokens, given, labels, run))
        if len(tokens) > _LONG_BOOK_TOKENS:
            self.encoder.release()

        def link(reading: Reading) -> Chains:
            with run.timing("linking"):
                scores = self.model.ranker.score(reading.table, found.vectors)
            parts = self.model.merger, self.model.calibrator, self.judge
            return clustered(*parts, tokens, reading, scores, found.detected, run)

        with run.timing("mentions"):
            found = found if run.gold_mentions else with_missed_names(found, tokens)
            spans = document.spans() if run.gold_mentions else tokens.offsets(found.places)
            return Mentions(tokens, spans, describe(tokens, found.places), link)

    def _found(self, tokens: Tokens, given: Ints | None, labels: Ints, run: Run) -> Iterator[Found]:
        blocks = list(blocks_of(tokens))
        # Closed on an error too, which stops the encoder's workers.
        with closing(self.encoder.stream(tokens, [block[:2] for block in blocks], run.progress)) as stream:
            for block in blocks:
                with run.timing("encoding"):
                    vectors = next(stream)
                self.check_width(vectors.shape[1])
                with run.timing("mentions"), threads(HEAD_THREADS):
                    if given is None:
                        found = detected_in(block, vectors, tokens, self.model.detector, labels)
                    else:
                        found = given_in(block, vectors, given)
                yield found


def clustered(
    merger: Merger,
    calibrator: Calibrator,
    judge: NameJudge,
    tokens: Tokens,
    reading: Reading,
    scores: AntecedentScores,
    detected: Floats,
    run: Run,
) -> Chains:
    """Identities come first, and the fragments then join them."""
    table, names = reading.table, reading.names
    with run.timing("clustering"):
        evidence = gather(table, scores)
        unbound = cluster(merger, evidence).chains
    with run.timing("names"):
        is_named = names.of_mentions != UNNAMED
        ties = find_ties(tokens, table, scores, unbound, reading.dialogue, reading.cues, is_named)
        owners = owners_of(names, ties, Passages(tokens.starts[table.first], scores.links()), judge)
        bound = bindings(owners, reading.parties)
    with run.timing("clustering"):
        clustering = cluster(merger, evidence, bound)
        # Two parties to letters or a play are two people, whatever their names.
        doubts = [doubt for doubt in owners.doubts if min(*bound[doubt[0]], *bound[doubt[1]]) < 0]
        clustering = with_strays_joined(
            clustering, merger, evidence, np.array([*bound], np.int64), doubts, names.naming
        )
        features = confidence_features(evidence, clustering, detected)
        confidence = calibrator.confidence(features).astype(np.float32)
    return Chains(clustering.chains, confidence, scores, detected, owners.sure, bound, owners.close_calls)
