"""The first paper's pipeline: a CRF detector, a parser, a pair scorer, and a strategy of clustering."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lcr.arrays import Floats, Ints, numbered
from lcr.clustering.pairwise import easy_first
from lcr.document import Document
from lcr.errors import LcrError
from lcr.language import MentionTable, tokenize
from lcr.mentions.table import describe
from lcr.models.resolvers.interface import Chains, Mentions, Reading, Run, TrainedResolver
from lcr.papers.elephant import syntax
from lcr.papers.elephant.model import PaperModel
from lcr.papers.elephant.pair_features import paired_text
from lcr.papers.elephant.pairs import PairScores


@dataclass
class PaperResolver(TrainedResolver[PaperModel]):
    def mentions(self, document: Document, run: Run) -> Mentions:
        pairing = self.model.pairing
        with run.timing("tokens"):
            tokens = tokenize(document.text, self.language)
        with run.timing("parsing"):
            parsed = syntax.parse(tokens, self._parser)
        with run.timing("encoding"):
            vectors = next(self.encoder.stream(tokens, [(0, len(tokens))], run.progress))
            self.check_width(vectors.shape[1])
        with run.timing("mentions"):
            if run.gold_mentions:
                places, detected = tokens.covering(document.spans()), np.ones(len(document.mentions))
            else:
                found = self.model.detector.detect(vectors, tokens.sentence_ranges())
                places, detected = np.array(list(found), np.int64).reshape(-1, 2), np.array([*found.values()])
        with run.timing("linking"):
            table = describe(tokens, places)
            scores = self.model.scorer.score(paired_text(tokens, parsed, vectors, table, pairing.candidates))

        def link(reading: Reading) -> Chains:
            with run.timing("clustering"):
                chains = _clustered(run.strategy or easy_first, reading.table, scores, pairing.threshold)
            return Chains(chains, (detected * _support(scores, chains)).astype(np.float32))

        spans = document.spans() if run.gold_mentions else tokens.offsets(places)
        return Mentions(tokens, spans, table, link)

    @cached_property
    def _parser(self) -> Any:
        name = self.model.pairing.parser
        try:
            import spacy

            return spacy.load(name, exclude=["ner", "lemmatizer"])
        except (ImportError, OSError) as error:
            raise LcrError(
                f"the paper's model needs spaCy's parser {name}: run "
                f"`pip install 'spacy>=3.8,<3.9' && python -m spacy download {name}`"
            ) from error


def _clustered(
    strategy: Callable[..., Ints], table: MentionTable, scores: PairScores, threshold: float
) -> Ints:
    chains = np.asarray(strategy(table, scores, threshold))
    if chains.shape != (len(table),):
        raise LcrError(f"the strategy must give one chain for each of the {len(table):,} mentions")
    return numbered(chains.tolist())


def _support(scores: PairScores, chains: Ints) -> Floats:
    """A mention's best score with an earlier one of its chain, or else how unlike all others it is."""
    within, other = np.full((2, len(chains)), -1, np.float32)
    same = scores.coreferent(chains)
    np.maximum.at(within, scores.later[same], scores.probability[same])
    np.maximum.at(other, scores.later[~same], scores.probability[~same])
    return np.where(within >= 0, within, 1 - other.clip(0))
