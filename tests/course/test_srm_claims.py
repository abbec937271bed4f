"""The mathematics of the find, refute and prove tasks of `srm`, against enumeration."""

import math
from collections import Counter
from fractions import Fraction
from importlib import import_module
from itertools import combinations, groupby, pairwise, product
from random import Random
from types import SimpleNamespace

import pytest

from known import ROOT, reference
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.kit import Wrong
from pacgrade.runtime.formats.course_code import import_path

ref = reference("srm")
(assignment,) = Course(ROOT).assignments(["srm"])
variation = assignment.variation
import_path("srm_claim_cases", assignment.solutions / "cases")
cases = import_module("srm_claim_cases.selection")
import_path("srm_checks", assignment.folder / "checks")
checks = import_module("srm_checks.selection")
DELTA = Fraction(1, 20)


def variant_with(**options):
    return SimpleNamespace(**vars(variation.TEXTBOOK) | options)


def reference_with(**options):
    return VariantSource(assignment, "v01", variant_with(**options), "").module


QUANTITIES = {
    "least": lambda counts, n: min(counts),
    "three_labels": lambda counts, n: min(counts),
    "runner_up": lambda counts, n: sorted(counts)[1],
    "negations": lambda counts, n: min(*counts, *(n - count for count in counts)),
    "spread": lambda counts, n: max(counts) - min(counts),
}


@pytest.mark.parametrize("quantity", variation.QUANTITIES)
def test_selection_mean_averages_over_every_way_to_guess(quantity):
    module, labels = reference_with(quantity=quantity), 3 if quantity == "three_labels" else 2
    for M, n in (2, 1), (2, 2), (2, 4), (3, 3), (4, 2):
        mistakes = [n - guesses.count(0) for guesses in product(range(labels), repeat=n)]
        values = [QUANTITIES[quantity](counts, n) for counts in product(mistakes, repeat=M)]
        assert module.selection_mean(M, n) == Fraction(sum(values), n * len(values))


def test_numbers_in_the_text():
    assert ref.selection_mean(2, 2) == Fraction(5, 16)
    assert ref.selection_mean(3, 4) == Fraction(151, 512)
    assert round(float(ref.selection_mean(1000, 100)), 5) == 0.33928
    assert Fraction(sum(map(max, product(range(1, 7), repeat=3))), 216) == Fraction(119, 24)
    assert ref.pair(2, 0.25, 0.25)[2][1] == 5 / 16
    assert round(ref.penalty(500, 1, DELTA), 2) == 0.52
    with_two = [labels for labels in product((0, 1), repeat=5) if sum(labels) == 2]
    assert (with_two.index((0, 1, 0, 1, 0)), len(with_two)) == (4, 10)


def chances_by_listing(chances, eps, n):
    """That ERM may pick a hypothesis over eps worse, and that one of risk over eps survives."""
    outcomes = dict(zip([(1, 0), (0, 1), (1, 1), (0, 0)], [*chances, 1 - sum(chances)]))
    risks = [chances[0] + chances[2], chances[1] + chances[2]]
    excess = survival = 0
    for sample in product(outcomes, repeat=n):
        chance, counts = math.prod(map(outcomes.get, sample)), list(map(sum, zip(*sample)))
        both = list(zip(counts, risks))
        excess += chance * any(c == min(counts) and r > min(risks) + eps for c, r in both)
        survival += chance * any(c == 0 and r > eps for c, r in both)
    return excess, survival


@pytest.mark.parametrize("tenths", [(0, 3, 0), (0, 3, 2), (4, 6, 0), (5, 2, 1), (1, 4, 0)], ids=str)
@pytest.mark.parametrize("n", [1, 4, 5])
def test_the_checks_chances_count_every_sample(tenths, n):
    chances, eps = [Fraction(x, 10) for x in tenths], Fraction(1, 10)
    excess, survival = chances_by_listing(chances, eps, n)
    assert Fraction(*checks.chance_of_survival(chances, eps, n)) == survival
    assert Fraction(*checks.chance_of_excess(chances, eps, n, delta=excess)) == excess
    rounded = Fraction(*checks.chance_of_excess(chances, eps, n, delta=Fraction(2)))
    assert abs(rounded - excess) < 1e-14


