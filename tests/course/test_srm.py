import math
from collections import Counter
from fractions import Fraction
from importlib import import_module
from itertools import groupby, pairwise, permutations, product
from random import Random

import mpmath
import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from known import ROOT, exact, known, reference
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.trials import Trials
from pacgrade.runtime.formats.course_code import import_path
from paclab.edges import floats_confuse
from paclab.labelled_line import mislabelled

ref = reference("srm")
(assignment,) = Course(ROOT).assignments(["srm"])
variation = assignment.variation
figures = import_path("srm_figures", assignment.folder / "figures.py")
import_path("srm_cases", assignment.solutions / "cases")
cases, bounds = import_module("srm_cases.unions"), import_module("srm_cases.bounds")
DELTA = Fraction(1, 20)


def reference_for(variant):
    return VariantSource(assignment, "v01", variant, "").module


def with_costs(costs):
    return variation.variant_at(variation.COSTS.index(costs), 0)


BY_COSTS = {(1, 1): ref} | {x: reference_for(with_costs(x)) for x in [(1, 2), (2, 1), (3, 2)]}


def total_cost(predicts, sample, costs):
    return sum(costs[y] for x, y in sample if predicts(x) != y)


def every_labeling(sample, costs):
    """(intervals needed, total cost) for each way to label the sample's positions."""
    positions = sorted({x for x, _ in sample})
    for labels in product((0, 1), repeat=len(positions)):
        runs = sum(label for label, _ in groupby(labels))
        yield runs, total_cost(dict(zip(positions, labels)).get, sample, costs)


def assert_fit_costs(module, sample, k, total):
    fit = module.erm_fit(sample, k)
    assert len(fit) <= k
    assert total_cost(lambda x: any(a <= x <= b for a, b in fit), sample, module.COSTS) == total


@known("interval_erm")
def test_least_mistakes(given, expected):
    sample = list(zip(given["x"], given["labels"]))
    assert ref.erm_errors(sample, given["K"]) == expected["mistakes"]
    labelings = list(every_labeling(sample, (1, 1)))
    for k, (least, ways) in enumerate(zip(expected["mistakes"], expected["minimisers"])):
        assert_fit_costs(ref, sample, k, least)
        assert sum(runs <= k and cost == least for runs, cost in labelings) == ways


@known("interval_risk")
def test_population_risk(given, expected):
    given = exact(given)
    assert ref.population_risk(given["h"], given["target"], given["noise"]) == exact(expected)


@known("srm")
def test_penalties_and_choice(given, expected):
    n, totals = given["n"], given["mistakes"]
    penalties = [ref.penalty(n, k, exact(given["delta"])) for k in range(1, len(totals) + 1)]
    assert penalties == pytest.approx(list(map(float, expected["penalties"])), rel=0, abs=1e-12)
    assert ref.srm_select(totals, n, penalties) == expected["k"]


@known("finite_class_sizes")
def test_four_sizes(given, expected):
    names = "realizable", "one_sided", "two_sided", "erm_excess"
    assert dict(zip(names, ref.sample_sizes(**exact(given)))) == expected


@known("pair_confusion")
def test_pair(given, expected):
    given, expected = exact(given), exact(expected)
    row = ref.pair(given["n"], float(given["p"]), float(given["eps"]))[-1]
    assert row == pytest.approx((expected["fewer"], expected["tie"]), rel=1e-14)


def test_one_sided_size_does_not_bound_the_excess_risk():
    _, one_sided, _, excess = ref.sample_sizes(2, Fraction(1, 10), DELTA)
    rows = ref.pair(excess, 0.4495, 0.101)
    binomial = sum(math.comb(185, j) * 0.5505**j * 0.4495 ** (185 - j) for j in range(93))
    assert sum(rows[one_sided]) == pytest.approx(binomial)
    assert round(binomial, 4) == 0.0839
    assert sum(rows[excess]) < DELTA


@pytest.mark.parametrize(
    ("p", "sizes"),
    [
        (0.0, [29, 59, 119]),
        (0.2, [143, 505, 1878]),
        (0.1, [88, 287, 1010]),
    ],
)
def test_sizes_that_expose_the_worse_hypothesis(p, sizes):
    assert [ref.first_safe_size(p, eps, 0.05) for eps in (0.1, 0.05, 0.025)] == sizes


modules = st.sampled_from(list(BY_COSTS)).map(BY_COSTS.get)
levels = st.integers(1, 99).map(lambda x: Fraction(x, 100))
samples = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 1)), max_size=12)
ends = st.integers(-2, 10).map(lambda x: Fraction(x, 8))
unions = st.lists(st.tuples(ends, ends).map(sorted), max_size=4)


def assert_least_sizes(module, M, eps, delta):
    with mpmath.workdps(50):
        gap = mpmath.mpf(eps.numerator) / (eps.denominator * max(module.COSTS))
        tails = [(M, gap), (M, 2 * gap**2), (2 * M, 2 * gap**2), (2 * M, gap**2 / 2)]
        for n, (events, rate) in zip(module.sample_sizes(M, eps, delta), tails):
            assert (
                events * mpmath.exp(-n * rate)
                <= float(delta)
                < events * mpmath.exp(rate - n * rate)
            )


