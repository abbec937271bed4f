"""Unions of intervals."""

from fractions import Fraction
from random import Random

from pacgrade.kit import Case, Cases, Reference, Variant, awkward_numbers, hidden, public

from .patterns import (
    HAIR,
    LARGEST,
    Ranks,
    all_labelings,
    increasing_maps,
    some_labelings,
    sorted_orders,
    weak_orders,
)


@public("unions_give_every_labeling")
def two_intervals(rng: Random, variant: Variant, ref: Reference) -> Cases:
    # With one interval, different slips give the same answer.
    yield Case(k=2, labelings=all_labelings(rng, 4))


@hidden("unions_give_every_labeling", at_home=9)
def more_intervals(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """There is a union for every labeling at k = 3, and for chosen ones up to k = 50."""
    yield Case(k=1, labelings=all_labelings(rng, 2))
    yield Case(k=2, labelings=some_labelings(rng, 4)[:1])
    yield Case(k=3, labelings=all_labelings(rng, 6))
    for k in (rng.randint(4, 7), 50):
        yield Case(k=k, labelings=some_labelings(rng, 2 * k))


def placed(rng: Random, ranks: Ranks) -> list[int]:
    values = rng.choice(increasing_maps(len(ranks)))
    return [values[rank] for rank in ranks]


@public("chain_alternates")
def few_numbers(rng: Random, variant: Variant, ref: Reference) -> Cases:
    # Five points first: on three, different slips give the same answer.
    for ranks in (1, 3, 0, 4, 2), (2, 0, 3, 4, 1), (0, 1, 2, 3, 4), (1, 0, 1, 2, 0):
        values = sorted(rng.sample(range(10), 5))
        yield Case(points=[values[rank] for rank in ranks])
    yield Case(points=[rng.randrange(10)] * 5)


@hidden("chain_alternates", weight=2, at_home=40)
def every_order(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The chain is valid for every order of the points up to k = 3, ties included."""
    for ranks in weak_orders(3):
        yield Case(points=placed(rng, ranks))
    for k in (2, 3):
        for ranks in sorted_orders(2 * k + 1):
            yield Case(points=rng.sample(placed(rng, ranks), len(ranks)))


@hidden("chain_alternates", at_home=9)
def long_chains(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The chain is valid for k = 50, and for numbers that floats cannot tell apart."""
    most = 101
    yield Case(points=rng.choices(range(-60, 60), k=most))
    yield Case(points=awkward_numbers(rng, most, LARGEST, HAIR))
    falling = sorted(rng.sample(range(20), 5), reverse=True)
    for steps in falling, rng.sample(falling, len(falling)):
        yield Case(points=[LARGEST - 20 + step for step in steps])
        yield Case(points=[Fraction(1, 3) + step * HAIR for step in steps])
    yield Case(points=[step - LARGEST for step in falling])
