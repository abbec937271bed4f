import math
import sys
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from types import ModuleType

import numpy as np
import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from known import ROOT, exact, known, reference
from pacgrade.authoring.course.assignment import Assignment, Course
from pacgrade.authoring.gate.trials import Trials
from pacgrade.kit import Wrong
from paclab.opponents import LAST_LABEL, MAX_ROUNDS, ExpertOpponent, ThresholdOpponent
from paclab.version_spaces import dimension_table, version_spaces

ref = reference("mistake_bounds")
with_constants = partial(reference, "mistake_bounds")


def bits(text):
    return tuple(map(int, text))


def thresholds(N):
    """Row i is 1{x >= i / N}, and point j stands for all of [j / N, (j + 1) / N)."""
    return [(0,) * i + (1,) * (N - i) for i in range(N)]


def play(learner, examples):
    """The rounds, counted from 1, of the learner's mistakes."""
    wrong = []
    for number, (x, y) in enumerate(examples, 1):
        if learner.predict(x) != y:
            wrong.append(number)
        learner.update(x, y)
    return wrong


def worst_case(make_learner, rows, history=()):
    """The most mistakes in any realizable game that asks about no point twice."""
    counts = [len(play(make_learner(), history))]
    standing = [row for row in rows if all(row[x] == y for x, y in history)]
    for x in set(range(len(rows[0]))) - {x for x, _ in history}:
        if len(labels := {row[x] for row in standing}) == 2:
            counts += [worst_case(make_learner, rows, (*history, (x, y))) for y in labels]
    return max(counts)


def game_value(rows):
    """The mistakes of the best learner against the best adversary, by minimax."""
    values = [0]
    for x in range(len(rows[0])):
        sides = [[row for row in rows if row[x] == y] for y in (0, 1)]
        if all(sides):
            after = list(map(game_value, sides))
            values.append(min(max(after[y] + (y != said) for y in (0, 1)) for said in (0, 1)))
    return max(values)


def vc_dimension(rows):
    points = range(len(rows[0]))
    subsets = (xs for size in range(len(points) + 1) for xs in combinations(points, size))
    return max(
        len(xs) for xs in subsets if len({tuple(r[x] for x in xs) for r in rows}) == 2 ** len(xs)
    )


@known("online_dimensions")
def test_dimensions_and_halvings_worst_case(given, expected):
    rows = [bits(row) for row in dict.fromkeys(given["rows"])]
    found = {"vc": vc_dimension(rows), "ldim": ref.ldim([bits(row) for row in given["rows"]])}
    for tie in 0, 1:
        halving = with_constants(TIE=tie).Halving
        found[f"halving_tie{tie}"] = worst_case(lambda kind=halving: kind(rows), rows)
    assert found == expected


@known("halving_thresholds")
def test_halving_on_thresholds(given, expected):
    N, rows = given["N"], thresholds(given["N"])
    learner = with_constants(TIE=given["tie"]).Halving(rows)
    points = [math.floor(x * N) for x in exact(given["x"])]
    wrong = play(learner, [(x, rows[given["t"]][x]) for x in points])
    assert {"mistake_rounds": wrong, "left": learner.mass() * N} == expected


@known("weighted_majority")
def test_weighted_majority(given, expected):
    beta = exact(given["beta"])
    rounds = [(bits(votes), y) for votes, y, times in given["rounds"] for _ in range(times)]
    advice, labels = zip(*rounds)
    predictions, shares = with_constants(BETA=beta, TIE=given["tie"]).weighted_majority(
        advice, labels
    )
    assert sum(said != y for said, y in zip(predictions, labels)) == expected["mistakes"]
    assert predictions[-1] == expected["last_prediction"]
    weights = [beta**m for m in expected["expert_mistakes"]]
    assert shares == [weight / sum(weights) for weight in weights]


@known("wm_bound")
def test_wm_bound(given, expected):
    wm_bound = with_constants(BETA=exact(given["beta"])).wm_bound
    assert wm_bound(Fraction(1, given["N"]), given["best"]) == expected


