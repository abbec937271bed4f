"""The corners of each LMS's files."""

import csv
from datetime import datetime

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom import lms_imports as lms
from classroom.course_staff import HALF, POLICY, RIGHT
from pacgrade.lms.moodle_worksheet import has_extension
from pacgrade.lms.roster import read_roster
from pacgrade.lms.translated_times import read_translated
from pacgrade.runtime.submission import upload

TIME = "Dienstag, 2. Februar 2027, 10:37"


@pytest.mark.parametrize(
    "text",
    [
        "Monday, February 1, 2027, 11:58 PM",
        "lunes, 1 de febrero de 2027, 23:58",
        "1 feb. 2027 11:58 p. m.",
        "segunda, 1 fev 2027, 23:58",
        "lundi 01 février 2027 à 23h58",
        "maanantaina 1. helmikuuta 2027, 23.58",
        "понедельник, 1 февраля 2027, 23:58",
        "Δευτέρα, 1 Φεβρουαρίου 2027, 11:58 μ.μ.",
        "2027年 02月 1日(月曜日) 23:58",
        "2027년 2월 1일 월요일 오후 11:58",
    ],
)
def test_a_time_is_read_in_its_language(text):
    assert read_translated(text) == datetime(2027, 2, 1, 23, 58)


@pytest.mark.parametrize(
    "text",
    [
        "19 lip 2027 8:29",  # July in Polish, June in Croatian
        "Dienstag, 1. Februar 2027, 23:58",  # which is a Monday
        "Isnin, 1 Februari 2027, 11:58 PTG",
        "1 February 2027, 23:58 EST",
        "02/01/2027 23:58",
        "Montag, 1. Februar 2027",
        "-",
    ],
)
def test_a_time_that_is_not_sure_is_not_read(text):
    assert read_translated(text) is None


