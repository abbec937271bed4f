"""Checks of what boxes do to points of the plane."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import ge, le, or_
from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_int,
    check,
    expect,
    show,
)
from paclab.frames import Box, as_box, show_box
from paclab.labelings import (
    Labeling,
    as_class,
    as_points,
    as_subset,
    first_difference,
    show_row,
)
from paclab.readers import as_pair

NO_POINTS_HINT = "An empty list of points still has one labeling, ()."


def count_by_subsets(at: list[Any]) -> int:
    """Tries all 2^m labelings at once: bit n of each int speaks of labeling number n."""
    every = (1 << 2 ** len(at)) - 1
    positive = [every // (2**2**i + 1) for i in range(len(at))]
    blocked = 0
    for place, own in zip(at, positive):
        surrounded = every ^ own
        for axis, beyond in (0, le), (0, ge), (1, le), (1, ge):
            farther = (bits for x, bits in zip(at, positive) if beyond(x[axis], place[axis]))
            surrounded &= reduce(or_, farther)
        blocked |= surrounded
    return (every ^ blocked).bit_count()


@check("realizable")
def witness_proves_the_verdict(student: Student, case: Case, variant: Variant) -> None:
    """The box gives exactly these labels, or the point blocks every box."""
    answer = student.realizable(case.points, case.labels)
    verdict, witness = as_pair(answer, "(True, box) or (False, i)")
    expect(
        verdict in (0, 1), f"The verdict comes first, and is True or False, not {show(verdict)}."
    )
    if verdict:
        expect_box_gives_the_labels(witness, case)
    else:
        expect_point_blocks(witness, case)


def expect_box_gives_the_labels(witness: Any, case: Case) -> None:
    try:
        box = as_box(witness)
    except Wrong:
        raise Wrong(
            f"After True comes a box, ((a1, b1), (a2, b2)) or None, not {show(witness, 80)}."
        ) from None
    for i, (place, label) in enumerate(zip(case.points, case.labels)):
        held = box is not None and all(low <= x <= high for x, (low, high) in zip(place, box))
        if held != label:
            reason = (
                f"Point {i} is {show(place)} and has the label {label}, but "
                f"{show_box(box)} {'holds' if held else 'misses'} it."
            )
            if case.blockers:
                reason += f" No box will do: point {case.blockers[0]} blocks them all."
            raise Wrong(reason, box_hint(box, case))


def box_hint(box: Box | None, case: Case) -> str:
    if box is None:
        return "None is the empty box, which fits only when no point is labelled 1."
    if case.tightest is None:
        return "No point is labelled 1, so the box must hold none of them."
    if box == case.tightest:
        return overlooked_blocker_hint(box, case)
    (a1, b1), (a2, b2) = case.tightest
    if box == ((a1, a2), (b1, b2)):
        return "You gave two corners. A box is the range of x, and then the range of y."
    if box == ((a2, b2), (a1, b1)):
        return "Your box has the range of y first. That of x comes first."
    if box == ((b1, a1), (b2, a2)):
        return "Your ranges run from high to low, so they hold nothing."
    names = "least x", "greatest x", "least y", "greatest y"
    sides = zip(names, (*box[0], *box[1]), (a1, b1, a2, b2))
    misplaced = [(name, given) for name, given, tight in sides if given != tight]
    if len(misplaced) == 1:
        ((name, given),) = misplaced
        return f"Three sides touch the positives, but {show(given)} is not their {name}."
    if all(given == 0 for _, given in misplaced):
        return "Your box reaches out to 0, though no positive does. Coordinates have either sign."
    return ""


def overlooked_blocker_hint(box: Box, case: Case) -> str:
    positives = {place for place, label in zip(case.points, case.labels) if label}
    if all(case.points[i] in positives for i in case.blockers):
        return "The same point is listed with both labels. Its copy that is labelled 0 blocks."
    if all(case.points[i][0] in box[0] or case.points[i][1] in box[1] for i in case.blockers):
        return "The negative lies on a side of your box. Boxes are closed, so it is inside."
    return ""


def expect_point_blocks(witness: Any, case: Case) -> None:
    if not case.blockers:
        raise Wrong(f"No point blocks: {show_box(case.tightest)} gives exactly these labels.")
    if not isinstance(witness, int | float):
        is_a_point = witness in case.points
        raise Wrong(
            f"After False comes the number of a blocking point, not {show(witness, 80)}.",
            "You gave the point itself. Give its position in the list." if is_a_point else "",
        )
    (i,) = as_subset([witness], len(case.points), "The blocking point")
    if case.labels[i] == 1:
        hint = ""
        if any(case.points[blocker] == case.points[i] for blocker in case.blockers):
            hint = "This point is listed more than once. You named a copy that is labelled 1."
        raise Wrong(f"Point {i} is labelled 1. A blocking point is labelled 0.", hint)
    if i not in case.blockers:
        raise Wrong(
            f"Point {i} does not block: it is {show(case.points[i])}, "
            f"and {show_box(case.tightest)} holds all the positives without it."
        )


@check("labelings")
def class_is_what_boxes_give(student: Student, case: Case, variant: Variant) -> None:
    """It has every labeling that a box gives, and no other."""
    rows = as_class(student.labelings(case.points), len(case.points))
    if (row := first_difference(rows, case.rows)) is None:
        return
    if row in rows:
        fault = f"No box gives {show_row(row)}: the tightest around its 1s holds a 0 as well."
    else:
        giver = "the tightest box around its 1s" if any(row) else "the empty box"
        fault = f"The labeling {show_row(row)} is missing, though {giver} gives it."
    raise Wrong(fault, labelings_hint(rows, case))


def labelings_hint(rows: frozenset[Labeling], case: Case) -> str:
    expected = set(case.rows)
    for keys in case.points, [point[::-1] for point in case.points]:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        if rows == {tuple(row[i] for i in order) for row in expected}:
            return "Your labelings fit the points in sorted order. Label them in the order given."
    if rows == expected - {(0,) * len(case.points)}:
        return "Only the labeling with no 1 is missing. The empty set is a box too."
    return ""


@check("growth")
def count_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """The count is the number of labelings that boxes give."""
    count = as_int(student.count_labelings(case.points))
    if count != case.count:
        raise Wrong(
            f"The count is {case.count}, not {show(count)}.",
            "" if case.points else NO_POINTS_HINT,
        )


@check("growth")
def points_reach_the_maximum(student: Student, case: Case, variant: Variant) -> None:
    """The points have as many labelings as claimed, and no m points have more."""
    claimed, points = as_pair(student.growth(case.m), "(count, points)")
    try:
        claimed = as_int(claimed)
    except Wrong:
        raise Wrong(f"The count comes first, a whole number, not {show(claimed, 80)}.") from None
    points = as_points(points, case.m, "The second part")
    count = count_by_subsets(list(points))
    if count < case.most:
        raise Wrong(
            f"Boxes give your points {count} labelings. The best {case.m} points have {case.most}.",
            best_set_hint(points, claimed, case.most),
        )
    if claimed != count:
        raise Wrong(
            f"Your points are a best set, but their count is {count}, not {show(claimed)}.",
            "" if points else NO_POINTS_HINT,
        )


def best_set_hint(points: Sequence[Any], claimed: int, most: int) -> str:
    if claimed == most:
        return "Your count is the maximum, but the points that you return do not have that many."
    if any(len(set(values)) < len(points) for values in zip(*points)):
        return "Two of your points share a value of x or of y. In the two chains, none do."
    heights = [y for _, y in sorted(points)]
    rises = [i for i, (before, after) in enumerate(pairwise(heights), 1) if before < after]
    if not rises:
        return "Your points form one chain, on which boxes are no better than intervals."
    if len(rises) > 1:
        return f"From left to right, y rises {len(rises)} times. It must fall along each chain."
    first, second = heights[: rises[0]], heights[rises[0] :]
    if max(first) > min(second):
        return "The second chain does not lie wholly above the first."
    return (
        f"Here y falls along chains of {len(first)} and {len(second)} points. "
        "With y falling along both, other lengths do better."
    )
