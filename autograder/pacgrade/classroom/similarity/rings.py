"""Groups the files that are nearly the same as a whole.

A ring then counts once when it is asked which code is common, so its size cannot hide it.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from pacgrade.classroom.digests import digest

MIN_SHARED = 75  # fingerprints, which is about thirty lines
MIN_SHARE = 0.6
_SAMPLED = 8  # one fingerprint in so many is indexed
_HOLDERS_KEPT = 8  # a fingerprint that more rings hold says little about any
_CANDIDATES = 3


@dataclass
class Ring:
    keys: list[str]  # of the uploads; the first is the one that the others were compared with
    prints: Any  # the first one's, as a sorted array
    least_share: float = 1.0


def find_rings(prints_by_key: dict[str, Any]) -> list[Ring]:
    """Most rings have one member."""
    import numpy as np

    rings: list[Ring] = []
    identical: dict[str, Ring] = {}
    holders: dict[int, tuple[int, ...]] = {}
    for key, prints in prints_by_key.items():
        whole = digest(prints.tobytes())
        if ring := identical.get(whole):
            ring.keys.append(key)
            continue
        sample = prints[prints % _SAMPLED == 0].tolist()
        votes = Counter(index for value in sample for index in holders.get(value, ()))
        for index, _ in votes.most_common(_CANDIDATES):
            ring = rings[index]
            shared = len(np.intersect1d(prints, ring.prints, assume_unique=True))
            share = shared / min(len(prints), len(ring.prints))
            if shared >= MIN_SHARED and share >= MIN_SHARE:
                ring.keys.append(key)
                ring.least_share = min(ring.least_share, share)
                break
        else:
            alone = (len(rings),)  # most fingerprints have one holder, and share this tuple
            for value in sample:
                holders[value] = (holders.get(value, ()) + alone)[:_HOLDERS_KEPT]
            ring = Ring([key], prints)
            rings.append(ring)
        identical[whole] = ring
    return rings