@known("hedge")
def test_hedge(given, expected):
    losses, expected = [bits(now) for now in given["losses"]], exact(expected)
    chances, regret = ref.hedge(losses, -math.log(exact(given["beta"])))
    assert np.sum(np.array(chances) * losses) == pytest.approx(expected["loss"], abs=1e-12)
    assert regret == pytest.approx(expected["regret"], abs=1e-12)


@known("perceptron")
def test_perceptron(given, expected):
    w, mistakes = ref.perceptron(list(zip(given["points"], given["labels"])), 10**9)
    assert {"updates": len(mistakes), "w": tuple(w)} == exact(expected)


def random_stream(tie):
    rows = thresholds(1024)
    points = (np.random.default_rng(0).uniform(size=5000) * 1024).astype(int).tolist()
    return with_constants(TIE=tie).Halving(rows), [(x, rows[700][x]) for x in points]


def test_halving_errs_five_times_on_a_random_stream():
    learner, examples = random_stream(tie=1)
    assert play(learner, examples) == [1, 5, 29, 390, 989]
    assert learner.space == {700}


def test_the_last_mistake_is_what_identifies_the_target():
    learner, examples = random_stream(tie=1)
    play(learner, examples[:988])
    assert len(learner.space) > 1
    play(learner, examples[988:989])
    assert learner.mass() == Fraction(1, 1024)


def test_the_other_tie_rule_errs_four_times():
    assert len(play(*random_stream(tie=0))) == 4


@pytest.mark.parametrize("tie", [0, 1])
def test_soa_beats_halving_on_singletons_beside_a_square(tie):
    rows = [bits(x) for x in ["00000", "01000", "00100", "00010", "00001"]]
    rows += [(1, a, b, 0, 0) for a, b in product((0, 1), repeat=2)]
    module, dims = with_constants(TIE=tie), dimension_table(rows, ref.ldim)
    assert worst_case(lambda: module.Halving(rows), rows) == 3
    assert worst_case(lambda: module.SOA(rows, dims), rows) == ref.ldim(rows) == 2


bit = st.integers(0, 1)
classes = st.lists(st.tuples(bit, bit, bit, bit), min_size=1, max_size=12)


def paths(tree):
    if isinstance(tree, int):
        return [([], tree)]
    x, *children = tree
    return [([(x, y), *path], i) for y in (0, 1) for path, i in paths(children[y])]


@for_all(classes)
def test_tree_and_soa_meet_at_the_value_of_the_game(rows):
    value, dims = game_value(rows), dimension_table(rows, ref.ldim)
    assert ref.ldim(rows) == value == worst_case(lambda: ref.SOA(rows, dims), rows)
    for path, i in paths(ref.mistake_tree(rows, dims)):
        assert len(path) == value
        assert all(rows[i][x] == y for x, y in path)


@for_all(classes)
def test_version_spaces_are_those_of_all_partial_labelings(rows):
    spaces = {
        frozenset(i for i, row in enumerate(rows) if all(y in (None, z) for y, z in zip(told, row)))
        for told in product((None, 0, 1), repeat=4)
    }
    assert set(version_spaces(rows)) == spaces - {frozenset()}


@for_all(classes, bit, st.lists(st.integers(0, 3)))
def test_halving_keeps_its_bound(rows, tie, points):
    learner = with_constants(TIE=tie).Halving(rows)
    assert 2 ** len(play(learner, [(x, rows[0][x]) for x in points])) <= len(rows)


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("rising", [True, False])
def test_threshold_adversary_beats_every_learner(rising, whole):
    adversary = with_constants(RISING=rising, WHOLE_THRESHOLDS=whole).threshold_adversary
    for N, script in product(range(1, 17), product((0, 1), repeat=4)):
        learner = ThresholdOpponent(script)
        i = adversary(learner, N)
        assert 0 <= i < N
        t = i if whole else Fraction(i, N)
        assert 2 ** (len(learner.rounds) + 1) > N
        assert all(said != y == (x >= t if rising else x <= t) for x, said, y in learner.rounds)