@for_all(modules, st.integers(1, 2**2000), levels, levels)
def test_each_size_is_the_least_that_meets_its_bound(module, M, eps, delta):
    assert_least_sizes(module, M, eps, delta)


@for_all(modules, st.integers(1, 10**9), levels, levels)
def test_radius_falls_to_eps_at_the_two_sided_size(module, M, eps, delta):
    n = module.sample_sizes(M, eps, delta)[2]
    assert module.radius(M, n, delta) <= eps
    assert n == 1 or module.radius(M, n - 1, delta) > eps


@for_all(st.integers(0, 5), st.integers(0, 4), st.integers(1, 8))
def test_pair_counts_every_sample(n, p, eps):
    p, eps = p / 16, eps / 16
    chance, distribution = {-1: p, 0: 1 - 2 * p - eps, 1: p + eps}, Counter()
    for steps in product(chance, repeat=n):
        distribution[max(-1, min(1, sum(steps)))] += math.prod(map(chance.get, steps))
    assert ref.pair(n, p, eps)[n] == (distribution[-1], distribution[0])


@for_all(modules, samples)
def test_erm_matches_every_labeling(module, sample):
    labelings = list(every_labeling(sample, module.COSTS))
    for k, total in enumerate(module.erm_errors(sample, 5)):
        assert total == min(cost for runs, cost in labelings if runs <= k)
        assert_fit_costs(module, sample, k, total)


@for_all(modules, unions, unions)
def test_risk_is_the_error_on_a_sample_that_spells_out_the_law(module, intervals, target):
    clean = [
        (x, int(any(a <= x <= b for a, b in target)))
        for x in [Fraction(i, 16) for i in range(1, 16, 2)]
    ]
    sample = clean * 3 + [(x, 1 - y) for x, y in clean]
    _, error, _ = module.validate([intervals], sample, DELTA)
    assert module.population_risk(intervals, target, Fraction(1, 4)) == error


@for_all(modules, st.integers(1, 60))
def test_penalty_grows_with_k_and_covers_the_true_growth(module, n):
    assert all(a < b for a, b in pairwise(module.penalty(n, k, DELTA) for k in range(1, 40)))
    for k in range(1, 40):
        labelings = sum(math.comb(n, j) for j in range(2 * k + 1))
        assert math.log(labelings) <= module.log_growth(n, k) + 1e-12


def test_weights_add_up_to_one():
    assert sum(map(ref.weight, range(1, 101))) == 1 - Fraction(1, 101)


def test_close_calls_tell_every_two_variants_apart():
    for own, other in permutations(variation.COSTS, 2):
        gain, loss = cases.close_calls(Random(0), with_costs(own), cases.LARGEST_COST + 1)
        savings = [sum(other[1] if y else -other[0] for _, y in pile) for pile in (gain, loss)]
        assert savings[0] < 0 or savings[1] > 0


@for_all(unions, st.lists(st.tuples(ends, st.integers(0, 1))))
def test_mislabelled_counts_both_ends(intervals, sample):
    wrong = [(x, y) for x, y in sample if ref.covers(intervals, x) != y]
    assert mislabelled(intervals, sample) == wrong


def test_floats_confuse_only_distinct_numbers_that_round_alike():
    assert floats_confuse([1, 1 + cases.HAIR])
    assert floats_confuse([Fraction(1, 3), 1 / 3])
    assert not floats_confuse([1, 1, Fraction(1, 2000), 10**400, math.inf])


@for_all(modules, samples, st.sampled_from([Fraction(1, 2000), cases.HAIR, cases.SPECK]))
def test_erm_depends_on_the_order_of_positions_alone(module, sample, gap):
    squeezed = [(1 + x * gap, y) for x, y in sample]
    totals = module.erm_errors(sample, 3)
    assert module.erm_errors(squeezed, 3) == totals
    assert_fit_costs(module, squeezed, 3, totals[3])


@pytest.mark.parametrize(("n", "margin"), [(59, -2e-7), (60, 2e-7)])
def test_there_is_a_case_whose_answer_is_60(n, margin):
    (case,) = bounds.close_shave(ref, n, margin)
    assert len(case.chances) - 1 == 60


@pytest.mark.parametrize("costs", [(1, 1), (2, 1), (3, 2)], ids=str)
def test_barely_whole_sizes_are_rounded_the_right_way(costs):
    for case in bounds.barely_whole_sizes(Random(0), BY_COSTS[costs]):
        assert_least_sizes(BY_COSTS[costs], case.M, case.eps, case.delta)


@pytest.mark.parametrize("costs", [(1, 1), (1, 2), (2, 1)], ids=str)
def test_the_large_sample_stays_large_when_merged_and_uses_every_interval(costs):
    module = reference_for(with_costs(costs))
    sample = cases.large_sample(Random(0), with_costs(costs))
    assert len(list(groupby(y for _, y in sorted(sample)))) > 3000
    assert all(a > b for a, b in pairwise(module.erm_errors(sample, 12)))


