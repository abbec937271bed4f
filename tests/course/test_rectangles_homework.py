"""What a student is told in the tasks of `rectangles` that have many right answers."""

import sys
from itertools import combinations

import pytest

from commands import ROOT, pacgrade, run, unzip
from pacgrade.authoring.course.assignment import Course

# Each is a list of (task, code to add to the solution, words of the failure), graded in one run.
FAILURES = [
    [
        (
            "learn_box",
            "def learn_box(draw, eps, delta, eta):\n"
            "    return tightest_fit(draw(int(9 / eps / (1 - eta))))",
            "but by luck",
        ),
        (
            "guard_regions",
            "def guard_regions(*args, right=guard_regions): return right(*args) * 2",
            "fewer are enough",
        ),
        (
            "defeat_learner",
            "def defeat_learner(target, m):\n"
            "    return [point_across(target, Fraction(i, m), i % 2) for i in range(m)]",
            "yet the learner labels it 1",
        ),
        (
            "one_wrong_label",
            "def one_wrong_label(*args, right=one_wrong_label): return right(*args)[0], 0",
            "its label is 1 already",
        ),
        (
            "awkward_strips",
            "def awkward_strips(*args, right=awkward_strips): return right(*args)[1:]",
            "which is between ε/4",
        ),
    ],
    [
        (
            "learn_box",
            "def learn_box(*args, right=learn_box):\n"
            "    box = right(*args)\n"
            "    return box and [side[::-1] for side in box]",
            "which is above ε",
        ),
    ],
    [
        ("learn_box", "def learn_box(draw, *args):\n    while True: draw(7)", "over the budget"),
        (
            "guard_regions",
            "def guard_regions(positives, eps): return [[x for x, _ in positives]]",
            "has a point from every region",
        ),
        (
            "defeat_learner",
            "def defeat_learner(*args, right=defeat_learner):\n"
            "    return [(x - 1e-12, y) for x, y in right(*args)]",
            "outside by a hair",
        ),
        (
            "one_wrong_label",
            "def one_wrong_label(target, n, k, right=one_wrong_label):\n"
            "    return right(target, n, k)[0], n - 2",
            "After the flip, the fit holds",
        ),
        (
            "awkward_strips",
            "def awkward_strips(*args, right=awkward_strips): return right(*args) * 2",
            "listed several times add",
        ),
    ],
    [
        (
            "awkward_strips",
            "def awkward_strips(target, eps, heaviest):\n"
            "    g = min(eps // heaviest + 1, math.ceil(1 / eps) - 1)\n"
            "    steps, mass = [Fraction(j, g) for j in range(g)], Fraction(1, g * g)\n"
            "    grid = [point_across(target, u, v) for u in steps for v in steps]\n"
            "    return [(point, min(mass, heaviest)) for point in grid]",
            "which is between ε/4",
        ),
    ],
]


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    out = tmp_path_factory.mktemp("homework")
    pacgrade("build", "rectangles", "--out", out)
    return out / "rectangles/textbook"


@pytest.mark.parametrize("failures", FAILURES)
def test_each_failure_says_what_is_wrong(homework, tmp_path, failures):
    code = (homework / "solution/rectangles.py").read_text(encoding="utf-8")
    code += "".join(f"\n{added}\n" for _, added, _ in failures)
    unzip(homework / "student.zip", tmp_path)
    (tmp_path / "rectangles.py").write_text(code, encoding="utf-8")
    for task, _, words in failures:
        shown = run(sys.executable, "check.py", task, cwd=tmp_path, ok=False).text
        assert words in " ".join(shown.split())


@pytest.mark.parametrize("seed", ["", "fall", "2027"])
def test_variants_with_one_kind_of_box_differ_in_shape_and_claims(seed):
    (assignment,) = Course(ROOT).assignments(["rectangles"])
    variants = [assignment.variation.TEXTBOOK, *assignment.all_variants(seed)]
    one_size = {"ring", "quadrant", "centred rectangle"}
    assert len(variants) == 25
    for a, b in combinations(variants, 2):
        claims = (a.learner != b.learner) + (a.flip != b.flip) + (a.strip_claim != b.strip_claim)
        if a.directions == b.directions:
            assert a.shape != b.shape
            assert claims >= (2 if {a.shape, b.shape} <= one_size else 1)