@pytest.mark.parametrize(
    ("low", "high", "scale"), [(49, 50, 99), (1, 2, 7000), (33, 34, 101), (1, 8, 9), (0, 1, 2000)]
)
def test_rounding_stays_far_from_changing_a_verdict(low, high, scale):
    args = Fraction(low, scale), Fraction(high, scale), 4000
    failing, ways = checks.lower_half_of_power(*args)
    assert abs(checks.rounded_lower_half(*args) - failing / ways) < checks.TOO_CLOSE / 1000


def judge(claim, answer, eps, delta):
    variant = variant_with(claim=claim)
    student = SimpleNamespace(counterexample=lambda eps, delta: answer)
    checks.claim_fails(student, cases.claim_case(variant, eps, delta), variant)


def test_the_keys_counterexample_needs_a_small_delta():
    eps = Fraction(1, 10)
    answer = ref.counterexample(eps, DELTA)
    failing, ways = checks.chance_of_excess(answer, eps, 185, DELTA)
    assert round(failing / ways, 4) == 0.0839
    with pytest.raises(Wrong, match="no counterexample"):
        judge("one_sided", answer, eps, Fraction(1, 5))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((-1, 1, 0), "negative"),
        ((1, 1, 0), "at most 1"),
        ((Fraction(1, 10**51), Fraction(1, 2), 0), "denominator"),
        ((0, 0, 1), "at most ε"),
        ((0, 1), "only h1 errs"),
    ],
)
def test_what_is_no_distribution_or_breaks_no_promise_fails(answer, words):
    with pytest.raises(Wrong, match=words):
        judge("one_sided", answer, Fraction(1, 10), DELTA)


@pytest.mark.slow
@pytest.mark.parametrize("claim", variation.CLAIMS)
def test_the_reference_refutes_every_case_that_can_be_drawn(claim):
    module = reference_with(claim=claim)
    least, most = cases.thousandths_of_eps(variant_with(claim=claim))
    all_eps = [Fraction(thousandths, 1000) for thousandths in range(least, most + 1)]
    if claim in cases.TINY_EPS:
        all_eps.append(cases.TINY_EPS[claim])
    for eps, odds in product(all_eps, [20, *range(30, 61), 100]):
        delta = Fraction(1, odds)
        judge(claim, module.counterexample(eps, delta), eps, delta)


PIECES = {
    "intervals": lambda labels: sum(label for label, _ in groupby(labels)),
    "changes": lambda labels: len(list(groupby(labels))) - 1,
    "arcs": lambda labels: sum(labels[i - 1] < labels[i] for i in range(len(labels))),
}


@pytest.mark.parametrize("pieces", variation.PIECES)
def test_the_code_is_prefix_free_and_as_long_as_counting_says(pieces):
    module, k_of = reference_with(pieces=pieces), PIECES[pieces]
    for N in range(1, 10):
        labelings = [list(labels) for labels in product((0, 1), repeat=N)]
        counts, words = Counter(map(k_of, labelings)), list(map(module.encode, labelings))
        for labels, word in zip(labelings, words):
            k = k_of(labels)
            assert len(word) == k + 1 + math.ceil(math.log2(counts[k]))
            assert module.decode(word + "10", N) == labels
        assert not any(b.startswith(a) for a, b in pairwise(sorted(words)))
        assert sum(Fraction(1, 2 ** len(word)) for word in words) <= 1


