"""Boxes."""

from collections.abc import Sequence
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, check, show
from paclab.frames import as_box, show_box
from paclab.readers import as_indices
from paclab.witnesses import (
    Vector,
    as_pair,
    as_part,
    as_points,
    as_shattering,
)

from .closeness import CLOSE_HINT, are_close
from .mislabelled import Labels, pattern_hint, wrong_labels


def labels_from(box: Any, points: Sequence[Vector]) -> Labels:
    if box is None:
        return (0,) * len(points)
    return tuple(int(all(low <= c <= high for c, (low, high) in zip(at, box))) for at in points)


def box_hint(case: Case, points: list[Vector], boxes: list[Any]) -> str:
    wanted = list(case.labelings)

    def labelings(read_boxes: list[Any]) -> list[Labels]:
        return [labels_from(box, points) for box in read_boxes]

    if len(set(points)) < len(points):
        return "Two of your points are equal, so no box labels them apart."
    if labelings([box and [side[::-1] for side in box] for box in boxes]) == wanted:
        return "Your sides are (high, low), and so empty. The low end comes first."
    if case.d == 2 and labelings([box and list(zip(*box)) for box in boxes]) == wanted:
        return "Your boxes are pairs of corners. A box is one (low, high) for each coordinate."
    given = labelings(boxes)
    if hint := pattern_hint(wanted, given):
        return hint
    wrong = wrong_labels(wanted, given)
    failing = {row for row, _ in wrong}
    for i in range(len(points)):
        for j in range(i):
            if len(failing) > 2 and failing == {r for r, y in enumerate(wanted) if y[i] and y[j]}:
                return f"A box is wrong just when points {j} and {i} must both be inside."
    if all(wanted[row][i] for row, i in wrong):
        missed = {i for _, i in wrong}
        if len(wanted) > 2 and not any(labels[i] for labels in given for i in missed):
            return f"None of your boxes ever holds the point(s) at index {show(sorted(missed))}."
        if len(failing) > 2 and all(has_a_rival(i, wanted, given) for i in missed):
            return "A point is missed just when one particular other point must be inside as well."
    return ""


def has_a_rival(i: int, wanted: list[Labels], given: list[Labels]) -> bool:
    """Whether point i is missed in exactly the labelings that put some point j inside too."""
    rows = [(labels, got[i]) for labels, got in zip(wanted, given) if labels[i]]
    return any(all(labels[j] != held for labels, held in rows) for j in range(len(wanted[0])))


@check("shatter_boxes")
def boxes_give_every_labeling(student: Student, case: Case, variant: Variant) -> None:
    """Each labeling of the points comes from a box."""
    answer = student.shatter_boxes(case.d, case.labelings)
    points, witnesses = as_shattering(answer, 2 * case.d, len(case.labelings))
    points = as_points(points, case.d)
    shape = f"Each witness should be None, or {case.d} pairs (low, high)."
    boxes = [as_part(witness, shape, as_box, case.d) for witness in witnesses]
    for labels, box in zip(case.labelings, boxes):
        for x, label, held in zip(points, labels, labels_from(box, points)):
            if held != label:
                raise Wrong(
                    f"For the labeling {show(labels)}, {show_box(box)} "
                    f"{'holds' if held else 'misses'} the point {show(x)}. That point should get "
                    f"the label {label}.",
                    box_hint(case, points, boxes),
                )


def surround(columns: Sequence[Vector], inner: int, lows: Any, highs: Any) -> bool:
    return all(at[low] <= at[inner] <= at[high] for at, low, high in zip(columns, lows, highs))


def guard_hint(columns: list[Vector], inner: int, guards: Any) -> str:
    d, lows, highs = len(columns), guards[::2], guards[1::2]
    if surround(columns, inner, highs, lows):
        return "Your guards come high, then low. For each coordinate the low one comes first."
    if len(set(guards)) < len(guards):
        return ""  # with a guard that serves twice, another reading can fit by chance
    if surround(columns, inner, guards[:d], guards[d:]):
        return "You list all the low guards, then all the high ones. They go in pairs: low, high."
    return ""


@check("refute_boxes")
def guards_surround_the_inner_point(student: Student, case: Case, variant: Variant) -> None:
    """On every side, another point is at least as far out as the inner one."""
    count = len(case.points)
    inner, guards = as_pair(student.refute_boxes(case.points), "inner, guards")
    (inner,) = as_part((inner,), "`inner` should be the index of a point.", as_indices, count)
    shape = "`guards` should be a flat list of indices, two for each coordinate."
    is_short = isinstance(guards, tuple) and 0 < len(guards) < count - 1
    if is_short and all(isinstance(i, int) for i in guards):
        raise Wrong(
            f"`guards` has {len(guards)} indices, and needs {count - 1}.",
            hint="Every coordinate needs two entries, low and high. One point may fill several.",
        )
    guards = as_part(guards, shape, as_indices, count, count - 1)
    if inner in guards:
        raise Wrong(f"Point {inner} is the inner point and a guard, but it has only one label.")
    columns: list[Vector] = list(zip(*case.points))
    for axis, values in enumerate(columns):
        low, high = guards[2 * axis], guards[2 * axis + 1]
        if not values[low] <= values[inner] <= values[high]:
            name = f"x{axis + 1}"
            passed = low if values[inner] < values[low] else high
            hint = guard_hint(columns, inner, guards)
            if not hint and are_close(values[inner], values[passed]):
                hint = CLOSE_HINT
            raise Wrong(
                f"The inner point has {name} = {show(values[inner])}. Its low guard, point {low}, "
                f"has {name} = {show(values[low])} and its high guard, point {high}, has {name} = "
                f"{show(values[high])}. The inner value must lie from the first up to the second.",
                hint,
            )
