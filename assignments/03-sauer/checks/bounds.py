"""Checks of Sauer's bound, and of the class that reaches it."""

import math

from pacgrade.kit import Case, Student, Variant, Wrong, check, expect, expect_close, expect_exact
from paclab.labelings import as_class, first_difference, show_row

from .growth import ROUNDED_HINT


@check("phi")
def sum_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """The sum counts the subsets of at most v points, exactly."""
    total = student.phi(case.v, case.m)
    try:
        what = f"The number of subsets of size at most {case.v} in a set of {case.m}"
        expect_exact(total, case.phi, what)
    except Wrong as wrong:
        if isinstance(total, int) and case.phi >= 2**31:
            wrong.hint = large_sum_hint(total, case.phi)
        raise


def large_sum_hint(total: int, phi: int) -> str:
    if abs(total - phi) * 10**12 < phi and abs(total - phi) > 1:
        return ROUNDED_HINT
    for bits in 64, 32:  # numpy has 32 in a browser
        if -(2 ** (bits - 1)) <= total < 2**bits and (total - phi) % 2**bits == 0:
            return f"Only the lowest {bits} bits are right. numpy's ints overflow; Python's do not."
    return ""


@check("phi")
def bound_is_given_where_it_is_proved(student: Student, case: Case, variant: Variant) -> None:
    """The bound is (em/v)^v when m ≥ v ≥ 1, and None otherwise."""
    bound = student.phi_bound(case.v, case.m)
    if case.bound is None:
        expect(bound is None, f"m ≥ v ≥ 1 fails for v = {case.v} and m = {case.m}, so return None.")
        return
    expect(bound is not None, f"m ≥ v ≥ 1 holds for v = {case.v} and m = {case.m}.")
    try:
        expect_close(bound, case.bound, "(em/v)^v")
    except Wrong as wrong:
        if isinstance(bound, float) and math.isclose(bound, case.bound, rel_tol=0.004):
            wrong.hint = "That is close, but too coarse. Round neither e nor the result."
        raise


@check("tight_class")
def class_fills_the_ball(student: Student, case: Case, variant: Variant) -> None:
    """It has all Φ labelings with at most v ones, and no other."""
    rows = as_class(student.tight_class(case.m, case.v), case.m)
    if (row := first_difference(rows, case.rows)) is not None:
        raise Wrong(
            f"The labeling {show_row(row)} has {sum(row)} one(s), so with v = {case.v} it "
            f"{'does not belong' if row in rows else 'belongs'} in the class."
        )
