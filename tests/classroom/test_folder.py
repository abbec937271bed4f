"""What a run writes, and what it must leave alone."""

import pytest

from classroom.classes import page, table, write
from classroom.course_staff import HALF, RIGHT
from commands import files_in

GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Rounding to a grid (42)\n"
    "Points Possible,,,,,{}\n"
    '"One, Student",11,,,A,\n"Two, Student",12,,,A,EX\n"Three, Student",13,,,A,7\n'
)


@pytest.mark.parametrize(
    "name",
    ["canvas.csv", "report.html", "changes.csv", "feedback/a.html", "results", "state.sqlite"],
)
def test_a_folder_with_the_tas_own_files_is_refused_untouched(staff, name):
    before = files_in(write(staff.out, {name: "mine"}))
    staff.grade(staff.file("a.py", RIGHT), ok=False)
    assert files_in(staff.out) == before


@pytest.mark.parametrize(
    "name", ["grades.csv", "changes.csv", "feedback/a.html", "feedback/b.html"]
)
def test_a_file_that_was_edited_or_put_there_since_is_not_overwritten(staff, name):
    staff.grade(staff.file("a.py", RIGHT))
    write(staff.out, {name: "mine", "feedback/notes.txt": "mine too"})
    before, second = files_in(staff.out), staff.file("b.py", HALF)
    assert name in staff.grade(second, ok=False)
    assert files_in(staff.out) == before
    (staff.out / name).unlink()
    staff.grade(second)
    assert staff.scores == {"a": 100, "b": 50} and (staff.out / "feedback/notes.txt").exists()


def test_output_folders_are_never_submissions(staff):
    students = staff.download({"a.py": RIGHT, "b/grid.py": HALF}, day=1)
    for out in "out/first", "second", "third":
        staff.out = students / out
        staff.grade(students)
        assert staff.scores == {"a": 100, "b": 50}
    staff.out = students / "b"
    assert "among the submissions" in staff.grade(students, ok=False)


@pytest.mark.parametrize(("points", "scaled"), [("10.00", "5.00"), ('"1.000,00"', "500,00")])
def test_canvas_gets_scaled_scores_and_no_empty_cell(staff, points, scaled):
    staff.grade(
        staff.download({"onestudent_11_1_grid.py": HALF}), *staff.roster(GRADEBOOK.format(points))
    )
    rows = table(staff.out / "canvas.csv")[1:]
    assert [(row["ID"], row["Rounding to a grid (42)"]) for row in rows] == [("11", scaled)]


def test_canvas_gets_no_score_that_cannot_be_scaled(staff):
    download = staff.download({"twostudent_12_1_grid.py": HALF})
    assert "no Points Possible" in staff.grade(download, *staff.roster(GRADEBOOK.format("")))
    assert len(table(staff.out / "canvas.csv")) == 1
    assert "as excused" in staff.flags["12"]


def test_without_the_gradebook_canvas_gets_a_column_of_its_own(staff):
    staff.grade(staff.download({"onestudent_11_1_grid.py": HALF}))
    assert table(staff.out / "canvas.csv")[1]["Rounding to a grid, out of 100"] == "50"


def test_hidden_cases_reach_only_those_whom_the_run_names(staff):
    staff.grade(staff.download({"a.py": HALF, "b.py": HALF}))
    staff.grade(staff.file("c.py", HALF), "--show-hidden")
    assert ["(hidden)" in page(staff.out, student) for student in "abc"] == [False, False, True]
    staff.grade("--show-hidden")
    assert all("(hidden)" in page(staff.out, student) for student in "abc")
