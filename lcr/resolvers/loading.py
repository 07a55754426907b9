"""Opening a model's folder, of any design and format so far."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError

from lcr.elephant.model import FORMAT as PAIRWISE_FORMAT
from lcr.elephant.model import PAIRWISE, PaperModel
from lcr.encoding.cache import book_cache
from lcr.encoding.encoder import EncoderSettings
from lcr.errors import LcrError
from lcr.fast_cpu.encoder import TunedEncoder
from lcr.models.catalogue import CONFIG, WEIGHTS, WORD_LEVEL
from lcr.models.model import FORMATS, Model
from lcr.mscaw.model import FORMAT as WORD_LEVEL_FORMAT
from lcr.mscaw.model import WordModel
from lcr.resolvers.elephant import PaperResolver
from lcr.resolvers.ours import OurResolver
from lcr.resolvers.trained import TrainedResolver
from lcr.resolvers.word_level import WordResolver


def load(folder: Path, local_encoder: str | None, device: torch.device) -> TrainedResolver[Any]:
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        if config["format"] > max(WORD_LEVEL_FORMAT, PAIRWISE_FORMAT, *FORMATS.values()):
            raise LcrError(f"{folder}: a model from a later release of lcr; upgrade to use it")
        settings = EncoderSettings(**config["encoder"])
        encoder = TunedEncoder(replace(settings, name=local_encoder or settings.name), book_cache(), device)
        weights = safetensors.torch.load_file(folder / WEIGHTS)
        if config.get("design") == WORD_LEVEL:
            return WordResolver(WordModel.stored(config, weights, encoder), encoder)
        if config.get("design") == PAIRWISE:
            return PaperResolver(PaperModel.stored(config, weights), encoder)
        return OurResolver(Model.stored(config, weights), encoder)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise LcrError(f"{folder}: not a usable model ({str(error).splitlines()[0]})") from error
