"""The inputs of Bourgois and Poibeau's Appendix C: 53 features of each mention, and 11 of their pair."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lcr.arrays import Ints, Vectors, numbered
from lcr.encoding.encoder import mention_vectors
from lcr.language import MentionTable, Tokens
from lcr.language.terms import KINDS, NAME, NOUN, PRONOUN
from lcr.papers.elephant import syntax as codes
from lcr.papers.elephant.pairs import Pairs

MENTION_FEATURES = 2 + len(KINDS) + len(codes.RELATIONS) + sum(map(len, codes.MORPHOLOGY.values()))
PAIR_FEATURES = 11


@dataclass(frozen=True)
class PairedText:
    """`vectors` and `mention_features` have a row a mention, and `pair_features` one a pair."""

    pairs: Pairs
    vectors: Vectors
    mention_features: Vectors
    pair_features: Vectors


def paired_text(
    tokens: Tokens, syntax: Ints, token_vectors: Vectors, table: MentionTable, candidates: dict[str, int]
) -> PairedText:
    """`candidates` says how many mentions a `pronoun` looks back, and how many any `other`."""
    heads = codes.heads(syntax, table.places)
    pairs = Pairs.within(table.kind, **candidates)
    of_mentions = _of_mentions(tokens, table, syntax[heads])
    of_pairs = _of_pairs(tokens, table, heads, syntax[heads, codes.GOVERNOR], pairs)
    return PairedText(pairs, mention_vectors(token_vectors, table.places), of_mentions, of_pairs)


def _of_mentions(tokens: Tokens, table: MentionTable, head: Ints) -> Vectors:
    position = table.first - np.searchsorted(tokens.sentences, table.sentence)
    kind = np.where(table.kind == PRONOUN, PRONOUN, np.where(head[:, codes.PROPER], NAME, NOUN))
    sizes = (len(KINDS), len(codes.RELATIONS), *map(len, codes.MORPHOLOGY.values()))
    categories = (kind, *head[:, [codes.RELATION, codes.GENDER, codes.NUMBER, codes.PERSON]].T)
    one_hot = (values[:, None] == np.arange(size) for values, size in zip(categories, sizes, strict=True))
    columns = [np.log1p(table.last - table.first), np.log1p(position) / 2, *one_hot]
    return np.column_stack(columns).astype(np.float16)


def _of_pairs(tokens: Tokens, table: MentionTable, heads: Ints, governors: Ints, pairs: Pairs) -> Vectors:
    i, j = pairs.later, pairs.earlier
    words = numbered(form.lower() for form in tokens.forms)
    texts = [words[first : last + 1].tolist() for first, last in zip(table.first, table.last, strict=True)]
    level = np.zeros(len(table), np.int64)
    for mention in np.flatnonzero(table.parent >= 0).tolist():
        level[mention] = level[table.parent[mention]] + 1
    bags = sparse.lil_array((len(texts), words.max(initial=0) + 1), dtype=np.int16)
    for mention, text in enumerate(texts):
        bags[mention, text] = 1
    bags = bags.tocsr()
    places = (np.arange(len(table)), table.first, table.last, table.sentence, table.paragraph)
    sizes = bags.sum(axis=1)
    # The logarithm keeps 3,000 tokens of distance from drowning the other inputs.
    columns = [np.sign(gap) * np.log1p(np.abs(gap)) / 2 for place in places for gap in [place[i] - place[j]]]
    columns += [level[i] - level[j], (bags[i] * bags[j]).sum(axis=1) / np.maximum(sizes[i], sizes[j])]
    columns += [same[i] == same[j] for same in (numbered(map(tuple, texts)), words[heads], governors)]
    # Entity types always match, since only persons are annotated.
    return np.column_stack([*columns, np.ones(len(i))]).astype(np.float16)
