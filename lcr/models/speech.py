"""The tagger of speech and the network of speakers. They read no vectors, so models can share them."""

import json
from dataclasses import asdict
from pathlib import Path

import safetensors.torch
from torch import nn

from lcr.speech.speakers.network import SpeakerNetwork, SpeakerSizes
from lcr.speech.turns.tagger import SpeechTagger, TaggerSizes

_SIZES, _WEIGHTS = "sizes.json", "weights.safetensors"


class SpeechModel(nn.Module):
    def __init__(self, tagger: SpeechTagger, speakers: SpeakerNetwork) -> None:
        super().__init__()
        self.tagger, self.speakers = tagger, speakers

    def files(self) -> dict[str, bytes]:
        sizes = {"tagger": asdict(self.tagger.sizes), "speakers": asdict(self.speakers.sizes)}
        weights = safetensors.torch.save({name: weight.half() for name, weight in self.state_dict().items()})
        return {_SIZES: (json.dumps(sizes, indent=2) + "\n").encode(), _WEIGHTS: weights}


def load_speech(folder: Path) -> SpeechModel:
    sizes = json.loads((folder / _SIZES).read_bytes())
    model = SpeechModel(
        SpeechTagger(TaggerSizes(**sizes["tagger"])), SpeakerNetwork(SpeakerSizes(**sizes["speakers"]))
    )
    model.load_state_dict(safetensors.torch.load_file(folder / _WEIGHTS))
    return model.eval()
