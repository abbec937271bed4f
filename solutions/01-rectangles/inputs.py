"""What the checks may pass to each function. It ends the function's docstring."""

from fractions import Fraction
from typing import Any

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import floats_confuse, has_repeats
from paclab.frames import axis_names, coordinates

HUGE = 10**30
TINY = Fraction(1, 10**20)
NEARLY_ONE = Fraction(99, 100)
TOO_CLOSE = "values too close for floats to tell apart"


def is_thin(box: Any) -> bool:
    return box is not None and any(low == high for low, high in box)


def are_apart(first: Any, second: Any) -> bool:
    return bool(first and second) and any(b < c or d < a for (a, b), (c, d) in zip(first, second))


def points_of(pairs: list[Any]) -> list[Any]:
    return [point for point, _ in pairs]


def inputs(variant: Variant) -> Inputs:
    s_name, t_name = axis_names(variant.directions)
    both = f"{s_name} and {t_name}"

    def positions(points: list[Any]) -> list[Any]:
        return [coordinates(variant.directions, point) for point in points]

    def s_values(points: list[Any]) -> list[Any]:
        return [s for s, _ in positions(points)]

    def strays(atoms: list[Any], target: Any) -> bool:
        dots = [((s, s), (t, t)) for s, t in positions(points_of(atoms))]
        return any(are_apart(dot, target) for dot in dots)

    def is_equality(M: int, eps: Fraction, delta: Fraction) -> bool:
        return any(M * (1 - eps) ** n == delta for n in range(1, 20))

    def falls_on_a_run(errors: dict[int, list[Fraction]]) -> bool:
        return any(95 * len(runs) % 100 == 0 for runs in errors.values())

    atom_range = Range(both, -HUGE, HUGE, lambda atoms: positions(points_of(atoms)))
    repeated_atoms = Edge("repeated point masses", lambda atoms: has_repeats(atoms))
    stray_atoms = Edge("point masses outside the target", strays)
    close_atoms = Edge(TOO_CLOSE, lambda atoms: floats_confuse(s_values(points_of(atoms))))
    target_bounds = Range("the target's bounds", -1000, 1000, lambda target: target)
    target_sides = Range(
        "the target's width and height",
        Fraction(1, 1000),
        2000,
        lambda target: [high - low for low, high in target],
    )
    return {
        "tightest_fit": [
            Range("a number of examples", 0, 1000, lambda sample: len(sample)),
            Range(both, -HUGE, HUGE, lambda sample: positions(points_of(sample))),
            Edge("no positive", lambda sample: sample and not any(y for _, y in sample)),
            Edge("one positive", lambda sample: sum(y for _, y in sample) == 1),
            Edge(
                "a point with both labels", lambda sample: has_repeats(points_of(list(set(sample))))
            ),
            Edge(TOO_CLOSE, lambda sample: floats_confuse(s_values(points_of(sample)))),
        ],
        "predict": [
            Range("a number of points", 0, 500, lambda points: len(points)),
            Range(both, -HUGE, HUGE, lambda box, points: [box, positions(points)]),
            Edge("the empty box", lambda box: box is None),
            Edge("a box of width 0", lambda box: is_thin(box)),
            Edge("repeated points", lambda points: has_repeats(points)),
            Edge(TOO_CLOSE, lambda points: floats_confuse(s_values(points))),
        ],
        "exact_risk": [
            Range("a number of point masses", 0, 100, lambda atoms: len(atoms)),
            Range("a number of patches", 0, 12, lambda patches: len(patches)),
            atom_range,
            Edge("empty boxes", lambda fit, target: fit is None and target is None),
            Edge("boxes of width 0", lambda fit: is_thin(fit)),
            Edge("boxes that do not meet", lambda fit, target: are_apart(fit, target)),
            Edge("repeated point masses and patches", lambda patches: has_repeats(patches)),
            close_atoms,
        ],
        "strips": [
            Range("a number of point masses", 1, 120, lambda atoms: len(atoms)),
            atom_range,
            stray_atoms,
            repeated_atoms,
            Edge(
                f"ties in {s_name} or {t_name}",
                lambda atoms: has_repeats(s_values(list(set(points_of(atoms))))),
            ),
            Edge("tiny masses", lambda atoms: min(mass for _, mass in atoms) < TINY),
            close_atoms,
        ],
        "sample_size": [
            Range("d", 1, 1000, lambda d: d),
            Range("eps", Fraction(1, 10**6), NEARLY_ONE, lambda eps: eps),
            Range("delta", Fraction(1, HUGE), NEARLY_ONE, lambda delta: delta),
            Edge(
                "an answer in the billions, too far to count up to", lambda d, eps: d / eps >= 1e9
            ),
        ],
        "survival": [
            Range("M", 1, HUGE, lambda M: M),
            Range("eps", Fraction(1, 100), NEARLY_ONE, lambda eps: eps),
            Range("delta", Fraction(1, HUGE), 1, lambda delta: delta),
            Edge("an equality, or a miss too near for floats to see", is_equality),
        ],
        "miss_probability": [
            Range("n", 0, 60, lambda n: n),
            Range("a number of point masses", 1, 30, lambda atoms: len(atoms)),
            atom_range,
            stray_atoms,
            repeated_atoms,
            Edge("opposite strips that overlap", lambda cuts: cuts[0] > cuts[1]),
            close_atoms,
        ],
        "mean_error": [
            Range("n", 0, 100, lambda n: n),
            Range("d", 1, 100, lambda d: d),
            Range("p", 0, 1, lambda p: p),
            Edge("p too near 1 for floats to tell apart", lambda p: floats_confuse([p, 1])),
        ],
        "error_curve": [
            Range("a number of sizes", 0, 12, lambda errors: len(errors)),
            Range("each size", 1, 10**6, lambda errors: list(errors)),
            Range("a number of runs", 1, 200, lambda errors: map(len, errors.values())),
            Range("each error", TINY, 1, lambda errors: errors),
            Edge("sizes and runs in any order", lambda errors: list(errors) != sorted(errors)),
            Edge("tied errors", lambda errors: any(map(has_repeats, errors.values()))),
            Edge("a number of runs of which 95% is whole", falls_on_a_run),
        ],
        "learn_box": [
            Range("eps", Fraction(1, 50), Fraction(1, 2), lambda eps: eps),
            Range("delta", Fraction(1, 10**12), Fraction(1, 2), lambda delta: delta),
            Range("eta", 0, Fraction(9, 10), lambda eta: eta),
            Edge("a heavy point mass", lambda draw: any(x.length == 1 for x in draw.segments)),
            Edge("mass along thin lines", lambda draw: any(x.length > 1 for x in draw.segments)),
            Edge("no positive at all", lambda draw: not any(x.label for x in draw.segments)),
        ],
        "guard_regions": [
            Range("a number of point masses", 1, 60, lambda positives: len(positives)),
            Range("x1 and x2", -(10**20), 10**20, lambda positives: points_of(positives)),
            Edge("ties", lambda positives: has_repeats([x1 for x1, _ in points_of(positives)])),
            Edge("tiny masses", lambda positives: min(mass for _, mass in positives) < TINY),
            Edge(TOO_CLOSE, lambda positives: floats_confuse(x1 for x1, _ in points_of(positives))),
        ],
        "guarded_size": [
            Range("eps", Fraction(1, 10**6), Fraction(1, 2), lambda eps: eps),
            Range("delta", Fraction(1, HUGE), Fraction(1, 2), lambda delta: delta),
        ],
        "defeat_learner": [Range("m", 3, 100, lambda m: m), target_bounds, target_sides],
        "one_wrong_label": [
            Range("n", 4, 500, lambda n: n),
            Range("k", 2, 39, lambda k: k),
            target_bounds,
            target_sides,
        ],
        "awkward_strips": [
            Range("eps", Fraction(1, 1000), Fraction(1, 8), lambda eps: eps),
            Range("eps / heaviest", 2, 12, lambda eps, heaviest: eps / heaviest),
            Edge(
                "a large eps and light masses at once",
                lambda eps, heaviest: eps >= Fraction(1, 10) and eps / heaviest >= 10,
            ),
            target_bounds,
            target_sides,
        ],
    }
