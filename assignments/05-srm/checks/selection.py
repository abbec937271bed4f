"""Checks of what luck can do in a finite class: its mean effect, and a counterexample."""

import math
from fractions import Fraction
from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_fraction,
    check,
    expect,
    expect_exact,
    show,
)

from .answers import as_numbers

LARGEST_DENOMINATOR = 10**50
TOO_CLOSE = 1e-8  # the rounding of `rounded_lower_half` stays far below it


@check("selection_mean")
def mean_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """It is the exact mean, over all the ways in which the hypotheses can guess."""
    answer = student.selection_mean(case.M, case.n)
    mean = as_fraction(answer)
    if case.mean.denominator < 10**30:
        expect_exact(answer, case.mean, "Over all the ways to guess, the mean")
    elif abs(mean - case.mean) < 1e-9:
        expect(mean == case.mean, "That is close to the mean, but not exactly it: use no floats.")
    else:
        raise Wrong(f"Over all the ways to guess, the mean is about {float(case.mean):.9f}.")


def read_distribution(answer: Any) -> list[Fraction]:
    given = as_numbers(answer, "The answer", "only h1 errs", "only h2 errs", "both err")
    chances = [Fraction(as_fraction(chance)) for chance in given]
    expect(min(chances) >= 0, "A probability cannot be negative.")
    floats = any(isinstance(chance, float) for chance in given)
    expect(
        sum(chances) <= 1,
        "No two of the three events happen together, so their probabilities add up to at most 1. "
        f"Yours add up to {show(sum(chances))}.",
        hint="Floats are taken at their exact binary values. Use Fractions." if floats else "",
    )
    expect(
        math.lcm(*(chance.denominator for chance in chances)) <= LARGEST_DENOMINATOR,
        "The probabilities need a common denominator of at most 10^50.",
    )
    return chances


def lower_half_of_power(low: Fraction, high: Fraction, n: int) -> tuple[int, int]:
    """The sum of the coefficients up to x^n in (low + (1 - low - high) x + high x²)^n.

    It comes as numerator and denominator, since reducing them would take most of the time.
    """
    scale = math.lcm(low.denominator, high.denominator)
    a, c = int(low * scale), int(high * scale)
    b = scale - a - c
    if a == 0:
        return b**n, scale**n
    previous, current = 0, a**n
    total = current
    for k in range(1, n + 1):
        following = ((n + 1 - k) * b * current + (2 * n + 2 - k) * c * previous) // (k * a)
        previous, current = current, following
        total += current
    return total, scale**n


def rounded_lower_half(low: Fraction, high: Fraction, n: int) -> float:
    """The same sum, for low <= high, in far fewer steps when n is large.

    It is P(S < 1/2), where S adds n steps that are -1 with chance `low` and +1 with chance `high`.
    While |S - 1/2| < 2 N, the sign of S - 1/2 is the mean of sin((2 S - 1) t) / sin(t) over the N
    angles t below. By Hoeffding's inequality, S leaves that range with a chance under 1e-20.
    """
    down, stay, up = float(low), float(1 - low - high), float(high)
    N = math.ceil((up - down) * n / 2 + 5 * math.sqrt(n))
    total = 0.0
    for odd in range(1, 2 * N, 2):
        t = math.pi * odd / (4 * N)
        z = complex(math.cos(t), math.sin(t))
        mean_power = (down / z**2 + stay + up * z**2) ** n / z  # the mean of z^(2 S - 1)
        total += mean_power.imag / z.imag
    return max(0.0, (1 - total / N) / 2)


def chance_of_excess(
    chances: list[Fraction], eps: Fraction, n: int, delta: Fraction
) -> tuple[int, int]:
    """That a hypothesis of least training error is more than eps worse than the best.

    It is rounded only where that cannot change which side of delta it is on.
    """
    better, worse = sorted(chances[:2])
    expect(
        worse - better > eps,
        f"The two risks differ by {show(worse - better)}, which is at most ε. Whichever has the "
        "least training error, the claim holds.",
    )
    rounded = rounded_lower_half(better, worse, n)
    if abs(rounded - delta) > TOO_CLOSE:
        return rounded.as_integer_ratio()
    return lower_half_of_power(better, worse, n)


def chance_of_survival(chances: list[Fraction], eps: Fraction, n: int) -> tuple[int, int]:
    """That a hypothesis of risk above eps makes no mistake."""
    first, second, both = chances
    bad_risks = [risk for risk in (first + both, second + both) if risk > eps]
    expect(bad_risks, "Neither risk is above ε, so the claim holds on every sample.")
    scale = math.lcm(*(chance.denominator for chance in chances))
    ways = sum(int((1 - risk) * scale) ** n for risk in bad_risks)
    if len(bad_risks) == 2:
        ways -= int((1 - sum(chances)) * scale) ** n
    return ways, scale**n


@check("counterexample")
def claim_fails(student: Student, case: Case, variant: Variant) -> None:
    """On your distribution, the claim's promise is broken with probability above δ."""
    chances = read_distribution(student.counterexample(case.eps, case.delta))
    if variant.claim == "nearly_realizable":
        best = min(chances[:2]) + chances[2]
        expect(best <= case.eps, f"The claim needs a risk of at most ε. Your best is {show(best)}.")
    if variant.claim == "no_union":
        failing, ways = chance_of_survival(chances, case.eps, case.n)
    else:
        failing, ways = chance_of_excess(chances, case.eps, case.n, case.delta)
    expect(
        failing * case.delta.denominator > ways * case.delta.numerator,
        f"On n = {case.n} examples the promise is broken with probability {failing / ways:.5f}. "
        f"The claim allows up to δ = {float(case.delta):.5f}, so this is no counterexample.",
    )
