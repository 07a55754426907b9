"""From our tokens to the encoder's subwords."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from lcr.arrays import Ints
from lcr.encoding.pretrained import optional_file, reading, through_transformers
from lcr.language import Tokens, covering

# The tokenizer needs much memory for a whole novel.
_SLICE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Vocabulary:
    """`opening` and `closing` are the markers around a window."""

    tokenizer: Tokenizer
    opening: int
    closing: int
    unknown: int

    @classmethod
    def of(cls, encoder: str, config: dict[str, Any]) -> "Vocabulary":
        with reading(encoder):
            found = cls._stored(encoder, config) or cls._built(encoder)
        found.tokenizer.no_truncation()
        found.tokenizer.no_padding()
        return found

    @classmethod
    def _stored(cls, encoder: str, config: dict[str, Any]) -> "Vocabulary | None":
        """XLM-R's file is what transformers builds, far more slowly. Another architecture's may not be."""
        if config.get("model_type") != "xlm-roberta" or not (
            file := optional_file(encoder, "tokenizer.json")
        ):
            return None
        tokenizer = Tokenizer.from_file(str(file))
        ids = {token.content: number for number, token in tokenizer.get_added_tokens_decoder().items()}
        return cls(tokenizer, ids["<s>"], ids["</s>"], ids["<unk>"])

    @classmethod
    def _built(cls, encoder: str) -> "Vocabulary":
        built = through_transformers("AutoTokenizer", encoder)
        return cls(built.backend_tokenizer, built.cls_token_id, built.sep_token_id, built.unk_token_id)

    def split(self, tokens: Tokens) -> tuple[list[int], Ints, Ints]:
        """The subword ids, and each token's first and last."""
        text, places = tokens.standard_text()
        ids: list[int] = []
        offsets = []
        start = 0
        while start < len(text):
            end = text.find(" ", start + _SLICE_CHARACTERS) + 1 or len(text)
            piece = self.tokenizer.encode(text[start:end].rstrip(), add_special_tokens=False)
            ids += piece.ids
            offsets.append(np.array(piece.offsets, dtype=np.int64).reshape(-1, 2) + start)
            start = end
        if not ids:
            ids, offsets = [self.unknown], [np.array([[0, len(text)]])]
        starts, ends = np.concatenate(offsets).T
        first, last = covering(starts, ends, places).T
        return ids, first, last

    def marked(self, subwords: list[int]) -> torch.Tensor:
        return torch.tensor([self.opening, *subwords, self.closing])
