"""The answers that students find, and the claims of the handout, the proof and the key."""

import math
import runpy
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

import pytest

from known import ROOT, reference

variation = runpy.run_path(str(ROOT / "solutions/03-sauer/variants.py"))
growth_checks = runpy.run_path(str(ROOT / "assignments/03-sauer/checks/growth.py"))
positive_sets = growth_checks["positive_sets"]
ref = reference("sauer")
reference_with = partial(reference, "sauer")


def cube(m):
    return list(product((0, 1), repeat=m))


def thresholds(m):
    return [(0,) * i + (1,) * (m - i) for i in range(m + 1)]


def intervals(m):
    ends = combinations_with_replacement(range(m + 1), 2)
    return {tuple(int(low <= i < high) for i in range(m)) for low, high in ends}


def unions(H1, H2):
    return {tuple(map(max, g, h)) for g in H1 for h in H2}


def dimension(H):
    return ref.vc_dimension(list(H))[0]


def test_variants_differ_in_two_tasks_or_more():
    variants = [variation["TEXTBOOK"], *variation["variants"](Random(0))]
    assert len(variants) > 24
    for one, other in combinations(variants, 2):
        assert len(vars(one).items() - vars(other).items()) >= 2


def line_labelings(line_class, m, k):
    """Built from the hypotheses, one interval, arc or change at a time."""
    pieces, found = intervals(m), {(0,) * m}
    if line_class == "switches":
        found.add((1,) * m)
        for _ in range(k):
            found = {tuple(map(int.__xor__, g, h)) for g in found for h in thresholds(m)}
        return found
    pieces = {row[i:] + row[:i] for row in pieces for i in range(m)}
    for _ in range(k):
        found = unions(found, pieces)
    return found


def most_on_the_line(line_class, m, k):
    if line_class in ("arcs", "switches"):
        return len(line_labelings(line_class, m, k))
    in_bin = thresholds if line_class == "binned_thresholds" else intervals
    placings = combinations_with_replacement(range(k + 1), m)
    return max(math.prod(len(in_bin(n)) for n in Counter(bins).values()) for bins in placings)


@pytest.mark.parametrize("line_class", variation["LINE_CLASSES"])
def test_growth_on_the_line(line_class):
    line_growth = reference_with(LINE_CLASS=line_class).line_growth
    for m, k in product(range(1, 9), (1, 2, 3)):
        assert line_growth(m, k) == most_on_the_line(line_class, m, k)


@pytest.mark.parametrize("line_class", variation["LINE_CLASSES"])
def test_no_class_on_the_line_meets_sauers_bound(line_class):
    line_growth = reference_with(LINE_CLASS=line_class).line_growth
    for k in range(1, 11):
        assert line_growth(100, k) not in [ref.phi(v, 100) for v in range(101)]


def plane_labelings(plane_class, points):
    """By trying hypotheses. On a grid of side 4, these slopes and bounds give every labeling."""
    bounds, normals = range(-3, 4), set(product(range(-6, 7), repeat=2)) - {(0, 0)}
    if plane_class == "quadrants":
        corners = product(bounds, repeat=2)
        return {tuple(x <= a and y <= b for x, y in points) for a, b in corners}
    if plane_class == "stumps":
        normals = {(1, 0), (-1, 0), (0, 1), (0, -1)}
    found = set()
    for a, b in normals:
        values = [a * x + b * y for x, y in points]
        for c in [0] if plane_class == "homogeneous" else [*values, math.inf]:
            found.add(tuple(value >= c for value in values))
    return found


@pytest.mark.parametrize("plane_class", variation["PLANE_CLASSES"])
def test_no_points_of_a_grid_beat_the_growth_function(plane_class):
    plane_growth, rng = reference_with(PLANE_CLASS=plane_class).plane_growth, Random(0)
    for m in range(1, 8):
        for _ in range(25):
            points = rng.choices(list(product(range(-1, 3), repeat=2)), k=m)
            count = len(plane_labelings(plane_class, points))
            assert len(positive_sets(plane_class, points)) == count <= plane_growth(m, 1)
            k = rng.randint(1, m)
            flattened = [(x, 0) for x, _ in points[:k]] + points[k:]
            assert len(plane_labelings(plane_class, flattened)) <= plane_growth(m, k)


