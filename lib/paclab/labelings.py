"""Reading and showing classes that are given as labelings of numbered points."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from operator import itemgetter
from typing import Any

from pacgrade.kit import Wrong, as_fraction, as_items, as_list, show
from paclab.readers import are_bits, as_indices, as_pair

Labeling = tuple[int, ...]

MOST_POINTS_LISTED = 4


def show_row(row: Labeling) -> str:
    return "".join(map(str, row)) or "()"


def pack_small_class(m: int, belongs: Callable[[Labeling], bool]) -> int:
    """One bit for each labeling, or 0 for a class too large to list in a failure.

    Cases run in order of their bytes, and a list would put the smallest ones last.
    """
    if m > MOST_POINTS_LISTED:
        return 0
    return sum(1 << i for i, row in enumerate(product((0, 1), repeat=m)) if belongs(row))


def show_packed_class(m: int, packed: int) -> str:
    rows = enumerate(product((0, 1), repeat=m))
    return ", ".join(show_row(row) for i, row in rows if packed >> i & 1)


def show_indices(indices: Iterable[int]) -> str:
    return show(frozenset(indices))


def as_collection(answer: Any, name: str, wanted: str) -> tuple[Any, ...]:
    try:
        return as_items(answer)
    except Wrong:
        raise Wrong(f"{name} should be {wanted}, not {show(answer, 80)}.") from None


def as_row(answer: Any, m: int, name: str) -> Labeling:
    """`name` is what holds the labeling."""
    if not isinstance(answer, tuple | list) or not are_bits(answer):
        raise Wrong(
            f"{name} has {show(answer, 80)} for a labeling. A labeling is a tuple of 0s and 1s."
        )
    if len(answer) != m:
        raise Wrong(
            f"{name} has the labeling {show(answer, 80)}, of length {len(answer)}. "
            f"Its labelings should have length {m}."
        )
    return tuple(map(int, answer))


def as_rows(answer: Any, m: int, name: str) -> list[Labeling]:
    return [
        as_row(row, m, name) for row in as_collection(answer, name, "a set or list of labelings")
    ]


def as_class(answer: Any, m: int, name: str = "The class") -> frozenset[Labeling]:
    """A student's class on m points, which must have each labeling once."""
    rows = as_rows(answer, m, name)
    distinct = frozenset(rows)
    if len(distinct) < len(rows):
        ((row, times),) = Counter(rows).most_common(1)
        raise Wrong(f"{name} has the labeling {show_row(row)} {times} times. Give each just once.")
    return distinct


def as_two_classes(answer: Any) -> tuple[int, frozenset[Labeling], frozenset[Labeling]]:
    """The number of points, which the student chose, and two classes. Repeats do no harm."""
    first, second = as_pair(answer, "(H1, H2)")
    for name, given in ("H1", first), ("H2", second):
        if not as_collection(given, name, "a set or list of labelings"):
            raise Wrong(f"{name} is empty. Each class needs a labeling.")
    sample = as_items(first)[0]
    m = len(sample) if isinstance(sample, tuple | list) else 0
    return m, frozenset(as_rows(first, m, "H1")), frozenset(as_rows(second, m, "H2"))


def as_points(answer: Any, m: int, name: str = "The answer") -> tuple[Any, ...]:
    try:
        return as_items(answer, lambda point: as_list(point, as_fraction, 2), m)
    except Wrong:
        wanted = f"a list of {m} point(s) (x, y)"
        raise Wrong(f"{name} should be {wanted}, not {show(answer, 200)}.") from None


def as_subset(answer: Any, m: int, name: str = "The set") -> tuple[int, ...]:
    """A student's set of points out of m, as increasing numbers."""
    wanted = "a tuple of points' numbers"
    items = as_collection(answer, name, wanted)
    if any(isinstance(item, tuple | frozenset) for item in items):
        raise Wrong(f"{name} should be {wanted}, not {show(answer, 80)}.")
    indices = tuple(sorted(as_indices(items, m)))
    if len(set(indices)) < len(indices):
        raise Wrong(f"{show(indices)} names a point twice.")
    return indices


def patterns(rows: Sequence[Labeling], indices: Sequence[int]) -> set[Labeling]:
    """The ways in which the labelings label these points."""
    if not indices:
        return {() for _ in rows[:1]}
    return set(zip(*[map(itemgetter(i), rows) for i in indices]))


def missing_pattern(rows: Sequence[Labeling], indices: Sequence[int]) -> Labeling | None:
    """A way to label these points that no labeling has, or None if there is no such way."""
    seen = patterns(rows, indices)
    if len(seen) == 2 ** len(indices):
        return None
    return next(p for p in product((0, 1), repeat=len(indices)) if p not in seen)


def first_difference(rows: frozenset[Labeling], expected: Iterable[Labeling]) -> Labeling | None:
    """The simplest labeling that just one of the two classes has."""
    return min(rows.symmetric_difference(expected), key=lambda row: (sum(row), row), default=None)
