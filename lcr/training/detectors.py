"""What a mention detector is, and how one learns."""

import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from lcr.arrays import Vectors
from lcr.document import Document, Span
from lcr.language import Tokens
from lcr.training.fitting import Schedule, fit
from lcr.training.layers import Standardise

Item = TypeVar("Item")
_READ_TOGETHER = 64


class MentionDetector(nn.Module, ABC):
    def __init__(self, width: int, sizes: Any) -> None:
        super().__init__()
        self.sizes, self.standardise = sizes, Standardise(width)

    @abstractmethod
    def loss(self, vectors: Tensor, mentions: Sequence[Collection[Span]]) -> Tensor:
        """`mentions` are each sentence's."""

    @abstractmethod
    def detect(self, vectors: Vectors, sentences: Iterable[Span]) -> dict[Span, float]:
        """The confidence of each (first token, last token) that is a mention, in reading order."""


@dataclass(frozen=True)
class Sentence:
    """A sentence's vectors, and the mentions that start in it."""

    vectors: Vectors
    spans: frozenset[Span]

    def whole_spans(self) -> list[Span]:
        """Those that also end in it. No detector can find the others."""
        return [(first, last) for first, last in self.spans if last < len(self.vectors)]


def without_crossings(confidences: dict[Span, float]) -> dict[Span, float]:
    """Of two spans that overlap without nesting, keep the surer."""
    kept: dict[Span, float] = {}
    for span in sorted(confidences, key=confidences.__getitem__, reverse=True):
        first, last = span
        if not any(first < a <= last < b or a < first <= b < last for a, b in kept):
            kept[span] = confidences[span]
    return kept


def equal_length_batches(sentences: Iterable[tuple[int, Item]], size: int) -> list[list[Item]]:
    """With no padding, a sentence's mentions do not depend on the others."""
    by_length = defaultdict(list)
    for length, sentence in sentences:
        by_length[length].append(sentence)
    return [group[i : i + size] for group in by_length.values() for i in range(0, len(group), size)]


def stacked_sentences(
    vectors: Vectors, sentences: Iterable[Span]
) -> Iterator[tuple[list[Span], torch.Tensor]]:
    """Each batch, and its vectors as [sentences, tokens, width]."""
    for batch in equal_length_batches(((b - a, (a, b)) for a, b in sentences), _READ_TOGETHER):
        yield batch, torch.from_numpy(np.stack([vectors[a:b] for a, b in batch]))


def annotated_sentences(document: Document, tokens: Tokens, vectors: Vectors) -> list[Sentence]:
    ranges = tokens.sentence_ranges()
    inside: list[set[Span]] = [set() for _ in ranges]
    for first, last in tokens.covering(document.spans()).tolist():
        sentence = tokens.sentences[first]
        inside[sentence].add((first - ranges[sentence][0], last - ranges[sentence][0]))
    rows = zip(ranges, inside, strict=True)
    return [Sentence(vectors[start:end], frozenset(held)) for (start, end), held in rows]


def new_detector(
    sentences: Sequence[Sentence], design: Callable[[int], MentionDetector], seed: int
) -> MentionDetector:
    """`design` makes one for vectors of a width."""
    torch.manual_seed(seed)
    sample = np.concatenate([sentence.vectors for sentence in sentences[:: len(sentences) // 2000 + 1]])
    detector = design(sample.shape[1])
    detector.standardise.measure(torch.from_numpy(sample))
    return detector


def train_detector(
    detector: MentionDetector,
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


def _f1(detector: MentionDetector, sentences: Sequence[Sentence]) -> float:
    edges = np.cumsum([0, *(len(sentence.vectors) for sentence in sentences)]).tolist()
    vectors = np.concatenate([sentence.vectors for sentence in sentences])
    found = detector.detect(vectors, zip(edges, edges[1:], strict=False)).keys()
    gold = {(start + a, start + b) for start, s in zip(edges, sentences, strict=False) for a, b in s.spans}
    return 200 * len(gold & found) / max(len(gold) + len(found), 1)
