"""The judge of whether two identities are one person: a logistic regression over their features."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import special

from lcr.arrays import Floats
from lcr.names.pairs import NamePairs
from lcr.names.parts import FirstNames

# Under a half, so that such a pair is never joined, but may be asked about.
_UNPROVEN = 0.45


@dataclass(frozen=True)
class NameJudge:
    """Weights by feature, for names that are mostly written alike and for the rest.

    `first_names` tell a given name from a surname where the book does not.
    """

    alike: dict[str, float]
    unlike: dict[str, float]
    first_names: FirstNames
    FILES = ("weights.json", "first_names.txt")

    @classmethod
    def read(cls, weights: Path, first_names: Path) -> "NameJudge":
        rows = map(str.split, first_names.read_text(encoding="utf-8").splitlines())
        return cls(**json.loads(weights.read_bytes()), first_names={name: bool(male) for name, *male in rows})

    def encoded_weights(self) -> bytes:
        return (json.dumps({"alike": self.alike, "unlike": self.unlike}, indent=1) + "\n").encode()

    def probabilities(self, pairs: NamePairs) -> Floats:
        if not len(pairs.host):
            return np.zeros(0, np.float32)
        logits = (
            sum(weight * (1 if name == "bias" else pairs.features[name]) for name, weight in weights.items())
            for weights in (self.alike, self.unlike)
        )
        found = special.expit(np.where(pairs.features["alike"], *logits)) * pairs.possible
        return np.asarray(found * np.where(pairs.unproven, _UNPROVEN, 1), np.float32)
