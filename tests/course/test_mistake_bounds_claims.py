"""The handout's, proof's and key's claims, and the checks that accept any counterexample."""

import math
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, product
from random import Random
from types import SimpleNamespace

import pytest
import tomli

from known import ROOT, reference
from pacgrade.authoring.course.assignment import Assignment, Course
from pacgrade.kit import Case, Variant, Wrong

ref = reference("mistake_bounds")
assignment = Assignment(Course(ROOT), ROOT / "assignments/06-mistake_bounds")
with_constants = partial(reference, "mistake_bounds")


def as_received(answer):
    return tuple(map(as_received, answer)) if isinstance(answer, list | tuple) else answer


def complaint(check, answer, case, **variant):
    """Why the check refuses this answer, or ""."""
    declared = assignment.checks[check]
    student = SimpleNamespace(**{declared.about[0]: lambda *args: as_received(answer)})
    try:
        declared.function(student, case, Variant(**variant))
    except Wrong as wrong:
        return str(wrong)
    return ""


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def shatters(rows, size):
    return any(len(set(zip(*chosen))) == 2**size for chosen in combinations(zip(*rows), size))


def mistakes_of(learner, examples):
    count = 0
    for x, y in examples:
        count += learner.predict(x) != y
        learner.update(x, y)
    return count


def winnows_worst_case(module, d, k):
    """The longest chain of mistakes, over all sequences, if the first k attributes are relevant."""
    on = module.DECISIVE
    examples = [(x, on if on in x[:k] else 1 - on) for x in product((0, 1), repeat=d)]
    learner, states, mistakes = module.Winnow(d), {(1,) * d}, -1
    while states:
        before, states, mistakes = states, set(), mistakes + 1
        for w, (x, y) in product(before, examples):
            learner.w = list(w)
            if learner.predict(x) != y:
                learner.update(x, y)
                states.add(tuple(learner.weights()))
    return mistakes


@pytest.mark.parametrize("decisive", [0, 1])
@pytest.mark.parametrize(("demotion", "factor"), [(Fraction(1, 2), 3), (0, 2)])
def test_winnow_keeps_its_bound_on_every_sequence(decisive, demotion, factor):
    module = with_constants(DECISIVE=decisive, DEMOTION=demotion)
    for d in range(1, 5):
        for k in range(min(d, 2) + 1):
            promotions = k * math.ceil(math.log2(d))
            assert promotions <= winnows_worst_case(module, d, k) <= factor * promotions + 1


def test_elimination_loses_the_duel_that_winnow_wins():
    class Elimination:
        def __init__(self, d):
            self.kept = set(range(d))
            self.predict = SimpleNamespace(each=lambda xs: (self.fires(*x) for x in xs))
            self.update = SimpleNamespace(later=self.drop)

        def fires(self, x):
            return any(x[j] for j in self.kept)

        def drop(self, x, y):
            self.kept -= {j for j, bit in enumerate(x) if bit}

    check = assignment.checks["winnow_withstands_the_adversary"].function
    for name in "one_relevant_attribute", "two_relevant_attributes":
        (case,) = assignment.generators[name].function(Random(0), None, ref)
        with pytest.raises(Wrong, match="allows only"):
            check(SimpleNamespace(Winnow=Elimination), case, None)


@pytest.mark.parametrize("at_zero", [-1, 0, 1])
def test_the_worst_case_meets_novikoffs_bound(at_zero):
    module = with_constants(AT_ZERO=at_zero)
    for R, gamma in product(range(1, 13), (Fraction(7, 3), 3, 4)):
        if gamma <= R:
            sample, u = module.perceptron_worst_case(R, gamma)
            assert len(module.perceptron(sample, 9)[1]) == math.floor(Fraction(R, gamma) ** 2)
            for x, y in sample:
                assert dot(x, x) <= R**2
                assert y * dot(u, x) >= gamma * math.sqrt(dot(u, u))


@pytest.mark.parametrize("at_zero", [-1, 0, 1])
def test_the_check_accepts_exactly_the_worst_cases_in_the_plane(at_zero):
    perceptron, verdicts = with_constants(AT_ZERO=at_zero).perceptron, Counter()
    points = [(3, 4), (3, -4), (-3, 4), (-3, -4), (4, -3), (-4, 3), (2, -4), (3, -5), (5, 0)]
    for sample in product(product(points, (1, -1)), repeat=2):
        is_right = (
            perceptron(sample, 1)[1] == [0, 1]
            and all(dot(x, x) <= 25 and y * x[0] >= 3 for x, y in sample)
            and (at_zero != 0 or [y for _, y in sample] == [1, -1])
        )
        answer, case = (sample, (7, 0)), Case(R=5, gamma=3)
        assert is_right != bool(
            complaint("perceptron_meets_its_bound", answer, case, at_zero=at_zero)
        )
        verdicts[is_right] += 1
    assert verdicts[True] > 1


