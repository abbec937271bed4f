"""Reads the points of a counterexample, and says how they lie to one another."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, pairwise
from typing import Any, NamedTuple

from pacgrade.kit import Wrong, as_fraction, as_list, expect, show
from paclab.exact import over_one_denominator
from paclab.frames import Box, Directions, Number, coordinates, show_box, show_point

Point = tuple[Number, ...]

ROUNDING = Fraction(1, 10**10)
MOST_BITS_OF_SCALE = 10_000  # beyond it, Fractions are faster than whole numbers


def as_point(answer: Any) -> Point:
    return as_list(answer, as_fraction, 2)


def as_point_mass(answer: Any) -> tuple[Point, Number]:
    point, mass = as_list(answer, length=2)
    return as_point(point), as_fraction(mass)


class Grid(NamedTuple):
    """The (s, t) of some points, and a target, times a scale that makes them whole if it can."""

    places: list[Point]
    target: Box
    scale: int


def on_grid(directions: Directions, points: Sequence[Point], target: Box) -> Grid:
    numbers = list(chain(*target, *points))
    if sum(map(int.bit_length, {number.denominator for number in numbers})) > MOST_BITS_OF_SCALE:
        return Grid([coordinates(directions, point) for point in points], target, 1)
    (a1, b1, a2, b2, *values), scale = over_one_denominator(numbers)
    places = [coordinates(directions, point) for point in zip(values[::2], values[1::2])]
    return Grid(places, ((a1, b1), (a2, b2)), scale)


def expect_different(points: Sequence[Point], count: int) -> None:
    expect(len(points) == count, f"There should be {count} points, not {len(points)}.")
    if len(set(points)) < count:
        ((point, times),) = Counter(points).most_common(1)
        raise Wrong(f"The points should differ, but {show(point)} is listed {times} times.")


def is_surrounded(place: Point, others: Sequence[Sequence[Number]]) -> bool:
    """Whether in each of the four directions some other place is at least as far."""
    s, t = place
    return (
        any(x <= s for x, _ in others)
        and any(x >= s for x, _ in others)
        and any(y <= t for _, y in others)
        and any(y >= t for _, y in others)
    )


def is_within(place: Point, box: Box) -> bool:
    (s, t), ((left, right), (bottom, top)) = place, box
    return left <= s <= right and bottom <= t <= top


def on_grid_within(directions: Directions, points: Sequence[Point], target: Box) -> Grid:
    """For points that have to be in the target."""
    grid = on_grid(directions, points, target)
    for point, place in zip(points, grid.places):
        if not is_within(place, grid.target):
            where = f"The point {show_point(directions, point)} is outside the target"
            wider = [(low - ROUNDING, high + ROUNDING) for low, high in target]
            is_near = is_within(coordinates(directions, point), wider)
            hint = "It is outside by a hair, as when a float is rounded. Fractions stay exact."
            raise Wrong(f"{where}, {show_box(target)}.", hint if is_near else "")
    return grid


def in_hull_of_others(places: Sequence[Point]) -> Point | None:
    """One of these different places that the convex hull of the others holds, if there is one."""
    corners, rising = set(), sorted(places)
    for sweep in rising, rising[::-1]:
        hull: list[Point] = []
        for place in sweep:
            while len(hull) > 1 and not turns_left(hull[-2], hull[-1], place):
                hull.pop()
            hull.append(place)
        corners.update(hull)
    return next((place for place in places if place not in corners), None)


def turns_left(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def below_another(places: Sequence[Point]) -> Point | None:
    """One of these different places that another matches or passes in both coordinates."""
    return next((a for a, b in pairwise(sorted(places)) if a[1] <= b[1]), None)
