"""The word-level model."""

from dataclasses import asdict
from typing import Any

from torch import Tensor, nn

from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.language.terms import KINDS, PLURAL
from lcr.papers.mscaw.encoder import TunedLayers, Tuning, WordEncoder
from lcr.papers.mscaw.scorer import AntecedentScorer, Singletons, WordSizes
from lcr.papers.mscaw.spans import SpanExtractor


class WordModel(nn.Module):
    def __init__(
        self, encoder: Encoder, width: int, sizes: WordSizes, tuning: Tuning, singletons: Singletons
    ) -> None:
        super().__init__()
        self.encoder, self.width = encoder.settings, width
        self.sizes, self.tuning, self.singletons = sizes, tuning, singletons
        self.words = WordEncoder(width, sizes.word, sizes.dropout, None)
        narrow = self.words.width
        self.scorer = AntecedentScorer(narrow, sizes, singletons)
        self.spans = SpanExtractor(narrow, sizes.span)
        # Not in the paper: they give a result's `kind`, `gender` and `number`, and teach the rest nothing.
        self.kinds, self.marks = nn.Linear(narrow, len(KINDS)), nn.Linear(narrow, PLURAL + 1)
        self.words.tuned = TunedLayers(encoder, tuning) if tuning.layers else None
        self.to(encoder.device)

    def learned(self) -> dict[str, Tensor]:
        """All but the transformer's own weights."""
        frozen = {name for name, weight in self.named_parameters() if not weight.requires_grad}
        return {name: weight for name, weight in self.state_dict().items() if name not in frozen}

    def settings(self) -> dict[str, Any]:
        return {
            "design": "word-level",
            "width": self.width,
            "encoder": asdict(self.encoder),
            "sizes": asdict(self.sizes),
            "tuning": asdict(self.tuning),
            "singletons": self.singletons,
        }

    @classmethod
    def stored(cls, config: dict[str, Any], weights: dict[str, Tensor], encoder: Encoder) -> "WordModel":
        """`encoder` may be a local copy of the one that `config` names."""
        sizes, tuning = WordSizes(**config["sizes"]), Tuning(**config["tuning"])
        model = cls(encoder, config["width"], sizes, tuning, config["singletons"])
        model.encoder = EncoderSettings(**config["encoder"])
        if weights.keys() != model.learned().keys():
            raise ValueError("its weights are not those that its configuration describes")
        model.load_state_dict(weights, strict=False)
        return model.eval()
