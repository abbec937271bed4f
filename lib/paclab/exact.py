"""Exact arithmetic in whole numbers, which are far faster than Fractions."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple


class Scaled(NamedTuple):
    numerators: list[int]
    denominator: int


def over_one_denominator(numbers: Sequence[int | Fraction]) -> Scaled:
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = lcm(*(bottom for _, bottom in ratios))
    return Scaled([top * (scale // bottom) for top, bottom in ratios], scale)
