"""The report and the feedback pages."""

import re
import sys
from random import Random

import pytest

from classroom.classes import grade, page, scores, stub_of, write
from classroom.course_staff import HALF, RIGHT
from classroom.reports import Report, words
from commands import ROOT, run, unzip

TELLTALE = """
def predict(box, points):
    print("seen", len(points))
    raise ValueError("<script>alert(1)</script>")
"""


def test_feedback_holds_back_hidden_checks_and_staff_flags(autograder, solution, tmp_path, out):
    source = solution.replace('"textbook"', '"v09"') + TELLTALE
    upload = write(tmp_path / "class", {"a.py": source}) / "a.py"
    grade(autograder, upload, out)
    safe = page(out, "a")
    assert "&lt;script&gt;" in safe and "<script" not in safe
    assert "Hidden checks: 0 of" in safe and "(hidden)" not in safe
    assert "was assigned" not in safe
    assert "was assigned" in (out / "report.html").read_text(encoding="utf-8")
    grade(autograder, upload, out, "--show-hidden")
    assert page(out, "a").count("ValueError") > safe.count("ValueError")
    grade(autograder, upload, out)
    assert page(out, "a") == safe


def test_a_disguised_copy_is_a_lead_and_the_stub_is_not(built, autograder, solution, tmp_path, out):
    own = (ROOT / "solutions/01-rectangles/alternatives/arrays_and_cells.py").read_text("utf-8")
    disguised = re.sub(r"\b(box|point|mass)\b", r"my_\1", solution).replace("\n\n", "\n# mine\n")
    disguised += "\ndef extra(values):\n" + "    values = sorted(set(values))[1:] or [0]\n" * 3
    files = {"source": solution, "copy": disguised, "own": own}
    files |= dict.fromkeys(["idle1", "idle2"], stub_of(built))
    grade(autograder, write(tmp_path / "class", {f"{x}.py": y for x, y in files.items()}), out)
    report = Report(out)
    assert report.leads == [["copy", "source"]]
    assert scores(out) == {"source": 100, "copy": 100, "own": 100, "idle1": 0, "idle2": 0}
    assert re.findall(r"(\d+)%</td>", report.html)[0] == "60"
    assert not re.search(r"https?:|\bsrc=\"", report.html)


def test_the_demo_ends_with_its_report(built, tmp_path):
    (tmp_path / "build").symlink_to(built.parent.parent)
    printed = run(sys.executable, ROOT / "demo/sample_class.py", tmp_path).stdout
    report = tmp_path / "sample_classes/rectangles/graded/report.html"
    assert printed.split()[-1] == str(report)
    shown = Report(report.parent)
    assert "the hint that was given" in shown.html
    assert 2 <= len(shown.selections["In a lead on similar submissions"]) <= 5


def made_up_code(rng, lines):
    """Statements of random shapes, which no two authors share."""

    def expression(depth):
        if not depth:
            return rng.choice(["x", "1", "len(x)", "x[0]", "abs(x)", "x.real", "None"])
        shape = rng.choice(
            ["({} + {})", "max({}, {})", "[{}, {}]", "({} if x else {})", "({} < {})"]
        )
        return shape.format(expression(depth - 1), expression(rng.randrange(depth)))

    return "def helper(x):\n" + "".join(f"    x = {expression(2)}\n" for _ in range(lines))


@pytest.mark.parametrize(("ring", "size"), [(8, 10), pytest.param(45, 300, marks=pytest.mark.slow)])
def test_a_large_ring_is_one_lead(staff, ring, size):
    rng = Random(size)
    shared = made_up_code(rng, 40)
    files = {f"own{n}.py": made_up_code(rng, 40) for n in range(size - ring)}
    for n in range(ring):
        files[f"ring{n}.py"] = made_up_code(rng, 8) + re.sub(r"\bx\b", f"v{n}", shared)
    staff.grade(staff.download(files))
    assert Report(staff.out).leads == [sorted(f"ring{n}" for n in range(ring))]


def test_the_releases_own_files_are_no_lead(built, autograder, solution, tmp_path, out):
    own = (ROOT / "solutions/01-rectangles/alternatives/arrays_and_cells.py").read_text("utf-8")
    for name, code in {"a": solution, "b": own}.items():
        release = unzip(built / "student.zip", tmp_path / "class" / name)
        (release / "rectangles.py").write_text(f"{code}\nimport paclab.frames\n")
    assert "Needs a look" not in grade(autograder, tmp_path / "class", out)
    assert (scores(out), Report(out).leads) == ({"a": 100, "b": 100}, [])


def test_an_upload_that_is_nobodys_is_left_out_of_the_mean(staff):
    staff.grade(staff.download({"one@example.edu.py": HALF, "visitor.py": RIGHT}), *staff.roster())
    text = words(Report(staff.out).html)
    assert "Mean 50 and median 50" in text and "leaves out 1 upload" in text
