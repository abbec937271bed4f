"""The classes whose dimension is to be found: how to read a hypothesis, and what it predicts."""

import math
from collections.abc import Callable
from typing import Any

from pacgrade.kit import Wrong, as_bit, as_fraction, as_int, as_items, as_list, as_set, expect, show
from paclab.readers import as_union
from paclab.witnesses import as_part

Classifier = Callable[[Any], int]
FULL_TURN = 360


def as_angle(answer: Any) -> Any:
    angle = as_fraction(answer)
    if not 0 <= angle < FULL_TURN:
        raise Wrong(f"An angle has 0 ≤ x < {FULL_TURN}, and this is {show(angle)}.")
    return angle


def expect_at_most(count: int, k: int, what: str) -> None:
    expect(count <= k, f"It has {count} {what}, and k is {k}.")


def arcs(witness: Any, k: int) -> Classifier:
    shape = "It should be a list of (start, end) pairs."
    pairs = as_part(witness, shape, as_items, lambda arc: as_list(arc, as_angle, 2))
    expect_at_most(len(pairs), k, "arcs")
    return lambda x: any(a <= x <= b if a <= b else (a <= x or x <= b) for a, b in pairs)


def rays(witness: Any, k: int) -> Classifier:
    union = as_part(witness, "It should be a list of (low, high) pairs.", as_union)
    # A second ray serves no better than an interval, and counts as one.
    if any(low == -math.inf or high == math.inf for low, high in union):
        expect_at_most(len(union) - 1, k, "intervals besides one ray")
    else:
        expect_at_most(len(union), k, "intervals")
    return lambda x: any(low <= x <= high for low, high in union)


def as_label_and_numbers(witness: Any, names: str) -> tuple[int, tuple[Any, ...]]:
    shape = f"It should be a pair ({names}): a 0 or a 1, and a list of numbers."
    label, numbers = as_part(witness, shape, as_list, None, 2)
    return as_part(label, shape, as_bit), as_part(numbers, shape, as_items, as_fraction)


def steps(witness: Any, k: int) -> Classifier:
    first, cuts = as_label_and_numbers(witness, "first, cuts")
    expect_at_most(len(cuts), k, "cuts")
    return lambda x: (first + sum(cut <= x for cut in cuts)) % 2


def exceptions(witness: Any, k: int) -> Classifier:
    usual, listed = as_label_and_numbers(witness, "usual, exceptions")
    unusual = set(listed)
    expect_at_most(len(unusual), k, "exceptions")
    return lambda x: usual != (x in unusual)


def polynomials(witness: Any, k: int) -> Classifier:
    coefficients = as_part(witness, "It should be a list of coefficients.", as_list, as_fraction)
    degree = max((power for power, c in enumerate(coefficients) if c), default=0)
    expect(degree <= k, f"Its degree is {degree}, and k is {k}.")

    def is_positive(x: Any) -> int:
        value = 0
        for coefficient in reversed(coefficients):
            value = value * x + coefficient
        return value > 0

    return is_positive


def as_subset(answer: Any, largest: int, name: str = "S") -> frozenset[int]:
    shape = f"{name} should be a set of whole numbers from 0 to {largest}."
    members: frozenset[int] = as_part(answer, shape, as_set, as_int)
    for member in sorted(members):
        if not 0 <= member <= largest:
            raise Wrong(f"{shape} It holds {show(member)}.")
    return members


def parities(witness: Any, d: int) -> Classifier:
    indices = as_subset(witness, d - 1)
    return lambda x: sum(x[j] for j in indices) % 2


def affine(witness: Any, d: int) -> Classifier:
    shape = "It should be a pair (S, b): a set of indices, and a 0 or a 1."
    indices, constant = as_part(witness, shape, as_list, None, 2)
    parity, b = parities(indices, d), as_part(constant, shape, as_bit)
    return lambda x: parity(x) != b


def conjunctions(witness: Any, d: int) -> Classifier:
    indices = as_subset(witness, d - 1)
    return lambda x: all(x[j] for j in indices)


def literals(witness: Any, d: int) -> Classifier:
    pair = as_part(witness, "It should be a pair (P, N) of sets of indices.", as_list, None, 2)
    plain, negated = as_subset(pair[0], d - 1, "P"), as_subset(pair[1], d - 1, "N")
    return lambda x: all(x[j] for j in plain) and not any(x[j] for j in negated)


def symmetric(witness: Any, d: int) -> Classifier:
    counts = as_subset(witness, d)
    return lambda x: sum(x) in counts


CLASSES = {
    read.__name__: read
    for read in (
        *(arcs, rays, steps, exceptions, polynomials),
        *(parities, affine, conjunctions, literals, symmetric),
    )
}
