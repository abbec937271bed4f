"""What the checks may pass to each function. It ends the function's docstring."""

from fractions import Fraction
from itertools import chain, pairwise, permutations
from typing import Any

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import floats_confuse, has_repeats
from paclab.labelled_line import Intervals, Sample

FAR = 10**30
TOO_CLOSE = "positions that floats cannot tell apart"

CLASS_SIZE = Range("M", 1, 10**600, lambda M: M)
DELTA = Range("delta", Fraction(1, 10**30), 1 - Fraction(1, 10**6), lambda delta: delta)
PENALTIES = Range("each penalty", 0, 1000, lambda penalties: penalties)


def positions(sample: Sample) -> list[Any]:
    return [x for x, _ in sample]


def has_both_labels(sample: Sample) -> bool:
    return len(set(sample)) > len(set(positions(sample)))


def unsorted(items: list[Any]) -> bool:
    return any(a > b for a, b in pairwise(items))


def nested(union: Intervals) -> bool:
    return any(a < c and d < b for (a, b), (c, d) in permutations(union, 2))


def on_an_end(unions: list[Intervals], sample: Sample) -> bool:
    return not set(positions(sample)).isdisjoint(chain(*chain(*unions)))


def erm_inputs(budget: Range) -> list[Range | Edge]:
    return [
        Range("the number of examples", 0, 5000, lambda sample: len(sample)),
        budget,
        Range("each x", -FAR, FAR, lambda sample: positions(sample)),
        Edge("x in no order", lambda sample: unsorted(positions(sample))),
        Edge("repeated examples", lambda sample: has_repeats(sample)),
        Edge("both labels at one x", has_both_labels),
        Edge("no positive", lambda sample: {y for _, y in sample} == {0}),
        Edge("no negative", lambda sample: {y for _, y in sample} == {1}),
        Edge(TOO_CLOSE, lambda sample: floats_confuse(positions(sample))),
    ]


def alternates(labels: list[int]) -> bool:
    return len(labels) > 2 and all(a != b for a, b in pairwise(labels))


def eps_range(variant: Variant) -> tuple[Fraction, Fraction]:
    if variant.claim == "one_sided":
        return Fraction(1, 100), Fraction(1, 5)
    if variant.claim == "nearly_realizable":
        return Fraction(1, 5000), Fraction(1, 20)
    return Fraction(1, 200), Fraction(1, 20)


