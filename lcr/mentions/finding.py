"""A book's mentions and their vectors, a block at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lcr.arrays import Floats, Ints, Vectors
from lcr.document import Span, reading_order
from lcr.encoding.encoder import mention_vectors
from lcr.language import Tokens
from lcr.mentions.names import with_whole_names
from lcr.training.detectors import MentionDetector

# The detector batches sentences of equal length, so it is faster on large blocks.
_BLOCK_SENTENCES = 2000


class Found(NamedTuple):
    """Each mention's first and last token, its vector, and the detector's confidence in it."""

    places: Ints
    vectors: Vectors
    detected: Floats

    @classmethod
    def joined(cls, blocks: Iterable["Found"]) -> "Found":
        return cls(*map(np.concatenate, zip(*blocks, strict=True)))


class Block(NamedTuple):
    """Tokens `start` to `end`, and their sentences counted from `start`."""

    start: int
    end: int
    sentences: list[Span]


def blocks_of(tokens: Tokens) -> Iterator[Block]:
    sentences = tokens.sentence_ranges()
    for first in range(0, len(sentences), _BLOCK_SENTENCES):
        block = sentences[first : first + _BLOCK_SENTENCES]
        start, end = block[0][0], block[-1][1]
        yield Block(start, end, [(low - start, high - start) for low, high in block])


def detected_in(
    block: Block, vectors: Vectors, tokens: Tokens, detector: MentionDetector, labels: Ints
) -> Found:
    """`labels` are the names in headings. Each is a mention for certain, in place of any that overlaps it."""
    found = with_whole_names(detector.detect(vectors, block.sentences), tokens.between(*block[:2]))
    within = (labels[(labels[:, 0] >= block.start) & (labels[:, 1] < block.end)] - block.start).tolist()
    taken = {token for first, last in within for token in range(first, last + 1)}
    kept = {span: sure for span, sure in found.items() if taken.isdisjoint(range(span[0], span[1] + 1))}
    kept |= dict.fromkeys(map(tuple, within), 1.0)
    spans = sorted(kept, key=reading_order)
    places = np.array(spans, dtype=np.int64).reshape(-1, 2)
    sure = np.array([kept[span] for span in spans], dtype=np.float32)
    return Found(places + block.start, mention_vectors(vectors, places), sure)


def given_in(block: Block, vectors: Vectors, given: Ints) -> Found:
    places = given[slice(*np.searchsorted(given[:, 0], block[:2]))]
    # A mention may run past the block, whose last token then stands for its own.
    pooled = mention_vectors(vectors, np.minimum(places, block.end - 1) - block.start)
    return Found(places, pooled, np.ones(len(places), np.float32))