@pytest.mark.parametrize("tie", [0, 1])
def test_halving_errs_log_n_times_at_dimension_two(tie):
    module = with_constants(TIE=tie)
    for N in range(8, 65):
        rows, examples = module.halving_counterexample(N)
        assert len(set(rows)) == N
        assert mistakes_of(module.Halving(rows), examples) == math.floor(math.log2(N))
        assert {row.count(tie) for row in rows} == {2}
    assert ref.ldim(module.halving_counterexample(8)[0]) == 2


def test_the_check_accepts_exactly_the_classes_that_refute_halving():
    rng, verdicts = Random(0), Counter()
    for _ in range(300):
        rows, examples = ref.halving_counterexample(8)
        for _ in range(rng.randint(1, 5)):
            i, x = rng.randrange(8), rng.randrange(8)
            rows[i] = (*rows[i][:x], 1 - rows[i][x], *rows[i][x + 1 :])
        rows = [row[:4] + row[6:11] for row in rows]
        is_realizable = any(all(row[x] == y for x, y in examples) for row in rows)
        errs = is_realizable and mistakes_of(ref.Halving(rows), examples) == 3
        is_right = len(set(rows)) == 8 and errs and ref.ldim(rows) <= 2
        why = complaint("halving_errs_on_a_shallow_class", (rows, examples), Case(N=8), tie=1)
        assert is_right != bool(why)
        verdicts[is_right, "dimension is 3" in why] += 1
    assert verdicts[True, False] > 0
    assert verdicts[False, True] > 0


@pytest.mark.parametrize("rare", [0, 1])
def test_a_rare_label_allows_a_depth_above_twice_the_vc_dimension(rare):
    for d, n in (3, 7), (4, 15), (5, 10), (6, 14), (7, 13):
        rows, _ = with_constants(RARE=rare).dimension_counterexample(d, n)
        assert max(row.count(rare) for row in rows) == d
        assert not shatters(rows, math.ceil(d / 2))
        assert d > 5 or ref.ldim(rows) == d


@pytest.mark.parametrize(("d", "n"), [(3, 8), (5, 10)])
def test_the_check_accepts_exactly_the_further_rows_that_keep_the_counterexample(d, n):
    rows, tree = ref.dimension_counterexample(d, n)
    verdicts = Counter()
    for row in product((0, 1), repeat=n):
        is_right = sum(row) <= d and not shatters([*rows, row], math.ceil(d / 2))
        answer, case = ([*rows, row], tree), Case(d=d, n=n)
        assert is_right != bool(complaint("deep_tree_has_small_vc_dimension", answer, case, rare=1))
        verdicts[is_right] += 1
    assert verdicts[True] > len(rows)


def test_too_few_mistakes_are_explained_by_each_rounds_vote():
    rows, examples = ref.halving_counterexample(8)
    why = complaint("halving_errs_on_a_shallow_class", (rows, examples[::2]), Case(N=8), tie=1)
    assert why.splitlines() == [
        "Halving errs 1 time(s), not 3. A tie gives 1.",
        "Example 0, (3, 0): the vote is 4 for 0 and 4 for 1, so it predicts 1 and errs.",
        "Example 1, (1, 0): the vote is 3 for 0 and 1 for 1, so it predicts 0 and is right.",
        "At the end 3 row(s) are left.",
    ]


def test_halving_is_optimal_on_singletons():
    for N, tie in product(range(2, 7), (0, 1)):
        rows = [tuple(int(x == i) for x in range(N)) for i in range(N)]
        halving = with_constants(TIE=tie).Halving
        assert ref.ldim(rows) == 1
        assert max(mistakes_of(halving(rows), enumerate(row)) for row in rows) == 1


