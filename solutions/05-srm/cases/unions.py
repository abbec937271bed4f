"""Cases for fitting a union of intervals, and for its risk."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, count
from random import Random
from typing import Any

from pacgrade.kit import Case, Cases, Reference, Variant, hidden, public

from .bounds import ALL

LARGEST_COST = 3  # in any variant
FAR = 10**30
MOST_EXAMPLES, MOST_INTERVALS = 5000, 12
HAIR = Fraction(1, 10**20)  # floats near 1 cannot show it
SPECK = Fraction(1, 10**400)  # less than any positive float


def spelled(rng: Random, labels: str) -> list[Any]:
    """A sample with these labels from left to right, shuffled. No position is also an index."""
    sample = list(enumerate(map(int, labels), len(labels) + rng.randint(2, 9)))
    return rng.sample(sample, len(sample))


def scattered(rng: Random, size: int, reach: int, denominator: int = 1) -> list[Any]:
    wholes = [rng.randint(-reach, reach) for _ in range(size)]
    return [
        (x if denominator == 1 else Fraction(x, denominator), rng.randint(0, 1)) for x in wholes
    ]


def close_calls(rng: Random, variant: Variant, fewest: int) -> Iterator[list[Any]]:
    """Two piles of examples at one x. Covering the first saves 1, and covering the second loses 1.

    With more than LARGEST_COST positives in each, every other ratio of costs misjudges one pile.
    """
    raised, missed = variant.costs
    for saving in (1, -1):
        positives = next(P for P in count(fewest) if (P * missed - saving) % raised == 0)
        x = rng.randint(10, 19)
        yield [(x, 1)] * positives + [(x, 0)] * ((positives * missed - saving) // raised)


def crowded(start: Any, gap: Any) -> Iterator[list[Any]]:
    """Examples `gap` apart, listed so that the positives are neighbours until properly sorted."""
    for examples in [(1, 1), (2, 0), (0, 0)], [(0, 1), (3, 1), (2, 0), (1, 0)]:
        yield [(start + place * gap, label) for place, label in examples]


def traps(rng: Random, variant: Variant) -> Iterator[list[Any]]:
    yield spelled(rng, "00")  # the empty union is best
    yield spelled(rng, "0110")  # both ends must be exact
    yield from (spelled(rng, labels) for labels in ("010", "001", "100"))  # single points
    yield spelled(rng, "110")  # an interval starts on the first example
    yield spelled(rng, "011")  # and ends on the last
    yield spelled(rng, "1110111")  # the second interval splits the first
    yield spelled(rng, "10001100011")  # the best two leave out the first
    yield from close_calls(rng, variant, 2)
    yield from close_calls(rng, variant, LARGEST_COST + 1)


def everyday_samples(rng: Random, variant: Variant) -> Iterator[list[Any]]:
    yield from traps(rng, variant)
    yield from (scattered(rng, size, 4) for size in (6, 9, 12))


def piled(rng: Random, runs: int) -> list[Any]:
    """Runs of either label in turn, each a pile at one x. Greedy choices go wrong on these."""
    sample = [(x - runs // 2, x % 2) for x in range(runs) for _ in range(rng.randint(1, 7))]
    return rng.sample(sample, len(sample))


def awkward_samples(rng: Random, variant: Variant) -> Iterator[list[Any]]:
    yield []
    yield from (spelled(rng, labels) for labels in ("0", "1", "111", "1010101"))
    yield spelled(rng, "11111000111011100011111")  # the best hole is not the first to pay
    yield from traps(rng, variant)
    yield from (scattered(rng, 20, 4), scattered(rng, 30, 40), scattered(rng, 12, 9, 7))
    yield from (piled(rng, runs) for runs in (8, 12, 16))
    yield from chain(crowded(0, Fraction(1, 2000)), crowded(1, HAIR), crowded(10**20, 1))
    yield from crowded(Fraction(rng.randint(1, 6), 7), SPECK)
    yield [(FAR, 1), (-FAR, 1), (0, 0), (FAR // 2, 1), (-FAR // 2, 0), (-1, 1)]
    yield [(x - FAR, label) for x, label in spelled(rng, "01100101")]


def long_and_tall(rng: Random) -> list[Any]:
    """The best interval is long, and bridges a long gap to reach a tall pile."""
    sample = spelled(rng, "0" + "1" * rng.randint(170, 190) + "0" * rng.randint(130, 150))
    return [(max(sample)[0] + 1, 1)] * 260 + sample


def large_sample(rng: Random, variant: Variant) -> list[Any]:
    """Positions seldom repeat and labels mostly alternate, so merging neighbours saves little.

    Stretches favour either label in turn, and are so many that every interval is of use.
    """
    longer = [round(3 * variant.costs[1 - y] / variant.costs[y]) for y in (0, 1)]
    labels: list[int] = []
    while len(labels) < MOST_EXAMPLES:
        favoured = len(labels) // 150 % 2
        labels += [favoured] * rng.choice((1, 1, 1, longer[favoured])) + [1 - favoured]
    sample = list(enumerate(labels[: MOST_EXAMPLES - 100], -MOST_EXAMPLES // 2))
    sample += [(x, rng.randint(0, 1)) for x, _ in rng.sample(sample, 100)]
    rng.shuffle(sample)
    return sample


def errors_case(ref: Reference, sample: list[Any], K: int) -> Case:
    positions, sums = ref.running_savings(sample)
    fits = [ref.best_union(positions, sums, k) for k in range(K + 1)]
    return Case(sample=sample, K=K, totals=ref.erm_errors(sample, K), fits=fits)


@public("totals_are_the_least")
def small_totals(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for sample in everyday_samples(rng, variant):
        yield errors_case(ref, sample, 2 + (len(sample) > 7))


@hidden("totals_are_the_least", weight=2, at_home=ALL)
def awkward_totals(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """Totals are right for no example, repeated positions, fractions and intervals to spare."""
    yield errors_case(ref, spelled(rng, "101"), 0)
    yield from (errors_case(ref, [], K) for K in (0, 12))
    yield errors_case(ref, spelled(rng, "1101"), 1)
    yield errors_case(ref, piled(rng, 30), MOST_INTERVALS)
    yield errors_case(ref, long_and_tall(rng), 2)
    for sample in awkward_samples(rng, variant):
        yield errors_case(ref, sample, rng.randint(3, 7))


@hidden("totals_are_the_least", at_home=1)
def large_totals(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """Totals are right, and come in time, on a large noisy sample."""
    yield errors_case(ref, large_sample(rng, variant), MOST_INTERVALS)


def fit_case(ref: Reference, sample: list[Any], k: int) -> Case:
    return Case(sample=sample, k=k, total=ref.erm_errors(sample, k)[k], fit=ref.erm_fit(sample, k))


def fit_cases(ref: Reference, samples: Iterator[list[Any]], budgets: list[int]) -> Cases:
    for sample in samples:
        places = len({x for x, _ in sample})
        yield from (fit_case(ref, sample, k) for k in budgets if k <= max(1, places // 2))


@public("union_is_optimal")
def small_fits(rng: Random, variant: Variant, ref: Reference) -> Cases:
    yield from fit_cases(ref, everyday_samples(rng, variant), [1, 2])


@hidden("union_is_optimal", weight=2, at_home=ALL)
def awkward_fits(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The fit is optimal for no example, close calls, fractions and intervals to spare."""
    yield from (fit_case(ref, spelled(rng, "10110"), k) for k in (0, 12))
    yield from fit_cases(ref, awkward_samples(rng, variant), [1, 2, 4])
    yield from (fit_case(ref, [], k) for k in (0, 12))
    yield from (fit_case(ref, piled(rng, 4 * k), k) for k in (3, 5, 7))
    yield fit_case(ref, long_and_tall(rng), 1)


