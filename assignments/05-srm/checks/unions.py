"""Checks of fitting a union of intervals, and of its risk."""

from itertools import chain

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_int,
    as_list,
    check,
    expect,
    expect_exact,
    show,
)
from paclab.labelled_line import Intervals, Sample, as_intervals, show_union

from .accounts import account, cost, counted, minding_floats
from .answers import as_one_for_each, reading


def totals_hint(totals: tuple[int, ...], rights: list[int], k: int) -> str:
    """For a list that first goes wrong at k."""
    if k > 1 and totals[k] == totals[0] > totals[k - 1]:
        return f"At k = {k} your total is back at the empty union's, as if no interval were used."
    if k > 0 and rights[k] == rights[k - 1] < totals[k]:
        return (
            f"Your total rises from k = {k - 1} to k = {k}. The class holds unions of at most k "
            "intervals, so one that does not help can go unused."
        )
    offsets = {total - right for total, right in zip(totals, rights)}
    if len(offsets) == 1 and (rights[0] > rights[-1] or rights[0] == 0):
        return (
            "Every total is off by the same amount, starting with the empty union's at k = 0. "
            "That union pays for each positive example, repeats included, and for no negative."
        )
    return ""


@check("erm_errors")
def totals_are_the_least(student: Student, case: Case, variant: Variant) -> None:
    """Each k gets the least total cost of a union of at most k intervals."""
    items = as_one_for_each(student.erm_errors(case.sample, case.K), "k", case.K, "a total")
    with reading("Each total", "a whole cost, not divided by anything"):
        totals = as_list(items, as_int)
    for k, (total, least, fit) in enumerate(zip(totals, case.totals, case.fits)):
        if total != least:
            fault = "no union costs as little as" if total < least else "some union costs less than"
            best = account(fit, case.sample, variant)
            with minding_floats(case.sample):
                reason = f"For k = {k}, {fault} {show(total)}. At best, {best}."
                raise Wrong(reason, totals_hint(totals, case.totals, k))


def overreach(intervals: Intervals, sample: Sample) -> str:
    """A sentence on a negative that an interval covers beyond all of its positives, if any."""
    for low, high in intervals:
        covered = [(x, y) for x, y in sample if low <= x <= high]
        positives = [x for x, y in covered if y]
        for x, _ in covered if positives else ():
            if not min(positives) <= x <= max(positives):
                why = "both ends count" if x in (low, high) else "examples can be very close"
                return f" Yours reaches past its positives to x = {show(x)}: {why}."
    return ""


def indices_hint(intervals: Intervals, case: Case, variant: Variant) -> str:
    """For a union that lies clear of the sample, yet is optimal once its ends are looked up."""
    positions = sorted({x for x, _ in case.sample})
    if not intervals or positions[0] <= len(positions) + 1:
        return ""
    for from_low, from_high in (0, 0), (0, 1), (1, 1):
        spans = [(low - from_low, high - from_high) for low, high in intervals]
        if all(index in range(len(positions)) for index in chain(*spans)):
            union = [(positions[int(low)], positions[int(high)]) for low, high in spans]
            if cost(union, case.sample, variant) == case.total:
                return (
                    "Read as indices into the sorted positions, your ends would be right. "
                    "An interval's ends are values of x."
                )
    return ""


@check("erm_fit")
def union_is_optimal(student: Student, case: Case, variant: Variant) -> None:
    """The union has at most k intervals, and no such union costs less."""
    answer = student.erm_fit(case.sample, case.k)
    with minding_floats(case.sample), reading("The answer", "a list of pairs (low, high)"):
        intervals = as_intervals(answer)
    used = counted(len(intervals), "interval")
    expect(len(intervals) <= case.k, f"That is {used}, and k is {case.k}.")
    if cost(intervals, case.sample, variant) > case.total:
        own = account(intervals, case.sample, variant)
        better = f"But {show_union(case.fit)} costs {case.total}."
        with minding_floats(case.sample, intervals):
            reason = f"Here {own}. {better}{overreach(intervals, case.sample)}"
            raise Wrong(reason, indices_hint(intervals, case, variant))


@check("population_risk")
def risk_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """The risk is the exact mean loss, noise included."""
    risk = student.population_risk(case.intervals, case.target, case.noise)
    both, extra, missed, neither = map(show, case.lengths)
    parts = (
        f"Of [0, 1], both unions cover {both}, the hypothesis alone {extra}, "
        f"the target alone {missed}, and neither {neither}"
    )
    with minding_floats([], case.intervals, case.target):
        expect_exact(risk, case.risk, f"{parts}. So the risk")
