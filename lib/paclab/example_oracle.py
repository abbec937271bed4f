"""A source of labelled examples that counts what a learner draws."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from pacgrade.kit import Stream, Wrong, as_int, show


class Segment(NamedTuple):
    """Evenly spaced points on a line, each with this weight and this true label."""

    first: tuple[int, int]
    step: tuple[int, int]
    length: int
    weight: int
    label: int


class Oracle(Stream):
    """`oracle(n)` gives the next n examples of a stream that the seed fixes.

    A point is drawn in proportion to its weight. A label 1 is shown as 0 with probability eta.
    """

    def __init__(self, segments: Sequence[Any], eta: Fraction, budget: int, seed: int) -> None:
        self.segments = [Segment(*segment) for segment in segments]
        self.support = [
            ((x1 + j * step1, x2 + j * step2), label, weight)
            for (x1, x2), (step1, step2), length, weight, label in self.segments
            for j in range(length)
        ]
        self.total_weight = sum(weight for _, _, weight in self.support)
        self.drawn = 0
        self._budget, self._rng = budget, Random(seed)
        self._waiting: list[tuple[tuple[int, int], int]] = []
        self._examples, weights = [], []
        flipped, kept = eta.numerator, eta.denominator - eta.numerator
        for point, label, weight in self.support:
            self._examples += [(point, label), (point, 0)]
            weights += [weight * kept, weight * flipped]
        self._running_weights = list(accumulate(weights))

    def __call__(self, n: int) -> list[tuple[tuple[int, int], int]]:
        n = as_int(n)
        if n < 0:
            raise Wrong(f"It asked for {show(n)} examples, which is a negative number.")
        self.drawn += n
        if self.drawn > self._budget:
            raise Wrong(
                f"That makes {show(self.drawn)} examples in all, over the budget of {self._budget}."
            )
        examples = self._upcoming(n)
        del self._waiting[:n]
        return examples

    def _upcoming(self, count: int) -> list[tuple[tuple[int, int], int]]:
        if (lacking := count - len(self._waiting)) > 0:
            weights = self._running_weights
            self._waiting += self._rng.choices(self._examples, cum_weights=weights, k=lacking)
        return self._waiting[:count]