def test_expert_adversary_beats_every_learner():
    for T, script in product(range(1, 6), product((0, 1), repeat=5)):
        learner = ExpertOpponent(script)
        best = ref.expert_adversary(learner, T)
        assert sum(said != y for _, said, y in learner.rounds) == T
        assert sum(advice[best] != y for advice, _, y in learner.rounds) <= T / 2


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (lambda o: (o.predict(1), o.predict(1)), "asks twice"),
        (lambda o: o.update(1, 0), "before it asks"),
        (lambda o: (o.predict(1), o.update(2, 0)), "asks about 1 but labels 2"),
        (lambda o: (o.predict(1), o.update(1, -1)), "0 or 1"),
        (lambda o: (o.predict(1), o.rounds), "got no label"),
        (lambda o: play(o, [(1, 0)] * (MAX_ROUNDS + 1)), "still going"),
    ],
)
def test_an_opponent_enforces_the_protocol(moves, words):
    with pytest.raises(Wrong, match=words):
        moves(ThresholdOpponent([0]))


@pytest.mark.parametrize(("flips_if", "said"), [(None, [0, 1, 0]), (LAST_LABEL, [0, 0, 0])])
def test_an_opponent_does_what_its_arguments_say(flips_if, said):
    learner = ExpertOpponent(predicts_in_turn=[0, 1], flips_if=flips_if)
    play(learner, [((1, 0), 1), ((0, 1), 0), ((1, 0), 0)])
    assert [prediction for _, prediction, _ in learner.rounds] == said


coordinate = st.integers(-3, 3)


@for_all(st.lists(st.tuples(coordinate, coordinate, coordinate), max_size=8), st.integers(-1, 1))
def test_perceptron_keeps_to_the_margin_bound(points, at_zero):
    u = (1, -2, 1)
    scores = {x: int(np.dot(u, x)) for x in [u, *points]}
    sample = [(x, 1 if score > 0 else -1) for x, score in scores.items() if score]
    w, mistakes = with_constants(AT_ZERO=at_zero).perceptron(sample, 10**9)
    radius_squared = max(np.dot(x, x) for x, _ in sample)
    margin_squared = Fraction(min(scores[x] ** 2 for x, _ in sample), int(np.dot(u, u)))
    assert len(mistakes) * margin_squared <= radius_squared
    assert all(y == (np.sign(np.dot(w, x)) or at_zero) for x, y in sample)


@for_all(
    st.lists(st.tuples(st.tuples(bit, bit, bit), bit), min_size=1, max_size=20),
    st.sampled_from([Fraction(1, 4), Fraction(1, 2), Fraction(2, 3)]),
    st.booleans(),
)
def test_weighted_majority_replays_in_fractions_and_keeps_its_bound(rounds, beta, always):
    module = with_constants(BETA=beta, EVERY_ROUND=always)
    predictions, shares = module.weighted_majority(*zip(*rounds))
    weights, mistakes = [Fraction(1, 3)] * 3, 0
    for (votes, y), said in zip(rounds, predictions, strict=True):
        assert said == (2 * np.dot(weights, votes) >= sum(weights))
        mistakes += said != y
        if always or said != y:
            weights = [w * beta ** (vote != y) for w, vote in zip(weights, votes)]
        assert sum(weights) <= ((1 + beta) / 2) ** mistakes
    assert shares == [weight / sum(weights) for weight in weights]
    for i in range(3):
        m = sum(votes[i] != y for votes, y in rounds)
        assert mistakes <= module.wm_bound(Fraction(1, 3), m)


@for_all(st.lists(st.tuples(*[st.floats(0, 1)] * 3), min_size=1, max_size=20))
def test_tuned_hedge_keeps_its_regret_bound(losses):
    T = len(losses)
    _, regret = ref.hedge(losses, math.sqrt(8 * math.log(3) / T))
    assert regret <= math.sqrt(T * math.log(3) / 2)


