"""Tests for the kinds of input on which shortcuts go wrong."""

import sys
from collections.abc import Collection, Iterable
from typing import Any


def has_repeats(items: Collection[Any]) -> bool:
    return len(set(items)) < len(items)


def floats_confuse(numbers: Iterable[Any]) -> bool:
    """Whether two of the numbers differ, yet round to the same float."""
    return has_repeats([float(x) for x in set(numbers) if abs(x) <= sys.float_info.max])
