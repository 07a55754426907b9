"""A text cut into words, with its mentions and their head words."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lcr.language import Language, Tokens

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
    """`kinds` and `marks` give each word's value from `lcr.language.terms`.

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
        return vars(self) | {"words": self.words.record()}

    @classmethod
    def from_record(cls, record: dict[str, Any], language: Language) -> "AnnotatedText":
        words = Tokens.from_record(record["words"], language)
        mentions = [KeyMention(*row) for row in record["mentions"]]
        return cls(record["name"], words, mentions, record["kinds"], record["marks"])


@dataclass(frozen=True)
class Syntax:
    """For each word of a text: the word that it hangs from, by what relation, and how far from the root."""

    governors: Sequence[int]
    relations: Sequence[str]
    depths: Sequence[int]

    def mention(self, first: int, last: int, chain: int) -> KeyMention:
        span = range(first, last + 1)
        plain = min(span, key=lambda word: (self.relations[word] == "punct", self.depths[word]))
        return KeyMention(first, last, chain, self._conjunction(span, plain), plain)

    def _conjunction(self, span: range, head: int) -> int:
        """The word that joins a coordination, so that `Tom and Mary` does not share `Tom`'s head.

        In UD it hangs from a later conjunct, two steps from the head. A list without one takes its comma.
        """
        conjuncts = {word for word in span if self.governors[word] == head and self.relations[word] == "conj"}
        for relation, governors in (("cc", {head, *conjuncts}), ("punct", conjuncts)):
            for word in range(max(conjuncts, default=head) - 1, head, -1):
                if self.relations[word] == relation and self.governors[word] in governors:
                    return word
        return head
