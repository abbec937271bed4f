"""A sample on which the perceptron's bound is met. Every comparison is exact."""

from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_fraction, as_list, check, expect, show
from paclab.exact import Scaled, over_one_denominator
from paclab.readers import as_pair

from .readers import as_part

MAX_COORDINATES = 100
FLOAT_HINT = "This x holds a float, and misses by no more than a float's rounding. Use Fractions."


def dot(a: Scaled, b: Scaled) -> Fraction:
    return Fraction(sum(map(mul, a.numerators, b.numerators)), a.denominator * b.denominator)


def added(total: Scaled, y: int, x: Scaled) -> Scaled:
    """total + y x."""
    scale = lcm(total.denominator, x.denominator)
    first, second = scale // total.denominator, y * scale // x.denominator
    return Scaled([first * p + second * q for p, q in zip(total.numerators, x.numerators)], scale)


def rounding_hint(x: tuple[Any, ...], found: Fraction | int, needed: Fraction | int) -> str:
    is_near = abs(Fraction(found, needed) - 1) < 1e-12
    return FLOAT_HINT if is_near and any(isinstance(each, float) for each in x) else ""


def as_example(value: Any, position: int, coordinates: int) -> tuple[Scaled, int]:
    given, y = as_part(value, f"Example {position}, a pair (x, y),", 2)
    x = as_part(given, f"The x of example {position}, like u,", coordinates)
    if y not in (-1, 1):
        raise Wrong(f"The label of example {position} should be -1 or 1, not {show(y, 80)}.")
    return over_one_denominator(as_list(x, as_fraction)), int(y)


def expect_within_radius(x: Scaled, given: Any, position: int, R: Fraction | int) -> None:
    if (squared := dot(x, x)) > R**2:
        raise Wrong(
            f"Example {position} is too long: |x|² = {show(squared)}, but R² = {show(R**2)}.",
            rounding_hint(given, squared, R**2),
        )


@check("perceptron_worst_case")
def perceptron_meets_its_bound(student: Student, case: Case, variant: Variant) -> None:
    """All ⌊R²/γ²⌋ examples are mistakes, though each is within radius R and has margin γ."""
    sample, u = as_pair(student.perceptron_worst_case(case.R, case.gamma), "(sample, u)")
    sample = as_part(sample, "The sample")
    u = as_list(as_part(u, "The vector u"), as_fraction)
    M = case.R**2 // case.gamma**2
    expect(len(sample) == M, f"The sample has {len(sample)} example(s), but ⌊R²/γ²⌋ is {M}.")
    expect(len(u) <= MAX_COORDINATES, f"u has more than {MAX_COORDINATES} coordinates.")
    expect(any(u), "u is 0, which separates nothing.")
    scaled_u = over_one_denominator(u)
    needed = case.gamma**2 * dot(scaled_u, scaled_u)
    earlier = Scaled([0] * len(u), 1)  # the sum of y x over the examples so far
    for position, given in enumerate(sample):
        x, y = as_example(given, position, len(u))
        if not variant.at_zero and y != (-1) ** position:
            raise Wrong(f"The labels go 1, -1, 1, ..., so example {position} should have {-y}.")
        expect_within_radius(x, given[0], position, case.R)
        if (along_u := y * dot(scaled_u, x)) <= 0:
            raise Wrong(f"u does not separate example {position}: y (u · x) = {show(along_u)}.")
        if along_u**2 < needed:
            raise Wrong(
                f"Example {position} has too small a margin: (u · x)² = {show(along_u**2)}, but "
                f"γ² |u|² = {show(needed)}.",
                rounding_hint(given[0], along_u**2, needed),
            )
        score = dot(earlier, x)
        if y * score > 0 or (score, y) == (0, variant.at_zero):
            w = [Fraction(top, earlier.denominator) for top in earlier.numerators]
            raise Wrong(
                f"Example {position} is no mistake. By then w = {show(w, 120)}, so its score "
                f"is {show(score)}, and the perceptron rightly predicts {y}."
            )
        earlier = added(earlier, y, x)
