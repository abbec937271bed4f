"""The mathematics of the tasks that find, refute and prove, by enumeration."""

from fractions import Fraction
from functools import cache, partial
from itertools import combinations, permutations, product
from random import Random
from types import SimpleNamespace

import pytest

from known import ROOT, reference
from pacgrade.authoring.course.assignment import Course
from pacgrade.kit import Case, Variant, Wrong
from paclab.fitting_claims import Search, most_examples
from paclab.formulas import keyed_on

(assignment,) = Course(ROOT).assignments(["elimination"])
TESTS, ONLINE, CLAIMS = (vars(assignment.variation)[x] for x in ("TESTS", "ONLINE", "CLAIMS"))
reference_with = partial(reference, "elimination")


def judge(check, case, variant, **functions):
    """Why the check refuses these functions, or "" if it does not."""
    try:
        assignment.checks[check].function(SimpleNamespace(**functions), case, variant)
    except Wrong as error:
        return str(error)
    return ""


def cube(d):
    return list(product((0, 1), repeat=d))


def holds(term, x):
    return all(x[abs(j) - 1] == (j > 0) for j in term)


def terms_up_to(d, width, monotone=False):
    signs = product((0, 1) if monotone else (0, 1, -1), repeat=d)
    terms = [frozenset(s * j for j, s in enumerate(each, 1) if s) for each in signs]
    return [term for term in terms if len(term) <= width]


def list_label(rules, x):
    return next(label for test, label in rules if holds(test, x))


@pytest.mark.parametrize(("width", "monotone"), TESTS)
def test_the_greedy_learner_fits_just_the_tables_of_lists(width, monotone):
    ref, inputs = reference_with(TEST_WIDTH=width, MONOTONE_TESTS=monotone), cube(3)
    tests = terms_up_to(3, width, monotone)
    tables, newest = set(), {(0,) * 8, (1,) * 8}
    passing = [[holds(test, x) for x in inputs] for test in tests]
    while newest:
        tables |= newest
        longer = product(newest, passing, (0, 1))
        newest = {tuple(y if p else old for old, p in zip(t, ps)) for t, ps, y in longer} - tables
    for table in cube(8):
        rules = ref.learn_list(3, list(zip(inputs, table)))
        assert (rules is not None) == (table in tables)
        if rules:
            assert tuple(list_label(rules, x) for x in inputs) == table
            assert len({frozenset(test) for test, _ in rules} & set(tests)) == len(rules)


@pytest.mark.parametrize(("width", "monotone"), TESTS)
@pytest.mark.parametrize("d", [1, 2])
def test_lists_are_counted_by_writing_out_their_tests(width, monotone, d):
    ref = reference_with(TEST_WIDTH=width, MONOTONE_TESTS=monotone)
    tests = [test for test in terms_up_to(d, width, monotone) if test]
    orders = (order for size in range(len(tests) + 1) for order in permutations(tests, size))
    assert ref.count_lists(d) == sum(2 ** (len(order) + 1) for order in orders)
    assert len(ref.allowed_tests(4)) == len(terms_up_to(4, width, monotone)) - 1


def first_hypothesis(online, d):
    """For key 1, as clauses in the order of their features."""
    if online in ("standard", "cautious"):
        return tuple((sign * j,) for j in range(1, d + 1) for sign in (1, -1))
    sizes = (1, 2) if online == "pairs" else (1,)
    return tuple(part for size in sizes for part in combinations(range(1, d + 1), size))


def after_a_mistake(online, hypothesis, target, x):
    """The next hypothesis, or None if the prediction is right."""
    false = [clause for clause in hypothesis if not any(holds([j], x) for j in clause)]
    assert false or holds(target, x)
    if not false or not holds(target, x):
        return None
    removed = false[:1] if online == "cautious" else false
    return tuple(clause for clause in hypothesis if clause not in removed)


@pytest.mark.parametrize("online", ONLINE)
@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_the_most_mistakes_are_those_of_the_best_opponent(online, d):
    @cache
    def most(hypothesis, target):
        following = {after_a_mistake(online, hypothesis, target, x) for x in cube(d)} - {None}
        return max((1 + most(each, target) for each in following), default=0)

    ref = reference_with(ONLINE=online)
    for target in terms_up_to(d, d, monotone=online in ("monotone", "pairs")):
        best = most(first_hypothesis(online, d), target)
        assert ref.most_mistakes(d, len(target)) == best == len(ref.hard_sequence(d, target))