@pytest.mark.parametrize("plane_class", ["quadrants", "stumps"])
def test_growth_function_is_the_most_over_all_orders(plane_class):
    plane_growth = reference_with(PLANE_CLASS=plane_class).plane_growth
    for k, m in combinations_with_replacement(range(1, 7), 2):
        heights = (
            [0] * k + [*range(-low, 0), *range(1, m - k - low + 1)] for low in range(m - k + 1)
        )
        orders = {order for each in heights for order in permutations(each)}
        counts = (len(positive_sets(plane_class, list(enumerate(order)))) for order in orders)
        assert max(counts) == plane_growth(m, k)


@pytest.mark.parametrize("plane_class", variation["PLANE_CLASSES"])
def test_best_points_reach_the_growth_function(plane_class):
    module = reference_with(PLANE_CLASS=plane_class)
    for k, m in combinations_with_replacement([*range(1, 11), 19, 20], 2):
        points = module.best_points(m, k)
        assert len(points) == m and sum(y == 0 for _, y in points) >= k
        assert len(positive_sets(plane_class, points)) == module.plane_growth(m, k)


@pytest.mark.parametrize("combination", variation["COMBINATIONS"])
def test_counterexamples(combination):
    module = reference_with(COMBINATION=combination)
    for v1, v2 in product((1, 2, 3), repeat=2):
        H1, H2 = module.sum_counterexample(v1, v2)
        meets = {tuple(map(min, g, h)) for g in H1 for h in H2}
        G = {"union": H1 | H2, "or": unions(H1, H2), "and": meets}[combination]
        assert [dimension(H) for H in (H1, H2, G)] == [v1, v2, v1 + v2 + 1]


def test_a_union_gains_at_most_one():
    for v1, v2 in product(range(12), repeat=2):
        m = v1 + v2 + 2
        assert ref.phi(v1, m) + ref.phi(v2, m) < 2**m


def test_known_complexities():
    assert ref.rademacher(thresholds(2)) == Fraction(3, 4)
    assert ref.rademacher(thresholds(4)) == Fraction(19, 32)
    assert ref.rademacher(list(intervals(5))) == Fraction(63, 80)
    assert round(ref.massart_bound(thresholds(4)), 2) == 0.90
    assert round(ref.massart_bound(list(intervals(5))), 2) == 1.05
    for m in range(1, 7):
        rest = (0,) * (m - 1)
        assert ref.rademacher([(0, *rest)]) == 0
        assert ref.rademacher([(0, *rest), (1, *rest)]) == Fraction(1, m)
        assert ref.rademacher(cube(m)) == 1


def test_massarts_lemma():
    rng = Random(0)
    for m in range(1, 7):
        for size in range(1, 2**m + 1):
            H = rng.sample(cube(m), size)
            assert ref.rademacher(H) <= ref.massart_bound(H)


IS_MEMBER = {
    "at_most_k": lambda row, k: sum(row) <= k,
    "exactly_k": lambda row, k: sum(row) == k,
    "histograms": lambda row, k: row[k:] == row[:-k],
    "nearly_constant": lambda row, k: sum(row) <= k or row.count(0) <= k,
}


@pytest.mark.parametrize("name", variation["RADEMACHER_CLASSES"])
def test_complexity_of_each_class(name):
    module = reference_with(RADEMACHER_CLASS=name)
    for k, m in combinations_with_replacement(range(1, 8), 2):
        H = [row for row in cube(m) if IS_MEMBER[name](row, k)]
        assert module.class_rademacher(m, k) == ref.rademacher(H)


def test_examples_of_the_handout():
    H = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1)]
    assert ref.vc_dimension(H) == (2, (0, 1)) and not ref.shatters(H, (0, 2))
    boxes = ref.labelings([(0, 0), (1, 2), (2, 1), (3, 3)])
    assert set(cube(4)) - boxes == {(1, 0, 0, 1), (1, 0, 1, 1), (1, 1, 0, 1)}
    H1, H2 = ref.sauer_split(list(boxes))
    assert sorted(H1) == cube(3)
    assert sorted(H1 - H2) == [(1, 0, 0), (1, 0, 1), (1, 1, 0)]
    assert (dimension(boxes), dimension(H2)) == (3, 2)
    assert round(ref.phi(4, 100), -6) == 4 * 10**6
    slab = ref.labelings(list(enumerate([0, 2, 6, 1, 3, 4, 5])))
    assert sum(row[:2] == (0, 1) and row[5:] == (1, 0) for row in slab) == 4
    assert all(dimension(cube(v + 1)[:-1]) == v for v in range(5))


