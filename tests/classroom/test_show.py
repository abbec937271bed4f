"""`pacgrade show`, and the same view in the report."""

import os
import pty
import subprocess
import sys

import nbformat
import pytest

from classroom import course_staff
from classroom.classes import grades, page
from classroom.course_staff import (
    HALF,
    LATE,
    NOTHING,
    ON_TIME,
    POLICY,
    RIGHT,
    WITH_QUESTIONS,
    Staff,
)
from classroom.reports import Report, words
from commands import ROOT, unzip

ZOE, ONE, TWO, THREE = (
    ("Zoë O'Neil", "0071", "zoe@example.edu"),
    ("Sam Lee", "72", "lee1@example.edu"),
    ("Sam Lee", "73", "lee2@example.edu"),
    ("Kim Absent", "74", "kim@example.edu"),
)
ROSTER = "Name,SID,Email\n" + "".join(",".join(each) + "\n" for each in (ZOE, ONE, TWO, THREE))
LONG = "".join(f"# line {n} of a long comment\n" for n in range(400))
# It passes the public cases of snap, which are small.
SMALL_ONLY = f"{HALF}\nexact = snap\ndef snap(x): return exact(x) if abs(x) < 10**9 else 0\n"
CODE = f"{SMALL_ONLY}{LONG}# \x1b[2J </script><b>the end</b>\n"
STORED = sorted(ROOT.glob("tests/stored/format-[12]/graded-*.zip"))


def show(out, *args, ok=True):
    return course_staff.command("show", out, *args, ok=ok)


def snapshot(out):
    files = filter(lambda path: path.is_file(), out.rglob("*"))
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    staff = Staff(tmp_path_factory.mktemp("show"))
    first = staff.export((NOTHING, ON_TIME, ZOE), (RIGHT, ON_TIME, ONE, TWO))
    staff.grade(first, *staff.roster(ROSTER), *POLICY)
    staff.grade(staff.export((CODE, LATE, ZOE)))
    decision = {"note": "asked in person", "comment": "Nearly there.", "by": "Priya"}
    staff.override(student="0071", task="occupied", score=30, **decision)
    staff.grade()
    return staff.out


def test_the_terminal_and_the_report_explain_a_score_alike(graded):
    printed, report = show(graded, "zoe@example.edu"), Report(graded)
    assert grades(graded)["zoe@example.edu"]["score"] == "40.0"
    for view in " ".join(printed.split()), report.view("zoe@example.edu"):
        for fact in (
            "40 of 100",
            "The staff set occupied to 30.",
            "Due Mon 1 Feb 2027, 23:59 UTC.",
            "Handed in Wed 3 Feb 2027, 12:00 UTC, 1 day 12 hours later.",
            "20% of 50 is 10.",
            "(hidden)",
            "Priya",
            "overrides.csv, row 3",
            "Staff note: asked in person",
            "Nearly there.",
            "the checks gave 0 when it last ran",
            "the override changed",
        ):
            assert fact in view
        assert any(len(word) > 10 for word in view.split() if word.startswith("snap("))
    assert report.code("zoe@example.edu") == [CODE, NOTHING]
    assert "line 399 of" in printed and "?[2J </script><b>the end</b>" in printed


def test_the_student_sees_the_comment_and_nothing_of_staffs(graded):
    text = words(page(graded, "zoe@example.edu"))
    assert "occupied 30 of 50 The staff gave 30, in place of the checks' 0." in text
    assert "Nearly there." in text and "Handed in Wed 3 Feb 2027, 12:00 UTC" in text
    for private in "asked in person", "Priya", "overrides.csv", "(hidden)":
        assert private not in page(graded, "zoe@example.edu")


@pytest.mark.parametrize(
    "who", ["ZOE@example.edu", "71", "zoe", "oneil, zoe", "Zoë O’Neil", "oneil"]
)
def test_a_student_is_found_however_named(graded, who):
    assert show(graded, *who.split(), "--no-code").startswith("Zoë O'Neil: 40 of 100")


def test_a_name_that_fits_nobody_or_several_is_refused(graded, tmp_path):
    assert "lee1@example.edu (Sam Lee), lee2@example.edu" in show(graded, "Sam Lee", ok=False)
    assert "Is it kim@example.edu" in show(graded, "Kim Absnet", ok=False)
    assert "not a graded folder" in show(tmp_path, "kim", ok=False)
    assert not list(tmp_path.iterdir())


