"""Bags of keys, a row for each mention or chain, and how much two chains' bags overlap."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lcr.arrays import Ints, numbered

OVERLAP_FEATURES = 4


def bag_of(keys_by_mention: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    listed = [sorted(keys, key=repr) for keys in keys_by_mention]
    rows = np.repeat(np.arange(len(listed)), [len(keys) for keys in listed])
    return keyed(rows, numbered(key for keys in listed for key in keys), len(listed))


def keyed(rows: Ints, keys: Ints, count: int) -> sparse.csr_array:
    """A bag of `count` rows, with one key for each entry of `rows`."""
    columns = np.unique(keys, return_inverse=True)[1]
    shape = (count, columns.max(initial=0) + 1)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def summing(groups: Ints, count: int) -> sparse.csr_array:
    """The matrix that adds up rows by their group."""
    items = len(groups)
    return sparse.csr_array((np.ones(items, np.float32), (groups, np.arange(items))), (count, items))


def places_in(ordered: Ints, keys: Ints) -> Ints:
    """Each key's index in `ordered`, or -1 where it is absent. Keys are not negative."""
    places = np.searchsorted(ordered, keys)
    return np.where(np.append(ordered, -1)[places] == keys, places, -1)


def overlaps(
    bags: Sequence[sparse.csr_array], members: sparse.csr_array, host: Ints, guest: Ints
) -> NDArray[np.float64]:
    """Four features for each bag of mentions, which `members` sums by chain.

    The smaller chain's keys are looked up in the larger's, so the larger's size costs nothing.
    """
    bag_of_key = np.repeat(np.arange(len(bags)), [bag.shape[1] for bag in bags])
    pooled = members @ sparse.hstack(bags, format="csr")
    pooled.sort_indices()
    entries, guests = pooled.tocoo(), pooled[guest].tocoo()

    def by_bag(table: sparse.coo_array, values: NDArray[np.generic]) -> NDArray[np.float64]:
        cells, rows = table.row * len(bags) + bag_of_key[table.col], table.shape[0]
        return np.bincount(cells, table.data * values, rows * len(bags)).reshape(rows, -1).astype(np.float64)

    theirs = np.asarray(pooled[host[guests.row], guests.col]) if guests.nnz else np.zeros(0)
    totals, norms = by_bag(entries, np.ones(1)), np.sqrt(by_bag(entries, entries.data))
    # Of a key's uses outside the guest, the share that the host has.
    share = theirs / np.maximum(pooled.sum(axis=0)[guests.col] - guests.data, 1)
    found = by_bag(guests, theirs > 0) / np.maximum(totals[guest], 1)
    features = [
        by_bag(guests, theirs) / np.maximum(norms[host] * norms[guest], 1),
        by_bag(guests, share) / np.maximum(totals[guest], 1),
        found,
        (1 - found) * np.log1p(np.minimum(totals[host], totals[guest])),
    ]
    return np.stack(features, axis=2).reshape(len(guest), -1)
