"""Training the detector."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from lcr.document import Document, Span
from lcr.encoding.cache import Vectors
from lcr.encoding.tokens import Ints, Tokens
from lcr.fitting import Schedule, fit
from lcr.mentions.detector import Detector, DetectorSizes, equal_length_batches
from lcr.mentions.tags import tags_by_level


@dataclass(frozen=True)
class Sentence:
    """A sentence's vectors, its tags by level, and all its mentions, taggable or not."""

    vectors: Vectors
    tags: Ints
    spans: frozenset[Span]


def tagged_sentences(document: Document, tokens: Tokens, vectors: Vectors, levels: int) -> list[Sentence]:
    spans = [(int(first), int(last)) for first, last in tokens.covering(document.spans())]
    tags = tags_by_level(spans, tokens.sentences, levels)
    ranges = tokens.sentence_ranges()
    inside: list[set[Span]] = [set() for _ in ranges]
    for first, last in spans:
        sentence = tokens.sentences[first]
        inside[sentence].add((first - ranges[sentence][0], last - ranges[sentence][0]))
    return [
        Sentence(vectors[start:end], tags[:, start:end], frozenset(own))
        for (start, end), own in zip(ranges, inside, strict=True)
    ]


def new_detector(sentences: Sequence[Sentence], sizes: DetectorSizes, seed: int) -> Detector:
    torch.manual_seed(seed)
    sample = np.concatenate([sentence.vectors for sentence in sentences[:: len(sentences) // 2000 + 1]])
    detector = Detector(sample.shape[1], sizes)
    detector.standardise.measure(torch.from_numpy(sample))
    return detector


def train_detector(
    detector: Detector,
    sentences: Sequence[Sentence],
    schedule: Schedule,
    batch: int,
    validation_share: float,
    seed: int,
) -> list[dict[str, float]]:
    """Train in place. A random share of the sentences is set aside to choose the best epoch."""
    shuffled = random.Random(seed).sample(sentences, len(sentences))
    aside = int(len(shuffled) * validation_share)
    validation, training = shuffled[:aside], shuffled[aside:]

    def loss(group: list[Sentence]) -> Tensor:
        vectors = torch.from_numpy(np.stack([sentence.vectors for sentence in group]))
        tags = torch.from_numpy(np.stack([sentence.tags for sentence in group]))
        # The same divisor for every batch, so that a token counts the same in a small one.
        return detector.loss(vectors, tags) / (20 * batch)

    batches = equal_length_batches(((len(sentence.vectors), sentence) for sentence in training), batch)
    validate = (lambda: _f1(detector, validation)) if validation else None
    return fit(detector, batches, loss, schedule, seed, validate)


def _f1(detector: Detector, sentences: Sequence[Sentence]) -> float:
    edges = np.cumsum([0, *(len(sentence.vectors) for sentence in sentences)]).tolist()
    vectors = np.concatenate([sentence.vectors for sentence in sentences])
    found = detector.detect(vectors, zip(edges, edges[1:], strict=False)).keys()
    gold = {(start + a, start + b) for start, s in zip(edges, sentences, strict=False) for a, b in s.spans}
    return 200 * len(gold & found) / max(len(gold) + len(found), 1)
