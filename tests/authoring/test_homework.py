"""Ordered proofs, written questions, keys and tailoring, on the scaffold."""

import json
import re
import shutil
import sys
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.classes import grade, grades, override, page, scores, table, write
from commands import before_publication, edit, lay_out, pacgrade, run, run_autograder, unzip
from pacgrade.authoring.handout.markdown import to_html
from pacgrade.kit.proofs import fewest_edits

pytestmark = pytest.mark.xdist_group("homework")
PUBLIC, SECRET = "assignments/01-grid/", "solutions/01-grid/"
MANIFEST = PUBLIC + "assignment.toml"
PROOFS = """
[nearest_proof]
statement = "Every x is within << step >>/2 of the grid."
textbook_letters = ["end", "below", "wrong", "gaps", "above", "half", "sum"]
[nearest_proof.steps]
below = { text = "Let a be the last grid point up to x." }
above = { text = "Let b be the first grid point after x." }
gaps = { text = "Both x - a and b - x are at least 0.", needs = ["below", "above"] }
sum = { text = "They add up to the step.", needs = ["below", "above"] }
half = { text = "So one is at most half of it.", needs = ["gaps", "sum"] }
end = { text = "That one is a distance to the grid.", needs = ["half"] }
wrong = { text = "Both are at most half of it.", flaw = "Try an x on the grid." }
"""
QUESTIONS = r"""
[ties]
title = "Ties"
prompt = 'For which $x$ is the nearest multiple of << step >> not unique?'
answer = 'Only halfway between two.'
rubric = [{ weight = 3, text = "Names the midpoints." }, { text = "Mentions odd steps." }]
mistakes = ["Forgets negative numbers."]
"""
ANSWERS = {
    "BEDGFA": 20,
    "e, b, g, d, f, a": 20,
    "BEDGAF": 9,  # one move
    "BEDGCFA": 9,  # one false step
    "BEDCFA": 6,  # a false step for a true one
    "BED": 3,
    "AFGDEB": 0,
    "": 0,
    "BB": 0,
}


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    course = tmp_path_factory.mktemp("homework")
    pacgrade("new", "grid", cwd=course)
    write(course, {SECRET + "proofs.toml": PROOFS, SECRET + "questions.toml": QUESTIONS})
    write(
        course, {SECRET + "key.md": '<% call task("snap") %>Add $<< step >>/2$ first.<% endcall %>'}
    )
    edit(course / MANIFEST, "points = 50", "points = 40")
    append(course / MANIFEST, 'nearest_proof = { points = 20, kind = "prove" }\n')
    append(course / (PUBLIC + "handout.md"), '<% call task("nearest_proof") %><% endcall %>')
    checks = '\nfrom pacgrade.kit import ordered_proof\nproof = ordered_proof("nearest_proof")\n'
    append(course / (PUBLIC + "checks.py"), checks)
    pacgrade("verify", "--update-stubs", cwd=course)
    pacgrade("build", cwd=course)
    return course


@pytest.fixture
def course(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "course")


def built(course, name):
    return course / "dist/grid/textbook" / name


def released(course, name):
    return (unzip(built(course, "student.zip"), course / "release") / name).read_text("utf-8")


def test_a_proof_earns_points_by_the_fewest_edits(prepared, tmp_path):
    files = {f"{n}.py": f"def nearest_proof(): return {x!r}" for n, x in enumerate(ANSWERS)}
    grade(built(prepared, "autograder.zip"), write(tmp_path / "class", files), tmp_path / "out")
    assert list(scores(tmp_path / "out").values()) == list(ANSWERS.values())
    false_step = json.loads((tmp_path / "out/results/4.json").read_bytes())
    assert "Step C is false. Try an x" in json.dumps(false_step)
    assert "Step C" not in before_publication(false_step)


def test_the_release_judges_a_proof_without_holding_it(course):
    stub = released(course, "grid.py")
    assert "- C: Both are at most half of it." in stub and "A proof has 6 of the steps" in " ".join(
        stub.split()
    )
    shipped = b"".join(path.read_bytes() for path in course.glob("release/**/*.*"))
    assert b"Try an x" not in shipped and b"halfway between two" not in shipped
    for answer, words in ("EBGDFA", "All public"), ("BEDGAF", "not in a valid order"):
        (course / "release/grid.py").write_text(f"def nearest_proof(): return {answer!r}")
        assert words in run(sys.executable, "check.py", "1.3", cwd=course / "release", ok=None).text


@given(st.lists(st.sampled_from("ABCDX"), unique=True))
def test_fewest_edits_agrees_with_a_search(letters):
    needs = {"A": [], "B": ["A"], "C": [], "D": ["A", "B", "C"]}
    proofs = {x for x in permutations(needs) if x[-1] == "D" and x.index("A") < x.index("B")}
    reached, edits = {tuple(letters)}, 0
    while not reached & proofs:
        edits += 1
        for steps in list(reached):
            for letter in "ABCDX":
                rest = tuple(step for step in steps if step != letter)
                reached |= {rest, *((*rest[:at], letter, *rest[at:]) for at in range(5))}
    assert fewest_edits(letters, needs) == edits