@pytest.fixture(scope="module")
def first_failure():
    """Grades the reference with some edits, and gives its code and its first failure."""
    assignment = Assignment(Course(ROOT), ROOT / "assignments/06-mistake_bounds")
    with Trials(assignment, 0, "verify") as trials:
        ((source, frozen),) = trials.variants

        def grade(task, old, new):
            code = source.reference.text
            assert old in code
            code = code.replace(old, new)
            failed = [x for x in trials.grade(frozen, code, [task]).case_sets if not x.passed]
            assert not failed[0].hidden
            assert failed[-1].hidden
            assert failed[0].outcome.value == "wrong" or "ValueError" in failed[0].reason
            return code, failed[0]

        yield grade


@pytest.mark.parametrize(
    ("task", "kind", "state"),
    [("halving", "Halving", "space"), ("soa", "SOA", "space"), ("winnow", "Winnow", "w")],
)
def test_two_learners_that_share_state_can_be_pasted(first_failure, monkeypatch, task, kind, state):
    code, failure = first_failure(task, f"  self.{state}", f"  type(self).{state}")
    assert "its own state" in failure.hint
    assert f"my_first = {kind}(" in failure.call
    assert f"my_second = {kind}(" in failure.call
    monkeypatch.setitem(sys.modules, "mistake_bounds", ModuleType("mistake_bounds"))
    exec(code, vars(sys.modules["mistake_bounds"]))
    *lead_up, last = failure.paste.splitlines()
    names = {}
    exec("\n".join(lead_up), names)
    assert failure.call.endswith(f"{last} returned {eval(last, names)}")


TWO_MOST_EVEN = "splits = sorted(splits, key=lambda s: -min(map(len, s)))[:2]\n        depths = ["
RESCALED_VOTE = (
    "winner(0, math.fsum(w / max(weights) * (2 * v - 1) for w, v in zip(weights, votes)))"
)


@pytest.mark.parametrize(
    ("task", "old", "new", "hint"),
    [
        ("halving", "for i in space if rows[i][x])", "for i in space if rows[i][x % 64])", ""),
        ("threshold_adversary", "low < high:", "high - low > N >> 100:", "You stopped while"),
        ("threshold_adversary", "Fraction(1, 2)) * spacing", "Fraction(1, 2))", "splits nothing"),
        ("ldim", "depths = [", TWO_MOST_EVEN, ""),
        ("ldim", "for ones in positives]", "for ones in positives[:19]]", ""),
        ("mistake_tree", "return min(space)", "return rows[min(space)]", "not the row"),
        ("perceptron", "range(passes)", "range(min(passes, 1000))", "stops too soon"),
        ("perceptron", "append(position)", "append(sample.index((x, y)))", "equal examples"),
        ("perceptron", "sum(wj * xj for", "sum(float(wj * xj) for", ""),
        ("weighted_majority", "winner(sum(weights) - for_one, for_one)", RESCALED_VOTE, ""),
        ("wm_bound", "return M", "return min(M, 1000)", ""),
        ("wm_bound", "share * BETA**m,", "share.limit_denominator(10**90) * BETA**m,", "a float"),
        ("winnow", "score >= len(self.w)", "score >= 2 ** (len(self.w) - 1).bit_length()", ""),
        ("perceptron_worst_case", "R**2 // gamma**2", "int(float(R / gamma) ** 2)", ""),
        ("perceptron_worst_case", "R if j == t", "float(R) if j == t", "float"),
        ("perceptron_worst_case", "R if j == t", "gamma if j == t", ""),
        ("halving_counterexample", "M = N.bit_length() - 1", "M = min(N.bit_length() - 1, 4)", ""),
        ("dimension_counterexample", "for point in range(n)", "for point in range(sum(sizes))", ""),
        ("hedge", "eta * (least - total)", "max(-eta * total, -700)", ""),
    ],
)
def test_a_function_that_is_right_on_ordinary_inputs_fails(first_failure, task, old, new, hint):
    assert hint in first_failure(task, old, new)[1].hint
