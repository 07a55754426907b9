"""All that a book says of each of its names, in a form that sums over an identity."""

import numpy as np
from scipy import sparse

from lcr.clustering.bags import keyed, summing
from lcr.clustering.columns import Columns
from lcr.language.terms import FEMALE, PLURAL
from lcr.names.parts import FirstNames, given_names, part_bags, word_bags
from lcr.names.reading import UNNAMED, Names
from lcr.names.ties import Ties

PASSAGES = (60, 600)  # mentions


class NameEvidence:
    """A row for each of a book's names."""

    def __init__(self, names: Names, ties: Ties, first_names: FirstNames) -> None:
        named = np.flatnonzero(names.of_mentions != UNNAMED)
        numbers, count = names.of_mentions[named], len(names.distinct)
        self.sizes = np.bincount(numbers, minlength=count)
        self.given = given_names(names.distinct, first_names)
        written = Columns.of(
            group=self.sizes * [name.marks == PLURAL for name in names.distinct],
            given_alone=self.sizes * [self.given.issuperset(name.words) for name in names.distinct],
            woman=self.sizes * [name.marks == FEMALE for name in names.distinct],
            surname_alone=self.sizes
            * [not name.marks and self.given.isdisjoint(name.words) for name in names.distinct],
        )
        used = ties.tallies.rows(named).summed(summing(numbers, count))
        self.tallies = Columns(used.names + written.names, np.hstack([used.values, written.values]))
        words, self.likenesses = word_bags(names.distinct, names.naming)
        self.bags = {
            part: sparse.csr_array(bag * self.sizes[:, None].astype(np.float32))
            for part, bag in part_bags(names.distinct, words, self.given, first_names, names.naming).items()
        } | {f"passage_{length}": keyed(numbers, named // length, count) for length in PASSAGES}
        self.bags["chain"] = keyed(numbers, ties.chains[named], count)
        self.ties = {}
        for tie, (one, other, weights) in ties.pairs.items():
            ends = names.of_mentions[one], names.of_mentions[other]
            matrix = sparse.csr_array((weights.astype(np.float32), ends), (count, count))
            self.ties[tie] = matrix + matrix.T
