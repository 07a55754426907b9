"""Our system: a detector, an antecedent ranker and a learned merger, on frozen vectors."""

from contextlib import closing

import numpy as np

from lcr.arrays import Floats, Ints, Vectors
from lcr.attributes.table import MentionTable, describe
from lcr.clustering.confidence import confidence_features
from lcr.clustering.evidence import gather
from lcr.corrections.cast import cluster_with_cast
from lcr.document import Document, Span, reading_order
from lcr.encoding.devices import threads
from lcr.encoding.encoder import mention_vectors
from lcr.language.tokens import Tokens, tokenize
from lcr.mentions.names import with_whole_names
from lcr.models.model import Model
from lcr.quotes.voices import label_spans
from lcr.resolvers.interface import HEAD_THREADS, Bound, Chains, Mentions, Run
from lcr.resolvers.trained import TrainedResolver

# The detector batches sentences of equal length, so it is faster on large blocks.
_BLOCK_SENTENCES = 2000
# Clustering a longer book needs the encoder's memory, and loading that again costs little beside it.
_LONG_BOOK_TOKENS = 150_000


class OurResolver(TrainedResolver[Model]):
    heeds_speakers = True

    def mentions(self, document: Document, run: Run) -> Mentions:
        with run.timing("tokens"):
            tokens = tokenize(document.text)
            given = tokens.covering(document.spans()) if run.gold_mentions else None
            labels = tokens.covering(label_spans(document).values())
        places, vectors, detected = self._detected(tokens, given, labels, run)
        if len(tokens) > _LONG_BOOK_TOKENS:
            self.encoder.release()

        def link(table: MentionTable, bound: Bound) -> Chains:
            with threads(HEAD_THREADS):
                evidence = gather(table, self.model.ranker.score(table, vectors))
                clustering, bound = cluster_with_cast(self.model.merger, evidence, run.cast, bound)
                confidence = self.model.calibrator.confidence(
                    confidence_features(evidence, clustering, detected)
                )
                return Chains(clustering.chains, confidence, bound, evidence.scores, detected)

        spans = document.spans() if run.gold_mentions else tokens.offsets(places)
        with run.timing("mentions"):
            return Mentions(tokens, spans, describe(tokens, places), link)

    def _detected(
        self, tokens: Tokens, given: Ints | None, labels: Ints, run: Run
    ) -> tuple[Ints, Vectors, Floats]:
        """Each mention's first and last token, its vector, and the detector's confidence in it."""
        sentences = tokens.sentence_ranges()
        groups = [sentences[i : i + _BLOCK_SENTENCES] for i in range(0, len(sentences), _BLOCK_SENTENCES)]
        blocks = [(group[0][0], group[-1][1]) for group in groups]
        places, vectors = [], []
        detected: list[float] = []
        # Closed on an error too, which stops the encoder's workers.
        with closing(self.encoder.stream(tokens, blocks, run.progress)) as stream:
            for group, (start, end) in zip(groups, blocks, strict=True):
                with run.timing("encoding"):
                    block = next(stream)
                self.check_width(block.shape[1])
                with run.timing("mentions"), threads(HEAD_THREADS):
                    if given is None:
                        found = self.model.detector.detect(block, [(a - start, b - start) for a, b in group])
                        found = with_whole_names(found, tokens.between(start, end))
                        found = _with_labels(found, labels - start, end - start)
                        own = np.array(list(found), dtype=np.int64).reshape(-1, 2)
                        detected += found.values()
                    else:
                        own = given[slice(*np.searchsorted(given[:, 0], (start, end)))] - start
                        detected += [1.0] * len(own)
                    places.append(own + start)
                    # A given mention may run past the block, whose last token then stands for its own.
                    vectors.append(mention_vectors(block, np.minimum(own, len(block) - 1)))
        return np.concatenate(places), np.concatenate(vectors), np.array(detected, dtype=np.float32)


def _with_labels(found: dict[Span, float], labels: Ints, length: int) -> dict[Span, float]:
    """A heading's name is a mention for certain, in place of any that overlaps it."""
    within = labels[(labels[:, 0] >= 0) & (labels[:, 1] < length)].tolist()
    taken = {token for first, last in within for token in range(first, last + 1)}
    kept = {span: sure for span, sure in found.items() if taken.isdisjoint(range(span[0], span[1] + 1))}
    kept |= dict.fromkeys(map(tuple, within), 1.0)
    return {span: kept[span] for span in sorted(kept, key=reading_order)}
