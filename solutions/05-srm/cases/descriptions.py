"""Cases for description length: the choice that it makes, and a code that achieves it."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

from pacgrade.kit import Case, Cases, Reference, Variant, hidden, public

from .bounds import ALL, EXTREME_DELTAS, small

LARGEST_GRID, MOST_PIECES = 10**9, 60
LONGEST_LABELING = 120


def choice_case(ref: Reference, errors: list[Fraction], n: int, N: int, delta: Fraction) -> Case:
    bits = [k + 1 + ref.index_bits(N, k) for k in range(len(errors))]
    bounds = [ref.description_bound(error, b, n, delta) for error, b in zip(errors, bits)]
    return Case(errors=errors, n=n, N=N, delta=delta, bits=bits, bounds=bounds)


def best_at(rng: Random, ref: Reference, k: int, K: int, N: int, n: int) -> Case:
    """The training error drops sharply at k, and by one mistake for each piece after that."""
    floor = rng.randint(K, K + n // 10)
    mistakes = [floor - j if j >= k else n // 2 + rng.randint(0, n // 10) for j in range(K + 1)]
    return choice_case(ref, [Fraction(count, n) for count in mistakes], n, N, small(rng))


@public("description_length_chooses")
def short_grids(rng: Random, variant: Variant, ref: Reference) -> Cases:
    # Rounding to whole bits hides a wrong count on some grids, so every small one is here.
    for N in range(3, 13):
        for k in range(1, min(N // 2, 3) + 1):
            yield best_at(rng, ref, k, min(k + 1, N // 2), N, 100 * rng.randint(2, 9))


@hidden("description_length_chooses", at_home=ALL)
def long_grids(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The choice is right on grids of one point and of very many, and past a local minimum."""
    for delta in EXTREME_DELTAS:
        yield choice_case(ref, [Fraction(1)], 1, 1, delta)
    yield best_at(rng, ref, 0, 3, rng.randint(9, 99), 1000)
    for N in range(4, 20):
        _, gaps = ref.starts_and_gaps(N)
        most = gaps // ref.CUTS_PER_PIECE
        yield best_at(rng, ref, most - N % 3 // 2, most, N, 1000)
    for k in rng.randint(1, 9), rng.randint(40, 59), MOST_PIECES:
        yield best_at(rng, ref, k, MOST_PIECES, rng.randint(10**8, LARGEST_GRID), 10**6)
    yield best_at(rng, ref, 2, 4, LARGEST_GRID, 10**9)
    for N in (2**power + more for power in (25, 29) for more in (0, 1, 2)):
        yield best_at(rng, ref, 1, 2, N, 10**4)  # for one of these, c is just above a power of 2
    for N in 9, 12:  # equal errors, where the most pieces have the shortest description
        most = ref.starts_and_gaps(N)[1] // ref.CUTS_PER_PIECE
        errors = [Fraction(1, 2)] * (most - 2) + [Fraction(1, 10)] * 3
        yield choice_case(ref, errors, 100, N, small(rng))
    errors = [Fraction(tenths, 10) for tenths in (5, 3, 4, 4, 1, 2)]
    yield choice_case(ref, errors, 10**4, rng.randint(50, 999), small(rng))


def code_case(
    rng: Random, ref: Reference, labelings: list[list[int]], unrelated: bool = False
) -> Case:
    labelings = [list(labels) for labels in dict.fromkeys(map(tuple, labelings))]
    N, budgets = len(labelings[0]), []
    for labels in labelings:
        k = sum(a != b for a, b in pairwise(ref.walk_along(labels))) // ref.CUTS_PER_PIECE
        budgets.append((k, k + 1 + ref.index_bits(N, k)))
    tail = "".join(rng.choices("01", k=rng.randint(2, 3 + N // 2)))
    # Long labelings are slow to decode, and the shorter ones show where a reader stops.
    tails = ["1" + tail] if N == LONGEST_LABELING else ["", "1" + tail, "0"]
    return Case(N=N, labelings=labelings, budgets=budgets, tails=tails, unrelated=unrelated)


def every_labeling(rng: Random, ref: Reference, N: int) -> Case:
    return code_case(rng, ref, [list(labels) for labels in product((0, 1), repeat=N)])


def with_changes(rng: Random, N: int, changes: int, first: int) -> list[int]:
    places, labels = set(rng.sample(range(1, N), changes)), [first]
    for place in range(1, N):
        labels.append(1 - labels[-1] if place in places else labels[-1])
    return labels


def some_labelings(rng: Random, ref: Reference, N: int, changes: list[int]) -> Case:
    labelings = [with_changes(rng, N, count, first) for count in changes for first in (0, 1)]
    return code_case(rng, ref, labelings)


@public("code_is_short_and_readable")
def whole_codes(rng: Random, variant: Variant, ref: Reference) -> Cases:
    yield from (every_labeling(rng, ref, N) for N in (2, 3, 4, 5))


@hidden("code_is_short_and_readable", at_home=ALL)
def long_labelings(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The code works for one point and for many, and from the least k to the largest."""
    yield every_labeling(rng, ref, 1)
    for N in rng.randint(7, 9), rng.randint(15, 17):
        yield some_labelings(rng, ref, N, [0, 1, 2, 3, 4, N - 2, N - 1])
    N = LONGEST_LABELING
    yield some_labelings(rng, ref, N, [0, 1, 2, rng.randint(9, 20), rng.randint(50, 70), N - 1])
    yield code_case(rng, ref, [with_changes(rng, N, N // 2, 0) for _ in range(3)], unrelated=True)
