"""Words for what a union of intervals does on a sample."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from pacgrade.kit import Variant, Wrong
from paclab.edges import floats_confuse
from paclab.labelled_line import Intervals, Sample, mislabelled, show_union


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number or 'no'} {noun}s"


@contextmanager
def minding_floats(sample: Sample, *unions: Intervals) -> Iterator[None]:
    """Adds a word on floats to a failure, if they cannot tell the positions and ends apart."""
    try:
        yield
    except Wrong as wrong:
        if floats_confuse(chain((x for x, _ in sample), *chain(*unions))):
            advice = "sort, compare and return them as ints and Fractions"
            wrong.args = (
                f"{wrong} Some positions here differ by less than a float can show: {advice}.",
            )
        raise


def cost(intervals: Intervals, sample: Sample, variant: Variant) -> int:
    return sum(variant.costs[label] for _, label in mislabelled(intervals, sample))


def account(intervals: Intervals, sample: Sample, variant: Variant) -> str:
    """A clause that accounts for the union's cost."""
    labels = [label for _, label in mislabelled(intervals, sample)]
    kinds = (labels.count(0), "false positive"), (labels.count(1), "false negative")
    made = " and ".join(counted(number, kind) for number, kind in kinds if number) or "no mistake"
    return f"{show_union(intervals)} makes {made}, at a cost of {cost(intervals, sample, variant)}"
