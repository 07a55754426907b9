"""A book's distinct names, and each mention's."""

from dataclasses import dataclass, replace

import numpy as np

from lcr.arrays import Ints
from lcr.language import MentionTable, Name, Naming, Tokens
from lcr.language.terms import NAME, NOUN, PLURAL, UNMARKED

UNNAMED = -1


@dataclass(frozen=True)
class Names:
    """A book's distinct names. `of_mentions` has each mention's, or UNNAMED, and `aliases` its spelling."""

    distinct: list[Name]
    of_mentions: Ints
    aliases: list[str]
    naming: Naming

    def applied_to(self, table: MentionTable) -> MentionTable:
        """Without the plural of `des Aubiers`."""
        marks = np.array([name.marks for name in self.distinct] + [UNMARKED])[self.of_mentions]
        is_misread = (self.of_mentions != UNNAMED) & (marks != PLURAL) & (table.marks == PLURAL)
        return replace(table, marks=np.where(is_misread, marks, table.marks))

    def kinds(self, table: MentionTable) -> Ints:
        return np.where(self.of_mentions != UNNAMED, NAME, np.where(table.kind == NAME, NOUN, table.kind))


def read_names(text: str, tokens: Tokens, table: MentionTable) -> Names:
    numbers: dict[Name, int] = {}
    of_mentions, aliases = np.full(len(table), UNNAMED), [""] * len(table)
    for mention, (name, alias) in tokens.language.naming.find_names(text, tokens, table).items():
        of_mentions[mention], aliases[mention] = numbers.setdefault(name, len(numbers)), alias
    return Names(list(numbers), of_mentions, aliases, tokens.language.naming)