@pytest.fixture(scope="module")
def first_failure():
    """The first failing case set of a task, after one edit of the reference."""
    with Trials(assignment, 0, "verify") as trials:
        ((source, frozen),) = trials.variants

        def grade(task, old, new):
            code = source.source_with()
            assert code.count(old) == 1
            result = trials.grade(frozen, code.replace(old, new), [task])
            return next(each for each in result.case_sets if not each.passed)

        yield grade


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("finite_class", "math.ceil(one_tail / scaled)", "int(one_tail / scaled)", "one short"),
        ("finite_class", "one_tail / (2 * scaled**2)", "one_tail / scaled**2", "twice"),
        ("pair", "1 - 2 * p - eps", "(1 - 2 * p - eps) / 2", "neither errs"),
        ("pair", "eps), N + 1))", "eps), N))", "one short"),
        ("erm_errors", "sum(label for _, label in sample)", "len(sample)", "the same amount"),
        (
            "erm_errors",
            "savings_table(sums, K)]",
            "savings_table(sums, K)[:-1] + [[0]]]",
            "back at",
        ),
        ("erm_fit", "(positions[start], positions[end - 1])", "(start, end)", "as indices"),
    ],
)
def test_hints_that_one_case_proves(first_failure, task, old, new, words):
    assert words in first_failure(task, old, new).hint


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        (
            "pair",
            "float(distribution[:n].sum()), float(distribution[n])",
            "float(distribution[n])",
            "(fewer, tie)",
        ),
        ("validate", "min(errors), slack", "slack", "(index, error, slack)"),
        ("compare", "choose(validation_errors)", "1", "Validation's choice"),
    ],
)
def test_a_wrong_shape_names_its_part(first_failure, task, old, new, words):
    assert words in first_failure(task, old, new).reason


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("erm_errors", "sorted(saving)", "sorted(x for x in saving if x > -(10**18))"),
        ("erm_fit", "[saving[x] for x", "[min(saving[x], 127) for x"),
        ("population_risk", "in intervals:", "in intervals[:10]:"),
        ("srm_select", "zip(totals, penalties)", "zip(totals[:100], penalties)"),
        ("validate", "min(errors), slack", "min(errors).limit_denominator(1000), slack"),
        ("validate", "2 * len(candidates)", "2 * len(set(map(tuple, candidates)))"),
        ("compare", "scores.index(min(scores))", "scores.index(min(scores[:20]))"),
    ],
)
def test_caps_and_sentinels_fail_a_public_check(first_failure, task, old, new):
    failure = first_failure(task, old, new)
    assert not failure.hidden
    assert failure.outcome == "wrong"


def test_a_code_that_numbers_labelings_as_they_come_fails(first_failure):
    remembers = """
seen = {}

def encode(labels):
    k = fixed_encode(labels).index("0")
    known = seen.setdefault((len(labels), k), {})
    index = known.setdefault(tuple(labels), len(known))
    return "1" * k + "0" + bin(2 ** index_bits(len(labels), k) + index)[3:]

def decode(bits, N):
    k = bits.index("0")
    return list(seen[N, k])[int(bits[k : k + 1 + index_bits(N, k)], 2)]

def fixed_decode("""
    failure = first_failure("prefix_code", "def decode(", "fixed_encode = encode" + remembers)
    assert "order of the calls" in failure.reason
    assert not failure.hidden


def choices(module, experiment):
    """SRM's k and validation's. The tasks that choose alone must agree with `compare`."""
    train, holdout, fits, penalties, _ = experiment
    _, (by_srm, _), (by_validation, _) = module.compare(*experiment)
    totals = module.erm_errors(train, len(fits))[1:]
    assert module.srm_select(totals, len(train), penalties) == by_srm
    assert module.validate(fits, holdout, DELTA)[0] + 1 == by_validation
    return by_srm, by_validation


CONTRAST = pytest.mark.parametrize(("n", "by_srm"), [(500, 1), (10_000, 3)])


@CONTRAST
def test_srm_needs_the_larger_sample_and_validation_does_not(n, by_srm):
    assert choices(ref, figures.experiment(ref, variation.TEXTBOOK, n)) == (by_srm, 3)


@pytest.mark.slow
@CONTRAST
@pytest.mark.parametrize("costs", variation.COSTS, ids=str)
def test_every_variants_figure_shows_the_contrast(costs, n, by_srm):
    variant = with_costs(costs)
    module = reference_for(variant)
    experiment = figures.experiment(module, variant, n)
    assert choices(module, experiment) == (by_srm, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("n", "by_srm", "runs"), [(500, 1, 24), (10_000, 3, 4)])
@pytest.mark.parametrize("costs", variation.COSTS, ids=str)
def test_the_contrast_is_no_accident_of_the_figures_sample(costs, n, by_srm, runs):
    """Validation is never short of intervals, but now and then it takes a spare one."""
    picks = []
    for seed in range(100, 100 + runs):
        variant = with_costs(costs)
        module = reference_for(variant)
        picks.append(choices(module, figures.experiment(module, variant, n, seed)))
    srm, validation = zip(*picks)
    assert set(srm) == {by_srm}
    assert min(validation) == 3
    assert validation.count(3) > runs / 2