@hidden("union_is_optimal", at_home=2)
def large_fits(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The fit is optimal, and comes in time, on a large noisy sample and on tall piles."""
    yield fit_case(ref, large_sample(rng, variant), MOST_INTERVALS)
    piles = [pile for _ in range(2) for pile in close_calls(rng, variant, LARGEST_COST + 1)]
    yield fit_case(ref, [(x, y) for x, pile in enumerate(piles) for _, y in pile], 4)


def length(union: list[Any]) -> Fraction:
    """Of the part of [0, 1] that it covers."""
    total, reached = Fraction(0), 0
    for low, high in sorted(union):
        if (start := max(low, reached)) < (end := min(high, 1)):
            total, reached = total + end - start, end
    return total


def risk_case(ref: Reference, intervals: list[Any], target: list[Any], noise: Fraction) -> Case:
    own, true, either = length(intervals), length(target), length(intervals + target)
    return Case(
        intervals=intervals,
        target=target,
        noise=noise,
        lengths=(own + true - either, either - true, either - own, 1 - either),
        risk=ref.population_risk(intervals, target, noise),
    )


def risk_traps(rng: Random, ref: Reference) -> Cases:
    a, b, c, d = (Fraction(x, 10) for x in sorted(rng.sample(range(1, 10), 4)))
    noise = Fraction(1, rng.randint(3, 10))
    yield risk_case(ref, [(a, c)], [], Fraction(0))  # false positives alone
    yield risk_case(ref, [], [(b, d)], Fraction(0))  # false negatives alone
    yield risk_case(ref, [(a, b)], [(a, b)], noise)
    yield risk_case(ref, [(a, b)], [(c, d)], noise)
    yield risk_case(ref, [(b, d), (a, c)], [(a, b)], noise)
    yield risk_case(ref, [(-1, b)], [(a, c)], noise)
    yield risk_case(ref, [(a, c)], [(b, 2)], noise)


def thin_risks(ref: Reference, gap: Fraction) -> Cases:
    """A hole and an overlap of width `gap`, with the later interval listed first."""
    a, noise = Fraction(1, 3), Fraction(1, 5)
    holed, overlapping = [(a + gap, 1), (0, a)], [(a + gap, 1), (a, a + 2 * gap)]
    yield risk_case(ref, holed, overlapping, noise)
    yield risk_case(ref, overlapping, holed, noise)


def tangled_risks(rng: Random, ref: Reference) -> Cases:
    """Each way for a union's intervals to meet, in the hypothesis and then in the target."""
    a, b, c, d, e, f = (Fraction(x, 17) for x in sorted(rng.sample(range(1, 17), 6)))
    unions: list[Any] = [
        [(a, f), (b, c), (d, e)],  # two inside one
        [(a, b), (e, f), (c, d), (a, e)],  # the last joins all the others
        [(a, d), (b, e), (c, f)],  # three share a stretch
        [(a, e), (a, b), (d, e), (a, e)],  # equal ends
        [(-2, 3)],
        [(-3, -1), (c, d), (2, 3)],
        [(0, 0), (c, c), (1, 1)],
    ]
    noise = Fraction(rng.randint(1, 5), 11)
    for union in unions:
        yield risk_case(ref, union, [(b, d)], noise)
        yield risk_case(ref, [(b, d)], union, noise)


def short_intervals(rng: Random, size: int) -> list[Any]:
    """So short that most of them matter to the union."""
    lows = rng.sample(range(1000), size)
    return [(Fraction(low, 1009), Fraction(low + rng.randint(1, 30), 1009)) for low in lows]


def loose_union(rng: Random, size: int, denominator: int) -> list[Any]:
    lows = [Fraction(rng.randint(-2, denominator + 1), denominator) for _ in range(size)]
    return [(low, low + Fraction(rng.randint(0, denominator // 3), denominator)) for low in lows]


@public("risk_is_exact")
def simple_risks(rng: Random, variant: Variant, ref: Reference) -> Cases:
    yield from risk_traps(rng, ref)
    yield risk_case(ref, loose_union(rng, 2, 10), list(variant.target), variant.noise)


@hidden("risk_is_exact", at_home=ALL)
def awkward_risks(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The risk is exact for empty, nested, touching and stray intervals, at any noise."""
    yield from risk_traps(rng, ref)
    a, b, c, d = (Fraction(x, 13) for x in sorted(rng.sample(range(1, 13), 4)))
    unions: list[Any] = [
        [],
        [(0, 1)],
        [(2, 3), (-3, -1)],
        [(a, d), (b, c)],
        [(a, b), (b, b), (b, c)],
    ]
    for intervals, target in zip(unions, unions[3:] + unions[:3]):
        yield risk_case(ref, intervals, target, variant.noise)
    yield risk_case(ref, [], [], variant.noise)
    yield from tangled_risks(rng, ref)
    yield from chain(thin_risks(ref, HAIR), thin_risks(ref, SPECK))
    yield risk_case(ref, [(-FAR, b)], [(a, FAR)], variant.noise)
    yield risk_case(ref, [(HAIR, 1 + HAIR)], [(-HAIR, 1 - HAIR)], HAIR)
    yield risk_case(ref, [(a, c)], [(b, d), (b, d)], Fraction(1, 2))
    yield risk_case(ref, loose_union(rng, 5, 17), loose_union(rng, 4, 12), Fraction(2, 7))
    yield risk_case(ref, short_intervals(rng, 20), short_intervals(rng, 4), variant.noise)
    yield risk_case(ref, [(a, c)], short_intervals(rng, 20), variant.noise)
