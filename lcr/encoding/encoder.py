"""A frozen transformer that gives each token a vector."""

import gc
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch

from lcr.arrays import Ints, Vectors
from lcr.document import Span
from lcr.encoding.cache import VectorCache
from lcr.encoding.devices import precision
from lcr.encoding.pretrained import configuration, reading, revision, through_transformers
from lcr.encoding.subwords import Vocabulary
from lcr.encoding.windows import Window, windows
from lcr.language import Tokens
from lcr.progress import Progress

# From a window's ids to its embeddings and its states after each layer.
Transformer = Callable[[torch.Tensor], Iterable[torch.Tensor]]
# Pooling is in float32, which for a whole block would take several times the memory of its result.
_POOLED_TOKENS = 1024


@dataclass(frozen=True)
class EncoderSettings:
    """`name` is a model of the Hugging Face hub, or a folder."""

    name: str
    layer: int
    window: int
    stride: int
    average_overlaps: bool


class Encoder:
    """Loads the transformer only when the cache lacks a window, and only up to the layer used."""

    def __init__(
        self,
        settings: EncoderSettings,
        cache: VectorCache,
        device: torch.device,
        also_keep: Sequence[int] = (),
    ) -> None:
        self.settings, self.cache, self.device = settings, cache, device
        self._layers = sorted({settings.layer, *also_keep})

    @cached_property
    def revision(self) -> str | None:
        """The encoder's commit on the hub. A folder has none."""
        with reading(self.settings.name):
            return revision(self.settings.name)

    @cached_property
    def arithmetic(self) -> str:
        """`bfloat16`, `int8` or `float32`."""
        return str(precision(self.device)).removeprefix("torch.")

    def encode(self, tokens: Tokens) -> Vectors:
        """All of a text's vectors at once, as [tokens, width]."""
        return next(self.stream(tokens, [(0, len(tokens))]))

    def stream(
        self, tokens: Tokens, blocks: Sequence[Span], progress: Progress | None = None
    ) -> Generator[Vectors, None, None]:
        """The vectors of consecutive blocks of tokens, so that a book's are never all in memory.

        A token's vector is the mean of its subwords'.
        """
        subwords, first, last = self.vocabulary.split(tokens)
        settings = self.settings
        plan = windows(len(subwords), settings.window, settings.stride, settings.average_overlaps)
        encoded = self.each_window([subwords[window.start : window.end] for window in plan])
        done = 0
        held: list[tuple[Window, Vectors]] = []

        def pooled(piece: slice) -> Vectors:
            nonlocal done, held
            low, high = int(first[piece][0]), int(last[piece][-1]) + 1
            while done < len(plan) and plan[done].keep_start < high:
                held.append((plan[done], next(encoded)))
                done += 1
                if progress:
                    progress(done, len(plan))
            held = [(window, vectors) for window, vectors in held if window.keep_end > low]
            return _pooled(_stitched(held, low, high), first[piece] - low, last[piece] - low)

        with closing(encoded):
            for start, end in blocks:
                cuts = [*range(start, end, _POOLED_TOKENS), end]
                yield np.concatenate([pooled(slice(*piece)) for piece in pairwise(cuts)])

    def each_window(self, contents: Sequence[list[int]]) -> Generator[Vectors, None, None]:
        yield from map(self.window, contents)

    def release(self) -> None:
        """Free the transformer's memory. It is loaded again when it is next needed."""
        vars(self).pop("_model", None)
        gc.collect()

    def window(self, subwords: list[int]) -> Vectors:
        paths = self._paths(subwords)
        if self._is_cached(subwords) and (cached := self.cache.get(paths[self.settings.layer])) is not None:
            return cached
        transformer = self._model
        with torch.inference_mode():
            states = enumerate(transformer(self.vocabulary.marked(subwords).to(self.device)))
            layers: dict[int, Vectors] = {
                layer: vectors[1:-1].half().cpu().numpy() for layer, vectors in states if layer in paths
            }
        for layer, path in paths.items():
            self.cache.put(path, layers[layer])
        return layers[self.settings.layer]

    def _is_cached(self, subwords: list[int]) -> bool:
        return all(path.exists() for path in self._paths(subwords).values())

    def _paths(self, subwords: list[int]) -> dict[int, Path]:
        return {layer: self.cache.path(self._identity, layer, subwords) for layer in self._layers}

    @cached_property
    def _identity(self) -> str:
        """What the cache knows it by."""
        if self.revision:
            return f"{self.settings.name}@{self.revision}"
        # A folder's weights can change under the same name.
        folder = Path(self.settings.name)
        changed = max((file.stat().st_mtime_ns for file in folder.iterdir()), default=0)
        return f"{folder.resolve()} {changed}"

    @cached_property
    def config(self) -> dict[str, Any]:
        with reading(self.settings.name):
            return configuration(self.settings.name)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.settings.name, self.config)

    @cached_property
    def _model(self) -> Transformer:
        return self._loaded()

    def transformer(self, layers: int, **options: Any) -> Any:
        """A fresh copy of its lower layers, in float32 on the CPU."""
        # With no layer, it would not return the embeddings either.
        options |= {"num_hidden_layers": max(layers, 1), "dtype": torch.float32}
        with reading(self.settings.name):
            # Without safetensors, transformers would fall back on a pickle.
            return through_transformers(
                "AutoModel", self.settings.name, use_safetensors=True, **options
            ).eval()

    def _loaded(self) -> Transformer:
        """The table of subwords is not converted: it is half the model, and a book reads few of its rows."""
        model = self.transformer(self._layers[-1])
        dtype, words = precision(self.device), model.get_input_embeddings()
        words.weight.data = torch.empty(0)
        # Pages of the weights' file stay in memory while any tensor maps it, so the table gets a new mapping.
        for weight in model.parameters():
            weight.data = weight.data.to(self.device, dtype, copy=True)
        model.to(self.device, dtype)
        words.weight.data = self.transformer(1).get_input_embeddings().weight.data.to(self.device)
        words.register_forward_hook(lambda _module, _ids, vectors: vectors.to(dtype))
        return lambda ids: [layer[0] for layer in model(ids[None], output_hidden_states=True).hidden_states]


def mention_vectors(token_vectors: Vectors, spans: Ints) -> Vectors:
    """The mean of each span's first and last tokens."""
    first, last = token_vectors[spans[:, 0]], token_vectors[spans[:, 1]]
    return ((first.astype(np.float32) + last) / 2).astype(np.float16)


def _stitched(held: list[tuple[Window, Vectors]], low: int, high: int) -> torch.Tensor:
    """Subwords `low` to `high`, averaged over the windows that keep them."""
    total, count = torch.zeros(high - low, held[0][1].shape[1]), torch.zeros(high - low, 1)
    for window, vectors in held:
        start, end = max(window.keep_start, low), min(window.keep_end, high)
        total[start - low : end - low] += torch.from_numpy(vectors[start - window.start : end - window.start])
        count[start - low : end - low] += 1
    return total.div_(count)


def _pooled(subwords: torch.Tensor, first: Ints, last: Ints) -> Vectors:
    lengths = last - first + 1
    offsets = np.cumsum(lengths) - lengths
    members = np.repeat(first - offsets, lengths) + np.arange(lengths.sum())
    means = torch.nn.functional.embedding_bag(torch.from_numpy(members), subwords, torch.from_numpy(offsets))
    return means.half().numpy()
