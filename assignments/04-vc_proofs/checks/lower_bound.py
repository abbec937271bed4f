"""The distribution behind the lower bound on the number of examples."""

import math
from collections import Counter
from fractions import Fraction

from pacgrade.kit import Case, Student, Variant, Wrong, as_fraction, as_list, check, expect, show
from paclab.frames import Number
from paclab.witnesses import as_part

from .closeness import are_close

SLACK = 1e-12  # covers the rounding in L, whose exact value can have billions of digits


def unseen(p: Number, n: int) -> float:
    """The probability that n examples all miss a point of probability p."""
    return math.exp(n * math.log1p(-float(p))) if float(p) < 1 else 0.0


@check("hard_distribution")
def bound_is_reached(student: Student, case: Case, variant: Variant) -> None:
    """The probabilities form a distribution, and force a mean risk of (v − 1)/(5.5n + 6)."""
    v, n = case.v, case.n
    shape = "The answer should hold a probability for each of the v points."
    listed = as_part(student.hard_distribution(v, n), shape, as_list, as_fraction, v)
    ratios = Counter(p.as_integer_ratio() for p in listed)  # far quicker to hash than Fractions
    masses = {Fraction(*ratio): count for ratio, count in ratios.items()}
    expect(min(masses) >= 0, f"A probability cannot be negative, and {show(min(masses))} is.")
    total = sum(p * count for p, count in masses.items())
    if total != 1:
        hint = "That is off only by a rounding error. Keep to Fractions."
        raise Wrong(
            f"The probabilities add up to {show(total, 80)}, not to 1.",
            hint if are_close(total, 1) else "",
        )
    bound = sum(count * float(p) * unseen(p, n) for p, count in masses.items()) / 2
    goal = Fraction(2 * (v - 1), 11 * n + 12)
    if bound < goal * (1 - SLACK):
        missed = sum(count * unseen(p, n) for p, count in masses.items())
        raise Wrong(
            f"L is {bound:.4g}, below {goal} = {float(goal):.4g}. On average the sample misses "
            f"{missed:.3g} of your {v} points, and a total probability of {2 * bound:.3g}."
        )
