"""Checks of choosing among classes: SRM, validation, and the two side by side."""

from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_int,
    as_list,
    check,
    expect,
    expect_close,
    expect_exact,
    show,
)

from .accounts import account, minding_floats
from .answers import as_numbers, reading

COLUMNS = "training error", "SRM objective", "validation error"
CLOSED = "Counting both ends of each interval"


def expect_least(answer: Any, scores: list[Any], first: int, name: str, score: str) -> int:
    """The answer numbers one of the least scores, counting from `first`. Returns its index."""
    with reading(f"The chosen {name}", "a whole number"):
        chosen, last = as_int(answer), first + len(scores) - 1
    expect(
        first <= chosen <= last,
        f"Here {name} runs from {first} to {last}, so it cannot be {show(chosen)}.",
    )
    least, index = min(scores), chosen - first
    if scores[index] > least + 1e-12:
        own, best = (
            f"{x:.14g}" if isinstance(x, float) else show(x) for x in (scores[index], least)
        )
        raise Wrong(
            f"At {name} = {chosen} the {score} is {own}, but at "
            f"{name} = {first + scores.index(least)} it is only {best}."
        )
    return index


@check("srm_select")
def choice_minimises_the_objective(student: Student, case: Case, variant: Variant) -> None:
    """No class has a smaller sum of training error and penalty."""
    k = student.srm_select(case.totals, case.n, case.penalties)
    expect_least(k, case.objectives, 1, "k", "objective")


@check("srm_select")
def bound_is_the_best_trade(student: Student, case: Case, variant: Variant) -> None:
    """The bound is the least sum of a class's best risk and twice its penalty."""
    bound = student.oracle_bound(case.best_risks, case.penalties)
    expect_close(bound, case.bound, f"Class {case.k} gives the least sum, so the bound")


@check("validate")
def pick_has_the_least_error(student: Student, case: Case, variant: Variant) -> None:
    """The pick has the least hold-out error, and the slack pays for all K candidates."""
    answer = student.validate(case.candidates, case.holdout, case.delta)
    chosen, error, slack = as_numbers(answer, "The answer", "index", "error", "slack")
    with minding_floats(case.holdout, *case.candidates):
        index = expect_least(chosen, case.errors, 0, "index", "hold-out error")
        made = account(case.candidates[index], case.holdout, variant)
        expect_exact(error, case.errors[index], f"{CLOSED}, {made}. So its hold-out error")
    sizes = f"K = {len(case.candidates)} and m = {len(case.holdout)}"
    expect_close(slack, case.slack, f"With {sizes} the slack")


@check("compare")
def choices_follow_the_curves(student: Student, case: Case, variant: Variant) -> None:
    """The curves are right, and each method picks the lowest point of its own curve."""
    answer = student.compare(case.train, case.holdout, case.fits, case.penalties, case.risks)
    with reading("The answer", "(rows, SRM's choice, validation's choice)"):
        rows, *choices = as_list(answer, length=3)
    with reading("Its first part", f"a list with a row for each k from 1 to {len(case.rows)}"):
        rows = as_list(rows, length=len(case.rows))
    for k, (row, right) in enumerate(zip(rows, case.rows), 1):
        training, objective, validation = as_numbers(row, f"The row for k = {k}", *COLUMNS)
        with minding_floats(case.train, case.fits[k - 1]):
            expect_exact(training, right[0], f"{CLOSED}, the training error at k = {k}")
        expect_close(objective, right[1], f"At k = {k} training error plus penalty")
        with minding_floats(case.holdout, case.fits[k - 1]):
            expect_exact(validation, right[2], f"{CLOSED}, the hold-out error at k = {k}")
    for choice, column, method in zip(choices, (1, 2), ("SRM", "Validation")):
        k, regret = as_numbers(choice, f"{method}'s choice", "k", "regret")
        index = expect_least(k, [row[column] for row in case.rows], 1, "k", COLUMNS[column])
        risk, least = case.risks[index], min(case.risks)
        parts = f"Fit {index + 1} has risk {show(risk)} and the best has {show(least)}"
        expect_exact(regret, risk - least, f"{parts}, so the regret")
