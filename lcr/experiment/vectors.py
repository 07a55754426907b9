"""The corpus as the encoder reads it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lcr.arrays import Vectors
from lcr.document import Document
from lcr.encoding.cache import corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.language.tokens import Tokens, tokenize


class CorpusEncoder(Encoder):
    """Reads the cache, and fills it where it lacks a window."""

    def __init__(self, params: dict[str, Any], also_keep: Sequence[int] = ()) -> None:
        """`params` are the paper's or a system's. They are apart, so that tuning one retrains no other."""
        super().__init__(EncoderSettings(**params["encoder"]), corpus_cache(), choose_device(), also_keep)

    def each(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Tokens, Vectors]]:
        for document in documents:
            tokens = tokenize(document.text)
            yield document, tokens, self.encode(tokens)
