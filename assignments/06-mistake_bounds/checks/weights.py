"""The learners that keep weights. Each run is compared with the record in its case."""

import math
from itertools import zip_longest
from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_float,
    as_int,
    as_list,
    check,
    expect,
    expect_close,
    expect_exact,
    show,
)
from paclab.readers import as_bits, as_pair

from .readers import as_part


def run_hint(w: Any, mistakes: tuple[int, ...], made: int, case: Case) -> str:
    """For a list of mistakes whose first `made` entries are right, and no more."""
    if made < min(len(mistakes), len(case.mistakes)):
        listed, due = mistakes[made], case.mistakes[made]
        if 0 <= listed < due and case.sample[listed] == case.sample[due]:
            return f"Positions {listed} and {due} hold equal examples. Each has its own position."
    if case.mistakes and w == tuple(case.history[-1]) and w != tuple(case.history[made]):
        return "Your final w is right. The list should get one position for each update, in order."
    if 0 < made == len(mistakes) and w == tuple(case.history[made]):
        return "Your run is right as far as it goes, but it stops too soon."
    return ""


def expect_run(student: Student, case: Case) -> None:
    w, mistakes = as_pair(student.perceptron(case.sample, case.passes), "(w, mistakes)")
    mistakes = as_list(as_part(mistakes, "The mistakes, which come second,"), as_int)
    for made, (listed, due) in enumerate(zip_longest(mistakes, case.mistakes)):
        if listed != due:
            state = f"After {made} mistake(s), w = {show(case.history[made])}"
            yours = "Your list ends there." if listed is None else f"You list {show(listed)}."
            hint = run_hint(w, mistakes, made, case)
            if due is None:
                raise Wrong(f"{state}, and the run ends with no further one. {yours}", hint)
            x, y = case.sample[due]
            raise Wrong(
                f"{state}. The next mistake is at position {due}: x = {show(x)}, y = {y}. {yours}",
                hint,
            )
    final = case.history[-1]
    for j, (given, right) in enumerate(zip(as_part(w, "w", len(final)), final)):
        expect_exact(given, right, f"Those updates add up to w = {show(final)}, so w_{j}")


@check("perceptron")
def perceptron_updates_on_mistakes(student: Student, case: Case, variant: Variant) -> None:
    """It updates exactly at its mistakes, and stops when it should."""
    expect_run(student, case)


@check("perceptron")
def perceptron_stops_after_a_clean_pass(student: Student, case: Case, variant: Variant) -> None:
    """With 10⁹ passes allowed, it stops after the first pass that has no mistake."""
    expect_run(student, case)


@check("weighted_majority")
def majority_follows_the_weights(student: Student, case: Case, variant: Variant) -> None:
    """Each prediction is the weighted vote, and the final shares are exact."""
    answer = student.weighted_majority(case.advice, case.labels)
    predictions, shares = as_pair(answer, "(predictions, shares)")
    predictions = as_bits(as_part(predictions, "The predictions", len(case.labels)))
    for t, (given, right) in enumerate(zip(predictions, case.predictions)):
        if given != right:
            said = f"In round t = {t} the experts say {show(case.advice[t])}"
            expect(case.before, f"{said}. With exact weights, however small, {right} wins.")
            raise Wrong(
                f"{said} and hold the shares {show(case.before[t])}. So the prediction is {right} "
                f"(a tie gives {variant.tie})."
            )
    shares = as_part(shares, "The shares, one for each expert,", len(case.shares))
    total = sum(map(as_float, shares))
    expect(
        math.isclose(total, 1),
        f"The shares add up to {total:.6g}, not to 1.",
        "A share is an expert's final weight as a part of all the final weights.",
    )
    for i, (given, right) in enumerate(zip(shares, case.shares)):
        what = f"Expert {i} was multiplied by β {case.penalties[i]} time(s), so its final share"
        expect_exact(given, right, what)


@check("wm_bound")
def bound_is_the_last_that_fits(student: Student, case: Case, variant: Variant) -> None:
    """The inequality holds at M, and not at M + 1."""
    M = as_int(student.wm_bound(case.share, case.m))
    hint = ""
    if case.nudge == 0 and M == case.M - 1:
        hint = (
            f"At M = {case.M} the two sides are equal, which counts. "
            "Floats, or a strict comparison, can miss that."
        )
    elif case.nudge and case.M + case.nudge == M:
        hint = "Here the two sides differ by less than a float can see. Compare them exactly."
    last = f"At M = {show(M)} the inequality fails; it last holds at M = {case.M}."
    expect(M <= case.M, last, hint)
    expect(M >= case.M, f"The inequality still holds at M = {case.M}.", hint)


@check("hedge")
def hedge_follows_the_past_losses(student: Student, case: Case, variant: Variant) -> None:
    """The probabilities come from the earlier rounds, and the regret is to the best expert."""
    answer = student.hedge(case.losses, case.eta)
    rounds, regret = as_pair(answer, "(probabilities, regret)")
    rounds = as_part(rounds, "The probabilities, one list for each round,", len(case.chances))
    for t, (given, right) in enumerate(zip(rounds, case.chances)):
        past = f"Before round t = {t} the total losses are {show(case.totals[t], 100)}"
        for i, chance in enumerate(as_part(given, f"The probabilities of round {t}", len(right))):
            expect_close(chance, right[i], f"{past}, so expert {i}'s probability")
    best = min(case.totals[-1])
    sums = f"Hedge expects to lose {case.regret + best:.6g} and the best expert loses {best:g}"
    expect_close(regret, case.regret, f"{sums}, so the regret")
