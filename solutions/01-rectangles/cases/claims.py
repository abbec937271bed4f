"""Cases for the three false claims. Each gives a target, so no fixed answer serves."""

from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from pacgrade.kit import Case, Cases, Reference, Variant, hidden, public

from .shared import EVERY_CASE


def small_target(rng: Random) -> Any:
    """With no negative bound, so that the cases have one length and keep their order."""
    lows = rng.sample(range(2, 20), 2)
    return tuple((low, low + rng.randint(2, 9)) for low in lows)


def extreme_targets(rng: Random) -> list[Any]:
    """The largest, a thin one, a flat one and a tiny one."""
    s, t = rng.sample([rng.randint(-999, -1), rng.randint(1, 999)], 2)
    wide, thin, flat = (-1000, 1000), (s, s + Fraction(1, 1000)), (t, t + Fraction(1, 1000))
    return [(wide, wide), (thin, wide), (wide, flat), (thin, flat)]


def targets_at_the_origin(rng: Random) -> list[Any]:
    """One ends at 0 and one starts there, so a step that is a multiple of a bound is none."""
    a, b = rng.sample(range(1, 10), 2)
    return [((-a, 0), (-b, 0)), ((0, a), (0, b))]


@public("learner_only_memorises")
def few_points(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for m in 3, 4, 5, 6, 9:
        yield Case(target=small_target(rng), m=m)


@hidden("learner_only_memorises", at_home=EVERY_CASE)
def many_points(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The points defeat the learner when they are many, and in thin or tiny targets."""
    for target, m in zip(extreme_targets(rng), (3, 7, 12, rng.randint(15, 25))):
        yield Case(target=target, m=m)
    for target in targets_at_the_origin(rng):
        yield Case(target=target, m=rng.randint(4, 8))
    yield Case(target=extreme_targets(rng)[-1], m=100)  # the most points in the least room


@public("one_flip_ruins_the_fit")
def few_labels(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for n, k in (4, 2), (5, 2), (6, 3), (7, 4), (9, 3):
        yield Case(target=small_target(rng), n=n, k=k)


@hidden("one_flip_ruins_the_fit", at_home=EVERY_CASE)
def many_labels(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The flip ruins the fit for few and for many positives, and in thin or tiny targets."""
    for target, n in zip(extreme_targets(rng), (4, 8, 11, 14)):
        yield Case(target=target, n=n, k=rng.randint(2, n - 2))
    for target in targets_at_the_origin(rng):
        yield Case(target=target, n=rng.randint(6, 9), k=3)
    tiny = extreme_targets(rng)[-1]
    for target, k in (small_target(rng), 2), (small_target(rng), 39), (tiny, 39):
        yield Case(target=target, n=40, k=k)
    yield Case(target=tiny, n=500, k=rng.randint(3, 6))  # too many to fall into place at random


def strip_case(target: Any, eps: Fraction, lightness: Any) -> Case:
    return Case(target=target, eps=eps, heaviest=eps / lightness)


@public("strips_refute_the_claim")
def heavier_masses(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for lightness in 2, 3, 4, 5:
        yield strip_case(small_target(rng), Fraction(1, rng.randint(8, 20)), lightness)
    yield strip_case(small_target(rng), Fraction(1, 8), rng.randint(10, 12))


@hidden("strips_refute_the_claim", at_home=EVERY_CASE)
def lighter_masses(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The claim fails for lighter masses, for large and small ε, and in thin or tiny targets."""
    lightness: Any
    for target, lightness in zip(extreme_targets(rng), (4, Fraction(7, 2), 6, Fraction(9, 2))):
        yield strip_case(target, Fraction(3, rng.randint(25, 99)), lightness)
    for target in *targets_at_the_origin(rng), extreme_targets(rng)[-1]:
        yield strip_case(target, Fraction(1, rng.randint(9, 20)), 12)
    # With a large ε and light masses, a grid whose every line is heavy weighs more than 1.
    yield strip_case(small_target(rng), Fraction(5, rng.randint(41, 49)), Fraction(23, 2))
    just_above_2 = 2 + Fraction(1, rng.randint(8, 20))  # where rounding up a count costs most
    for eps, lightness in product((Fraction(1, 8), Fraction(1, 1000)), (2, just_above_2, 12)):
        yield strip_case(small_target(rng), eps, lightness)
