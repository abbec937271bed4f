import math
import runpy
from itertools import combinations, compress, permutations, product

import numpy as np
import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from known import ROOT, known, reference
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.gate.trials import Trials
from pacgrade.runtime.formats.result import Outcome

ref = reference("sauer")
recount = runpy.run_path(str(ROOT / "assignments/03-sauer/checks/boxes.py"))["count_by_subsets"]


def cube(m):
    return list(product((0, 1), repeat=m))


def every_class(m):
    rows = cube(m)
    return (list(compress(rows, chosen)) for chosen in cube(len(rows)))


def by_subsets(points):
    """What the tightest box around each subset holds."""
    found = {(0,) * len(points)}
    for size in range(1, len(points) + 1):
        for chosen in combinations(points, size):
            xs, ys = zip(*chosen)
            inside = [min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys) for x, y in points]
            found.add(tuple(map(int, inside)))
    return found


def all_shattered(H):
    m = len(next(iter(H), ()))
    subsets = (S for size in range(m + 1) for S in combinations(range(m), size))
    return {S for S in subsets if len({tuple(row[i] for i in S) for row in H}) == 2 ** len(S)}


def most_over_all_orders(m):
    return max(ref.count_labelings(list(enumerate(order))) for order in permutations(range(m)))


@known("phi")
def test_phi(given, expected):
    assert ref.phi(**given) == int(expected)


@known("box_labelings")
def test_number_of_labelings(given, expected):
    assert len(ref.labelings([tuple(x) for x in given["points"]])) == expected


@known("rectangle_growth")
def test_growth(given, expected):
    count, points = ref.growth(given["m"])
    assert count == len(by_subsets(points)) == expected


@known("interval_labelings")
def test_unions_of_intervals_meet_the_bound(given, expected):
    """Boxes on a diagonal are intervals, and k of them have VC dimension 2k."""
    intervals = ref.labelings([(x, x) for x in given["x"]])
    unions = {tuple(map(max, zip(*rows))) for rows in product(intervals, repeat=given["k"])}
    v, _ = ref.vc_dimension(list(unions))
    assert v == 2 * given["k"]
    assert len(unions) == ref.phi(v, len(set(given["x"]))) == expected


@known("sauer_split")
def test_split(given, expected):
    H = [tuple(map(int, row)) for row in given["rows"]]
    classes = [set(H), *ref.sauer_split(H)]
    assert [len(rows) for rows in classes] == expected["sizes"]
    assert [ref.vc_dimension(list(rows))[0] for rows in classes] == expected["vc"]
    assert len(all_shattered(H)) == expected["shattered_sets"]
    assert ref.shattered_sets(H) <= all_shattered(H)


@pytest.mark.parametrize(
    "count", [ref.count_labelings, lambda points: len(ref.labelings(points))], ids=["count", "list"]
)
def test_best_of_twenty_random_sets(count):
    rng = np.random.default_rng(0)
    table = [max(map(count, rng.uniform(size=(20, m, 2)).tolist())) for m in range(3, 12)]
    assert table == [8, 16, 28, 44, 76, 98, 152, 199, 285]


def test_growth_function_beside_the_bound():
    sizes = range(3, 12)
    assert [ref.growth(m)[0] for m in sizes] == [8, 16, 28, 49, 77, 121, 176, 256, 352]
    assert [ref.phi(4, m) for m in sizes] == [8, 16, 31, 57, 99, 163, 256, 386, 562]


@pytest.mark.parametrize(
    "m", [*range(8), *(pytest.param(m, marks=pytest.mark.slow) for m in (8, 9))]
)
def test_no_order_beats_two_chains(m):
    assert ref.growth(m)[0] == most_over_all_orders(m)


def test_one_order_of_four_points_in_six_is_shattered():
    counts = [ref.count_labelings(list(enumerate(order))) for order in permutations(range(4))]
    assert 6 * counts.count(16) == len(counts)


@pytest.mark.parametrize("points", [[(0, 0), (0, 1)], [(0, 0), (1, 0)]])
def test_counting_refuses_ties(points):
    with pytest.raises(ValueError, match="share a value"):
        ref.count_labelings(points)