@pytest.mark.slow
def test_the_gate_passes_with_a_proof_whose_letters_vary(course):
    assert "grid: ok" in pacgrade("verify", cwd=course).text


def test_the_key_has_reasons_orders_rubrics_and_mistakes(prepared):
    page = built(prepared, "solution/key.html").read_text("utf-8").partition("<main>")[2]
    key = " ".join(re.sub("<[^>]+>", " ", page).split())
    for words in (
        "The multiple of 10 that is nearest",
        "STEP = 10 def snap",
        "first. STEP",
        "rounds down : The nearest grid point",
        "A That one is a distance to the grid. After B, D, E, F, G.",
        "Try an x on the grid.",
        "Only halfway between two.",
        "3 Names the midpoints.",
        "Forgets negative numbers.",
    ):
        assert words in key


def test_written_questions_are_exercises_by_default(course):
    assert "not graded" in released(course, "handout.html")
    assert not (course / "release/answers.md").exists()


def test_written_points_come_on_top_and_never_count_as_0_unmarked(course, tmp_path):
    edit(course / MANIFEST, "[tasks]", "written_points = 8\ntotal = 50\n[tasks]")
    pacgrade("build", cwd=course)
    assert "## W1 Ties" in released(course, "answers.md")
    autograder, out = built(course, "autograder.zip"), tmp_path / "out"
    code = built(course, "solution/grid.py").read_text()
    files = {"a/grid.py": code, "a/answers.md": "Midpoints.", "b/grid.py": code}
    grade(autograder, write(tmp_path / "class", files), out)
    assert {(x["status"], x["score"], x["raw_score"]) for x in grades(out).values()} == {
        ("unmarked", "", "50.0")
    }
    assert "not yet marked W1" in page(out, "a") and len(table(out / "canvas.csv")) == 1
    assert (out / "written/a - answers.md").read_text() == "Midpoints."

    override(out, {"student": "a", "task": "W1", "score": 6.5})
    grade(autograder, write(tmp_path, {"scan.pdf": "%PDF"}) / "scan.pdf", out, "--student", "b")
    assert scores(out) == {"a": 56.5, "b": None} and "56.5 of 58" in page(out, "a")
    assert grades(out)["b"]["raw_score"] == "50.0" and (out / "written/b - scan.pdf").exists()

    served = run_autograder(lay_out(autograder, tmp_path / "root", {"grid.py": code, "a.pdf": ""}))
    assert served["score"] == 50 and "8 more, once marked" in served["output"]


def test_every_handout_has_the_due_date_and_the_policies(course):
    late = 'deadline = 2027-11-06T03:59:00Z\npercent_per_day = 10\ntimezone = "America/New_York"'
    append(course / MANIFEST, f"[late]\n{late}\n")
    append(course / "course.toml", 'policy = "Work *alone*."\n')
    pacgrade("build", cwd=course)
    handout = released(course, "handout.html")
    for words in "Friday, 5 November 2027, at 23:59", "costs 10%", "Work <em>alone</em>":
        assert words in handout


def test_displayed_mathematics_needs_no_blank_lines():
    html = to_html("So\n$$a + b$$\nholds.")
    assert '<math displaystyle="true">' in html and "$" not in html


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (PUBLIC + "handout.md", "## Tasks", "See `snap`.", "Without snap, handout.md still says"),
        (PUBLIC + "handout.md", "## Tasks", "As in task 1.2.", "Without occupied, handout.md"),
        (PUBLIC + "handout.md", "## Tasks", '<< number("snap") >>', "that task is dropped"),
        (SECRET + "reference.py", "in any order.", "as `snap` does.", "Without snap, a docstring"),
        (
            PUBLIC + "checks.py",
            "    cells = as_set",
            "    student.snap(1)\n    cells = as_set",
            "calls snap",
        ),
        (
            SECRET + "alternatives/by_remainder.py",
            "STEP)[0]",
            "STEP)[1]",
            "occupied: the alternative",
        ),
    ],
)
@pytest.mark.slow
def test_the_gate_proves_that_tasks_can_be_dropped_and_tries_dropped_ones(
    course, path, old, new, words
):
    edit(course / MANIFEST, "occupied = { ", "occupied = { drop = true, ")
    edit(course / path, old, new)
    assert words in pacgrade("verify", "--variants", 0, cwd=course, ok=False).text


def test_a_first_draft_builds_and_grades_before_it_passes_the_gate(course, tmp_path):
    for name in "variants.py", "misconceptions.toml", "inputs.py", "key.md", "questions.toml":
        (course / SECRET / name).unlink()
    for path in [*course.glob("[as]*/01-grid/*.*")]:
        text = path.read_text("utf-8").replace("<< step >>", "10").replace("variant.step", "10")
        path.write_text(re.sub(r"@hidden\(.*\)\n", "", text), "utf-8")
    pacgrade("build", cwd=course)
    grade(built(course, "autograder.zip"), built(course, "solution/grid.py"), tmp_path / "out")
    assert scores(tmp_path / "out") == {"grid": 100}
    assert "snap has no @hidden cases" in pacgrade("verify", cwd=course, ok=False).text
