"""The layers of BERT and its relatives, read straight from their weights.

Importing transformers would take longer than encoding a short story, and its layers leave no room to join
steps in int8.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from lcr.encoding.cpu.kernels import Dense, Int8AfterGelu, Int8Dense, PackedDense, attention, can_pack
from lcr.encoding.pretrained import optional_file

Step = Callable[[Tensor], Tensor]

_ARCHITECTURES = {"bert", "camembert", "roberta", "xlm-roberta"}
_FIRST_NORM = "embeddings.LayerNorm.weight"


@dataclass(frozen=True)
class Checkpoint:
    config: dict[str, Any]
    file: Path
    prefix: str

    @classmethod
    def of(cls, encoder: str, config: dict[str, Any], layers: int) -> "Checkpoint | None":
        """None for an encoder that only transformers can run."""
        is_plain_bert = (
            config.get("model_type") in _ARCHITECTURES
            and config.get("hidden_act") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
            and config.get("num_hidden_layers", 0) >= layers
            and {"layer_norm_eps", "pad_token_id"} <= config.keys()
        )
        file = optional_file(encoder, "model.safetensors") if is_plain_bert else None
        if file is None:
            return None
        names = safe_open(file, "pt").keys()
        norms = [name for name in names if name.endswith(_FIRST_NORM)]
        return cls(config, file, norms[0].removesuffix(_FIRST_NORM)) if norms else None

    def mapped(self, name: str) -> Tensor:
        """Its pages are read when used, and freed with it.

        Hold one at a time: each maps the whole file, and Windows counts all of that as memory.
        """
        tensor: Tensor = safe_open(self.file, "pt").get_tensor(self.prefix + name)
        return tensor

    def copied(self, name: str, dtype: torch.dtype) -> Tensor:
        return self.mapped(name).to(dtype, copy=True)

    def dense(self, names: list[str], dtype: torch.dtype, gelu: bool = False) -> Dense:
        """Those linear layers as one, with their outputs side by side."""
        return Dense(self._joined(names, "weight", dtype), self._joined(names, "bias", dtype), gelu)

    def _joined(self, names: list[str], part: str, dtype: torch.dtype) -> Tensor:
        whole = torch.empty(0)
        for number, name in enumerate(names):
            piece = self.mapped(f"{name}.{part}")
            if not number:
                whole = torch.empty(len(names), *piece.shape, dtype=dtype)
            whole[number] = piece
            # Before the next is mapped.
            del piece
        return whole.flatten(0, 1)

    def norm(self, name: str, dtype: torch.dtype) -> Step:
        weight, bias = (self.copied(f"{name}.LayerNorm.{part}", dtype) for part in ("weight", "bias"))
        return lambda rows: functional.layer_norm(
            rows, bias.shape, weight, bias, self.config["layer_norm_eps"]
        )


class Embeddings:
    """The table of subwords stays in its file: it is half the model, and a book reads few of its rows."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._positions = checkpoint.copied("embeddings.position_embeddings.weight", torch.float32)
        self._types = checkpoint.copied("embeddings.token_type_embeddings.weight", torch.float32)
        self._norm, self._config = checkpoint.norm("embeddings", torch.float32), checkpoint.config
        self._words = checkpoint.mapped("embeddings.word_embeddings.weight")

    def __call__(self, ids: Tensor) -> Tensor:
        if self._config["model_type"] == "bert":
            positions = torch.arange(len(ids))
        else:
            # RoBERTa's positions begin after the id of its padding, and skip that subword.
            counted = ids != self._config["pad_token_id"]
            positions = counted.cumsum(0) * counted + self._config["pad_token_id"]
        return self._norm(self._words[ids].float() + self._types[0] + self._positions[positions])


class Layer:
    def __init__(self, checkpoint: Checkpoint, number: int, dtype: torch.dtype) -> None:
        name, self._heads = f"encoder.layer.{number}", checkpoint.config["num_attention_heads"]
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self._dense: dict[str, Step] = {
            "project": checkpoint.dense(projections, dtype),
            "mix": checkpoint.dense([f"{name}.attention.output.dense"], dtype),
            "widen": checkpoint.dense([f"{name}.intermediate.dense"], dtype, gelu=True),
            "narrow": checkpoint.dense([f"{name}.output.dense"], dtype),
        }
        self._after_attention = checkpoint.norm(f"{name}.attention.output", dtype)
        self._at_end = checkpoint.norm(f"{name}.output", dtype)

    def __call__(self, states: Tensor) -> Tensor:
        return self._run(states, lambda role, rows: self._dense[role](rows))

    def pack(self) -> None:
        self._dense = {role: PackedDense(self._plain(role)) for role in self._dense}

    def to_int8(self, sample: Tensor) -> Tensor:
        """Quantise each linear layer on what reaches it of `sample`, and return the layer's output."""

        def quantised(role: str, rows: Tensor) -> Tensor:
            dense = self._plain(role)
            self._dense[role] = Int8AfterGelu(dense) if role == "narrow" else Int8Dense(dense, rows)
            return self._dense[role](rows)

        return self._run(sample, quantised)

    def _plain(self, role: str) -> Dense:
        return cast(Dense, self._dense[role])

    def _run(self, states: Tensor, dense: Callable[[str, Tensor], Tensor]) -> Tensor:
        attended = attention(dense("project", states), self._heads)
        states = self._after_attention(dense("mix", attended).add_(states))
        return self._at_end(dense("narrow", dense("widen", states)).add_(states))


class Bert:
    """With the ids of a `sample` to set its ranges, the linear layers are in int8."""

    def __init__(
        self, checkpoint: Checkpoint, layers: int, dtype: torch.dtype, sample: Tensor | None
    ) -> None:
        self._layers: list[Layer] = []
        states = None if sample is None else Embeddings(checkpoint)(sample)
        for number in range(layers):
            self._layers.append(layer := Layer(checkpoint, number, dtype))
            # At once, so that only one layer is ever in memory in float32.
            if states is not None:
                states = layer.to_int8(states)
            elif can_pack(dtype):
                layer.pack()
        # Last, since it keeps its mapping.
        self._embeddings, self._dtype = Embeddings(checkpoint), dtype

    def __call__(self, ids: Tensor) -> Iterator[Tensor]:
        """The embeddings, then the states after each layer."""
        states = self._embeddings(ids).to(self._dtype)
        yield states
        for layer in self._layers:
            states = layer(states)
            yield states
