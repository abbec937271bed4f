"""One student's regrade, students who leave, the cap on lateness, and the best attempt."""

from classroom.classes import altered, page
from classroom.course_staff import (
    AUTOGRADER,
    HALF,
    LATE,
    NOTHING,
    ON_TIME,
    ONE,
    POLICY,
    RIGHT,
    ROSTER,
    TWO,
)
from pacgrade.runtime.late_policy import on_gradescope

VERY_LATE = "2027-02-07 12:00:00 Z"
WITHOUT_TWO = ROSTER.replace("Student Two,2,two@example.edu\n", "")


def files_of(staff, student):
    paths = [*staff.out.glob(f"*/{student}.*")]
    assert len(paths) == 2
    return [(path.read_bytes(), path.stat().st_mtime_ns) for path in paths]


def test_one_student_is_regraded_and_nobody_else_is_touched(staff, tmp_path):
    staff.grade(staff.download({"a.py": HALF, "b.py": HALF}))
    before = files_of(staff, "b")
    assert "Ran 1 submission." in staff.grade("--student", "a", "--rerun")
    staff.autograder = altered(
        AUTOGRADER, tmp_path / "new.zip", "checks.py", "cells == case.cells", "True"
    )
    said = staff.grade("--student", "a")
    assert "a: graded, 100 of 100" in said and "1 other submission would be run" in said
    assert staff.scores == {"a": 100, "b": 50} and files_of(staff, "b") == before
    staff.grade()
    assert staff.scores == {"a": 100, "b": 100}


def test_hidden_failures_stay_with_the_student_until_they_are_hidden(staff):
    staff.grade(staff.export((HALF, ON_TIME, ONE, TWO)), *staff.roster())
    before = files_of(staff, TWO[2])
    assert "Ran 0 submissions" in staff.grade("--student", "Student One", "--show-hidden")
    assert files_of(staff, TWO[2]) == before
    staff.grade(*staff.roster(ROSTER.replace("Student One", "Student Uno")))
    assert ["(hidden)" in page(staff.out, each[2]) for each in (ONE, TWO)] == [True, False]
    staff.grade("--student", "1", "--hide-hidden")
    assert "(hidden)" not in page(staff.out, ONE[2])
    assert "no student" in staff.grade("--student", "three", "--show-hidden", ok=False)


def test_a_removed_student_stays_removed_and_can_come_back(staff):
    export = staff.export((RIGHT, ON_TIME, ONE), (HALF, ON_TIME, TWO))
    staff.grade(export, *staff.roster())
    staff.override(student="2", task="snap", score=20)
    staff.grade(*staff.roster(WITHOUT_TWO))
    assert "--remove" in staff.flags[TWO[2]]
    staff.grade("--remove", "Student Two")
    staff.grade(export)
    assert staff.scores == {ONE[2]: 100} and not staff.flags
    assert not list(staff.out.glob("*/two@*"))
    assert "--restore" in staff.grade(staff.export((RIGHT, LATE, TWO), (RIGHT, ON_TIME, ONE)))
    staff.override(student="2", task="snap", score=30)  # a conflict, which stops nothing yet
    staff.grade("--forget", TWO[2])
    assert "Keep one" in staff.grade("--restore", TWO[2], *staff.roster(), ok=False)
    (staff.out / "overrides.csv").unlink()
    staff.grade(export, "--restore", TWO[2], *staff.roster())
    assert staff.scores == {ONE[2]: 100, TWO[2]: 50}


def test_overrides_of_a_student_who_left_stop_nothing_but_a_new_address_does(staff):
    staff.grade(staff.export((RIGHT, ON_TIME, ONE)), *staff.roster())
    staff.override(student=TWO[2], score="EX")
    moved = ROSTER.replace("Two,2,two@", "Two,22,deux@")
    assert "no student 'two@example.edu'" in staff.grade(*staff.roster(moved), ok=False)
    assert "the overrides of two@example.edu" in staff.grade(*staff.roster(WITHOUT_TWO))
    staff.override(student="tow@example.edu", score="EX")
    assert "no student 'tow@example.edu'" in staff.grade(ok=False)


def test_removing_a_stranger_or_a_teammate_leaves_the_others(staff):
    stranger = "Other Person", "1", "other@example.edu"  # with the number of ONE
    staff.grade(
        staff.export((HALF, ON_TIME, ONE, TWO), (RIGHT, ON_TIME, stranger)), *staff.roster()
    )
    staff.grade("--remove", stranger[2], "--remove", TWO[2])
    assert staff.scores == {ONE[2]: 50}


def test_the_cap_holds_here_and_on_gradescope(staff):
    staff.grade(
        staff.export((RIGHT, VERY_LATE, ONE), (RIGHT, LATE, TWO)), *POLICY, "--late-cap", 25
    )
    assert staff.scores == {ONE[2]: 75, TWO[2]: 80}
    assert ["the most" in page(staff.out, each[2]) for each in (ONE, TWO)] == [True, False]
    late = {"deadline": "2027-02-01T23:59:00Z", "percent_per_day": 10, "max_percent": 25}
    assert on_gradescope(late, {"created_at": "2027-02-07T12:00:00Z"}).apply(100) == 75


def test_the_best_attempt_is_the_best_after_its_penalty(staff):
    staff.grade(staff.export((HALF, ON_TIME, ONE), (HALF, ON_TIME, TWO)), *POLICY)
    staff.grade(staff.export((RIGHT, VERY_LATE, ONE), (RIGHT, LATE, TWO)))
    assert staff.scores == {ONE[2]: 40, TWO[2]: 80}
    staff.grade(staff.export((NOTHING, VERY_LATE, TWO)), "--attempt", "best")
    assert staff.scores == {ONE[2]: 50, TWO[2]: 80} and not staff.flags
    assert "Of your 3 attempts" in page(staff.out, TWO[2])
    staff.override(student=ONE[2], extra_days=2)
    staff.override(student=TWO[2], task="occupied", score=50)
    staff.grade()
    assert staff.scores == {ONE[2]: 60, TWO[2]: 80}
    assert "would earn more with the points that staff gave" in staff.flags[TWO[2]]
    staff.grade("--attempt", "latest")
    assert staff.scores == {ONE[2]: 60, TWO[2]: 20}


def test_removal_never_passes_to_a_student_with_the_same_words_in_their_name(staff):
    files = {"Wei Li.py": HALF, "Li Wei.py": RIGHT}
    staff.grade(staff.download(files), *staff.roster("Name\nWei Li\nLi Wei\n"))
    staff.grade("--remove", "Wei Li", *staff.roster("Name\nLi Wei\n"))
    assert staff.scores == {"Li Wei": 100}
