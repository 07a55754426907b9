"""Scoring one of our systems on whole documents, or on samples that it must resolve alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from lcr.arrays import Vectors
from lcr.clustering.evidence import gather
from lcr.clustering.merger import Merger
from lcr.clustering.merging import cluster
from lcr.encoding.encoder import mention_vectors
from lcr.evaluation.samples import Sample
from lcr.experiment.detected import detected_mentions
from lcr.experiment.splits import Corpus
from lcr.experiment.systems import System
from lcr.linking.ranker import Ranker


@dataclass(frozen=True)
class MentionVectors:
    rows: Vectors

    def restricted(self, start: int, end: int) -> "MentionVectors":
        return MentionVectors(self.rows[start:end])


def held_out_texts(system: System, fold: str) -> Iterator[tuple[str, dict[str, Sample[MentionVectors]]]]:
    """Each document's name, and its text with `gold` and with `predicted` mentions."""
    detected = detected_mentions(system.workspace, system.name)
    for document, tokens, vectors in system.encoder().each(Corpus.load(system.workspace).held_out(fold)):
        gold = tokens.covering(document.spans())
        settings = {"gold": gold, "predicted": tokens.covering(detected[document.name]["spans"])}
        texts = {
            setting: Sample(
                tokens, gold, document.chains(), spans, MentionVectors(mention_vectors(vectors, spans))
            )
            for setting, spans in settings.items()
        }
        yield document.name, texts


def sample_scores(
    text: Sample[MentionVectors], length: int, ranker: Ranker, merger: Merger
) -> Iterator[dict[str, float]]:
    """The F1 scores of each sample of `length` tokens, or with 0 of the whole text."""
    for sample in [own for _, own in text.split(length)] if length else [text]:
        # Rounded as the committed scores are, so that a whole text gets its committed chains.
        scores = ranker.score(sample.table, sample.scores.rows).rounded()
        yield sample.f1(cluster(merger, gather(sample.table, scores)).chains)
