"""The student's own classes. A set of rows is an int here, whose bit i stands for row i."""

from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_bit, as_int, check, expect
from paclab.readers import as_bits, as_pair

from .readers import as_part
from .trees import expect_tree

MOST = 300  # rows, points or examples
ROUNDS_SHOWN = 8

Rows = list[tuple[int, ...]]


def as_class(value: Any, points: int | None = None) -> Rows:
    """Every row has so many points; by default, as many as the first."""
    given = as_part(value, "The class, which comes first,")
    expect(0 < len(given) <= MOST, f"The class has {len(given)} rows, not from 1 to {MOST}.")
    points = points or len(as_part(given[0], "Row 0"))
    expect(0 < points <= MOST, f"The class has {points} points, not from 1 to {MOST}.")
    rows = [as_part(row, f"Row {i}", points) for i, row in enumerate(given)]
    return list(map(as_bits, rows))


def positives(rows: Rows) -> list[int]:
    """For each point, the rows that give it the label 1."""
    return [sum(1 << i for i, y in enumerate(column) if y) for column in zip(*rows)]


def expect_different(rows: Rows) -> None:
    first_seen: dict[tuple[int, ...], int] = {}
    for i, row in enumerate(rows):
        if (earlier := first_seen.setdefault(row, i)) != i:
            raise Wrong(f"Rows {earlier} and {i} are the same hypothesis. All must differ.")


def expect_no_tree_of_depth_three(rows: Rows) -> None:
    """The rows differ, so any two have a tree of depth 1."""
    columns, everything = positives(rows), 2 ** len(rows) - 1
    wide = {ones: x for x, ones in enumerate(columns) if 2 <= ones.bit_count() <= len(rows) - 2}

    def second_point(side: int) -> int | None:
        most = side.bit_count() - 2
        return next((x for ones, x in wide.items() if 2 <= (side & ones).bit_count() <= most), None)

    for ones, x in wide.items():
        after_0, after_1 = second_point(everything & ~ones), second_point(ones)
        if after_0 is not None and after_1 is not None:
            raise Wrong(
                f"The Littlestone dimension is 3 or more. Ask about x = {x}, and then about "
                f"{after_0} if the label is 0, or {after_1} if it is 1. All four paths leave two "
                "different rows, which a third point tells apart."
            )


def as_examples(value: Any, points: int) -> list[tuple[int, int]]:
    given = as_part(value, "The examples, which come second,")
    expect(len(given) <= MOST, f"There are {len(given)} examples, which is more than {MOST}.")
    pairs = [as_part(each, f"Example {t}, a pair (x, y),", 2) for t, each in enumerate(given)]
    examples = [(as_int(x), as_bit(y)) for x, y in pairs]
    for t, (x, _) in enumerate(examples):
        expect(0 <= x < points, f"The x of example {t} is not a point from 0 to {points - 1}.")
    return examples


def expect_halving_to_err(rows: Rows, examples: list[tuple[int, int]], tie: int) -> None:
    columns, standing = positives(rows), 2 ** len(rows) - 1
    rounds, mistakes = [], 0
    for t, (x, y) in enumerate(examples):
        left = standing & (columns[x] if y else ~columns[x])
        expect(left, f"No row agrees with all the examples up to number {t}, which is {(x, y)}.")
        ones, zeros = (standing & columns[x]).bit_count(), (standing & ~columns[x]).bit_count()
        said = tie if ones == zeros else int(ones > zeros)
        mistakes += said != y
        rounds.append(
            f"Example {t}, {(x, y)}: the vote is {zeros} for 0 and {ones} for 1, so it predicts "
            f"{said} and {'is right' if said == y else 'errs'}."
        )
        standing = left
    needed = len(rows).bit_length() - 1
    if mistakes < needed:
        lines = [f"Halving errs {mistakes} time(s), not {needed}. A tie gives {tie}."]
        lines += rounds[:ROUNDS_SHOWN]
        if len(rounds) > ROUNDS_SHOWN:
            lines.append(f"{len(rounds) - ROUNDS_SHOWN} more round(s) follow.")
        lines.append(f"At the end {standing.bit_count()} row(s) are left.")
        raise Wrong("\n".join(lines))


@check("halving_counterexample")
def halving_errs_on_a_shallow_class(student: Student, case: Case, variant: Variant) -> None:
    """Halving errs ⌊log₂ N⌋ times, on N different rows whose Littlestone dimension is at most 2."""
    given, examples = as_pair(student.halving_counterexample(case.N), "(rows, examples)")
    rows = as_class(given)
    expect(len(rows) == case.N, f"The class has {len(rows)} rows, not {case.N}.")
    expect_different(rows)
    expect_halving_to_err(rows, as_examples(examples, len(rows[0])), variant.tie)
    expect_no_tree_of_depth_three(rows)


def shattered_points(rows: Rows, size: int) -> list[int] | None:
    """Extends only sets that are shattered. A cell holds the rows of one labelling of the set."""
    columns = positives(rows)

    def extend(chosen: list[int], cells: list[int]) -> list[int] | None:
        if len(chosen) == size:
            return chosen
        for x in range(chosen[-1] + 1 if chosen else 0, len(columns)):
            ones = columns[x]
            if all(0 != cell & ones != cell for cell in cells):
                halves = [cell & side for cell in cells for side in (ones, ~ones)]
                if found := extend([*chosen, x], halves):
                    return found
        return None

    return extend([], [2 ** len(rows) - 1])


def expect_vc_dimension_below_half(rows: Rows, d: int) -> None:
    size = (d + 1) // 2
    if points := shattered_points(rows, size):
        witnesses = {tuple(row[x] for x in points): i for i, row in enumerate(rows)}
        numbers = ", ".join(str(i) for _, i in sorted(witnesses.items()))
        raise Wrong(
            f"The points {points} are shattered: rows {numbers} label them in all {2**size} ways. "
            f"So the VC dimension is {size} or more, and a depth of {d} is not above twice that."
        )


@check("dimension_counterexample")
def deep_tree_has_small_vc_dimension(student: Student, case: Case, variant: Variant) -> None:
    """The tree is complete, its depth is over twice the VC dimension, and the label is rare."""
    answer = student.dimension_counterexample(case.d, case.n)
    given, tree = as_pair(answer, "(rows, tree)")
    rows = as_class(given, case.n)
    for i, row in enumerate(rows):
        count = row.count(variant.rare)
        expect(
            count <= case.d,
            f"Row {i} gives the label {variant.rare} to {count} points, but {case.d} is the most.",
        )
    expect_tree(tree, rows, case.d, [])
    expect_vc_dimension_below_half(rows, case.d)
