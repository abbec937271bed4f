"""Labelled points of a line, and unions of closed intervals as classifiers of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from pacgrade.kit import Wrong, show
from paclab.readers import as_union

Intervals = Sequence[Sequence[Any]]
Sample = Sequence[tuple[Any, int]]


def as_intervals(answer: Any) -> Intervals:
    """A student's union: (low, high) pairs in any order. A ray's end may be infinite."""
    intervals = as_union(answer)
    for low, high in intervals:
        if low > high:
            raise Wrong(f"An interval is (low, high), but {show(low)} > {show(high)}.")
    return intervals


def show_union(intervals: Intervals) -> str:
    shown = [f"[{show(low, 80)}, {show(high, 80)}]" for low, high in intervals[:8]]
    if len(intervals) > len(shown):
        shown.append("…")
    return " ∪ ".join(shown) or "the empty union"


def held_by(intervals: Intervals, points: Iterable[Any]) -> set[Any]:
    rising, held = sorted(points), set()
    for low, high in intervals:
        held.update(rising[bisect_left(rising, low) : bisect_right(rising, high)])
    return held


def mislabelled(intervals: Intervals, sample: Sample) -> list[tuple[Any, int]]:
    """The examples whose label is not the one that the union gives."""
    inside = held_by(intervals, [x for x, _ in sample])
    return [(x, y) for x, y in sample if (x in inside) != y]


def noisy_sample(
    rng: Random, n: int, target: Intervals, noise: Fraction, grid: int
) -> list[tuple[int, int]]:
    """n examples of the target, each label flipped with probability `noise`.

    The unit interval is stretched to 0..grid, so that positions are ints.
    """
    stretched = [(float(low * grid), float(high * grid)) for low, high in target]
    flip_below = float(noise)
    draws = [(int(rng.random() * grid), rng.random() < flip_below) for _ in range(n)]
    positive = {x for low, high in stretched for x, _ in draws if low <= x <= high}
    return [(x, int((x in positive) != flipped)) for x, flipped in draws]
