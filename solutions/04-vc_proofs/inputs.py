"""What the checks may pass to each function. It ends the function's docstring."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import floats_confuse, has_repeats

LARGEST = 10**30


def has_fractions(points: Any) -> bool:
    return any(entry.denominator > 1 for x in points for entry in x)


def has_zero(points: Any) -> bool:
    return not all(map(any, points))


def inputs(variant: Variant) -> Inputs:
    labelings: list[Range | Edge] = [
        Edge("only one labeling", lambda labelings: len(labelings) == 1),
        Edge("a labeling twice", lambda labelings: has_repeats(labelings)),
        Edge("all labels 0", lambda labelings: not all(map(any, labelings))),
        Edge("all labels 1", lambda labelings: any(map(all, labelings))),
    ]
    entries = Range("entries", -LARGEST, LARGEST, lambda points: points)
    fractions = Edge("Fractions", has_fractions)
    equal_points = Edge("equal points", lambda points: has_repeats(points))
    close_entries = Edge(
        "entries that floats cannot tell apart",
        lambda points: any(map(floats_confuse, zip(*points))),
    )
    awkward_points = [
        Edge("unsorted points", lambda points: any(x > y for x, y in pairwise(points))),
        Edge("Fractions", lambda points: has_fractions([points])),
        Edge("points that floats cannot tell apart", lambda points: floats_confuse(points)),
    ]
    line_size, cube_size = Range("k", 1, 30, lambda k: k), Range("d", 2, 40, lambda d: d)
    line_ends = (0, 359) if variant.line == "arcs" else (-LARGEST, LARGEST)
    return {
        "shatter_intervals": [Range("k", 1, 50, lambda k: k), *labelings],
        "refute_intervals": [
            Range("k", 1, 50, lambda points: (len(points) - 1) // 2),
            Range("points", -LARGEST, LARGEST, lambda points: points),
            equal_points,
            *awkward_points,
        ],
        "shatter_boxes": [Range("d", 2, 12, lambda d: d), *labelings],
        "refute_boxes": [
            Range("d", 2, 20, lambda points: len(points[0])),
            entries,
            Edge("ties in a coordinate", lambda points: any(map(has_repeats, zip(*points)))),
            equal_points,
            fractions,
            close_entries,
        ],
        "shatter_halfspaces": [Range("v", 1, 30, lambda labelings: len(labelings[0])), *labelings],
        "refute_halfspaces": [
            Range("a number of points", 2, 8, lambda points: len(points)),
            entries,
            equal_points,
            Edge("a zero point", has_zero),
            fractions,
            close_entries,
        ],
        "sine_frequency": [
            Range("m", 1, 200, lambda labels: len(labels)),
            Edge("all labels 0", lambda labels: not any(labels)),
            Edge("all labels 1", lambda labels: all(labels)),
        ],
        "shatter_margin": [
            Range("m", 1, 5, lambda R, gamma2: R**2 // gamma2),
            Range("R", Fraction(1, 10**20), LARGEST, lambda R: R),
            Edge("R^2 / gamma2 a whole number", lambda R, gamma2: R**2 % gamma2 == 0),
            Edge(
                "R^2 / gamma2 so near one that floats round it up",
                lambda R, gamma2: float(R**2 / gamma2) == R**2 // gamma2 + 1,
            ),
        ],
        "refute_margin": [
            Range("m", 1, 200, lambda points: len(points)),
            Range("a dimension", 1, 20, lambda points: len(points[0])),
            entries,
            equal_points,
            Edge("a zero point", has_zero),
            fractions,
            close_entries,
        ],
        "no_free_lunch": [
            Range("m", 1, 3, lambda m: m),
            Edge(
                "a learner that heeds the order of the sample",
                lambda learner: any(learner[s] != learner[s[::-1]] for s in learner),
            ),
            Edge(
                "a learner that errs on points it has seen",
                lambda learner: any(learner[s][x] != y for s in learner for x, y in s),
            ),
        ],
        "line_dimension": [line_size],
        "shatter_line": [Range("k", 1, 15, lambda k: k), *labelings[1:]],
        "refute_line": [
            line_size,
            Range("points", *line_ends, lambda points: points),
            *awkward_points,
        ],
        "cube_dimension": [cube_size],
        "shatter_cube": [cube_size, *labelings[1:]],
        "refute_cube": [
            cube_size,
            Edge("the point of all zeros", has_zero),
            Edge("the point of all ones", lambda points: any(map(all, points))),
        ],
        "hard_distribution": [
            Range("v", 2, 500, lambda v: v),
            Range("n", 2, 10**9, lambda n: n),
            Edge("n = v", lambda v, n: n == v),
        ],
    }
