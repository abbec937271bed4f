"""Boxes."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pacgrade.kit import Case, Cases, Reference, Variant, awkward_numbers, hidden, public

from .patterns import (
    HAIR,
    LARGEST,
    all_but_one,
    all_labelings,
    increasing_maps,
    plane_types,
    some_labelings,
)


@public("boxes_give_every_labeling")
def four_points(rng: Random, variant: Variant, ref: Reference) -> Cases:
    yield Case(d=2, labelings=all_labelings(rng, 4))
    yield Case(d=4, labelings=[y for _ in range(3) for y in some_labelings(rng, 8)])


@hidden("boxes_give_every_labeling", at_home=4)
def higher_boxes(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """There is a box for every labeling at d = 3, and for chosen ones up to d = 12."""
    yield Case(d=2, labelings=some_labelings(rng, 4)[:1])
    yield Case(d=3, labelings=all_labelings(rng, 6))
    for d in (rng.randint(5, 6), 12):
        yield Case(d=d, labelings=some_labelings(rng, 2 * d) + all_but_one(2 * d))


def points_case(points: Sequence[Sequence[Any]]) -> Case:
    return Case(points=[tuple(x) for x in points])


def of_type(rng: Random, ranks: Sequence[tuple[int, int]]) -> Case:
    s, t = rng.choices(increasing_maps(5), k=2)
    return Case(points=[(s[i], t[j]) for i, j in ranks])


def scattered(rng: Random, d: int, reach: int) -> list[list[int]]:
    return [rng.choices(range(-reach, reach + 1), k=d) for _ in range(2 * d + 1)]


def star(rng: Random, d: int, place: int) -> list[list[int]]:
    """Only its centre, at this index, can be the inner point."""
    tips = [[end * (j == axis) for j in range(d)] for axis in range(d) for end in (-1, 1)]
    rng.shuffle(tips)
    return [*tips[:place], [0] * d, *tips[place:]]


@public("guards_surround_the_inner_point")
def plain_sets(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """Points well apart, so that a slip shows here before ties or rounding can take the blame."""
    diamond = [(1, 2), (2, 5), (5, 4), (4, 1)]
    for place in 2, 0, 4, 1, 3, 4:
        rng.shuffle(diamond)
        shift = rng.randrange(4)
        points = [*diamond[:place], (3, 3), *diamond[place:]]
        yield points_case([(s + shift, t) for s, t in points])
    yield points_case([(i, i) for i in (3, 1, 2, 4, 5)])
    for unit in 1, LARGEST // 10**4:
        for centre in (-9, -8, -7, 7, 8, 9):
            points = rng.sample([*diamond, (3, 3)], 5)
            yield points_case([[(centre + c) * unit for c in x] for x in points])


@hidden("guards_surround_the_inner_point", at_home=40)
def many_coordinates(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The certificate is valid up to d = 20, and for numbers that floats cannot tell apart."""
    for d, reach in (3, 0), (3, 1), (3, 1), (3, 9), (4, 1), (5, 30), (20, 40):
        yield points_case(scattered(rng, d, reach))
    yield of_type(rng, rng.sample([(0, 0), (0, 1), (1, 0), (2, 0), (2, 1)], 5))
    for d, place in (3, 6), (4, 4), (20, 40):
        yield points_case(star(rng, d, place))
    far = LARGEST // 1000
    for centre, step in (-9, 2), (9, 2), (0, HAIR), (1, HAIR), (far, 1), (-far, 1), (0, far):
        for d in 2, 3:
            points = star(rng, d, rng.randint(2, 2 * d))
            yield points_case([[centre + step * c for c in x] for x in points])
    for centre in LARGEST - 1, 1 - LARGEST:
        yield Case(points=[tuple(centre + c for c in x) for x in star(rng, 3, 6)])
    yield Case(points=list(zip(*(awkward_numbers(rng, 9, LARGEST, HAIR) for _ in range(4)))))


@hidden("guards_surround_the_inner_point", weight=3, at_home=120)
def every_type(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The certificate is valid for all 2,961 order types of five points in the plane."""
    for ranks in plane_types(5):
        yield of_type(rng, rng.sample(ranks, 5))
