"""The mathematics that the handout, the proofs and the key of `rectangles` state."""

import math
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from known import reference
from paclab.guarding import harmful_sample
from paclab.plane import below_another, in_hull_of_others, is_within, on_grid

ref = reference("rectangles")
TARGET = ((0, 4), (0, 4))
CROSS = [(0, 2), (4, 2), (2, 0), (2, 4)]
GRID = list(product(range(-2, 3), repeat=2))

# Every member of each class that matters on GRID, straight from the statement's definition.
CLASSES = {
    "ring": [
        lambda x, y, r=r, R=R: r <= x * x + y * y <= R for r, R in product(range(9), repeat=2)
    ],
    "quadrant": [lambda x, y, a=a, b=b: x <= a and y <= b for a, b in GRID],
    "centred rectangle": [lambda x, y, a=a, b=b: -a <= x <= a and -b <= y <= b for a, b in GRID],
    "triangle": [
        lambda x, y, a=a, b=b, c=c: x >= a and y >= b and (x - a) + (y - b) <= c
        for (a, b), c in product(GRID, range(9))
    ],
}
MEMBERS = {
    shape: [{p for p in GRID if holds(*p)} for holds in members]
    for shape, members in CLASSES.items()
}
# Points that are each alone furthest out for one bound.
EXTREMES = {
    "ring": [(0, 0), (2, 2)],
    "quadrant": [(2, 0), (0, 2)],
    "centred rectangle": [(2, 0), (0, 2)],
    "triangle": [(-2, 0), (0, -2), (1, 1)],
    "polygon": [(2, -1), (-2, 1), (-1, 2), (1, -2), (1, 1), (-1, -1)],
}


def smallest_member(shape, sample):
    if shape == "polygon":
        forms = [lambda p: p[0], lambda p: p[1], sum]
        spans = [(f, min(map(f, sample)), max(map(f, sample))) for f in forms]
        return {p for p in GRID if all(low <= f(p) <= high for f, low, high in spans)}
    return set.intersection(*(member for member in MEMBERS[shape] if member >= set(sample)))


def missed_mass(shape, sample, positives):
    fit = smallest_member(shape, sample)
    return sum(mass for point, mass in positives if point not in fit)


def weighed(rng, points):
    weights = [rng.randint(1, 3) for _ in points]
    return [(x, Fraction(weight, sum(weights))) for x, weight in zip(points, weights)]


def fit_of(points):
    return ref.tightest_fit(list(zip(points, ref.predict(TARGET, points))))


def risk_of(points, atoms):
    return ref.exact_risk(fit_of(points), TARGET, atoms, [])


def chance(atoms, n, event):
    return sum(
        math.prod(mass for _, mass in draws) * event([x for x, _ in draws])
        for draws in product(atoms, repeat=n)
    )


@pytest.fixture(params=EXTREMES)
def shape(request, monkeypatch):
    monkeypatch.setattr(ref, "SHAPE", request.param)
    return request.param


def test_any_sample_that_meets_the_guard_regions_has_a_small_risk(shape):
    rng = Random(shape)
    for _ in range(8):
        positives, eps = weighed(rng, rng.sample(GRID, 8)), Fraction(rng.randint(1, 7), 10)
        regions = ref.guard_regions(positives, eps)
        assert all(sum(map(dict(positives).get, r)) * len(regions) >= eps for r in regions)
        for sample in set(map(frozenset, product(*regions))):
            assert missed_mass(shape, sample, positives) <= eps


def test_no_fewer_regions_are_enough(shape):
    points = EXTREMES[shape]
    assert len(points) == len(ref.extents((0, 0)))
    for point in points:
        assert point not in smallest_member(shape, set(points) - {point})


def test_the_search_for_a_harmful_sample_agrees_with_trying_them_all(shape):
    rng, verdicts = Random(shape), set()
    for _ in range(25):
        positives, eps = weighed(rng, rng.sample(GRID, 7)), Fraction(rng.randint(1, 7), 10)
        points, masses = zip(*positives)
        extents = list(map(ref.extents, points))
        outside = [
            [
                sum(1 << j for j, e in enumerate(extents) if e[side] > v)
                for side, v in enumerate(own)
            ]
            for own in extents
        ]
        regions = [rng.sample(range(7), rng.randint(1, 3)) for _ in range(rng.randint(1, 3))]
        risks = {
            sample: missed_mass(shape, [points[i] for i in sample], positives)
            for sample in product(*regions)
        }
        found = harmful_sample(regions, outside, masses, eps)
        assert bool(found) == (max(risks.values()) > eps)
        assert not found or risks[tuple(found[0])] == found[1] > eps
        verdicts.add(bool(found))
    assert verdicts == {True, False}


def in_triangle(p, a, b, c):
    def turn(u, v):
        return (v[0] - u[0]) * (p[1] - u[1]) - (v[1] - u[1]) * (p[0] - u[0])

    turns = [turn(a, b), turn(b, c), turn(c, a)]
    between = all(min(v) <= x <= max(v) for x, v in zip(p, zip(a, b, c)))
    return between and (min(turns) >= 0 or max(turns) <= 0)


def test_the_points_that_each_learner_gets_for_free():
    for points in combinations(product(range(3), repeat=2), 4):
        inner = [p for p in points if in_triangle(p, *(q for q in points if q != p))]
        assert in_hull_of_others(points) in (inner or [None])
        lower = [p for p, q in product(points, points) if p != q and p[0] <= q[0] and p[1] <= q[1]]
        assert below_another(points) in (lower or [None])


