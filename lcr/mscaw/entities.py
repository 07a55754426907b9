"""The word-level model's mentions, in the terms that the cast and its tables are made from."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from lcr.arrays import Ints, numbered
from lcr.attributes.phrases import NAME, NOUN
from lcr.attributes.table import MentionTable, describe
from lcr.language.tokens import Tokens
from lcr.mscaw.chains import Found, chains_of


def described(words: Tokens, mentions: list[Found]) -> MentionTable:
    """The rules know only French words, so the model gives kind and gender. Capitals still delimit a name."""
    table = describe(words, np.array([mention.span for mention in mentions], dtype=np.int64).reshape(-1, 2))
    kind, marks = np.array([(m.kind, m.marks) for m in mentions], dtype=np.int64).reshape(-1, 2).T
    return replace(table, kind=np.where((kind == NAME) & (table.kind != NAME), NOUN, kind), marks=marks)


def chains_with_cast(found: list[Found], kept: list[Found], bound: Mapping[int, frozenset[int]]) -> Ints:
    """A mention that one row of the cast claims joins that row's chain, with all that link to it."""
    fixed = {kept[mention].head: -1 - min(rows) for mention, rows in bound.items() if len(rows) == 1}
    chains = chains_of(found, fixed)
    return numbered(chains[mention.head] for mention in kept)
