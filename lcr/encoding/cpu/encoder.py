"""The encoder that reads users' books, with the fastest arithmetic that the CPU has."""

from collections.abc import Generator, Sequence
from functools import cached_property

import torch

from lcr.arrays import Vectors
from lcr.encoding.cache import VectorCache
from lcr.encoding.cpu.bert import Bert, Checkpoint
from lcr.encoding.cpu.kernels import has_int8, operators_work
from lcr.encoding.cpu.workers import side_by_side
from lcr.encoding.devices import precision
from lcr.encoding.encoder import Encoder, EncoderSettings, Transformer
from lcr.encoding.pretrained import reading
from lcr.language import Language, tokenize


class TunedEncoder(Encoder):
    """Its vectors differ from `Encoder`'s by rounding alone."""

    def __init__(
        self, settings: EncoderSettings, cache: VectorCache, device: torch.device, language: Language
    ) -> None:
        super().__init__(settings, cache, device)
        self._language = language

    def each_window(self, contents: Sequence[list[int]]) -> Generator[Vectors, None, None]:
        """Cores share a layer's many short steps badly, so they take a window each."""
        if self.device.type == "cpu" and (missing := sum(not self._is_cached(ids) for ids in contents)):
            # Before the workers start, so that it is loaded only once and on every core.
            _ = self._model
            return side_by_side(self.window, contents, missing)
        return super().each_window(contents)

    @cached_property
    def arithmetic(self) -> str:
        quantised = precision(self.device) == torch.float32 and has_int8() and self._checkpoint()
        return "int8" if quantised else super().arithmetic

    @cached_property
    def _identity(self) -> str:
        """Unlike machines may share a cache, and a result says which arithmetic made it."""
        return f"{self.arithmetic} {super()._identity}"

    def _checkpoint(self) -> Checkpoint | None:
        """None where transformers must run it."""
        if self.device.type != "cpu" or not operators_work(precision(self.device)):
            return None
        with reading(self.settings.name):
            return Checkpoint.of(self.settings.name, self.config, self._layers[-1])

    def _loaded(self) -> Transformer:
        if (checkpoint := self._checkpoint()) is None:
            return super()._loaded()
        with reading(self.settings.name):
            sample = self._sample() if self.arithmetic == "int8" else None
            return Bert(checkpoint, self._layers[-1], precision(self.device), sample)

    def _sample(self) -> torch.Tensor:
        """It sets the ranges of int8. It is fixed, so that a window's vectors do not depend on the book."""
        subwords, _, _ = self.vocabulary.split(tokenize(self._language.writing.SAMPLE, self._language))
        return self.vocabulary.marked(subwords[: self.settings.window])
