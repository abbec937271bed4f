"""Readers for the parts of an answer that several assignments share."""

import math
from collections.abc import Sequence
from typing import Any

from pacgrade.kit import Wrong, as_bit, as_fraction, as_int, as_items, as_list, show


def are_bits(items: Sequence[Any]) -> bool:
    return items.count(0) + items.count(1) == len(items)


def as_bits(answer: Any, length: int | None = None) -> tuple[int, ...]:
    items = as_list(answer, length=length)
    return tuple(map(int if are_bits(items) else as_bit, items))  # int is far faster


def as_pair(answer: Any, form: str) -> tuple[Any, ...]:
    """An answer in two parts, which `form` names: "(H1, H2)"."""
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Wrong(f"The answer should be a pair, {form}, not {show(answer, 80)}.")
    return tuple(answer)


def as_end(answer: Any) -> Any:
    """An end of an interval or a side of a box: a number, which may be infinite."""
    return answer if isinstance(answer, float) and math.isinf(answer) else as_fraction(answer)


def as_union(answer: Any) -> tuple[tuple[Any, Any], ...]:
    """Intervals as (low, high) pairs. An end may be infinite."""
    return as_items(answer, lambda interval: as_list(interval, as_end, 2))


def as_indices(answer: Any, points: int, length: int | None = None) -> tuple[int, ...]:
    """Positions in a list of that many points, in the order given."""
    indices = as_list(answer, as_int, length)
    for index in indices:
        if not 0 <= index < points:
            raise Wrong(f"No point has the index {show(index)}: they run from 0 to {points - 1}.")
    return indices
