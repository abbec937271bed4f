"""What the checks may pass to each function. It ends the function's docstring."""

import math
from fractions import Fraction

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import has_repeats


def table(least_rows: int, most_rows: int, most_points: int) -> list[Range | Edge]:
    return [
        Range("a number of rows", least_rows, most_rows, lambda rows: len(rows)),
        Range("a number of points", 1, most_points, lambda rows: [len(row) for row in rows]),
        Edge("repeated rows", lambda rows: has_repeats(rows)),
        Edge(
            "a point that all rows label alike",
            lambda rows: len(rows) > 1 and any(len(set(column)) == 1 for column in zip(*rows)),
        ),
    ]


def inputs(variant: Variant) -> Inputs:
    # Time enough for one weight to fall below 2^-1075 of another.
    hundreds = math.ceil(11 / -math.log2(variant.beta))
    most_rounds = hundreds * (100 if variant.every_round else 200)

    def is_equality(share: Fraction, m: int) -> bool:
        floor, shrink = share * variant.beta**m, (1 + variant.beta) / 2
        M = round((math.log(share) + m * math.log(variant.beta)) / math.log(shrink))
        return bool(floor == shrink**M)

    return {
        "Halving": table(1, 300, 70),
        "threshold_adversary": [
            Range("N", 1, 10**32, lambda N: N),
            Edge("N a power of two", lambda N: N > 2 and N.bit_count() == 1),
            Edge("N one less than a power of two", lambda N: N > 2 and (N + 1).bit_count() == 1),
        ],
        "ldim": table(0, 25, 20),
        "mistake_tree": table(1, 25, 20),
        "SOA": table(1, 25, 20),
        "perceptron": [
            Range("a number of examples", 1, 120, lambda sample: len(sample)),
            Range("a length of x", 1, 12, lambda sample: len(sample[0][0])),
            Range("coordinates", -(10**30), 10**30, lambda sample: [x for x, _ in sample]),
            Range("passes", 1, 10**9, lambda passes: passes),
            Edge("repeated examples", lambda sample: has_repeats(sample)),
            Edge("x = 0", lambda sample: not all(any(x) for x, _ in sample)),
            Edge("one x with both labels", lambda sample: len(dict(sample)) < len(set(sample))),
            Edge(
                "Fractions as small as 1/10^30",
                lambda sample: any(Fraction(1, 10**30) in map(abs, x) for x, _ in sample),
            ),
        ],
        "weighted_majority": [
            Range("a number of rounds", 1, most_rounds, lambda labels: len(labels)),
            Range("a number of experts", 1, 70, lambda advice: len(advice[0])),
            Edge(
                "a round in which every expert is wrong",
                lambda advice, labels: any(y not in votes for votes, y in zip(advice, labels)),
            ),
        ],
        "wm_bound": [
            Range("share", Fraction(1, 10**30), 1, lambda share: share),
            Range("m", 0, 500, lambda m: m),
            Edge("an M at which the two sides are equal", is_equality),
        ],
        "expert_adversary": [
            Range("T", 1, 40, lambda T: T),
            Edge("T odd", lambda T: T % 2 == 1),
            Edge("T even", lambda T: T % 2 == 0),
        ],
        "hedge": [
            Range("a number of rounds", 1, 150, lambda losses: len(losses)),
            Range("a number of experts", 1, 30, lambda losses: len(losses[0])),
            Range("losses", 0, 1, lambda losses: losses),
            Range("eta", 1e-6, 1000.0, lambda eta: eta),
            Edge("no loss at all", lambda losses: not any(map(any, losses))),
        ],
        "Winnow": [
            Range("d", 1, 100, lambda d: d),
            Edge("a d that is no power of two", lambda d: d.bit_count() > 1),
        ],
        "perceptron_worst_case": [
            Range("R", Fraction(1, 10**20), 10**20, lambda R: R),
            Range("M", 1, 40, lambda R, gamma: R**2 // gamma**2),
            Edge("R^2 / gamma^2 a whole number", lambda R, gamma: R**2 % gamma**2 == 0),
            Edge(
                "R^2 / gamma^2 below a whole number by less than a float can see",
                lambda R, gamma: 0 < -(Fraction(R, gamma) ** 2) % 1 < 1e-20,
            ),
        ],
        "halving_counterexample": [
            Range("N", 8, 40, lambda N: N),
            Edge("N a power of two", lambda N: N.bit_count() == 1),
            Edge("N one less than a power of two", lambda N: (N + 1).bit_count() == 1),
        ],
        "dimension_counterexample": [
            Range("d", 3, 7, lambda d: d),
            Range("n", 7, 20, lambda n: n),
            Edge("fewer points than the tree has nodes", lambda d, n: n < 2**d - 1),
        ],
    }
