"""Every decision applies, or the run says why not."""

import pytest
from openpyxl import Workbook

from classroom.classes import page
from classroom.course_staff import HALF, LATE, NOTHING, ON_TIME, ONE, POLICY, RIGHT, TWO

FIRST, SECOND = "one@example.edu", "two@example.edu"


@pytest.fixture
def graded(staff):
    staff.grade(staff.export((HALF, ON_TIME, ONE), (HALF, LATE, TWO)), *staff.roster(), *POLICY)
    return staff


@pytest.mark.parametrize("together", [True, False])
def test_every_file_of_overrides_applies_until_it_is_forgotten(graded, together):
    one = graded.file("a.csv", "student,score\n1,60")
    two = graded.file("b.csv", "student,score\n2,70")
    graded.grade("--overrides", one, *(["--overrides", two] if together else []))
    graded.grade("--overrides", two)
    assert graded.scores == {FIRST: 60, SECOND: 70}
    conflict = graded.grade("--overrides", graded.file("c.csv", "student,score\n1,61"), ok=False)
    assert "a.csv, row 2" in conflict and "c.csv, row 2" in conflict
    one.unlink()
    assert "--forget-overrides" in graded.grade(ok=False)
    graded.grade("--forget-overrides", one)
    assert graded.scores == {FIRST: 50, SECOND: 70}


def test_a_workbook_with_a_sheet_for_each_ta(graded):
    book = Workbook()
    for title, rows in {
        "A": [["student", "score"], [1, 60]],
        "B": [["Student", "Task", "Score"], [2, "occupied", 50]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(graded.out / "overrides.xlsx")
    graded.grade()
    assert graded.scores == {FIRST: 60, SECOND: 80}
    book.create_sheet("C").append([1, 99])
    book.save(graded.out / "overrides.xlsx")
    assert "sheet C has no header" in graded.grade(ok=False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,score,bonus\n1,60,5", "there is no column bonus"),
        ("student,score,\n1,60,5", "5 is in a column with no heading"),
        ("student,score,points\n1,60,5", "score and points are one column"),
        ("student,score\n1,+5\n1,+5", "with their sum"),
        ("student,score\n1,+5\n1,EX", "Keep one"),
    ],
)
def test_what_would_be_ignored_is_an_error(graded, text, message):
    assert message in graded.grade("--overrides", graded.file("more.csv", text), ok=False)


def test_a_sign_adjusts(graded):
    graded.override(student=FIRST, task="1.1", score="-2,5")
    graded.override(student=SECOND, score="+5")
    graded.grade()
    assert (graded.scores, graded.flags) == ({FIRST: 47.5, SECOND: 45}, {})
    assert "changed the total by +5" in page(graded.out, SECOND)


def test_a_total_that_may_have_lost_its_sign_is_flagged(graded):
    graded.override(student=FIRST, score=5)
    graded.grade()
    assert "If +5 was meant" in graded.flags[FIRST]


@pytest.mark.parametrize(
    ("code", "is_flagged"), [(RIGHT, True), (NOTHING, False)], ids=["better", "worse"]
)
def test_a_total_by_hand_stays_but_a_better_file_is_flagged(graded, code, is_flagged):
    graded.override(student=FIRST, score=60)
    graded.grade(graded.export((code, "2027-02-01 13:00:00 Z", ONE)))
    assert (graded.scores[FIRST], FIRST in graded.flags) == (60, is_flagged)


def test_a_time_or_a_tasks_score_for_an_earlier_file_is_flagged(graded):
    graded.override(student=FIRST, task="occupied", score=20)
    graded.override(student=SECOND, submitted=ON_TIME)
    graded.grade()
    assert not graded.flags
    graded.grade(graded.export((RIGHT, LATE, ONE), (RIGHT, "2027-02-09 12:00:00 Z", TWO)))
    assert all("before this file came" in graded.flags[student] for student in (FIRST, SECOND))


def test_a_total_keeps_the_lateness_and_gives_a_page_without_a_file(staff):
    staff.grade(staff.export((HALF, LATE, TWO)), *staff.roster(), *POLICY)
    staff.override(student=FIRST, score=30)
    staff.override(student=SECOND, score=50)
    staff.grade()
    assert staff.scores == {FIRST: 30, SECOND: 50} and staff.rows[SECOND]["late_days"] == "2"
    assert "30 of 100" in page(staff.out, FIRST)


def test_respelling_an_override_does_not_settle_its_flag(graded):
    more = graded.file("more.csv", f"student,score\n{FIRST},0")
    graded.grade(graded.export((RIGHT, "2027-02-01 13:00:00 Z", ONE)), "--overrides", more)
    more.write_text("student,score\n1,0.0")
    graded.grade()
    assert "before this file came" in graded.flags[FIRST]
