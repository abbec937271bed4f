"""Halfspaces with a margin."""

import math
from fractions import Fraction
from itertools import product
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_dict, as_list, check, show
from paclab.exact import over_one_denominator
from paclab.frames import Number
from paclab.witnesses import Vector, as_pair, as_part, as_points, as_sign, as_vector

from .closeness import nearly_equal
from .linear import combine, dot

MAX_DIMENSION = 20
ROUNDED_HINT = "That is off only by a rounding error. Keep to ints and Fractions."


def squared_length(x: Vector) -> Fraction:
    whole, scale = over_one_denominator(x)
    return Fraction(dot(whole, whole), scale**2)


def count_hint(case: Case, count: int) -> str:
    R, gamma2 = case.R, case.gamma2
    ratio = R**2 / gamma2
    if nearly_equal(ratio, count) and count > ratio:
        return f"R²/γ² is just below {count}: so close that floats, or a tolerance, round it up."
    if count == ratio - 1:
        return f"R²/γ² is exactly {case.m}, and a margin of exactly γ is enough."
    if count == math.ceil(ratio):
        return "That is R²/γ² rounded up. The last point would not have its margin."
    formulas = {
        "R/γ²": R // gamma2,
        "R²/γ⁴": R**2 // gamma2**2,
        "R/γ": math.isqrt(case.m),
        "R²/γ": math.isqrt(R**4 // gamma2),
    }
    matching = " or ".join(name for name, value in formulas.items() if value == count)
    if count and matching:
        return f"Your count is what {matching} gives. `gamma2` is squared already, and `R` is not."
    return ""


def radius_hint(R: Number, square: Fraction) -> str:
    if nearly_equal(square, R**2):
        return ROUNDED_HINT
    if square == R**4:
        return "That point has length R², not R."
    return "That point has length 1, and R can be less." if square == 1 else ""


def margin_hint(case: Case, square: Fraction, reached: Fraction) -> str:
    if nearly_equal(reached, case.gamma2):
        return ROUNDED_HINT
    if reached * case.R**2 >= case.gamma2 * square:
        return (
            f"That point has |x|² = {show(square)}. At the full length R it would have its margin."
        )
    return ""


def as_signs(answer: Any, m: int, name: str) -> Any:
    if isinstance(answer, tuple) and 0 in answer:
        raise Wrong(
            f"{name} should hold only -1 and +1, but is {show(answer, 80)}.",
            hint="In the margin tasks every label is -1 or +1. None is ever 0.",
        )
    return as_part(answer, f"{name} should hold a -1 or a +1 for each point.", as_list, as_sign, m)


@check("shatter_margin")
def directions_keep_the_margin(student: Student, case: Case, variant: Variant) -> None:
    """There are ⌊R²/γ²⌋ points within the radius, and every labeling has margin γ."""
    points, witnesses = as_pair(student.shatter_margin(case.R, case.gamma2), "points, witnesses")
    points, gamma2 = as_points(as_part(points, "`points` should be a list.", as_list)), case.gamma2
    if len(points) != case.m:
        reason = f"⌊R²/γ²⌋ is {case.m}, and this has {len(points)} point(s)."
        raise Wrong(reason, count_hint(case, len(points)))
    dimension = len(points[0])
    if dimension > MAX_DIMENSION:
        raise Wrong(f"The dimension is {dimension}, and may be at most {MAX_DIMENSION}.")
    for x in as_points(points, dimension):
        if (square := squared_length(x)) > case.R**2:
            raise Wrong(
                f"The point {show(x)} has |x|² = {show(square)}, above R² = {show(case.R**2)}.",
                radius_hint(case.R, square),
            )
    witnesses = as_part(witnesses, "`witnesses` should map each labeling to a direction.", as_dict)
    witnesses = {as_signs(y, case.m, "A key of `witnesses`"): w for y, w in witnesses.items()}
    shape = "Each direction should have as many numbers as a point."
    scaled = [over_one_denominator(x) for x in points]
    for signs in product((-1, 1), repeat=case.m):
        if signs not in witnesses:
            raise Wrong(f"The labeling {show(signs)} has no direction.")
        w = as_part(witnesses[signs], shape, as_vector, dimension)
        along, _ = over_one_denominator(w)
        norm = dot(along, along)
        for x, (whole, scale), y in zip(points, scaled, signs):
            score = y * dot(along, whole)
            if score > 0 and score**2 * gamma2.denominator >= gamma2.numerator * norm * scale**2:
                continue
            subject = f"For the labeling {show(signs)}, w = {show(w)}"
            if score <= 0:
                raise Wrong(f"{subject} does not have y (w · x) > 0 at x = {show(x)}.")
            reached = Fraction(score**2, norm * scale**2)
            raise Wrong(
                f"{subject} has (w · x)²/|w|² = {show(reached)} at x = {show(x)}, below γ² = "
                f"{show(gamma2)}.",
                margin_hint(case, squared_length(x), reached),
            )


@check("refute_margin")
def signed_sum_is_short(student: Student, case: Case, variant: Variant) -> None:
    """The signed sum of the points is shorter than mγ."""
    m = len(case.points)
    signs = as_signs(student.refute_margin(case.points, case.gamma2), m, "The answer")
    total = combine(signs, case.points)
    if (square := squared_length(total)) >= m**2 * case.gamma2:
        raise Wrong(
            f"The signed sum is {show(total)}, whose squared length is {show(square)}. Only a "
            f"value below m²γ² = {show(m**2 * case.gamma2)} rules out the margin."
        )
