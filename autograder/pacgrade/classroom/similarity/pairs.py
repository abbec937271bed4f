"""Finds the pairs of files that share their uncommon code. It never compares all pairs."""

from functools import cache
from typing import Any, NamedTuple

MIN_SHARED = 25  # fingerprints, which is about ten lines
MIN_SHARE = 0.6
_NEIGHBOURS = 3


class Pair(NamedTuple):
    one: int
    other: int
    shared: int  # how many fingerprints
    share: float  # of the smaller one's uncommon fingerprints


def find_pairs(prints: list[Any]) -> tuple[list[Pair], list[int]]:
    """`prints` has a sorted array for each file. Also returns the fingerprints that are common."""
    import numpy as np

    count, values = len(prints), np.concatenate(prints)
    order = np.argsort(values, kind="stable")
    owners = np.repeat(np.arange(count, dtype=np.int32), [len(each) for each in prints])[order]
    values = values[order]
    distinct, holders = np.unique(values, return_counts=True)
    is_common = holders > max(5, count // 10)  # the obvious way to write a task
    common = distinct[is_common]
    is_telling = np.repeat(~is_common & (holders > 1), holders)
    values, owners = values[is_telling], owners[is_telling]
    # In the sorted index, a fingerprint votes for each holder and its next few.
    votes = []
    for step in range(1, _NEIGHBOURS + 1):
        same = values[step:] == values[:-step]
        votes.append(owners[:-step][same] * count + owners[step:][same])
    pairs, tally = np.unique(np.concatenate(votes), return_counts=True)

    @cache
    def uncommon(index: int) -> Any:
        return np.setdiff1d(prints[index], common, assume_unique=True)

    most_voted = pairs[np.argsort(-tally, kind="stable")[: _NEIGHBOURS * count]]
    found = []
    for pair in most_voted.tolist():
        one, other = divmod(pair, count)
        shared = len(np.intersect1d(uncommon(one), uncommon(other), assume_unique=True))
        share = shared / min(len(uncommon(one)), len(uncommon(other)))
        if shared >= MIN_SHARED and share >= MIN_SHARE:
            found.append(Pair(one, other, shared, share))
    return found, common.tolist()
