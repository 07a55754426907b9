"""Opening a model's folder, of any design."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError

from lcr.encoding.cache import book_cache
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.encoder import EncoderSettings
from lcr.errors import LcrError
from lcr.language import language_named
from lcr.models.catalogue import WEIGHTS, part_folder, read_config
from lcr.models.model import Model
from lcr.models.resolvers.elephant import PaperResolver
from lcr.models.resolvers.interface import TrainedResolver
from lcr.models.resolvers.ours import OurResolver
from lcr.models.resolvers.word_level import WordResolver
from lcr.models.speech import load_speech
from lcr.names.judge import NameJudge
from lcr.papers.elephant.model import PaperModel
from lcr.papers.mscaw.model import WordModel


def load(folder: Path, local_encoder: str | None, device: torch.device) -> TrainedResolver[Any]:
    config, parts = read_config(folder)
    try:
        language, speech = language_named(parts.language), load_speech(part_folder(folder, parts.dialogue))
        settings = EncoderSettings(**config["encoder"])
        encoder = TunedEncoder(
            replace(settings, name=local_encoder or settings.name), book_cache(), device, language
        )
        weights = safetensors.torch.load_file(folder / WEIGHTS)
        match config["design"], parts.judge:
            case "ranking", str(name):
                judge = NameJudge.read(*(part_folder(folder, name) / file for file in NameJudge.FILES))
                return OurResolver(language, speech, Model.stored(config, weights), encoder, judge)
            case "word-level", _:
                return WordResolver(language, speech, WordModel.stored(config, weights, encoder), encoder)
            case "pairwise", _:
                return PaperResolver(language, speech, PaperModel.stored(config, weights), encoder)
        raise ValueError(f"its design is {config['design']!r}, and its judge {parts.judge!r}")
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise LcrError(f"{folder}: not a usable model ({str(error).splitlines()[0]})") from error
