"""A text cut into words, with its mentions and their head words."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from lcr.arrays import Ints
from lcr.language.tokens import Tokens

ZERO, DISCONTINUOUS, SHARED_HEAD = LOSSES = ("zero", "discontinuous", "shared_head")


class KeyMention(NamedTuple):
    """`first` and `last` are words. `lost` says why no span of words is this mention."""

    first: int
    last: int
    chain: int
    head: int
    plain_head: int
    lost: str = ""


@dataclass(frozen=True)
class AnnotatedText:
    """`kinds` and `marks` give each word's value from `lcr.attributes.phrases`.

    The words of a contraction, such as `de` and `le` in `du`, have its form and its offsets.
    """

    name: str
    words: Tokens
    mentions: list[KeyMention]
    kinds: Sequence[int]
    marks: Sequence[int]

    def key(self) -> dict[Hashable, Hashable]:
        """The chain of every mention, the lost ones too."""
        key: dict[Hashable, Hashable] = {}
        for number, mention in enumerate(self.mentions):
            span = (mention.first, mention.last)
            key[(-1, number) if mention.lost or span in key else span] = mention.chain
        return key

    def with_plain_heads(self) -> "AnnotatedText":
        return replace(self, mentions=[m._replace(head=m.plain_head) for m in self.mentions])

    def learnable(self) -> list[KeyMention]:
        """One mention a head word: that of the larger chain, or else the shorter."""
        sizes = Counter(mention.chain for mention in self.mentions)
        by_head: dict[int, KeyMention] = {}
        for mention in sorted(self.mentions, key=lambda m: (-sizes[m.chain], m.last - m.first)):
            if not mention.lost:
                by_head.setdefault(mention.head, mention)
        return [by_head[head] for head in sorted(by_head)]

    def losses(self) -> dict[str, int]:
        """How many mentions a word-level model cannot give, by cause."""
        causes = Counter(mention.lost for mention in self.mentions)
        causes[SHARED_HEAD] = causes[""] - len(self.learnable())
        return {cause: causes[cause] for cause in LOSSES}

    def record(self) -> dict[str, Any]:
        columns = {name: np.asarray(column).tolist() for name, column in asdict(self.words).items()}
        return vars(self) | {"words": columns}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "AnnotatedText":
        columns = record["words"]
        numbers: dict[str, Ints] = {
            name: np.array(column) for name, column in columns.items() if name != "forms"
        }
        mentions = [KeyMention(*row) for row in record["mentions"]]
        words = Tokens(columns["forms"], **numbers)
        return cls(record["name"], words, mentions, record["kinds"], record["marks"])
