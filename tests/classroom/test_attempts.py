"""Which attempt counts does not depend on the order of the TA's commands."""

from itertools import permutations

import pytest

from classroom.classes import gradescope
from classroom.course_staff import HALF, LATE, NOTHING, ON_TIME, ONE, POLICY, RIGHT, TWO, Staff

FIRST, SECOND = "one@example.edu", "two@example.edu"


def test_a_mailed_correction_outlasts_the_first_command(staff):
    export = staff.export((HALF, ON_TIME, ONE), (HALF, ON_TIME, TWO))
    staff.grade(export, *staff.roster(), *POLICY)
    staff.grade(staff.file(f"{FIRST}.py", RIGHT))
    assert "still counts for one@example.edu" in staff.grade(export)
    assert (staff.scores, staff.flags) == ({FIRST: 100, SECOND: 50}, {})


def test_exports_in_any_order_give_one_table(tmp_path):
    maker = Staff(tmp_path)
    times = [f"2027-02-01 0{hour}:00:00 Z" for hour in range(3)]
    exports = [maker.export((code, time, ONE)) for code, time in zip([RIGHT, NOTHING, HALF], times)]
    tables = set()
    for number, order in enumerate(permutations(exports)):
        staff = Staff(tmp_path / f"order{number}")
        for export in *order, order[0]:
            staff.grade(export)
        assert (staff.scores, staff.flags) == ({FIRST: 50}, {})
        tables.add((staff.out / "grades.csv").read_bytes())
    assert len(tables) == 1


@pytest.mark.parametrize("code", [HALF, RIGHT], ids=["the same file", "another"])
def test_a_file_added_by_hand_keeps_the_lateness(staff, code):
    staff.grade(staff.export((HALF, LATE, ONE)), *staff.roster(), *POLICY)
    staff.grade(staff.file("grid.py", code), "--student", "Student One")
    assert (staff.scores[FIRST], staff.flags) == (40 if code == HALF else 80, {})
    staff.override(student=FIRST, submitted=ON_TIME)
    staff.grade()
    assert (staff.scores[FIRST], staff.flags) == (50 if code == HALF else 100, {})


def test_a_later_attempt_after_a_file_by_hand_is_flagged_until_staff_choose(staff):
    staff.grade(staff.export((NOTHING, ON_TIME, ONE)), *staff.roster())
    staff.grade(staff.file("fixed.py", HALF), "--student", "1")
    staff.grade(staff.export((NOTHING + "#", "2027-01-01 00:00:00 Z", ONE)))
    assert (staff.scores[FIRST], staff.flags) == (50, {})
    staff.grade(staff.export((RIGHT, LATE, ONE)))
    assert staff.scores[FIRST] == 50 and "Graded fixed.py, not submission_" in staff.flags[FIRST]
    staff.override(student=FIRST, submission=staff.rows[FIRST]["other_attempts"].split("; ")[-1])
    staff.grade()
    assert (staff.scores[FIRST], staff.flags) == (100, {})
    assert "Graded fixed.py" in staff.rows[FIRST]["settled"]


def test_two_mailed_files_of_one_name_each_count_for_their_owner(staff):
    staff.grade(staff.file("grid.py", RIGHT), "--student", FIRST, *staff.roster())
    staff.grade(staff.file("grid.py", HALF), "--student", SECOND)
    assert (staff.scores, staff.flags) == ({FIRST: 100, SECOND: 50}, {})
    assert "no student 'three'" in staff.grade(
        staff.file("a.py", ""), "--student", "three", ok=False
    )


def test_a_mailed_picture_does_not_replace_the_code(staff):
    staff.grade(staff.export((RIGHT, ON_TIME, ONE)))
    assert "has no code" in staff.grade(staff.file("scan.jpg", "x"), "--student", FIRST, ok=False)
    staff.grade()
    assert (staff.scores, staff.flags) == ({FIRST: 100}, {})


def test_mailed_files_without_an_owner_stay_apart(staff):
    staff.grade(staff.file("grid.py", RIGHT), *staff.roster(f"Email\n{FIRST}\n{SECOND}"))
    staff.override(student=FIRST, submission="grid.py")
    second = staff.file("grid.py", HALF)
    staff.grade(second)
    assert staff.scores == {FIRST: 100, SECOND: None, "grid (2)": 50}
    assert list(staff.flags) == ["grid (2)"]
    staff.grade(second, "--student", SECOND)
    assert (staff.scores, staff.flags) == ({FIRST: 100, SECOND: 50}, {})


def test_a_late_worse_resubmission_on_canvas_is_kept_beside_the_first(staff):
    early = staff.download({"onestudent_11_501_grid.py": RIGHT})
    staff.grade(staff.download({"onestudent_LATE_11_900_grid-1.py": HALF}))
    staff.grade(early)
    assert staff.scores == {"11": 50} and "marks it late" in staff.flags["11"]
    staff.override(student="11", submission=staff.rows["11"]["other_attempts"])
    staff.grade()
    assert (staff.scores, staff.flags) == ({"11": 100}, {})
    staff.grade(staff.download({"onestudent_LATE_11_950_grid-2.py": NOTHING}))
    assert staff.scores == {"11": 100} and "came since" in staff.flags["11"]