def inputs(variant: Variant) -> Inputs:
    return {
        "sample_sizes": [
            CLASS_SIZE,
            Range("eps", Fraction(1, 1000), Fraction(999, 1000), lambda eps: eps),
            DELTA,
        ],
        "radius": [CLASS_SIZE, Range("n", 1, 10**9, lambda n: n), DELTA],
        "pair": [
            Range("N", 0, 60, lambda N: N),
            Range("p", 0, 0.49, lambda p: p),
            Range("eps", 1e-8, 1, lambda eps: eps),
            Edge("2 p + eps = 1, so that one of the two must err", lambda p, eps: 2 * p + eps == 1),
        ],
        "first_safe_size": [
            Range("p", 0, 0.375, lambda p: p),
            Range("eps", 0.03, 1, lambda eps: eps),
            Range("delta", 1e-6, 0.2, lambda delta: delta),
            Edge("2 p + eps = 1, so that ties need an even n", lambda p, eps: 2 * p + eps == 1),
        ],
        "erm_errors": erm_inputs(Range("K", 0, 12, lambda K: K)),
        "erm_fit": erm_inputs(Range("k", 0, 12, lambda k: k)),
        "population_risk": [
            Range(
                "the length of each list",
                0,
                20,
                lambda intervals, target: (len(intervals), len(target)),
            ),
            Range("each end", -FAR, FAR, lambda intervals, target: (intervals, target)),
            Range("noise", 0, Fraction(1, 2), lambda noise: noise),
            Edge("intervals in no order", lambda intervals: unsorted(intervals)),
            Edge("one inside another", lambda target: nested(target)),
            Edge("low = high", lambda intervals: any(low == high for low, high in intervals)),
            Edge(
                "ends that floats cannot tell apart",
                lambda intervals: floats_confuse(chain(*intervals)),
            ),
        ],
        "penalty": [
            Range("n", 0, 10**9, lambda n: n),
            Range("k", 1, 10**9, lambda k: k),
            DELTA,
            Edge("n < 2 k", lambda n, k: 0 < n < 2 * k),
            Edge("n = 2 k", lambda n, k: n == 2 * k),
        ],
        "srm_select": [
            Range("K", 1, 200, lambda totals: len(totals)),
            Range("n", 1, 10**9, lambda n: n),
            PENALTIES,
            Edge("totals that rise with k", lambda totals: unsorted(totals[::-1])),
            Edge("penalties that fall with k", lambda penalties: unsorted(penalties)),
        ],
        "oracle_bound": [
            Range("K", 1, 200, lambda penalties: len(penalties)),
            Range("each risk", 0, 1, lambda best_risks: best_risks),
            PENALTIES,
            Edge("risks that rise with k", lambda best_risks: unsorted(best_risks[::-1])),
            Edge("penalties that fall with k", lambda penalties: unsorted(penalties)),
        ],
        "validate": [
            Range("K", 1, 150, lambda candidates: len(candidates)),
            Range("m", 1, 1201, lambda holdout: len(holdout)),
            Range("each x", -FAR, FAR, lambda holdout: positions(holdout)),
            DELTA,
            Edge("an empty union", lambda candidates: [] in candidates),
            Edge("equal candidates", lambda candidates: candidates.count(candidates[0]) > 1),
            Edge("one interval inside another", lambda candidates: any(map(nested, candidates))),
            Edge("examples on an end", lambda candidates, holdout: on_an_end(candidates, holdout)),
            Edge("both labels at one x", lambda holdout: has_both_labels(holdout)),
            Edge(TOO_CLOSE, lambda holdout: floats_confuse(positions(holdout))),
        ],
        "compare": [
            Range("K", 1, 40, lambda fits: len(fits)),
            Range("each sample's size", 1, 1201, lambda train, holdout: (len(train), len(holdout))),
            PENALTIES,
            Range("each risk", 0, 1, lambda risks: risks),
            Edge("an empty union", lambda fits: [] in fits),
            Edge("one interval inside another", lambda fits: any(map(nested, fits))),
            Edge("examples on an end", lambda fits, train: on_an_end(fits, train)),
            Edge("both labels at one x", lambda holdout: has_both_labels(holdout)),
            Edge(TOO_CLOSE, lambda train: floats_confuse(positions(train))),
        ],
        "selection_mean": [
            Range("M", 2 if variant.quantity == "runner_up" else 1, 300, lambda M: M),
            Range("n", 1, 100, lambda n: n),
            Range("M n", 2 if variant.quantity == "runner_up" else 1, 6000, lambda M, n: M * n),
        ],
        "counterexample": [
            Range("eps", *eps_range(variant), lambda eps: eps),
            Range("delta", Fraction(1, 100), Fraction(1, 20), lambda delta: delta),
        ],
        "mdl_choice": [
            Range("K", 0, 60, lambda errors: len(errors) - 1),
            Range("n", 1, 10**9, lambda n: n),
            Range("N", 1, 10**9, lambda N: N),
            DELTA,
            Edge("errors that rise with k", lambda errors: unsorted(errors)),
        ],
        "encode": [
            Range("N", 1, 120, lambda labels: len(labels)),
            Edge("only 0s", lambda labels: 1 not in labels),
            Edge("only 1s", lambda labels: 0 not in labels),
            Edge("labels that alternate all the way", alternates),
        ],
        "decode": [Range("N", 1, 120, lambda N: N)],
    }
