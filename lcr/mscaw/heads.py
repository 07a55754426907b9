"""The word that stands for a mention."""

from collections.abc import Sequence
from dataclasses import dataclass

from lcr.mscaw.texts import KeyMention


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