@pytest.mark.parametrize("pieces", variation.PIECES)
def test_the_chosen_bound_spends_its_codewords_part_of_delta(pieces):
    module, labels = reference_with(pieces=pieces), [0, 1, 1, 0, 0, 0, 1, 0, 0]
    k = PIECES[pieces](labels)
    chosen, bound = module.mdl_choice([Fraction(1)] * k + [Fraction(1, 8)], 400, 9, DELTA)
    assert chosen == k
    tail = math.exp(-2 * 400 * (bound - 1 / 8) ** 2)
    assert tail == pytest.approx(DELTA / 2 ** len(module.encode(labels)), rel=1e-9)


def test_hoeffding_fails_for_the_pick_on_coin_flip_labels():
    """Every risk is 1/2, and SRM's pick errs no more than the fit with one interval."""
    n = 12
    limit = n * (1 / 2 - math.sqrt(math.log(1 / DELTA) / (2 * n)))
    samples = [list(enumerate(labels)) for labels in product((0, 1), repeat=n)]
    assert sum(ref.erm_errors(sample, 1)[1] < limit for sample in samples) > len(samples) / 10


def objectives(sample, K):
    n, totals = len(sample), ref.erm_errors(sample, K)
    return {k: totals[k] / n + ref.penalty(n, k, DELTA) for k in range(1, K + 1)}


def test_srm_does_not_minimise_risk_plus_penalty():
    """The three points are equally likely, so leaving out the last has risk 1/3."""
    sample = [(1, 1)] * 250 + [(2, 0)] * 249 + [(3, 1)]
    scores = objectives(sample, 3)
    assert min(scores, key=scores.get) == 1
    assert ref.erm_errors(sample, 2)[1:] == [1, 0]
    assert 1 / 3 + ref.penalty(500, 1, DELTA) > ref.penalty(500, 2, DELTA)


def test_on_w_the_fit_need_not_have_the_least_risk():
    """There is one point, whose label is 1 with probability 0.6. The fit has risk 0.6, not 0.4."""
    sample = [(0, 1)] * 249 + [(0, 0)] * 251
    assert ref.erm_errors(sample, 1) == [249, 249]
    assert ref.penalty(500, 1, DELTA) > 0.6 - 249 / 500


def test_a_large_class_can_deviate_while_the_first_does_not():
    """Labels are coin flips, so every risk is 1/2. This sample has them in six runs."""
    n = 3000
    sample = [(x, x // 500 % 2) for x in range(n)]
    negated = [(x, 1 - label) for x, label in sample]
    least, most = ref.erm_errors(sample, 1)[1] / n, 1 - ref.erm_errors(negated, 1)[1] / n
    assert max(1 / 2 - least, most - 1 / 2) < ref.penalty(n, 1, DELTA)
    assert 1 / 2 - ref.erm_errors(sample, 3)[3] / n > ref.penalty(n, 3, DELTA)


@pytest.mark.parametrize("n", [10_000, 40_000])
def test_a_fourth_interval_saves_only_a_few_mistakes(n):
    rng, variant = Random(n), variation.TEXTBOOK
    target = [(float(low) * n, float(high) * n) for low, high in variant.target]
    clean = [any(low <= x <= high for low, high in target) for x in range(n)]
    sample = [(x, int(y != (rng.random() < float(variant.noise)))) for x, y in enumerate(clean)]
    totals, scores = ref.erm_errors(sample, 4), objectives(sample, 4)
    assert 0 < totals[3] - totals[4] < math.log(n)
    assert min(scores, key=scores.get) == 3


@pytest.mark.parametrize("seed", ["", "2027"])
def test_any_two_variants_differ_in_their_costs_or_in_two_other_options(seed):
    variants = [variation.TEXTBOOK, *assignment.all_variants(seed)]
    assert len(variants) == 25
    for one, other in combinations(map(vars, variants), 2):
        changed = [name for name in ("quantity", "claim", "pieces") if one[name] != other[name]]
        assert one["costs"] != other["costs"] or len(changed) >= 2
