"""The graded folders of each released format open whole, with the same grades.

Each zip holds a folder `graded/`, and the export and the roster that it was made from. A file was
added by hand after the export, and overrides.csv has rows. The one with written questions has
marking sheets, the best attempt, a cap and a removed student instead.
"""

import pytest

from classroom.classes import grade, page, table
from classroom.course_staff import command
from commands import ROOT, unzip

FOLDERS = sorted(ROOT.glob("tests/stored/format-*/graded-*.zip"))
COMPARED = ["status", "score", "snap", "occupied", "late_percent", "variant", "submission", "notes"]
each_folder = pytest.mark.parametrize(
    "stored", FOLDERS, ids=lambda path: f"{path.parent.name}-{path.stem}"
)


def autograder_of(stored):
    zips = {"graded-gradescope.zip": "grid-roster.zip", "graded-written.zip": "grid-written.zip"}
    return stored.with_name(zips.get(stored.name, "grid.zip"))


def marks(out):
    rows = table(out / "grades.csv")
    return {row["name"]: [row[column] for column in COMPARED] for row in rows}


@each_folder
def test_a_stored_folder_keeps_its_grades(stored, tmp_path):
    out = unzip(stored, tmp_path) / "graded"
    autograder = autograder_of(stored)
    before, overrides = marks(out), (out / "overrides.csv").read_bytes()
    grade(autograder, tmp_path / "export.zip", out, "--roster", tmp_path / "roster.csv")
    assert marks(out) == before  # the file added by hand still counts
    (tmp_path / "newcomer.py").write_text('VARIANT = "v01"')
    grade(autograder, tmp_path / "newcomer.py", out)
    assert before.items() < marks(out).items()
    assert (out / "overrides.csv").read_bytes() == overrides
    first = next(row for row in table(out / "grades.csv") if row["score"])
    assert f" of {float(first['max_score']):g}" in page(out, first["student"])


def test_a_stored_folder_keeps_its_comments_and_whom_it_shows_hidden_checks(tmp_path):
    stored = ROOT / "tests/stored/format-3/graded-written.zip"
    out = unzip(stored, tmp_path) / "graded"
    command("grade", autograder_of(stored), "--out", out, "--roster", tmp_path / "roster.csv")
    pages = [page(out, row["student"]) for row in table(out / "grades.csv")]
    assert ["(hidden)" in each for each in pages] == [False, True, False]  # the fourth was removed
    assert all("Say why." in each and "generous" not in each for each in pages)


def gradebook(out, *options):
    command("gradebook", out, "--out", out.with_name("term.csv"), *options)
    rows = table(out.with_name("term.csv"))
    return {row["name"]: [row["term_percent"], row["slip_days_left"]] for row in rows}


@each_folder
def test_the_gradebook_reads_a_stored_folder_as_it_reads_it_upgraded(stored, tmp_path):
    out = unzip(stored, tmp_path) / "graded"
    state = (out / "state.sqlite").read_bytes()
    plain, with_days = gradebook(out), gradebook(out, "--slip-days", 1)
    assert (out / "state.sqlite").read_bytes() == state
    for row in table(out / "grades.csv"):
        if row["score"] and not row["flags"]:
            percent = 100 * float(row["score"]) / float(row["max_score"])
            assert float(plain[row["name"]][0]) == pytest.approx(percent, abs=0.005)
    command("grade", autograder_of(stored), "--out", out, "--roster", tmp_path / "roster.csv")
    assert gradebook(out, "--slip-days", 1) == with_days


def test_a_student_may_leave_as_the_folder_is_upgraded(tmp_path):
    stored = ROOT / "tests/stored/format-2/graded-canvas.zip"  # Five has no file, and is excused
    out, roster = unzip(stored, tmp_path) / "graded", tmp_path / "roster.csv"
    (out / "overrides.csv").write_text("student,score\nStudent Five,EX\n")
    roster.write_text("".join(roster.read_text().splitlines(True)[:-1]))
    said = command("grade", autograder_of(stored), "--out", out, "--roster", roster)
    assert "the overrides of Student Five" in said and "Five, Student" not in marks(out)