# Three equally likely points, all labelled 0, so that a hypothesis errs where it says 1.
POINTS, CLASS = range(3), thresholds(3)


def error(h, sample):
    return Fraction(sum(h[x] for x in sample), len(sample))


def greatest_gap(sample, other):
    return max(error(h, other) - error(h, sample) for h in CLASS)


def samples_with_chances(n):
    counts = Counter(tuple(sorted(sample)) for sample in product(POINTS, repeat=n))
    return [(sample, Fraction(count, 3**n)) for sample, count in counts.items()]


def binomial_chance(n, p, holds):
    return sum(math.comb(n, b) * p**b * (1 - p) ** (n - b) for b in range(n + 1) if holds(b))


def test_mean_gap_is_at_most_the_mean_complexity():
    for n in range(1, 6):
        gap = complexity = 0
        for S, chance in samples_with_chances(n):
            gap += chance * greatest_gap(S, POINTS)
            complexity += chance * ref.rademacher([tuple(h[x] for x in S) for h in CLASS])
        assert 0 < gap <= complexity


@pytest.mark.parametrize(("n", "eps"), [(8, 0.5), (32, 0.25), (128, 0.125), (200, 0.5)])
def test_both_uses_of_hoeffding(n, eps):
    for risk in 0.1, 0.3, 0.5, 0.7, 0.9:
        flattered = binomial_chance(n, risk, lambda b, risk=risk: b / n < risk - eps / 2)
        assert flattered <= math.exp(-n * eps**2 / 2) <= 1 / 2
    for pairs in range(n + 1):  # those in which h errs on just one example
        tail = binomial_chance(pairs, 0.5, lambda b, pairs=pairs: (2 * b - pairs) / n > eps / 2)
        assert tail <= math.exp(-n * eps**2 / 8)


def test_ghost_sample_shows_a_gap_half_of_the_time():
    samples, eps = samples_with_chances(8), Fraction(1, 2)
    with_a_gap = [S for S, _ in samples if greatest_gap(S, POINTS) > eps]
    assert with_a_gap
    for S in with_a_gap:
        assert 1 / 2 <= sum(chance for T, chance in samples if greatest_gap(S, T) > eps / 2) < 1


def swapped(S, T, coins):
    pairs = [(t, s) if heads else (s, t) for s, t, heads in zip(S, T, coins)]
    return tuple(zip(*pairs))


def test_swaps_keep_the_distribution():
    both = list(product(product(POINTS, repeat=2), repeat=2))
    after = Counter(swapped(S, T, coins) for S, T in both for coins in cube(2))
    assert after == dict.fromkeys(both, 4)


def test_alike_on_the_sample_is_not_alike_in_risk():
    g, h, S = (0, 0, 1), (1, 1, 1), (2, 2)
    assert error(g, S) == error(h, S) and error(h, POINTS) - error(g, POINTS) > 1 / 2


def test_a_memoriser_refutes_the_bounds_without_a_ghost_or_a_half():
    n, eps, points = 3, 0.82, range(17)
    for S in combinations_with_replacement(points, n):
        memoriser = [int(x not in S) for x in points]
        assert error(memoriser, points) - error(memoriser, S) > eps
    assert n * eps**2 >= 2 and 2**n * math.exp(-2 * n * eps**2) < 1


def test_swaps_give_only_n_independent_terms():
    n, eps = 200, 0.5
    tail = binomial_chance(n, 0.5, lambda b: (2 * b - n) / n > eps / 2)
    assert tail > math.exp(-n * eps**2 / 4)


def test_alike_on_the_sample_is_not_alike_after_swaps():
    g, h, S, T = (0, 1, 1), (0, 0, 1), (0, 0), (1, 2)
    assert [g[x] for x in S] == [h[x] for x in S]
    for coins in cube(2):
        s, t = swapped(S, T, coins)
        assert error(g, t) - error(g, s) != error(h, t) - error(h, s)
