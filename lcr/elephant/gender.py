"""The three steps of the paper's gender study. Each gives MALE, FEMALE or UNMARKED for every mention."""

from pathlib import Path

import numpy as np
import pandas as pd

from lcr.arrays import Ints
from lcr.attributes.phrases import FEMALE, MALE, NAME, PRONOUN, UNMARKED, plain
from lcr.attributes.table import MentionTable
from lcr.language.tokens import Tokens

_MASCULINE = "cher petit bon vieux vieil beau bel grand gros joli malheureux charmant excellent".split()
_FEMININE = "chere petite bonne vieille belle grande grosse jolie malheureuse charmante excellente".split()
_ADJECTIVES = dict.fromkeys(_MASCULINE, MALE) | dict.fromkeys(_FEMININE, FEMALE)


def by_rules(table: MentionTable, tokens: Tokens) -> Ints:
    """From pronouns, nouns, titles and articles, or else from an adjective that opens the mention."""
    genders = np.where(np.isin(table.marks, (MALE, FEMALE)), table.marks, UNMARKED)
    for mention in np.flatnonzero((table.marks == UNMARKED) & (table.kind != PRONOUN)):
        opening = map(plain, tokens.forms[table.first[mention] : table.last[mention] + 1][:2])
        genders[mention] = next((_ADJECTIVES[word] for word in opening if word in _ADJECTIVES), UNMARKED)
    return genders


def read_first_names(path: Path, least_births: int, least_share: float) -> dict[str, int]:
    """The names of INSEE's table that are common enough, and nearly always of one sex."""
    table = pd.read_csv(path, sep="\t", encoding="utf-8", keep_default_na=False)
    births = table.groupby(table.name.map(plain))[["male_count", "female_count"]].sum()
    total = births.sum(axis=1)
    clear = births[(total >= least_births) & (births.max(axis=1) >= least_share * total)]
    return {name: MALE if male > female else FEMALE for name, male, female in clear.itertuples()}


def with_first_names(genders: Ints, table: MentionTable, first_names: dict[str, int]) -> Ints:
    found = genders.copy()
    for mention in np.flatnonzero((table.kind == NAME) & (genders == UNMARKED)):
        found[mention] = first_names.get(table.phrases[mention].names[0], UNMARKED)
    return found


def propagated(genders: Ints, chains: Ints) -> Ints:
    """Every mention takes its chain's majority. A tie changes nothing."""
    male, female = (np.bincount(chains, genders == gender)[chains] for gender in (MALE, FEMALE))
    return np.select([male > female, female > male], [MALE, FEMALE], genders)