@pytest.mark.parametrize("m", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_induction_step_on_every_class(m):
    for H in every_class(m):
        H1, H2 = map(list, ref.sauer_split(H))
        shattered = all_shattered(H)
        v, v1, v2 = (ref.vc_dimension(rows)[0] for rows in (H, H1, H2))
        assert v == max(map(len, shattered), default=-1)
        assert len(H) == len(H1) + len(H2) <= ref.phi(v, m)
        assert v1 <= v and (v2 < v or not H)
        found = ref.shattered_sets(H)
        assert len(found) == len(H) and found <= shattered
        for S in all_shattered(H2):
            T, rows = ref.lift(H, H2, S)
            assert (*S, m - 1) == T and set(rows) <= set(H)
            assert sorted(tuple(row[i] for i in T) for row in rows) == cube(len(T))


coordinate = st.integers(0, 4)


@for_all(st.lists(st.tuples(coordinate, coordinate), max_size=7))
def test_listing_deciding_and_the_graders_recount_agree_with_trying_every_subset(points):
    rows = by_subsets(points)
    assert ref.labelings(points) == rows
    assert recount(points) == len(rows)
    assert {row for row in cube(len(points)) if ref.realizable(points, row)[0]} == rows


@for_all(st.integers(0, 20).flatmap(lambda m: st.permutations(range(m))))
def test_counting_agrees_with_listing(order):
    points = list(enumerate(order))
    assert ref.count_labelings(points) == len(ref.labelings(points))


@for_all(st.integers(0, 7), st.integers(0, 7))
def test_tight_class_meets_the_bound(one, other):
    v, m = sorted((one, other))
    rows = ref.tight_class(m, v)
    assert len(rows) == ref.phi(v, m)
    assert max(map(len, all_shattered(rows))) == v


@for_all(st.integers(0, 100), st.integers(1, 100))
def test_phi_obeys_pascals_rule_and_its_bound(v, m):
    assert ref.phi(v, m) == ref.phi(v, m - 1) + ref.phi(v - 1, m - 1)
    assert ref.phi(v, m) <= (ref.phi_bound(v, m) or math.inf)


GREEDY_FROM_EVERY_START = """
def vc_dimension(H):
    if not H:
        return -1, None
    points, found = list(range(len(H[0]))), [()]
    for order in points, points[::-1]:
        for start in points:
            S = ()
            for i in order[start:] + order[:start]:
                S = (*S, i) if shatters(H, (*S, i)) else S
            found.append(S)
    return max(map(len, found)), max(found, key=len)
"""


def changed(name, call):
    """Code that puts `call` in the place of a function, which stays available as `right`."""
    return f"right = {name}\ndef {name}(*args):\n    return {call}\n"


# Each is right on ordinary inputs.
NEARLY_RIGHT = {
    "32 bits": ("phi", changed("phi", "right(*args) % 2**32")),
    "64 bits": ("phi", changed("phi", "right(*args) % 2**64")),
    "floats": (
        "realizable",
        changed("realizable", "right([tuple(map(float, x)) for x in args[0]], args[1])"),
    ),
    "first points only": ("realizable", changed("realizable", "right(args[0][:256], args[1])")),
    "sentinel": (
        "realizable",
        "import builtins\nmin = lambda values: builtins.min(10**18, *values)",
    ),
    "drops repeats": ("labelings", changed("labelings", "right(list(dict.fromkeys(*args)))")),
    "16 bits": ("growth", changed("count_labelings", "right(*args) % 2**16")),
    "greedy": ("vc_dimension", GREEDY_FROM_EVERY_START),
    "first rows only": ("sauer_split", changed("sauer_split", "right(args[0][:128])")),
    "S taken as a prefix": ("lift", changed("lift", "right(*args[:2], range(len(args[2])))")),
    "small sets only": (
        "shattered_sets",
        changed("shattered_sets", "{S for S in right(*args) if len(S) < 6}"),
    ),
    "line in floats": ("line_growth", changed("line_growth", "int(float(right(*args)))")),
    "small k only": ("line_growth", changed("line_growth", "right(args[0], min(args[1], 9))")),
    "plane in floats": ("plane_growth", changed("plane_growth", "float(right(*args))")),
    "parabola cut short": (
        "plane_growth",
        changed("best_points", "[(x, min(y, 17**2)) for x, y in right(*args)]"),
    ),
    "small dimensions only": (
        "sum_counterexample",
        changed("sum_counterexample", "right(*(min(v, 6) for v in args))"),
    ),
    "one labeling too many": (
        "sum_counterexample",
        changed("sum_counterexample", "tight_class(sum(args) + 1, args[0] + 1), right(*args)[1]"),
    ),
    "complexity in floats": (
        "class_rademacher",
        changed("class_rademacher", "Fraction(float(right(*args)))"),
    ),
    "small v only": ("tight_class", changed("tight_class", "right(args[0], min(args[1], 7))")),
}


@pytest.fixture(scope="module")
def trials():
    (assignment,) = Course(ROOT).assignments(["sauer"])
    with Trials(assignment, 0, "") as made:
        yield made


def failures(trials, task, code):
    ((source, frozen),) = trials.variants
    result = trials.grade(frozen, f"{source.reference.text}\n{code}", [task])
    return [each for each in result.case_sets if not each.passed]


@pytest.mark.parametrize("kind", NEARLY_RIGHT)
def test_nearly_right_code_fails_public_and_hidden_cases(trials, kind):
    failed = failures(trials, *NEARLY_RIGHT[kind])
    assert {each.outcome for each in failed} == {Outcome.WRONG}
    assert {each.hidden for each in failed} == {False, True}


@pytest.mark.parametrize(
    ("task", "name", "call", "checks"),
    [
        ("phi", "phi", "right(*args) + 1", {"sum_is_exact", "extreme_sums"}),
        ("phi", "phi_bound", "1.0", {"bound_is_given_where_it_is_proved", "extreme_bounds"}),
        ("growth", "growth", "0, right(*args)[1]", {"points_reach_the_maximum", "all_maxima"}),
    ],
)
def test_one_function_of_two_fails_only_its_own_checks(trials, task, name, call, checks):
    assert {each.name for each in failures(trials, task, changed(name, call))} == checks


@pytest.mark.parametrize(
    ("task", "code", "words"),
    [
        (*NEARLY_RIGHT["32 bits"], "lowest 32 bits"),
        (*NEARLY_RIGHT["64 bits"], "lowest 64 bits"),
        (*NEARLY_RIGHT["greedy"], "No point can join your set"),
        (*NEARLY_RIGHT["line in floats"], "leading digits"),
        ("labelings", changed("labelings", "right(sorted(*args))"), "in sorted order"),
        ("lift", changed("lift", "args[2], right(*args)[1]"), "Only the pivot is missing"),
    ],
    ids=["overflow of 32", "overflow of 64", "greedy", "floats", "sorted", "no pivot"],
)
def test_hint_follows_from_the_answer(trials, task, code, words):
    assert words in failures(trials, task, code)[0].hint
