"""Unions of intervals."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, check, expect, show
from paclab.labelled_line import held_by
from paclab.readers import as_indices, as_union
from paclab.witnesses import Vector, as_labels, as_pair, as_part, as_shattering, as_vector

from .closeness import CLOSE_HINT, are_close
from .mislabelled import Labels, pattern_hint, wrong_labels

Union = Sequence[Any]


def labels_from(union: Union, points: Vector) -> Labels:
    held = held_by(union, points)
    return tuple(int(x in held) for x in points)


def surplus_hint(union: Union, points: Vector, is_labelled_right: bool) -> str:
    if not is_labelled_right:
        return ""
    held = [[x for x in points if low <= x <= high] for low, high in union]
    if not all(held):
        return "An interval that holds no point still counts towards k."
    for before, after in pairwise(sorted(map(sorted, held))):
        if not any(before[-1] < x < after[0] for x in points):
            return "Two of these intervals have no point between them, so one could do for both."
    return ""


def union_hint(case: Case, points: Vector, unions: list[Union], given: list[Labels]) -> str:
    wanted = case.labelings
    if len(set(points)) < len(points):
        return "Two of your points are equal, so no union labels them apart."
    if list(wanted) == [labels_from([(b, a) for a, b in u], points) for u in unions]:
        return "Your intervals are (high, low), and so empty. The low end comes first."
    if hint := pattern_hint(wanted, given):
        return hint
    wrong = wrong_labels(wanted, given)
    if all(wanted[row][i] == 0 for row, i in wrong):
        for side, name in enumerate(("low", "high")):
            if all(any(ends[side] == points[i] for ends in unions[row]) for row, i in wrong):
                return (
                    f"Every point that is wrongly inside is the {name} end of an interval. "
                    "Intervals are closed: they hold both their ends."
                )
    if all(set(wanted[row][i:]) == {1} for row, i in wrong):
        return "Every point that is missed is in a run that reaches the last point."
    if all(set(wanted[row][: i + 1]) == {1} for row, i in wrong):
        return "Every point that is missed is in a run that starts at the first point."
    if all(wanted[row][0] == 1 for row, _ in wrong):
        return "Only labelings that put the first point inside go wrong."
    return ""


@check("shatter_intervals")
def unions_give_every_labeling(student: Student, case: Case, variant: Variant) -> None:
    """Each labeling of the points comes from a union in the class."""
    answer = student.shatter_intervals(case.k, case.labelings)
    points, witnesses = as_shattering(answer, len(case.labelings[0]), len(case.labelings))
    points = as_part(points, "Each of `points` should be a number.", as_vector)
    shape = "Each witness should be a list of (low, high) pairs."
    unions = [as_part(witness, shape, as_union) for witness in witnesses]
    given = [labels_from(union, points) for union in unions]
    for labels, union, got in zip(case.labelings, unions, given):
        count = len(union)
        if count <= case.k and got == labels:
            continue
        subject = f"For the labeling {show(labels)}, the union {show(list(union))}"
        if count > case.k:
            raise Wrong(
                f"{subject} has {count} intervals, and k is {case.k}.",
                surplus_hint(union, points, got == labels),
            )
        x, label = next((x, y) for x, y, asked in zip(points, got, labels) if y != asked)
        verb = "holds" if label else "misses"
        raise Wrong(
            f"{subject} {verb} {show(x)}, and so labels it {label}.",
            union_hint(case, points, unions, given),
        )
    # A case may list only some labelings, but any v different points are shattered.
    expect(len(set(points)) == len(points), "Two points are equal, so no union labels them apart.")


def alternates(labels: Sequence[int]) -> bool:
    return all(first != second for first, second in pairwise(labels))


def falling_hint(points: Vector, chain: Sequence[int]) -> str:
    steps = list(pairwise(points[i] for i in chain))
    if all(are_close(x, following) for x, following in steps if x > following):
        return CLOSE_HINT
    if all(x >= following for x, following in steps):
        return "Your chain runs from the largest point down to the smallest."
    if list(chain) == list(range(len(points))):
        return "Your chain keeps the order in which the points came, and they come unsorted."
    if all(x <= y for x, y in pairwise(points[chain.index(i)] for i in range(len(points)))):
        return "Your chain gives each point's place. It should say which point is first, and so on."
    return ""


def repeated_label_hint(points: Vector, labels: Labels, chain: Sequence[int]) -> str:
    if len(set(labels)) == 1 and len(set(points)) > 1:
        return "All your labels are the same."
    if alternates(labels):
        return (
            "Your labels alternate in the order of the list, not along the chain. "
            "labels[i] belongs to points[i], wherever the chain puts it."
        )
    label_of = dict(zip(points, labels))
    if len(label_of) < len(points) and all(label_of[x] == y for x, y in zip(points, labels)):
        return "Your equal points share a label. Along the chain they must alternate as well."
    return ""


@check("refute_intervals")
def chain_alternates(student: Student, case: Case, variant: Variant) -> None:
    """The chain never falls, and its labels alternate as no union's can."""
    points, count = case.points, len(case.points)
    labels, chain = as_pair(student.refute_intervals(points), "labels, chain")
    if isinstance(labels, tuple) and count - 1 in labels and all(i in labels for i in range(count)):
        raise Wrong(
            f"`labels` should hold 0s and 1s, but is {show(labels, 80)}.",
            hint="That looks like the chain. The labels come first, and the chain second.",
        )
    labels = as_labels(labels, count)
    chain = as_part(chain, "`chain` should list each index once.", as_indices, count, count)
    if left_out := set(range(count)) - set(chain):
        hint = ""
        if {points[i] for i in chain} == set(points):
            hint = "Of equal points your chain names one again and again. Each has its own index."
        raise Wrong(f"The chain leaves out the index {min(left_out)}.", hint)
    for i, j in pairwise(chain):
        if points[i] > points[j]:
            raise Wrong(
                f"The chain falls from the point {show(points[i])} to {show(points[j])}.",
                falling_hint(points, chain),
            )
    for i, j in pairwise(chain):
        if labels[i] == labels[j]:
            raise Wrong(
                f"The indices {i} and {j} are neighbours in the chain, and both have the label "
                f"{labels[i]}.",
                repeated_label_hint(points, labels, chain),
            )
    expect(
        labels[chain[0]] == 1,
        f"Along the chain the labels start with {labels[chain[0]]}. On distinct points a union in "
        "the class can alternate in that way, so the chain proves nothing.",
        hint="Count the runs that would have to be inside: yours are few enough to be covered.",
    )
