"""Every labeling, and every way in which a few points can be ordered."""

from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from random import Random

Ranks = tuple[int, ...]

LARGEST = 10**30
HAIR = Fraction(1, 10**20)


def all_labelings(rng: Random, size: int) -> list[Ranks]:
    return rng.sample(list(product((0, 1), repeat=size)), 2**size)


def some_labelings(rng: Random, size: int) -> list[Ranks]:
    """The constant and the alternating ones, and two at random, of which one comes twice."""
    regular = [tuple(pair[i % 2] for i in range(size)) for pair in product((0, 1), repeat=2)]
    first, second = (tuple(rng.choices((0, 1), k=size)) for _ in range(2))
    return [first, *regular, second, first]


def all_but_one(size: int) -> list[Ranks]:
    """Each point set apart from the rest. Boxes that give these labelings can give every other."""
    return [tuple(int(i != apart) for i in range(size)) for apart in range(size)]


def sorted_orders(count: int) -> list[Ranks]:
    """The weak orders up to relabelling: each point ties with the one before it, or passes it."""
    return [tuple(accumulate(steps, initial=0)) for steps in product((0, 1), repeat=count - 1)]


@cache
def weak_orders(count: int) -> list[Ranks]:
    every = product(range(count), repeat=count)
    return [ranks for ranks in every if len(set(ranks)) == max(ranks) + 1]


@cache
def plane_types(count: int) -> list[tuple[tuple[int, int], ...]]:
    """The pairs of ranks that so many points can have in the plane, up to relabelling."""
    pairs = product(sorted_orders(count), weak_orders(count))
    return sorted({tuple(sorted(zip(across, up))) for across, up in pairs})


@cache
def increasing_maps(count: int) -> list[Ranks]:
    """From ranks to whole numbers, in steps of 1 to 3. Many pass through 0."""
    choices = product(range(1 - 2 * count, 1), product((1, 2, 3), repeat=count - 1))
    return [tuple(accumulate(steps, initial=start)) for start, steps in choices]
