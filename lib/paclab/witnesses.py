"""Readers for the parts of a proof about shattering: points, witnesses and indices."""

from collections.abc import Callable, Sequence
from typing import Any

from pacgrade.kit import Wrong, as_fraction, as_int, as_list, show
from paclab.frames import Number
from paclab.readers import as_bits

Vector = Sequence[Number]


def as_vector(answer: Any, dimension: int | None = None) -> Vector:
    return as_list(answer, as_fraction, dimension)


def as_sign(answer: Any) -> int:
    if answer not in (-1, 1):
        raise Wrong(f"Expected -1 or +1, but found {show(answer, 80)}.")
    return int(as_int(answer))


def as_part(answer: Any, wanted: str, reader: Callable[..., Any], *details: Any) -> Any:
    """Read one part of an answer. `wanted` is a sentence that names it and gives its shape."""
    try:
        return reader(answer, *details)
    except Wrong as wrong:
        wrong.args = (f"{wanted} {wrong}",)
        raise


def as_pair(answer: Any, names: str) -> Any:
    return as_part(answer, f"The answer should be a pair ({names}).", as_list, None, 2)


def as_labels(answer: Any, count: int, name: str = "labels") -> Any:
    if isinstance(answer, tuple) and -1 in answer and all(y in (-1, 1) for y in answer):
        raise Wrong(
            f"`{name}` should hold 0s and 1s, but is {show(answer, 80)}.",
            hint="Labels are -1 and +1 only in the margin tasks. Here they are 0 and 1.",
        )
    wanted = f"`{name}` should hold a 0 or a 1 for each point."
    return as_part(answer, wanted, as_bits, count)


def as_points(answer: Any, dimension: int | None = None) -> list[Vector]:
    wanted = f"Each of `points` should be a tuple of {dimension or 'some'} number(s)."
    return [as_part(x, wanted, as_vector, dimension) for x in answer]


def as_shattering(answer: Any, size: int, labelings: int) -> tuple[Sequence[Any], Sequence[Any]]:
    """A lower bound's points and witnesses, counted but not yet read."""
    points, witnesses = as_pair(answer, "points, witnesses")
    points = as_part(points, "`points` should be a list.", as_list)
    witnesses = as_part(witnesses, "`witnesses` should be a list, one per labeling.", as_list)
    if len(points) != size:
        swapped = (len(points), len(witnesses)) == (labelings, size)
        raise Wrong(
            f"The proof needs {size} point(s), and this has {len(points)}.",
            hint="The sizes fit (witnesses, points). The points come first." if swapped else "",
        )
    if len(witnesses) != labelings:
        hint = ""
        if len(witnesses) == labelings * size:
            hint = "That is a witness for each label. A whole labeling needs just one."
        elif len(witnesses) == 1:
            hint = "Only one labeling has its witness. Each one in the list needs its own."
        raise Wrong(f"There are {labelings} labelings, but {len(witnesses)} witness(es).", hint)
    return points, witnesses
