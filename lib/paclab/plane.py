"""Reads the points of a counterexample, and says how they lie to one another."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from pacgrade.kit import Wrong, as_fraction, as_list, expect, show
from paclab.frames import Box, Directions, Number, coordinates, show_box, show_point

Point = tuple[Number, ...]

ROUNDING = Fraction(1, 10**10)


def as_point(answer: Any) -> Point:
    return as_list(answer, as_fraction, 2)


def as_point_mass(answer: Any) -> tuple[Point, Number]:
    point, mass = as_list(answer, length=2)
    return as_point(point), as_fraction(mass)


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
    return is_surrounded(place, list(zip(*box)))


def places_within(directions: Directions, points: Sequence[Point], target: Box) -> list[Point]:
    """The coordinates of points that have to be in the target."""
    places = [coordinates(directions, point) for point in points]
    for point, place in zip(points, places):
        if not is_within(place, target):
            where = f"The point {show_point(directions, point)} is outside the target"
            wider = [(low - ROUNDING, high + ROUNDING) for low, high in target]
            hint = "It is outside by a hair, as when a float is rounded. Fractions stay exact."
            raise Wrong(f"{where}, {show_box(target)}.", hint if is_within(place, wider) else "")
    return places


def in_hull_of_others(places: Sequence[Point]) -> Point | None:
    """One of these different places that the convex hull of the others holds, if there is one."""
    corners, rising = set(), sorted(places)
    for sweep in rising, rising[::-1]:
        chain: list[Point] = []
        for place in sweep:
            while len(chain) > 1 and not turns_left(chain[-2], chain[-1], place):
                chain.pop()
            chain.append(place)
        corners.update(chain)
    return next((place for place in places if place not in corners), None)


def turns_left(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def below_another(places: Sequence[Point]) -> Point | None:
    """One of these different places that another matches or passes in both coordinates."""
    return next((a for a, b in pairwise(sorted(places)) if a[1] <= b[1]), None)