OPTIONAL = ["name", "email", "city", "dates", "group", "workflow", "marker", "text", "comments"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(present=st.sets(st.sampled_from(OPTIONAL)), count=st.integers(1, 3), scale=st.booleans())
def test_a_worksheet_in_an_unknown_language_is_read_by_its_shape(
    tmp_path_factory, present, count, scale
):
    if "name" not in present:
        present -= {"email", "city"}
    if "workflow" not in present or scale:
        present -= {"marker", "workflow"}
    if "workflow" in present and "group" in present:
        present |= {"marker"}  # or the one column could be either

    def row(n):
        cells = [
            ("", f"Xy{n + 7}"),
            ("name", f"Name {'ABC'[n]}"),
            ("email", f"s{n}@example.edu"),
            ("city", ""),
            ("", "Handed in -  - "),
            *[("dates", "-"), ("dates", TIME if n < 2 else "-"), ("dates", "-")],
            ("group", "Red"),
            ("marker", "Some Marker"),
            ("", "5"),
            ("", "bad\ngood" if scale else "20,00"),
            ("workflow", "Not marked"),
            *[("", "Yes"), ("", TIME), ("text", "12"), ("", "-"), ("comments", "")],
        ]
        return [cell for kind, cell in cells if not kind or kind in present]

    path, rows = tmp_path_factory.getbasetemp() / "worksheet.csv", list(map(row, range(count)))
    header = [f"Heading {chr(65 + at)}" for at in range(len(rows[0]))]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    roster = read_roster(path)
    first = roster.members[0]
    assert (first.participant, first.moodle_time, first.is_submitted) == ("7", TIME, True)
    shown = {"name": first.name, "email": first.email, "group": first.group}
    expected = {"name": "Name A", "email": "s0@example.edu", "group": "Red"}
    assert shown == {field: value if field in present else "" for field, value in expected.items()}
    assert roster.headings["grade"] == header[rows[0].index("5")]
    assert ("maximum" in roster.headings) is not scale
    assert [has_extension(each) for each in roster.members] == [
        n == 2 and "dates" in present for n in range(count)
    ]


def test_moodle_in_another_language_tells_of_extensions_reopening_and_locks(staff):
    states = ["Abgegeben - Verlängert bis: " + TIME, "Erneut geöffnet", "Abgegeben", "Abgegeben"]
    rows = "".join(
        f'Teilnehmer/in{n},Student {n},"{state}",,"3,333",{"Nein" if n == 3 else "Ja"},"{TIME}",-\n'
        for n, state in enumerate(states)
    )
    roster = staff.roster(f"ID,Name,Status,Bewertung,Best,Änderbar,Abgabe,Bewertet\n{rows}")
    download = {f"Student {n}_{n}_assignsubmission_file/grid.py": RIGHT for n in range(4)}
    said = staff.grade(staff.download(download), *roster, *POLICY)
    assert list(staff.flags) == ["Student 0_0", "Student 1_1"]
    assert "locked or has no id: Student 3_3." in said


@pytest.mark.parametrize(
    ("heading", "grade", "words"),
    [
        ("grid [Total Pts: 1,000 Score] |1", "500", "scaled to the 1000 points"),
        ("grid [Total Pts: 7.5] |1", "3.75", "with 1 grade"),
        ("grid [Puntos totales: 1.000 Puntuación] |1", None, "could be thousands"),
        ("grid [Total Pts: 20 Percentage] |1", None, "primary display"),
        ("grid [Total Pts: 0 Score] |1", None, "out of 0"),
        ("grid [Total Pts: up to 20 Score] |1", None, "has no column"),
        ("Quiz [Total Pts: 20 Score] |1", None, "(it has Quiz). Name it with --column"),
    ],
)
def test_blackboard_gets_no_score_that_it_might_misread(staff, heading, grade, words):
    said = staff.grade(staff.file("ann.py", HALF), *staff.roster(f'Username,"{heading}"\nann,\n'))
    rows = lms.rows_of(staff.out / "blackboard.csv")[1]
    assert words in said and rows == ([["ann", grade]] if grade else [])


@pytest.mark.parametrize("receipt", ["Name: Ann Lee (ann_lee)\n", "Name: Ann\nName: Li Lee (lee)"])
def test_a_lone_blackboard_username_is_not_cut_to_somebody_elses(staff, receipt):
    start = "HW_ann_lee_attempt_2027-02-01-10-00-00"
    download = staff.download({f"{start}_grid.py": HALF, f"{start}.txt": receipt})
    staff.grade(download, *staff.roster("Username\nlee\nann_lee"))
    assert staff.scores == {"ann_lee": 50, "lee": None}


def test_brightspace_ids_groups_and_times_that_cannot_be_read(staff):
    download = {
        "1-7 - 23304308 Lee - 05 January 2027 612 PM/grid.py": RIGHT,
        "2-7 - N0123 - Ann Lee- 5 févr. 2027 1205 - grid.py": RIGHT,
        "3-7 - Red Team - Student Three - 2027-01-05 2359 - grid.py": HALF,
        "5-7 - Student Five - 02-01-2027 1159 PM - grid.py": HALF,
        "5-7 - Student Five - Jan 5, 2027 1159 PM - grid.py": RIGHT,
    }
    roster = "ID,Name,Group\n23304308,Ann Lee,\nN0123,Ann Lee,\n3,Student Three,Red Team\n"
    roster += "4,Student Four,Red Team\n5,Student Five,"
    said = staff.grade(staff.download(download), *staff.roster(roster), *POLICY)
    by_id = {row["id"]: row["score"] for row in staff.rows.values()}
    assert by_id == {"23304308": "100.0", "N0123": "60.0", "3": "50.0", "4": "50.0", "5": ""}
    assert "To get brightspace.csv" in said
    feedback = lms.brightspace_feedback(staff.out / "feedback.zip")
    assert set(feedback) == {"1-7", "2-7", "3-7"} and "Student" not in feedback["3-7"]


def test_a_name_that_a_spreadsheet_would_run_stays_text(staff):
    roster = "Student,ID,Section,grid (1)\nPoints Possible,,,10\n=1+1,11,@A,\n"
    staff.grade(staff.file("11.py", HALF), *staff.roster(roster))
    assert lms.rows_of(staff.out / "canvas.csv")[1][1] == ["'=1+1", "11", "'@A", "5"]


def notebook(source):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))


@pytest.mark.parametrize("name", ["a_11_5_grid.ipynb", "A_11_assignsubmission_file/grid.ipynb"])
def test_an_upload_whose_notebook_was_not_read_gains_its_code(staff, monkeypatch, name):
    download = staff.download({name: notebook(RIGHT)})
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(upload, "SOURCE_SUFFIXES", (".py",))
        staff.grade(download)
    assert list(staff.scores.values()) == [0]
    for _ in range(2):
        staff.grade(download)
        (row,) = staff.rows.values()
        assert (row["score"], row["flags"], row["other_attempts"]) == ("100.0", "", "")


def test_one_students_notebook_is_not_taken_for_a_class(staff):
    files = {"grid.ipynb": notebook(HALF), "grid.py": "", "tools.py": ""}
    staff.grade(staff.download(files).rename(staff.folder / "1.zip"), *staff.roster())
    staff.grade(staff.file("attachment", notebook(RIGHT)), "--student", "2")
    assert staff.scores == {"1": 50, "2": 100}
