"""What every training stage needs: its threads, its encoder, and a file for each trained part."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import nn

from lcr.encoding.cache import corpus_cache
from lcr.encoding.devices import choose_device
from lcr.encoding.encoder import Encoder, EncoderSettings

Module = TypeVar("Module", bound=nn.Module)


def use_threads(params: dict[str, Any]) -> None:
    """The order of a sum depends on the number of threads, so a seed alone does not fix a result."""
    torch.set_num_threads(params["threads"])
    # Numbers near zero otherwise slow a CPU tenfold late in training.
    torch.set_flush_denormal(True)


def corpus_encoder(params: dict[str, Any], also_keep: Sequence[int] = ()) -> Encoder:
    """It reads the cache, and fills it where it lacks a window. `params` are a paper's or a system's."""
    return Encoder(EncoderSettings(**params["encoder"]), corpus_cache(), choose_device(), also_keep)


def save_weights(module: nn.Module, path: Path) -> None:
    save_file({name: tensor.cpu() for name, tensor in module.state_dict().items()}, path)


def with_weights(module: Module, path: Path) -> Module:
    module.load_state_dict(load_file(path))
    return module.eval()
