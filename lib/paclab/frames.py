"""Coordinates along a variant's directions, and the boxes that they bound."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from pacgrade.kit import Wrong, as_fraction, as_list, show
from paclab.readers import as_end

Number = int | Fraction
Directions = Sequence[Sequence[int]]
Box = Sequence[Sequence[Number]]

AXES = ((1, 0), (0, 1))


def coordinates(directions: Directions, point: Sequence[Number]) -> tuple[Number, ...]:
    """The point's dot product with each direction."""
    x1, x2 = point
    return tuple([a * x1 + b * x2 for a, b in directions])


def axis_names(directions: Directions) -> tuple[str, str]:
    """What the statements call the two values that a box bounds."""
    return ("x1", "x2") if tuple(map(tuple, directions)) == AXES else ("s", "t")


def show_point(directions: Directions, point: Sequence[Number]) -> str:
    """With its (s, t), where boxes do not follow the axes."""
    if axis_names(directions) == ("x1", "x2"):
        return show(point)
    return f"{show(point)}, at (s, t) = {show(coordinates(directions, point))},"


def determinant(directions: Directions) -> int:
    (a, b), (c, d) = directions
    return a * d - b * c


def point_at(directions: Directions, s: Number, t: Number) -> tuple[Number, Number]:
    """The point of the plane whose coordinates are (s, t)."""
    (a, b), (c, d) = directions
    scale = determinant(directions)
    return as_fraction(Fraction(d * s - b * t, scale)), as_fraction(Fraction(a * t - c * s, scale))


def corners(directions: Directions, box: Box) -> list[tuple[float, float]]:
    """The corners of a box in the plane, in order around it."""
    (s0, s1), (t0, t1) = box
    around = [point_at(directions, s, t) for s, t in [(s0, t0), (s1, t0), (s1, t1), (s0, t1)]]
    return [(float(x), float(y)) for x, y in around]


def linear_form(direction: Sequence[int], variable: str = "x") -> str:
    """The dot product as a formula: (2, -1) gives "2 x1 - x2". Pass "x_" for TeX."""
    terms = [
        f"{'-' if a < 0 else '+'} {f'{abs(a)} ' if abs(a) != 1 else ''}{variable}{j}"
        for j, a in enumerate(direction, 1)
        if a
    ]
    return " ".join(terms).removeprefix("+ ")


def as_box(answer: Any, dimension: int = 2) -> Box | None:
    """A student's box: None for the empty one, or a (low, high) pair per direction."""
    if answer is None:
        return None
    try:
        return as_list(answer, lambda side: as_list(side, as_end, 2), dimension)
    except Wrong as error:
        shape = f"A box is a (low, high) pair for each of the {dimension} direction(s)."
        raise Wrong(f"{shape} {error}", error.hint) from None


def show_box(box: Box | None) -> str:
    if box is None:
        return "the empty box"
    return " × ".join(f"[{show(low)}, {show(high)}]" for low, high in box)
