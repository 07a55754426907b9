"""Training the detector."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lcr.arrays import Vectors
from lcr.document import Document, Span
from lcr.language.tokens import Tokens
from lcr.mentions.batches import equal_length_batches
from lcr.mentions.designs import AnyDetector, untrained_detector
from lcr.nn.fitting import Schedule, fit


@dataclass(frozen=True)
class Sentence:
    """A sentence's vectors, and the mentions that start in it."""

    vectors: Vectors
    spans: frozenset[Span]

    def whole_spans(self) -> list[Span]:
        """Those that also end in it. No detector can find the others."""
        return [(first, last) for first, last in self.spans if last < len(self.vectors)]


def annotated_sentences(document: Document, tokens: Tokens, vectors: Vectors) -> list[Sentence]:
    spans = [(int(first), int(last)) for first, last in tokens.covering(document.spans())]
    ranges = tokens.sentence_ranges()
    inside: list[set[Span]] = [set() for _ in ranges]
    for first, last in spans:
        sentence = tokens.sentences[first]
        inside[sentence].add((first - ranges[sentence][0], last - ranges[sentence][0]))
    return [
        Sentence(vectors[start:end], frozenset(held))
        for (start, end), held in zip(ranges, inside, strict=True)
    ]


def new_detector(sentences: Sequence[Sentence], sizes: Mapping[str, Any], seed: int) -> AnyDetector:
    torch.manual_seed(seed)
    sample = np.concatenate([sentence.vectors for sentence in sentences[:: len(sentences) // 2000 + 1]])
    detector = untrained_detector(sample.shape[1], sizes)
    detector.standardise.measure(torch.from_numpy(sample))
    return detector


def train_detector(
    detector: AnyDetector,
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
        # The same divisor for every batch, so that a token counts the same in a small one.
        return detector.loss(vectors, [sentence.whole_spans() for sentence in group]) / (20 * batch)

    batches = equal_length_batches(((len(sentence.vectors), sentence) for sentence in training), batch)
    validate = (lambda: _f1(detector, validation)) if validation else None
    return fit(detector, batches, loss, schedule, seed, validate)


def _f1(detector: AnyDetector, sentences: Sequence[Sentence]) -> float:
    edges = np.cumsum([0, *(len(sentence.vectors) for sentence in sentences)]).tolist()
    vectors = np.concatenate([sentence.vectors for sentence in sentences])
    found = detector.detect(vectors, zip(edges, edges[1:], strict=False)).keys()
    gold = {(start + a, start + b) for start, s in zip(edges, sentences, strict=False) for a, b in s.spans}
    return 200 * len(gold & found) / max(len(gold) + len(found), 1)
