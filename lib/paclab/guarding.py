"""Searches for a sample that meets every region and still leaves a large risk."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import and_, or_

from paclab.exact import over_one_denominator

# For each way in which a fit can fall short, the points that it then misses, as bits.
Missed = tuple[int, ...]


def harmful_sample(
    regions: Sequence[Sequence[int]],
    outside: Sequence[Sequence[int]],
    masses: Sequence[Fraction],
    eps: Fraction,
) -> tuple[list[int], Fraction] | None:
    """A point of each region such that their fit has a risk above eps, and that risk; or None.

    Points are indices, and no region is empty. `outside[i]` is what the fit of point i misses.
    """
    weights, scale = over_one_denominator(masses)
    allowed = int(eps * scale)

    def weight(missed: Missed) -> int:
        bits = reduce(or_, missed)
        return sum(each for i, each in enumerate(weights) if bits >> i & 1)

    @cache
    def search(done: int, missed: Missed) -> tuple[list[int], Fraction] | None:
        """`missed` is the most that can be missed, whatever the remaining regions give."""
        if weight(missed) <= allowed:
            return None
        if done == len(regions):
            return [], Fraction(weight(missed), scale)
        after = {tuple(map(and_, missed, outside[i])): i for i in regions[done]}
        for left in sorted(after, key=weight, reverse=True):
            if found := search(done + 1, left):
                return [after[left], *found[0]], found[1]
        return None

    by_region = [[reduce(or_, side) for side in zip(*(outside[i] for i in r))] for r in regions]
    return search(0, tuple(reduce(and_, side) for side in zip(*by_region)))
