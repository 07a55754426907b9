"""One of our systems, `lcr` or `lcr_fast`: its encoder, and the parts trained on it."""

from dataclasses import dataclass
from typing import Any

from lcr.experiment.vectors import CorpusEncoder
from lcr.experiment.weights import with_weights
from lcr.experiment.workspace import Workspace
from lcr.linking.ranker import Ranker, RankerSizes
from lcr.mentions.designs import AnyDetector, untrained_detector


@dataclass(frozen=True)
class System:
    workspace: Workspace
    name: str

    @property
    def params(self) -> Any:
        return self.workspace.params["systems"][self.name]

    @property
    def width(self) -> int:
        return int(self.workspace.read_metrics(f"{self.name}_encoding")["width"])

    def encoder(self) -> CorpusEncoder:
        return CorpusEncoder(self.params)

    def detector(self, held_out: str) -> AnyDetector:
        sizes = self.workspace.params["detectors"][self.params["detector"]]["sizes"]
        untrained = untrained_detector(self.width, sizes)
        weights = self.workspace.source(f"build/{self.name}/detectors/{held_out}.safetensors")
        return with_weights(untrained, weights)

    def ranker(self, held_out: str, run: int = 0) -> Ranker:
        untrained = Ranker(self.width, RankerSizes(**self.workspace.params["ranker"]["sizes"]))
        weights = self.workspace.source(f"build/{self.name}/rankers/{run}/{held_out}.safetensors")
        return with_weights(untrained, weights)
