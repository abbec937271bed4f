"""Finding a dimension: the claim, and both halves of its proof."""

from collections.abc import Sequence
from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_fraction,
    as_int,
    as_list,
    check,
    expect,
    show,
)
from paclab.readers import as_bits
from paclab.witnesses import as_labels, as_part, as_shattering

from .classes import CLASSES, as_angle
from .mislabelled import pattern_hint


def expect_dimension(answer: Any, case: Case, parameter: str) -> None:
    """A wrong claim is told which half of its proof cannot be done, but not the true value."""
    claim = as_part(answer, "The dimension should be a whole number.", as_int)
    subject = f"For {parameter} = {case.size} the dimension is not {show(claim)}:"
    expect(claim >= case.v, f"{subject} the class shatters a larger set than that.")
    expect(claim <= case.v, f"{subject} no set of so many points is shattered.")


def expect_witnesses(case: Case, name: str, points: Sequence[Any], witnesses: Any) -> None:
    expect(len(set(points)) == len(points), "Two points are equal, so nothing labels them apart.")
    given = []
    for labels, witness in zip(case.labelings, witnesses):
        try:
            classifier = CLASSES[name](witness, case.size)
        except Wrong as wrong:
            subject = f"For the labeling {show(labels, 80)}, the witness {show(witness, 80)}"
            raise Wrong(f"{subject} is not in the class. {wrong}") from None
        given.append(tuple(int(classifier(x)) for x in points))
    for labels, witness, got in zip(case.labelings, witnesses, given):
        for x, wanted, label in zip(points, labels, got):
            if label != wanted:
                raise Wrong(
                    f"For the labeling {show(labels, 80)}, the witness {show(witness, 80)} gives "
                    f"the point {show(x)} the label {label}, not {wanted}.",
                    pattern_hint(case.labelings, given),
                )


def expect_impossible(answer: Any, case: Case) -> None:
    """The case describes every impossible labeling, so that no method of finding one ships.

    A labeling is impossible if it meets all the conditions of some obstacle. A condition is a set
    of points, and the numbers of 1s that they may have; both are written as the bits of an int.
    """
    labels = as_labels(answer, len(case.points))
    ones = sum(label << i for i, label in enumerate(labels))
    for obstacle in case.obstacles:
        if all(counts >> (ones & group).bit_count() & 1 for group, counts in obstacle):
            return
    witness = f"The hypothesis {case.witnesses[ones]}" if case.witnesses else "Some hypothesis"
    raise Wrong(f"{witness} gives these points exactly your labels, so they refute nothing.")


@check("line_class")
def line_points_are_shattered(student: Student, case: Case, variant: Variant) -> None:
    """The dimension is right, and so many points get each labeling from a hypothesis."""
    expect_dimension(student.line_dimension(case.size), case, "k")
    answer = student.shatter_line(case.size, case.labelings)
    points, witnesses = as_shattering(answer, case.v, len(case.labelings))
    reader = as_angle if variant.line == "arcs" else as_fraction
    points = as_part(points, "Each of `points` should be a number.", as_list, reader)
    expect_witnesses(case, variant.line, points, witnesses)


@check("line_class")
def line_labeling_is_impossible(student: Student, case: Case, variant: Variant) -> None:
    """With one point more, no hypothesis gives your labeling."""
    expect_dimension(student.line_dimension(case.size), case, "k")
    expect_impossible(student.refute_line(case.size, case.points), case)


@check("cube_class")
def cube_points_are_shattered(student: Student, case: Case, variant: Variant) -> None:
    """The dimension is right, and so many points get each labeling from a hypothesis."""
    expect_dimension(student.cube_dimension(case.size), case, "d")
    answer = student.shatter_cube(case.size, case.labelings)
    points, witnesses = as_shattering(answer, case.v, len(case.labelings))
    shape = f"Each of `points` should be a tuple of d = {case.size} bits."
    bits = [as_part(x, shape, as_bits, case.size) for x in points]
    expect_witnesses(case, variant.cube, bits, witnesses)


@check("cube_class")
def cube_labeling_is_impossible(student: Student, case: Case, variant: Variant) -> None:
    """With one point more, no hypothesis gives your labeling."""
    expect_dimension(student.cube_dimension(case.size), case, "d")
    expect_impossible(student.refute_cube(case.size, case.points), case)