@pytest.mark.parametrize("name", ["Student One_5_assignsubmission_file/grid.py", "a.py"])
def test_without_times_a_resubmission_goes_by_file_dates_and_is_flagged(staff, name):
    other = name.replace("One_5", "Two_6").replace("a.py", "b.py")
    for day, code in (9, RIGHT), (2, HALF):
        staff.grade(staff.download({name: code, other: RIGHT}, day))
    ((student, flags),) = staff.flags.items()
    assert staff.scores[student] == 100 and "only the files' dates" in flags
    staff.settle(student)
    staff.grade()
    assert not staff.flags and "dates" in staff.rows[student]["settled"]
    staff.grade(staff.download({name: NOTHING, other: RIGHT}, day=9))
    assert staff.rows[student]["status"] == "ambiguous" and student in staff.flags


def test_an_earlier_attempt_that_the_student_made_active_again_counts(staff):
    staff.grade(staff.export((HALF, LATE, ONE)))
    files = gradescope([(RIGHT, ON_TIME, ONE)], "grid")
    metadata = "assignment_7_export/submission_metadata.yml"
    files[metadata] = files[metadata].replace("2020-01-01 00:00:00", "2027-02-03 12:00:00")
    staff.grade(staff.download(files))
    assert staff.scores == {FIRST: 100} and "active submission" in staff.flags[FIRST]


def test_a_member_who_leaves_a_group_is_flagged(staff):
    for group in [ONE, TWO], [ONE]:
        staff.grade(staff.download(gradescope([(RIGHT, ON_TIME, *group)], "grid")))
    assert list(staff.flags) == [SECOND]


@pytest.mark.parametrize("marker", ["...", "---", "...\n---"])
def test_a_document_marker_in_gradescopes_metadata_loses_nobody(staff, marker):
    files = gradescope([(RIGHT, ON_TIME, ONE), (HALF, ON_TIME, TWO)], "grid")
    metadata = "assignment_7_export/submission_metadata.yml"
    files[metadata] = files[metadata].replace("submission_2:", f"{marker}\nsubmission_2:")
    staff.grade(staff.download(files))
    assert staff.scores == {FIRST: 100, SECOND: 50}


def test_an_older_download_of_one_student_is_no_file_by_hand(staff):
    staff.grade(staff.download({"a.py": RIGHT, "b.py": RIGHT}, day=9))
    staff.grade(staff.download({"a.py": HALF}, day=2))
    assert staff.scores == {"a": 100, "b": 100}


def test_going_back_to_an_earlier_file_counts_and_is_flagged_again(staff):
    for day, code in (1, RIGHT), (2, HALF):
        staff.grade(staff.download({"a.py": code}, day))
    staff.settle("a")
    staff.grade(staff.download({"a.py": RIGHT}, day=3))
    assert staff.scores == {"a": 100} and "a" in staff.flags


def test_a_correction_for_one_member_flags_the_rest_of_the_group(staff):
    staff.grade(staff.export((HALF, ON_TIME, ONE, TWO)))
    staff.grade(staff.file("fixed.py", RIGHT), "--student", FIRST)
    assert list(staff.flags) == [SECOND] and "fixed.py for a teammate" in staff.flags[SECOND]
    staff.override(student=SECOND, submission=FIRST)
    staff.grade()
    assert (staff.scores, staff.flags) == ({FIRST: 100, SECOND: 100}, {})


def test_a_mailed_folder_that_is_named_after_its_student(staff):
    staff.grade(staff.export((HALF, ON_TIME, ONE), (HALF, ON_TIME, TWO)), *staff.roster())
    staff.grade(staff.file("grid.py", RIGHT), "--student", FIRST)
    staff.grade(staff.file(f"{SECOND}/grid.py", RIGHT).parent)
    assert (staff.scores, staff.flags) == ({FIRST: 100, SECOND: 100}, {})


def test_adding_an_unknown_owners_file_by_hand_claims_it_with_its_time(staff):
    export = staff.export((HALF, ON_TIME, ONE), (RIGHT, LATE, ("Nickname", "", "home@example.org")))
    staff.grade(export, *staff.roster(), *POLICY)
    staff.grade(staff.file("grid.py", RIGHT), "--student", FIRST)
    assert (staff.scores, staff.flags) == ({FIRST: 80, SECOND: None}, {})


def test_a_mailed_file_stays_with_its_student_under_another_roster(staff):
    staff.grade(staff.download({"onestudent_11_1_grid.py": HALF}), *staff.roster())
    staff.grade(staff.file("grid.py", RIGHT), "--student", FIRST)
    staff.grade(*staff.roster('Student,ID,SIS User ID,Section\n"One, Student",11,1,A'))
    assert (staff.scores, staff.flags) == ({"11": 100}, {})
