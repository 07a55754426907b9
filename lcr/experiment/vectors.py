"""The corpus as the encoder reads it."""

from collections.abc import Iterable, Iterator

from lcr.document import Document
from lcr.encoding.cache import Vectors, corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.encoding.tokens import Tokens, tokenize
from lcr.experiment.workspace import Workspace


class CorpusEncoder:
    """Reads the cache, and fills it where it lacks a window."""

    def __init__(self, workspace: Workspace, also_keep: Iterable[int] = ()) -> None:
        settings = EncoderSettings(**workspace.params["encoder"])
        self._encoder = Encoder(settings, corpus_cache(), choose_device(), list(also_keep))

    def each(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Tokens, Vectors]]:
        for document in documents:
            tokens = tokenize(document.text)
            yield document, tokens, self._encoder.encode(tokens)
