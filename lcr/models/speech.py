"""The tagger of speech and the network of speakers. They read no vectors, so every model shares them."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

import safetensors.torch
from torch import nn

from lcr.quotes.tagger import SpeechTagger, TaggerSizes
from lcr.speakers.network import SpeakerNetwork, SpeakerSizes

FOLDER = Path(__file__).with_name("dialogue")
_SIZES, _WEIGHTS = "sizes.json", "weights.safetensors"


class SpeechModel(nn.Module):
    def __init__(self, tagger: SpeechTagger, speakers: SpeakerNetwork) -> None:
        super().__init__()
        self.tagger, self.speakers = tagger, speakers

    def files(self) -> dict[str, bytes]:
        sizes = {"tagger": asdict(self.tagger.sizes), "speakers": asdict(self.speakers.sizes)}
        weights = safetensors.torch.save({name: weight.half() for name, weight in self.state_dict().items()})
        return {_SIZES: (json.dumps(sizes, indent=2) + "\n").encode(), _WEIGHTS: weights}


@cache
def shipped_speech() -> SpeechModel:
    sizes = json.loads((FOLDER / _SIZES).read_bytes())
    model = SpeechModel(
        SpeechTagger(TaggerSizes(**sizes["tagger"])), SpeakerNetwork(SpeakerSizes(**sizes["speakers"]))
    )
    model.load_state_dict(safetensors.torch.load_file(FOLDER / _WEIGHTS))
    return model.eval()