@pytest.mark.parametrize("online", ONLINE)
@pytest.mark.parametrize("key", [0, 1])
def test_a_sequence_passes_just_if_it_is_longest_and_all_mistakes(online, key):
    ref, target, verdicts = reference_with(ONLINE=online), {2}, set()
    case = Case(d=3, target=target, most=ref.most_mistakes(3, 1))
    choices = [x for x in cube(3) if x[1]] + [(1, 0, 1)]
    for inputs in (x for n in (case.most - 1, case.most) for x in product(choices, repeat=n)):
        hypothesis = first_hypothesis(online, 3)
        for x in inputs:
            if hypothesis is not None:
                hypothesis = after_a_mistake(online, hypothesis, target, x)
        is_right = hypothesis is not None and len(inputs) == case.most
        answer = [tuple(bit if key else 1 - bit for bit in x) for x in inputs]
        reason = judge(
            "every_input_is_a_mistake",
            case,
            Variant(key=key, online=online),
            hard_sequence=lambda *_, answer=answer: answer,
        )
        assert (not reason) == is_right
        verdicts.add(is_right)
    assert verdicts == {True, False}


def safe_covers(d, width, wanted, others):
    safe = [t for t in terms_up_to(d, width) if not any(holds(t, x) for x in others)]
    return {frozenset(x for x in wanted if holds(term, x)) for term in safe}


def test_the_searches_agree_with_trying_every_formula():
    rng = Random(2)
    for _ in range(60):
        inputs = rng.sample(cube(4), rng.randint(0, 16))
        cut = rng.randint(0, len(inputs))
        positives, negatives = set(inputs[:cut]), set(inputs[cut:])
        search = Search([keyed_on(x, 1) for x in positives], [keyed_on(x, 1) for x in negatives])
        covers = safe_covers(4, 4, positives, negatives) | {frozenset()}
        for k in 1, 2, 3:
            choices = combinations(covers, min(k, len(covers)))
            fits = any(set().union(*chosen) == positives for chosen in choices)
            assert (search.few_terms(k) is not None) == fits
            fits = set().union(*safe_covers(4, k, positives, negatives)) == positives
            assert (search.narrow_terms(k) is not None) == fits
            fits = set().union(*safe_covers(4, k, negatives, positives)) == negatives
            assert (search.narrow_clauses(k) is not None) == fits
            for terms in filter(None, [search.few_terms(k), search.narrow_terms(k)]):
                assert {x for x in inputs if any(holds(t, x) for t in terms)} == positives
            if clauses := search.narrow_clauses(k):
                accepted = {x for x in inputs if all(c & keyed_on(x, 1) for c in clauses)}
                assert accepted == positives


@pytest.mark.parametrize("key", [0, 1])
@pytest.mark.parametrize(("claim", "answered"), list(product(CLAIMS, repeat=2)))
def test_a_counterexample_refutes_its_own_claim_only(key, claim, answered):
    ref = reference_with(KEY=key, CLAIM=answered)
    reason = judge(
        "claim_is_refuted",
        Case(d=10, k=4),
        Variant(key=key, claim=claim),
        counterexample=ref.counterexample,
    )
    assert (not reason) == (claim == answered)


def test_a_sample_that_few_terms_fit_is_shown_the_formula():
    ref = reference_with()
    reason = judge(
        "claim_is_refuted",
        Case(d=4, k=3),
        Variant(key=1, claim="few_terms"),
        counterexample=lambda d, k: ref.counterexample(d, k - 1),
    )
    assert "The claim holds for your sample" in reason
    assert "One is the DNF [{" in reason


@pytest.mark.parametrize("key", [0, 1])
@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize("label", [0, 1])
def test_a_counterexample_passes_up_to_the_stated_size(key, claim, label):
    hypothesis, sample = reference_with(KEY=key, CLAIM=claim).counterexample(10, 4)
    most = 15 if claim == "few_terms" and label != key else 6
    own = [x for x, y in dict(sample).items() if y == label]
    for count in most, most + 1:
        padded = [(x + (0,) * 4, y) for x, y in sample]
        padded += [(own[0] + tail, label) for tail in cube(4)[1 : count - len(own) + 1]]
        reason = judge(
            "claim_is_refuted",
            Case(d=14, k=4),
            Variant(key=key, claim=claim),
            counterexample=lambda d, k, padded=padded: (hypothesis, padded * 2),
        )
        assert f"allows {most}." in reason if count > most else not reason


