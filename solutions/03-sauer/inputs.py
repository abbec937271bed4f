"""What the checks may pass to each function. It ends the function's docstring."""

from itertools import combinations
from math import comb
from typing import Any

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import has_repeats


def floats_confuse_points(points: Any) -> bool:
    return any(
        p != q and list(map(float, p)) == list(map(float, q)) for p, q in combinations(points, 2)
    )


def value_counts(points: Any) -> list[int]:
    return [len(set(values)) for values in zip(*points)]


def point_count(most: int) -> Range:
    return Range("the number of points", 0, most, lambda points: len(points))


def class_sizes(least_points: int, points: int, least_rows: int, rows: int) -> list[Range | Edge]:
    return [
        Range("the number of points", least_points, points, lambda H: [len(row) for row in H]),
        Range("the number of labelings in H", least_rows, rows, lambda H: len(H)),
        Edge("repeated labelings", lambda H: has_repeats(H)),
    ]


def points_and_axis(most: int) -> list[Range | Edge]:
    return [
        Range("m", 1, most, lambda m: m),
        Range("k", 1, most, lambda k: k),
        Edge("k = m", lambda m, k: k == m > 1),
    ]


def inputs(variant: Variant) -> Inputs:
    v_and_m: list[Range | Edge] = [
        Range("v", -1, 100, lambda v: v),
        Range("m", 0, 100, lambda m: m),
        Edge("v = 0", lambda v: v == 0),
        Edge("v = m", lambda v, m: v == m),
        Edge("v above m", lambda v, m: v > m),
    ]
    magnitude = Range("x and y", -(10**30), 10**30, lambda points: points)
    fine = Edge("ints and Fractions that floats cannot tell apart", floats_confuse_points)
    repeats = Edge("repeated points", lambda points: has_repeats(points))
    ties = Edge("ties in x or y", lambda points: any(map(has_repeats, zip(*set(points)))))
    unsorted = Edge("points in any order", lambda points: points != sorted(points))
    uneven_bins = Edge("bins of different sizes", lambda m, k: m % k)
    nonempty_class = class_sizes(1, 8, 1, 60)
    return {
        "phi": v_and_m,
        "phi_bound": v_and_m,
        "realizable": [
            point_count(300),
            magnitude,
            Edge("no positive", lambda labels: labels and not any(labels)),
            Edge("no negative", lambda labels: labels and all(labels)),
            Edge(
                "one point listed with both labels",
                lambda points, labels: len(set(zip(points, labels))) > len(set(points)),
            ),
            ties,
            fine,
        ],
        "labelings": [
            point_count(24),
            Range("the number of different values of x, or of y,", 1, 12, value_counts),
            magnitude,
            unsorted,
            repeats,
            ties,
            fine,
        ],
        "count_labelings": [point_count(120), magnitude, unsorted, fine],
        "growth": [Range("m", 0, 11, lambda m: m)],
        "vc_dimension": [
            *class_sizes(0, 10, 0, 70),
            Edge("just one labeling", lambda H: len(H) == 1),
            Edge("every possible labeling", lambda H: H and len(set(H)) == 2 ** len(H[0]) > 2),
        ],
        "sauer_split": class_sizes(1, 70, 0, 150),
        "lift": [
            *class_sizes(1, 70, 2, 150),
            Range("the size of S", 0, 6, lambda S: len(S)),
            Edge("S unsorted", lambda S: list(S) != sorted(S)),
            Edge("more labelings in H2 than S needs", lambda H2, S: len(set(H2)) > 2 ** len(S)),
        ],
        "shattered_sets": class_sizes(0, 40, 0, 70),
        "tight_class": [
            Range("m", 0, 70, lambda m: m),
            Range("v", 0, 8, lambda v: v),
            Range(
                "the size of the class", 1, 386, lambda m, v: sum(comb(m, k) for k in range(v + 1))
            ),
            Edge("v = m", lambda m, v: v == m > 0),
        ],
        "line_growth": [
            Range("m", 1, 10**9, lambda m: m),
            Range("k", 1, 10, lambda k: k),
            Edge("k above m", lambda m, k: k > m),
        ],
        "plane_growth": points_and_axis(10**9),
        "best_points": points_and_axis(20),
        "sum_counterexample": [
            Range("v1", 1, 7, lambda v1: v1),
            Range("v2", 1, 7, lambda v2: v2),
            Range("v1 + v2", 2, 8, lambda v1, v2: v1 + v2),
        ],
        "rademacher": [*nonempty_class, Edge("just one labeling", lambda H: len(H) == 1)],
        "massart_bound": nonempty_class,
        "class_rademacher": [
            Range("m", 1, 200, lambda m: m),
            Range("k", 1, 200, lambda k: k),
            Edge("k = m", lambda m, k: k == m),
            *([uneven_bins] if variant.rademacher_class == "histograms" else []),
        ],
    }