def test_teammates_and_a_missing_student(graded):
    assert "Same upload: lee2@example.edu\n" in show(graded, "72")
    assert "Nothing was handed in." in show(graded, "kim")
    assert "No attempt counts" in show(graded, "kim", "--file", "grid.py", ok=False)


def test_any_attempts_file_comes_back_as_it_was_handed_in(graded):
    before = snapshot(graded)
    assert show(graded, "zoe", "--file", "grid.py") == CODE
    assert show(graded, "zoe", "--attempt", "1", "--file", "grid.py") == NOTHING
    assert "def snap(x): return 1" in show(graded, "zoe", "--attempt", "submission_0")
    assert "They have 1 (submission_0), 2 (" in show(graded, "zoe", "--attempt", "3", ok=False)
    assert "which has grid.py" in show(graded, "zoe", "--file", "other.py", ok=False)
    assert snapshot(graded) == before


@pytest.mark.slow
def test_a_terminal_gets_highlighted_code(graded):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pacgrade", "show", graded, "zoe"]
    environment = {**os.environ, "PAGER": "cat", "NO_COLOR": ""}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment):
        printed = b""
        while b"the end" not in printed:
            printed += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"\x1b[34mdef" in printed and b"\x1b[2J" not in printed


def test_files_left_out_of_a_view_are_named(staff):
    files = {"a/grid.py": RIGHT, "a/table.py": "# filler\n" * 40_000, "a/notes.docx": "x"}
    staff.grade(staff.download({**files, "b/grid.py": "# é\n".encode("utf-16")}))
    report = Report(staff.out)
    assert "Too large for this page: table.py" in report.view("a")
    assert "notes.docx" in report.view("a") and "360,000 bytes" in show(staff.out, "a")
    assert show(staff.out, "a", "--file", "table.py") == files["a/table.py"]
    assert report.code("b") == ["# é\n"]


def test_a_notebooks_lines_are_numbered_as_in_its_messages(staff):
    cells = map(nbformat.v4.new_code_cell, [RIGHT, "def occupied(numbers):\n    return 1 / 0"])
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=list(cells)))
    staff.grade(staff.download({"a/grid.ipynb": notebook, "b/grid.py": RIGHT}))
    printed = show(staff.out, "a")
    assert "cell 2, line 2" in printed and printed.endswith("    2      return 1 / 0\n")


def test_written_questions_before_and_after_marking(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    staff.grade(staff.download({"a.py": RIGHT, "b.py": HALF}))
    text = words(Report(staff.out).html)
    assert "Mean 75 and median 75 of 100, among the 2 with points from the checks" in text
    staff.override(student="a", task="W1", score=3, comment="And below 0?", by="Tom", note="unsure")
    staff.override(student="a", task="W2", score=7, by="Priya")
    staff.grade()
    text = words(page(staff.out, "a"))
    assert "W1 ties 3 of 10 Comment from the staff And below 0? W2 error 7 of 10" in text
    assert "Written questions +10" in text and "unsure" not in text and "Tom" not in text
    assert "W1 ties: 3, by Tom (overrides.csv, row 3)" in show(staff.out, "a")
    report = Report(staff.out)
    assert "Mean 110 and median 110 of 120" in words(report.html)
    assert report.selections["Unmarked"] == ["b"] and not report.selections["Overridden by staff"]


def test_a_forgotten_student_leaves_no_view(staff):
    staff.grade(staff.download({"ann.py": RIGHT, "bo.py": HALF}))
    staff.grade("--forget", "ann")
    assert "no student 'ann'" in show(staff.out, "ann", ok=False)
    assert list(Report(staff.out).pages) == ["bo"]


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_folder_is_shown_as_it_stands(stored, tmp_path):
    out = unzip(stored, tmp_path) / "graded"
    before = snapshot(out)
    for row in grades(out).values():
        printed = show(out, row["email"] or row["id"])
        assert printed.startswith(row["name"]) and "An earlier pacgrade" in printed
        assert row["notes"] in printed and row["flags"] in printed
        if row["score"]:
            assert f": {float(row['score']):g} of 100\n" in printed
            assert f"{row['submission']} (counts)" in printed and "def snap(" in printed
            assert f"occupied: {float(row['occupied']):g} of 50" in printed
            assert ("(hidden)" in printed) is (row["raw_score"] != "100.0")
        assert ("is taken off" in printed) is (row["late_percent"] != "0.0")
    assert snapshot(out) == before
    (out / "grades.csv").unlink()
    assert "Run pacgrade grade on it" in show(out, "anyone", ok=False)
