"""The corpus as the encoder reads it."""

from collections.abc import Iterable, Iterator

from lcr.document import Document
from lcr.encoding.cache import Vectors, corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.encoding.tokens import Tokens, tokenize
from lcr.experiment.workspace import Workspace


class CorpusEncoder(Encoder):
    """Reads the cache, and fills it where it lacks a window."""

    def __init__(
        self, workspace: Workspace, also_keep: Iterable[int] = (), paper: bool = False, system: str = "lcr"
    ) -> None:
        """The paper's models have their own settings, so that tuning ours retrains none of them."""
        params = workspace.params["paper"] if paper else workspace.params["systems"][system]
        super().__init__(
            EncoderSettings(**params["encoder"]), corpus_cache(), choose_device(), list(also_keep)
        )

    def each(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Tokens, Vectors]]:
        for document in documents:
            tokens = tokenize(document.text)
            yield document, tokens, self.encode(tokens)