def truth_of_steps(xs):
    """For mistakes on these positive examples, with u = (1, 0). Lengths are squared."""
    ws = [(0, 0)]
    for x in xs:
        ws.append((ws[-1][0] + x[0], ws[-1][1] + x[1]))
    M, last, R2, gamma = len(xs), ws[-1], max(dot(x, x) for x in xs), min(x[0] for x in xs)

    def always(claim):
        return all(claim(old, new, x) for (old, new), x in zip(pairwise(ws), xs))

    return {
        "gain": always(lambda old, new, x: new[0] >= old[0] + gamma),
        "total_gain": last[0] >= M * gamma,
        "expand": always(
            lambda old, new, x: dot(new, new) == dot(old, old) + 2 * dot(old, x) + dot(x, x)
        ),
        "mistake": always(lambda old, new, x: dot(old, x) <= 0),
        "growth": always(lambda old, new, x: dot(new, new) <= dot(old, old) + R2),
        "length": dot(last, last) <= M * R2,
        "cauchy_schwarz": last[0] ** 2 <= dot(last, last),
        "combine": (M * gamma) ** 2 <= R2 * M,
        "conclude": M * gamma**2 <= R2,
        "orthogonal": always(lambda old, new, x: dot(old, x) == 0),
        "pythagoras": always(lambda old, new, x: dot(new, new) == dot(old, old) + dot(x, x)),
        "squares_add": dot(last, last) == sum(dot(x, x) for x in xs),
        "length_rises": always(
            lambda old, new, x: math.hypot(*new) >= math.hypot(*old) + math.hypot(*x)
        ),
        "lengths_add": math.hypot(*last) >= sum(math.hypot(*x) for x in xs),
        "along_u": last[0] ** 2 == dot(last, last),
        "longer_along_u": last[0] ** 2 >= dot(last, last),
        "exact_gain": always(lambda old, new, x: new[0] == old[0] + gamma),
        "gains_the_length": always(lambda old, new, x: new[0] >= old[0] + math.hypot(*x)),
    }


def test_exactly_the_steps_without_a_flaw_hold_on_every_run():
    steps = tomli.loads((assignment.solutions / "proofs.toml").read_text("utf-8"))
    steps = steps["novikoff_proof"]["steps"]
    refuted = set()
    for xs in product(product((1, 3), range(-4, 5)), repeat=2):
        _, mistakes = ref.perceptron([(x, 1) for x in xs], 99)
        truth = truth_of_steps([xs[position] for position in mistakes])
        refuted |= {name for name in steps if not truth[name]}
    assert refuted == {name for name, step in steps.items() if "flaw" in step}


@pytest.mark.parametrize(
    ("step", "xs"),
    [
        ("orthogonal", [(3, 4), (3, -4)]),
        ("pythagoras", [(3, 4), (3, -4)]),
        ("length_rises", [(1, 4), (1, -4)]),
        ("squares_add", [(3, 4), (3, -4)]),
        ("lengths_add", [(3, 4), (3, -4)]),
        ("longer_along_u", [(3, 4)]),
        ("along_u", [(3, 4)]),
        ("gains_the_length", [(3, 4)]),
    ],
)
def test_each_flaws_example_refutes_its_step(step, xs):
    truth = truth_of_steps(xs)
    assert truth["mistake"]
    assert not truth[step]


@pytest.mark.parametrize("delta", [0.5, 0.05])
def test_the_first_survivor_is_probably_approximately_correct(delta):
    """Halving that learns only from mistakes, on 8 thresholds. The chance of failure is exact."""
    rows = [(0,) * i + (1,) * (7 - i) for i in range(8)]
    epsilon, M = Fraction(1, 8), 3
    s = math.ceil(math.log((M + 1) / delta) / epsilon)

    def chance_of_failure(target, mistakes):
        learner = ref.Halving(rows)
        assert mistakes_of(learner, [(x, target[x]) for x in mistakes]) == len(mistakes) <= M
        wrong = [x for x in range(7) if learner.predict(x) != target[x]]
        survives = Fraction(7 - len(wrong), 7) ** s
        later = [chance_of_failure(target, [*mistakes, x]) for x in wrong]
        return survives + (1 - survives) * sum(later) / len(later) if wrong else 0

    assert 0 < max(chance_of_failure(target, []) for target in rows) <= delta


def test_a_margin_bounds_the_littlestone_dimension():
    points = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1)]
    normals = [u for u in product(range(-3, 4), repeat=2) if any(u)]
    depths = set()
    for features, gamma in product(combinations(points, 3), (0.3, 0.7, 1)):
        rows = {
            tuple(int(dot(u, x) > 0) for x in features)
            for u in normals
            if all(abs(dot(u, x)) >= gamma * math.hypot(*u) for x in features)
        }
        depths.add(depth := ref.ldim(list(rows)))
        assert depth <= max(dot(x, x) for x in features) / gamma**2
    assert 2 in depths


def test_every_seed_gives_24_different_variants():
    for seed in map(str, range(10)):
        variants = [assignment.variation.TEXTBOOK, *assignment.all_variants(seed)]
        assert len({tuple(vars(variant).values()) for variant in variants}) == 25
