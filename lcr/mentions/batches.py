"""Batches of sentences of one length. With no padding, a sentence's mentions do not depend on the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
import torch

from lcr.arrays import Vectors
from lcr.document import Span

Item = TypeVar("Item")

_READ_TOGETHER = 64


def equal_length_batches(sentences: Iterable[tuple[int, Item]], size: int) -> list[list[Item]]:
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
