"""Checks of growth functions that the student finds. No failure gives a large value away."""

from collections.abc import Sequence
from itertools import combinations
from math import isclose
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_int, check, expect
from paclab.exact import over_one_denominator
from paclab.labelings import as_points, show_packed_class

ROUNDED_HINT = "Only the leading digits are right. A float keeps about 16, and / gives a float."


def is_rounded(answer: Any, count: int) -> bool:
    if isinstance(answer, float):
        return count > 2**53 and isclose(answer, count, rel_tol=1e-14)
    return bool(answer == int(float(count)))


def expect_growth(answer: Any, case: Case, evidence: str = "") -> None:
    count = as_int(answer)
    if count == case.count:
        return
    sizes = f"m = {case.m} and k = {case.k}"
    if count < case.count:
        reason = f"That is too few: for {sizes}, the class can give more labelings."
    else:
        reason = f"That is too many: for {sizes}, the class never gives so many labelings."
    hint = ""
    if count > 0 and (count - 1).bit_length() > case.m:
        hint = f"Your count is above 2^{case.m}, the number of all labelings."
    elif is_rounded(answer, case.count):
        hint = ROUNDED_HINT
    raise Wrong(f"{reason} {evidence}".strip(), hint)


def expect_line_growth(student: Student, case: Case) -> None:
    evidence = ""
    if case.packed:
        listed = show_packed_class(case.m, case.packed)
        evidence = f"To a best set of points, in order, it gives these: {listed}."
    expect_growth(student.line_growth(case.m, case.k), case, evidence)


@check("line_growth")
def count_is_right_for_k_one(student: Student, case: Case, variant: Variant) -> None:
    """For k = 1, the count is the growth function."""
    expect_line_growth(student, case)


@check("line_growth")
def count_is_right_for_larger_k(student: Student, case: Case, variant: Variant) -> None:
    """For larger k, the count is the growth function."""
    expect_line_growth(student, case)


@check("plane_growth")
def count_is_the_most_in_the_plane(student: Student, case: Case, variant: Variant) -> None:
    """For k = 1, some m points have so many labelings, and no m points have more."""
    expect_growth(student.plane_growth(case.m, case.k), case)


@check("plane_growth")
def count_is_the_most_with_points_on_the_axis(
    student: Student, case: Case, variant: Variant
) -> None:
    """For larger k, the count is the most for m points with k on the x-axis."""
    expect_growth(student.plane_growth(case.m, case.k), case)


@check("plane_growth")
def points_have_the_most_labelings(student: Student, case: Case, variant: Variant) -> None:
    """At least k of the points are on the x-axis, and no other such points have more labelings."""
    points = as_points(student.best_points(case.m, case.k), case.m)
    on_axis = sum(y == 0 for _, y in points)
    expect(on_axis >= case.k, f"At least {case.k} of your points must have y = 0, not {on_axis}.")
    count = len(positive_sets(variant.plane_class, points))
    expect(
        count == case.count,
        f"The class gives your points {count} labeling(s). Other allowed points get more.",
        "A point is listed twice. Its copies always get the same label."
        if len(set(points)) < len(points)
        else "",
    )


def lower_sets(keys: Sequence[Any]) -> set[int]:
    """For each bound, the positions whose key is at most that, as the bits of an int."""
    up_to, held = {}, 0
    for i in sorted(range(len(keys)), key=keys.__getitem__):
        held |= 1 << i
        up_to[keys[i]] = held
    return {0, *up_to.values()}


def positive_sets(plane_class: str, points: Sequence[Any]) -> set[int]:
    """Each set of the points that some hypothesis labels with 1, as the bits of an int."""
    values, _ = over_one_denominator([value for point in points for value in point])
    xs, ys = values[::2], values[1::2]
    points = list(zip(xs, ys))
    if plane_class == "quadrants":
        return {left & low for left in lower_sets(xs) for low in lower_sets(ys)}
    if plane_class == "stumps":
        rules = [xs, ys, [-x for x in xs], [-y for y in ys]]
        return {held for keys in rules for held in lower_sets(keys)}

    def sweep(a: int, b: int, tilt: int) -> list[tuple[int, int]]:
        """How far each point lies across the direction (a, b). A slight tilt breaks ties."""
        return [(a * y - b * x, tilt * (a * x + b * y)) for x, y in points]

    if plane_class == "halfplanes":
        directions = {(x - u, y - w) for (x, y), (u, w) in combinations(sorted(points), 2)}
        sets = {held for a, b in {(0, 0), *directions} for held in lower_sets(sweep(a, b, 1))}
        everything = 2 ** len(points) - 1  # the opposite directions give the complements
        return sets | {everything - held for held in sets}
    directions = {(1, 0), *points, *((-x, -y) for x, y in points)} - {(0, 0)}
    return {
        sum(1 << i for i, key in enumerate(sweep(a, b, tilt)) if key >= (0, 0))
        for a, b in directions
        for tilt in (-1, 0, 1)
    }
