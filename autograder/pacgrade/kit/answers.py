"""Readers that turn whatever a submission returned into the type that a check wants.

Answers arrive immutable: every sequence, array and generator as a tuple, every set as a frozenset.
A reader accepts each reasonable spelling of its type and raises `Wrong` for anything else.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from pacgrade.kit.notation import show

Reader = Callable[[Any], Any]

_CONTAINERS = _SEQUENCE, _COLLECTION, _DICT = "a list or tuple", "a list, tuple or set", "a dict"


class Wrong(Exception):
    """The answer is wrong; the message tells the student why."""

    def __init__(self, reason: str = "", hint: str = "") -> None:
        """`hint` is the likely slip, where the case and the answer leave no doubt of it."""
        super().__init__(reason)
        self.hint = hint


class Misshapen(Wrong):
    """A reader refused a value. The judge goes on to say which part of the answer it was."""

    def __init__(self, value: Any, wanted: str, length: int | None = None) -> None:
        self.value, self.wanted, self.length = value, wanted, length
        found = show(value, 80)
        if length is None:
            self.complaint = f"should be {wanted}, but it is {found}"
            super().__init__(f"Expected {wanted}, but found {found}.")
        else:
            self.complaint = f"should have {wanted}, but it has {len(value)}: {found}"
            super().__init__(f"Expected {wanted}, but {found} has {len(value)}.")

    @property
    def is_of_another_type(self) -> bool:
        """Rather than a container of another length, or a number of another value."""
        is_number = isinstance(self.value, int | float | Fraction)
        return self.length is None and (not is_number or self.wanted in _CONTAINERS)


class Rounded(Wrong):
    """The answer is right, but for the rounding of a float."""


def expect(condition: object, reason: str, hint: str = "") -> None:
    if not condition:
        raise Wrong(reason, hint)


def as_fraction(value: Any) -> Fraction | int:
    """A finite number, exactly. Whole numbers stay ints, whose arithmetic is far faster."""
    if type(value) is int:
        return value
    if isinstance(value, (bool, float)) and math.isfinite(value):
        value = Fraction(value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else value
    raise Misshapen(value, "a finite number")


def as_float(value: Any) -> float:
    if type(value) is float and math.isfinite(value):
        return value + 0.0  # adding 0.0 turns -0.0 into 0.0
    try:
        return float(as_fraction(value))
    except OverflowError:
        raise Misshapen(value, "a number that a float can hold") from None


def as_int(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(number := as_fraction(value), int):
        return number
    raise Misshapen(value, "a whole number")


def as_bit(value: Any) -> int:
    if isinstance(value, (int, float, Fraction)) and value in (0, 1):
        return int(value)
    raise Misshapen(value, "0 or 1")


def as_list(value: Any, of: Reader | None = None, length: int | None = None) -> tuple[Any, ...]:
    """A sequence whose order matters, as a tuple, with `of` applied to each item."""
    if not isinstance(value, (tuple, list)):
        raise Misshapen(value, _SEQUENCE)
    if length is not None and len(value) != length:
        raise Misshapen(value, f"{length} item(s)", length)
    return tuple(map(of, value) if of else value)


def as_items(value: Any, of: Reader | None = None, length: int | None = None) -> tuple[Any, ...]:
    """A collection in any order, with its repeats kept."""
    is_collection = isinstance(value, (tuple, list, frozenset, set))
    if not is_collection and (value or not isinstance(value, Mapping)):  # {} is meant as a set
        raise Misshapen(value, _COLLECTION)
    if length is not None and len(value) != length:
        raise Misshapen(value, f"{length} item(s)", length)
    return tuple(map(of, value) if of else value)


def as_set(value: Any, of: Reader | None = None) -> frozenset[Any]:
    """A collection in any order, with its repeats dropped."""
    return frozenset(as_items(value, of))


def as_dict(value: Any, keys: Reader | None = None, of: Reader | None = None) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise Misshapen(value, _DICT)
    return dict(zip(as_list(tuple(value), keys), as_list(tuple(value.values()), of)))


def expect_exact(answer: Any, expected: Fraction | int, what: str) -> None:
    """The answer is exactly this number. `what` starts the sentence: "The risk"."""
    number = as_fraction(answer)
    if number == expected:
        return
    reason = f"{what} is {show(expected, 200)}, not {show(answer, 200)}."
    is_close = number and abs(Fraction(number - expected) / number) < 1e-9
    if is_close and (isinstance(answer, float) or _came_from_a_float(number, expected)):
        raise Rounded(reason)
    raise Wrong(reason)


def _came_from_a_float(number: Fraction | int, expected: Fraction | int) -> bool:
    """A float has 53 bits: a large one ends in binary zeros, and a small one is over a 2^k."""
    if isinstance(number, int):
        spare_bits = number.bit_length() - 53
        return spare_bits > 0 and number % 2**spare_bits == 0 and abs(number - expected) != 1
    return Fraction(number.denominator, expected.denominator).numerator % 2**20 == 0


def expect_close(answer: Any, expected: float, what: str, tolerance: float = 1e-9) -> None:
    """The answer is this real number, to within `tolerance`, relative or absolute."""
    if not math.isclose(as_float(answer), expected, rel_tol=tolerance, abs_tol=tolerance):
        raise Wrong(f"{what} is {float(expected):.12g}, not {as_float(answer):.12g}.")
