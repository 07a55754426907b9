"""The trained parts of a model, each in its own file until the export joins them."""

from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import nn

Module = TypeVar("Module", bound=nn.Module)


def use_threads(params: dict[str, Any]) -> None:
    """The order of a sum depends on the number of threads, so a seed alone does not fix a result."""
    torch.set_num_threads(params["threads"])
    # Numbers near zero otherwise slow a CPU tenfold late in training.
    torch.set_flush_denormal(True)


def save_weights(module: nn.Module, path: Path) -> None:
    save_file({name: tensor.cpu() for name, tensor in module.state_dict().items()}, path)


def with_weights(module: Module, path: Path) -> Module:
    module.load_state_dict(load_file(path))
    return module.eval()