def test_the_size_under_noise_is_enough_where_every_strip_is_one_point():
    for eps, delta, eta in product([0.2, 0.02], [0.5, 0.01], [0, 0.5, 0.9]):
        sizes = []
        ref.learn_box(lambda n, sizes=sizes: sizes.append(n) or [], eps, delta, eta)
        seen = (1 - eta) * eps / 4
        assert 4 * (1 - seen) ** sizes[0] <= delta < 4 * math.exp(-seen * (sizes[0] - 1))


def test_the_handouts_examples():
    origin, patch = [((0, 0), Fraction(1, 2))], [(TARGET, Fraction(1, 32))]
    assert ref.exact_risk(((1, 4), (0, 2)), TARGET, origin, patch) == Fraction(13, 16)
    quarters = [(x, Fraction(1, 4)) for x in ("a", "b", "ab", "")]
    assert chance(quarters, 2, lambda xs: len(set("".join(xs))) < 2) == Fraction(7, 16)
    runs = [Fraction(k, 100) for k in range(1, 41)]
    assert ref.error_curve({9: runs})[0][2] == runs[37]


def test_a_strip_can_weigh_1_however_light_the_points():
    side = [((0, Fraction(j, 50)), Fraction(1, 200)) for j in range(200)]
    assert ref.strips(side, TARGET, Fraction(1, 10))[0] == 0


def test_at_most_four_examples_are_essential_and_they_give_the_mean_risk():
    def essential(xs):
        others = [xs[:i] + xs[i + 1 :] for i in range(len(xs))]
        return sum(
            ref.predict(fit_of(rest), [x]) != ref.predict(TARGET, [x])
            for x, rest in zip(xs, others)
        )

    points = [*CROSS, (0, 0), (2, 2), (9, 9)]
    assert max(essential(list(xs)) for xs in combinations([*points, (0, 2)], 6)) == 4
    atoms = weighed(Random(0), points[2:])
    mean_risk = chance(atoms, 3, lambda xs: risk_of(xs, atoms))
    assert mean_risk == chance(atoms, 4, essential) / 4


def test_the_steps_of_the_finite_bound():
    n, eps = 2, Fraction(2, 5)
    atoms = [(x, Fraction(1, 4)) for x in range(4)]
    bad = [set(errors) for errors in combinations(range(4), 2)]  # each has risk 1/2
    each = [chance(atoms, n, errors.isdisjoint) for errors in bad]
    some = chance(atoms, n, lambda xs: any(errors.isdisjoint(xs) for errors in bad))
    every = chance(atoms, n, lambda xs: all(errors.isdisjoint(xs) for errors in bad))
    assert 1 - eps * n < max(each) <= (1 - eps) ** n < some == 1
    assert some < sum(each) <= len(bad) * (1 - eps) ** n <= len(bad) * math.exp(-eps * n)
    assert every != math.prod(each)
    assert chance(atoms, n, lambda xs: sum(errors.isdisjoint(xs) for errors in bad) > 1) > 0


def test_the_steps_of_the_compression_bound():
    """In one dimension, where k = 2."""
    n, k, eps = 3, 2, Fraction(7, 10)
    atoms = [((x, 0), Fraction(1, 4)) for x in range(4)]
    sets = list(combinations(range(n), k))

    def misleads(xs, chosen):
        kept = [xs[i] for i in chosen]
        return risk_of(kept, atoms) > eps and all(ref.predict(fit_of(kept), xs))

    def is_compressed(xs):
        return any(fit_of([xs[i] for i in chosen]) == fit_of(xs) for chosen in sets)

    each = [chance(atoms, n, lambda xs, chosen=chosen: misleads(xs, chosen)) for chosen in sets]
    some = chance(atoms, n, lambda xs: any(misleads(xs, chosen) for chosen in sets))
    assert chance(atoms, n, is_compressed) == 1
    assert chance(atoms, n, lambda xs: risk_of(xs, atoms) > eps) <= some < sum(each)
    assert (1 - eps) ** n < max(each) <= (1 - eps) ** (n - k)
    assert 1 - some != math.prod(1 - p for p in each)
    assert chance(atoms, n, lambda xs: sum(x in (min(xs), max(xs)) for x in xs) != k) > 0
    assert chance(atoms, n, lambda xs: risk_of(xs, atoms) > 0) > 0


def test_the_compression_bound_needs_its_union_over_the_sets():
    """On a uniform line, the fit's risk is above ε if at most one example is in a length ε."""
    n, eps = 100, 0.05
    fails = (1 - eps) ** n + n * eps * (1 - eps) ** (n - 1)
    assert (1 - eps) ** (n - 2) < fails <= math.comb(n, 2) * (1 - eps) ** (n - 2)


@pytest.mark.parametrize("bits", [3, 500])
def test_the_grid_keeps_the_places_and_its_scale_stays_small(bits):
    points = [(j - Fraction(1, 2**bits + j), Fraction(j, 7)) for j in range(40)]
    places, target, scale = on_grid(((1, 1), (1, -1)), points, TARGET)
    exact = [(x + y, x - y) for x, y in points]
    assert places == [(scale * s, scale * t) for s, t in exact]
    assert [is_within(place, target) for place in places] == [ref.holds(TARGET, x) for x in exact]
    assert scale.bit_length() < 1000