@pytest.mark.parametrize(("literals", "passes"), [(10_000, True), (10_002, False)])
def test_a_hypothesis_passes_up_to_the_stated_size(literals, passes):
    clauses, sample = reference_with().counterexample(4, 2)
    clauses += [clauses[0]] * (literals // 2 - len(clauses))
    reason = judge(
        "claim_is_refuted",
        Case(d=4, k=2),
        Variant(key=1, claim="few_terms"),
        counterexample=lambda d, k: (clauses, sample),
    )
    assert (not reason) == passes


@pytest.mark.parametrize("seed", range(4))
def test_the_searches_settle_tangled_samples_of_the_largest_size(seed):
    """Each input has its own block of features, so a search has many equally good choices."""
    rng, k, d = Random(seed), 16, 40
    count, most_negatives = most_examples("few_terms", k)
    blocks = [{2 * i, 2 * i + 1} for i in range(count)]
    for block in blocks[1 : 1 + seed]:
        block.add(d - 1)
    rng.shuffle(blocks)

    def with_ones(ones):
        return keyed_on([int(j in ones) for j in range(d)], 1)

    positives = list(map(with_ones, blocks))
    assert (Search(positives, [with_ones(())]).narrow_clauses(k) is not None) == (seed >= 3)
    between = [with_ones(a | b) for a, b in combinations(blocks[seed:], 2)]
    assert len(between) <= most_negatives
    if seed < 2:
        assert Search(positives, between).few_terms(k) is None
    else:
        assert len(Search(positives, between).few_terms(k)) <= k


def test_the_improper_learner_fits_the_sample_of_every_graph():
    ref, pairs = reference_with(), list(combinations(range(1, 5), 2))
    for chosen in cube(len(pairs)):
        sample = ref.graph_to_sample(4, [pair for pair, bit in zip(pairs, chosen) if bit])
        clauses = ref.learn_improperly(4, sample)
        assert all(all(c & ref.keyed(x) for c in clauses) == y for x, y in sample)
        assert ref.fits([ref.keyed(x) for x, y in sample if y], sample)


def test_the_false_steps_of_the_hardness_proof_are_false():
    ref = reference_with()
    sample = ref.graph_to_sample(4, list(combinations(range(1, 5), 2)))
    formula = ref.to_formula(4, {1: 0, 2: 1, 3: 2, 4: 2})
    assert (sum(ref.label_of(formula, x) != y for x, y in sample), len(sample)) == (1, 10)
    first, second = ref.to_formula(2, {1: 0, 2: 0}), ref.to_formula(2, {1: 0, 2: 1})
    assert all(ref.fits(each, ref.graph_to_sample(2, [])) for each in (first, second))
    assert ref.label_of(first, (0, 0)) != ref.label_of(second, (0, 0))


def test_the_worked_examples_of_the_handout():
    ref = reference_with(TEST_WIDTH=1, MONOTONE_TESTS=True)
    assert ref.sample_size(10, Fraction(1, 10), Fraction(1, 20)) == 147
    assert ref.class_size(10) == 59_050
    sample = [((1, 0), 1), ((1, 1), 0), ((0, 1), 0), ((0, 0), 0)]
    assert ref.learn_list(2, sample) == [({2}, 0), ({1}, 1), (set(), 0)]
    for key in 0, 1:
        ref = reference_with(KEY=key)
        assert ref.fits([{1, 3, 4}, {2}], ref.graph_to_sample(4, [(1, 2), (2, 4)]))
        assert ref.consistent_or_none(2, [((0, 1), key), ((1, 0), key), ((1, 1), 1 - key)]) is None


@pytest.mark.parametrize("seed", range(5))
def test_variants_of_one_theory_differ_in_two_choices(seed):
    variants = [assignment.variation.TEXTBOOK, *assignment.variation.variants(Random(seed))]
    assert len(variants) == 32
    for a, b in combinations(variants, 2):
        same_tests = (a.test_width, a.monotone_tests) == (b.test_width, b.monotone_tests)
        assert a.key != b.key or sum([same_tests, a.online == b.online, a.claim == b.claim]) <= 1
