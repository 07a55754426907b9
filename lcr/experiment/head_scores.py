"""What a detector and a ranker are worth on one document."""

from collections.abc import Callable, Hashable

import numpy as np

from lcr.arrays import Ints, Vectors, numbered
from lcr.attributes.phrases import NOUN
from lcr.attributes.table import describe
from lcr.clustering.evidence import Evidence, gather
from lcr.clustering.merger import Merger
from lcr.clustering.merging import cluster
from lcr.document import Document
from lcr.encoding.encoder import mention_vectors
from lcr.evaluation.metrics import f1_scores
from lcr.language.tokens import Tokens
from lcr.linking.ranker import Ranker
from lcr.mentions.designs import AnyDetector
from lcr.mentions.names import with_whole_names

# So that a mention whose antecedents are all out of reach has a finite loss.
_LEAST_PROBABILITY = 0.01


def linked(tokens: Tokens, vectors: Vectors, places: Ints, ranker: Ranker) -> Evidence:
    table = describe(tokens, places)
    return gather(table, ranker.score(table, mention_vectors(vectors, places)))


def detected(tokens: Tokens, vectors: Vectors, detector: AnyDetector) -> Ints:
    found = with_whole_names(detector.detect(vectors, tokens.sentence_ranges()), tokens)
    return np.array(list(found), np.int64).reshape(-1, 2)


def by_merger(merger: Merger) -> Callable[[Evidence], Ints]:
    return lambda evidence: cluster(merger, evidence).chains


def head_scores(
    document: Document,
    tokens: Tokens,
    vectors: Vectors,
    found: Ints,
    ranker: Ranker,
    chained: Callable[[Evidence], Ints],
) -> dict[str, float]:
    """Counts to sum over documents, then CoNLL F1 on the gold mentions and on those `found`."""
    gold, chains = tokens.covering(document.spans()), numbered(document.chains())
    evidence = linked(tokens, vectors, gold, ranker)
    scores, is_noun = evidence.scores, evidence.table.kind == NOUN
    opens = np.isin(np.arange(len(chains)), np.unique(chains, return_index=True)[1])
    coreferent = chains[scores.candidates] == chains[:, None]
    best = coreferent[np.arange(len(chains)), scores.antecedent.argmax(axis=1)]
    right = np.where(scores.antecedent.max(axis=1) > scores.unlinked, best, opens)
    likelihood = np.where(opens, scores.unlinked, (scores.antecedent * coreferent).sum(axis=1))
    key, given = _by_span(gold, chains), _by_span(gold, chained(evidence))
    plain = _by_span(found, chained(linked(tokens, vectors, found, ranker)))
    return {
        "mentions": len(key),
        "found": len(plain),
        "right_span": len(key.keys() & plain.keys()),
        "right_antecedent": int(right.sum()),
        "nouns": int(is_noun.sum()),
        "right_noun": int(right[is_noun].sum()),
        "loss": -float(np.log(likelihood + _LEAST_PROBABILITY).sum()),
        "gold": f1_scores(key, given)["conll"],
        "predicted": f1_scores(key, plain)["conll"],
    }


def _by_span(places: Ints, chains: Ints) -> dict[Hashable, int]:
    return {(first, last): own for (first, last), own in zip(places.tolist(), chains.tolist(), strict=True)}
