"""Finds the pairs of files that share their uncommon code. It never compares all pairs."""

from functools import lru_cache
from typing import Any, NamedTuple

MIN_SHARED = 25  # fingerprints, which is about ten lines
MIN_SHARE = 0.6
_NEIGHBOURS = 3
_PARTS = 8  # the fingerprints are indexed a part at a time, to save memory


class Pair(NamedTuple):
    one: int
    other: int
    shared: int  # how many fingerprints
    share: float  # of the smaller one's uncommon fingerprints


def find_pairs(prints: list[Any]) -> tuple[list[Pair], list[int]]:
    """`prints` has a sorted array for each file. Also returns the fingerprints that are common."""
    import numpy as np

    count = len(prints)
    parts = [_index([each[each % _PARTS == part] for each in prints]) for part in range(_PARTS)]
    common = np.concatenate([in_part for in_part, _ in parts])
    pairs, tally = np.unique(np.concatenate([votes for _, votes in parts]), return_counts=True)

    @lru_cache(256)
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


def _index(prints: list[Any]) -> tuple[Any, Any]:
    """The common fingerprints, and the votes of the others: each a pair of files as one number."""
    import numpy as np

    count, values = len(prints), np.concatenate(prints)
    order = np.argsort(values, kind="stable")
    owners = np.repeat(np.arange(count, dtype=np.int32), [len(each) for each in prints])[order]
    values = values[order]
    distinct, holders = np.unique(values, return_counts=True)
    is_common = holders > max(5, count // 10)  # the obvious way to write a task
    is_telling = np.repeat(~is_common & (holders > 1), holders)
    values, owners = values[is_telling], owners[is_telling]
    # In the sorted index, a fingerprint votes for each holder and its next few.
    votes = []
    for step in range(1, _NEIGHBOURS + 1):
        same = values[step:] == values[:-step]
        votes.append(owners[:-step][same] * count + owners[step:][same])
    return distinct[is_common], np.concatenate(votes)
