"""From each LMS's download, through the command, to what that LMS makes of the files."""

import csv
import io
import json

import nbformat
import pytest
from openpyxl import load_workbook

from classroom import lms_imports as lms
from classroom.classes import page, write
from classroom.course_staff import (
    HALF,
    LATE,
    ON_TIME,
    ONE,
    POLICY,
    RIGHT,
    TWO,
    WITH_QUESTIONS,
    Staff,
)

TITLE = "Rounding to a grid"


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def changes(book, load, path, *arguments):
    before = dict(book)
    load(path, book, *arguments)
    return {key: grade for key, grade in book.items() if grade != before.get(key)}


def canvas_gradebook(*names, groups=()):
    header = ["LastName", "FirstName", "ID", "SIS Login ID", "Section", "Notes", "Group"]
    rows = [
        [*header, "Quiz (5)", f"{TITLE} (42)", "Current Score"],
        ["", "", "", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "", "", "10,00", "15,00", "(read only)"],
    ]
    for n, name in enumerate(names):
        group, grade = dict(enumerate(groups)).get(n, ""), "3,00" if n == 1 else ""
        rows.append([name, "Student", 11 + n, f"s{n}", "A", "old", group, "7,00", grade, "70,00"])
    rows.append(["Student", "Test", 98, "abc", "A", "", "", "", "", ""])
    return "\ufeff" + as_csv(rows, delimiter=";")


def test_canvas(staff):
    download = {
        "onestudent_11_501_grid-1.py": RIGHT,
        "onestudent_11_502_answers.pdf": "%PDF",
        "twöstudent_LATE_12_503_hw_1_2.zip": write(
            staff.folder / "hw.zip", {"grid.py": HALF}
        ).read_bytes(),
        "threestudent_13_504_answers.pdf": "%PDF",
        "sixstudent_16_505_grid.ipynb": json.dumps(nbformat.v4.new_notebook()),
        "studenttest_98_506_grid.py": RIGHT,
    }
    roster = staff.roster(canvas_gradebook("One", "Twö", "Three", "Four", "Five", "Six"))
    excuse = staff.file("more.csv", "student,score,note\n15,EX,\n11,-1,private words")
    said = staff.grade(staff.download(download), *roster, "--overrides", excuse)

    # Since the export, someone has changed a quiz, and graded a student who has no score here.
    book = {("11", "5"): 9.0, ("12", "42"): 3.0, ("14", "42"): 12.0}
    assert changes(book, lms.canvas_grades, staff.out / "canvas.csv") == {
        ("11", "42"): 14.85,
        ("12", "42"): 7.5,
        ("13", "42"): 0,
        ("15", "42"): "EX",
        ("16", "42"): 0,
    }
    assert "7,50" in (staff.out / "canvas.csv").read_text("utf-8")
    assert "replaces another grade that Canvas has for 12." in said
    assert "test student" in staff.flags["98"] and "Not on the roster" not in said

    attachments = {"501": ("11", "grid-1.py"), "503": ("12", "hw.zip"), "505": ("16", "a.ipynb")}
    comments = lms.canvas_comments(staff.out / "feedback.zip", attachments)
    assert set(comments) == {"11", "12", "16"}
    text = comments["11"][1].decode()
    assert "Student One" in text and "99 of 100" in text
    assert "<" not in text and "{" not in text and "private" not in text
    (inner,) = lms.files_of(io.BytesIO(comments["12"][1])).values()
    assert "50 of 100" in inner.decode() and "(hidden)" not in inner.decode()
    nbformat.validate(notebook := nbformat.reads(comments["16"][1].decode(), 4))
    assert "0 of 100" in notebook.cells[0].source
    assert "safely take it: 13, 15." in said


def test_feedback_follows_the_pages(staff):
    def feedback():
        (data,) = lms.files_of(staff.out / "feedback.zip").values()
        return data.decode()

    staff.grade(staff.download({"onestudent_11_501_grid.py": HALF}), "--show-hidden")
    assert "(hidden)" in feedback()
    staff.grade()
    assert "(hidden)" not in feedback()
    (staff.out / "feedback.zip").touch()  # as a copy of the folder would
    staff.grade(staff.download({"onestudent_11_777_grid-1.py": RIGHT}))
    assert list(lms.files_of(staff.out / "feedback.zip")) == ["onestudent_11_777_grid-1.py"]
    (staff.out / "feedback.zip").write_text("mine")
    assert "feedback.zip" in staff.grade(ok=False)


def test_an_upload_that_staff_reassign_does_not_carry_feedback_to_its_uploader(staff):
    download = {"onestudent_11_501_grid.py": RIGHT, "strangerstudent_99_502_grid.py": HALF}
    given = staff.file("more.csv", "student,submission\n12,99\n13,11")
    roster = staff.roster(canvas_gradebook("One", "Two", "Three"))
    said = staff.grade(staff.download(download), *roster, "--overrides", given)
    ((name, data),) = lms.files_of(staff.out / "feedback.zip").items()
    assert "_11_501_" in name and b"Student One" in data and "safely take it: 12, 13." in said


def test_a_canvas_group_gets_only_feedback_that_is_the_same_for_all(staff):
    download = {"team_1_11_501_grid.py": RIGHT, "team_2_13_502_grid.py": HALF}
    roster = canvas_gradebook(*"ABCD", groups=["Team_1", "Team_1", "Team_2", "Team_2"])
    personal = staff.file("more.csv", "student,score\n14,-5")
    said = staff.grade(staff.download(download), *staff.roster(roster), "--overrides", personal)
    comments = lms.canvas_comments(staff.out / "feedback.zip", {"501": ("11", "grid.py")})
    assert b"100 of 100" in comments["11"][1] and b"Student A" not in comments["11"][1]
    assert "the same for all: 13, 14." in said
    staff.override(student="11", extra_days=2)
    without_groups = staff.roster(canvas_gradebook(*"ABCD"))
    assert "the same for all: 11." in staff.grade(*without_groups)


# The Chinese headings are made up, so that only the order of the columns can tell them.
MOODLE = {
    "English": (
        "Identifier|Full name|Email address|Status|Group|Grade|Maximum grade|Grade can be changed|"
        "Last modified (submission)|Last modified (grade)|Feedback comments",
        "Participant |.|Yes|Submitted for grading|Draft (not submitted)|No submission",
        "Monday, 1 February 2027, 11:58 PM|Tuesday, 2 February 2027, 12:01 AM",
    ),
    "German": (
        "ID|Vollständiger Name|E-Mail-Adresse|Status|Gruppe|Bewertung|Bestwertung|"
        "Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|"
        "Feedback als Kommentar",
        "Teilnehmer/in|,|Ja|Zur Bewertung abgegeben|Entwurf (nicht abgegeben)|Keine Abgabe",
        "Montag, 1. Februar 2027, 23:58|Dienstag, 2. Februar 2027, 00:01",
    ),
    "French": (
        "Identifiant|Nom complet|Adresse de courriel|Statut|Groupe|Note|Note maximale|"
        "La note peut être modifiée|Dernière modification (travail remis)|"
        "Dernière modification\u00a0(note)|Feedback par commentaires",
        "Participant|,|Oui|Remis pour évaluation|Brouillon (non remis)|Pas de travail remis",
        "lundi 1 février 2027, 23:58|mardi 2 février 2027, 00:01",
    ),
    "Chinese": (
        "标识|全名|电子邮件|情况|队伍|成绩|最高分|可更改成绩|最后修改（提交）|最后修改（评分）|评语",
        "参与者|.|是|已经提交等待评分|草稿（未提交）|未提交",
        "2027年02月1日 星期一 下午11:58|2027年02月2日 星期二 00:01",
    ),
}


class Moodle:
    def __init__(self, language, blind=False, groups=()):
        self.header, others, self.times = (each.split("|") for each in MOODLE[language])
        self.participant, self.decimal, self.yes, *self.states = others
        self.blind, self.groups = blind, groups
        self.words = {"participant": self.participant, "decimal": self.decimal}
        self.words |= dict(
            zip(["id", "grade", "graded", "comments"], [self.header[at] for at in (0, 5, 9, 10)])
        )

    def worksheet(self, *people):
        """Each is a state's number and a time. Their participant numbers start at 11."""
        rows = [self.header]
        for n, (state, time) in enumerate(people):
            who = [f"{self.participant}{11 + n}", f"Student {'ABCDE'[n]}_x", f"s{n}@example.edu"]
            status = [f"{self.states[state]} -  - ", self.groups[n] if self.groups else ""]
            rows.append([*who, *status, "", f"15{self.decimal}00", self.yes, time, "-", ""])
        absent = {1, 2} if self.blind else set()
        absent |= set() if self.groups else {4}
        return as_csv([x for at, x in enumerate(row) if at not in absent] for row in rows)

    def folder(self, n):
        name = (
            self.participant.strip().replace("/", "") if self.blind else f"Student {'ABCDE'[n]} x"
        )
        return f"{name}_{11 + n}_assignsubmission_file"


@pytest.mark.parametrize(
    ("language", "blind"),
    [*((each, False) for each in MOODLE), ("English", True), ("German", True), ("Chinese", True)],
)
def test_moodle(staff, language, blind):
    site = Moodle(language, blind)
    on_time, late = site.times
    worksheet = site.worksheet((0, on_time), (0, late), (1, on_time), (2, "-"), (0, on_time))
    sources = {0: RIGHT, 1: HALF, 2: HALF, 4: RIGHT}
    download = {f"{site.folder(n)}/grid.py": source for n, source in sources.items()}
    students = [site.folder(n).partition("_assign")[0] for n in range(5)]
    more = staff.file("more.csv", f"student,score\n{students[0]},+5\n{students[4]},EX")
    said = staff.grade(
        staff.download(download), *staff.roster(worksheet), *POLICY, "--overrides", more
    )
    book = {("11", "comments"): "Written since.", ("14", "grade"): 2.0}
    assert changes(book, lms.moodle_grades, staff.out / "moodle.csv", site.words, 15) == {
        ("11", "grade"): 15,
        ("12", "grade"): 6.75,
        ("13", "grade"): 7.5,
    }
    header, *rows = csv.reader(io.StringIO(worksheet))
    rows[1][header.index(site.words["grade"])] = f"6{site.decimal}75"
    written_header, written = lms.rows_of(staff.out / "moodle.csv")
    assert written_header == header[:-1] and rows[1][:-1] in written
    assert f"gives that to {students[0]}." in said and f"in Moodle for {students[4]}." in said
    assert list(staff.flags) == [students[2]] and site.states[1] in said
    assert not (staff.out / "canvas.csv").exists()

    people = {str(11 + n): [student] for n, student in enumerate(students)}
    assert lms.moodle_feedback(staff.out / "feedback.zip", people) == {
        students[n]: page(staff.out, students[n]) for n in sources
    }


@pytest.mark.parametrize("language", ["German", "Chinese"])
def test_a_moodle_group_id_is_never_taken_for_a_participant_or_the_reverse(staff, language):
    site = Moodle(language, groups=["Red", "Red", "Blue", "Blue"])
    download = {
        "Red_13_assignsubmission_file/grid.py": RIGHT,
        "Blue_40_assignsubmission_file/grid.py": HALF,
    }
    worksheet = site.worksheet(*[(0, site.times[0])] * 4)
    said = staff.grade(staff.download(download), *staff.roster(worksheet))
    assert list(staff.scores.values()) == [100, 100, 50, 50]
    by_group = {"13": ["A", "B"], "40": ["C", "D"]}
    by_participant = {"11": ["A"], "12": ["B"], "13": ["C"], "14": ["D"]}
    for people, reached in (by_group, "CD"), (by_participant, "ABD"):
        received = lms.moodle_feedback(staff.out / "feedback.zip", people)
        assert {x: "100 of 100" in text for x, text in received.items()} == {
            x: x in "AB" for x in reached
        }
    assert "safely take it: Student A_x, Student B_x." in said


BLACKBOARD = {
    "English": ("attempt", ".", "Last Name|First Name|Username|Student ID", "Total Pts", "Score"),
    "Spanish": (
        "intento",
        ",",
        "Apellidos|Nombre|Nombre de usuario|ID de estudiante",
        "Puntos totales",
        "Puntuación",
    ),
}


@pytest.mark.parametrize(("language", "receipts"), [("English", True), ("Spanish", False)])
def test_blackboard(staff, language, receipts):
    attempt, decimal, header, total, score = BLACKBOARD[language]
    header = header.split("|")
    columns = [f"Total [{total}: up to 25 {score}] |1", f"Quiz [{total}: 10 {score}] |2"]
    rows = [[*header, *columns, f"HW_1 [{total}: 15 {score}] |3", "Feedback to Learner"]]
    for n, username in enumerate(["lee", "ann_lee", "absent", "ta_previewuser"]):
        rows.append([f"L{n}", "Zoë", username, f"00{n}", "7", f"7{decimal}00", "Needs Grading", ""])
    roster = staff.file("gc.xls", as_csv(rows, delimiter="\t").encode("utf-16"))
    attempts = [
        ("lee", "01-09-00-00", HALF),
        ("lee", "01-23-58-59", RIGHT),
        ("ann_lee", "02-00-01-00", HALF),
        ("ta_previewuser", "01-09-00-00", RIGHT),
    ]
    download = {}
    for username, time, source in attempts:
        start = f"HW_1_{username}_{attempt}_2027-02-{time}"
        download[f"{start}_grid.py"] = "from my_tools import *"
        download[f"{start}_my_tools.py"] = source
        if receipts:
            download[f"{start}.txt"] = f"Name: Zoë (Z) L ({username})\r\nAssignment: HW_1\r\n"
    said = staff.grade(staff.download(download), "--roster", roster, *POLICY)
    book = {("lee", "2"): 9.0, ("absent", "3"): 4.0, ("lee", "Feedback to Learner"): 1}
    filled = staff.out / "blackboard.csv"
    assert changes(book, lms.blackboard_grades, filled, header[2], decimal) == {
        ("lee", "3"): 15,
        ("ann_lee", "3"): 6.75,
    }
    assert list(staff.flags) == ["ta_previewuser"] and "Not taken" not in said
    assert (
        staff.rows["ann_lee"]["id"] == "001" and "09-00-00" in staff.rows["lee"]["other_attempts"]
    )


def brightspace_export(*people):
    header = "OrgDefinedId,Username,Last Name,First Name,Email,Quiz Points Grade <Numeric "
    header += "MaxPoints:10>,HW 1 Points Grade <Numeric MaxPoints:15 Weight:4.5 Category:Work>,"
    header += "HW 1 Weighted Grade,End-of-Line Indicator\n"
    return header + "".join(
        f"#00{n},#s{n},{last},{first},s{n}@example.edu,7,,,#\n"
        for n, (first, last) in enumerate(people)
    )


def test_brightspace(staff):
    download = {
        "index.html": "<html>",
        "901-77 - Mary-Jo Öne - Feb 1, 2027 1158 PM - my - grid.py": RIGHT,
        "901-77 - Mary-Jo Öne - Jan 31, 2027 905 AM - grid.py": HALF,
        "902-77 - Student Two - 2 February 2027 1201 AM/grid.py": HALF,
        "903-77 - Same Name - Feb 1, 2027 1205 PM - grid.py": RIGHT,
    }
    names = ["Mary-Jo Öne", "Student Two", "Same Name", "Same Name", "Student Absent"]
    roster = staff.roster(brightspace_export(*(name.split() for name in names)))
    said = staff.grade(staff.download(download), *roster, *POLICY)
    assert f"no column {TITLE} (it has " in said and "HW 1" in said and "index.html" not in said
    assert lms.rows_of(staff.out / "brightspace.csv")[1] == []

    staff.grade("--column", "hw1")
    book, maxima = {("000", "Quiz"): 9.0, ("004", "HW 1"): 4.0}, {"Quiz": 10, "HW 1": 15}
    assert changes(book, lms.brightspace_grades, staff.out / "brightspace.csv", maxima) == {
        ("000", "HW 1"): 15,
        ("001", "HW 1"): 6.75,
    }
    assert staff.flags["Same Name_903"].startswith("Could be s2@example.edu or s3@example.edu")
    assert lms.brightspace_feedback(staff.out / "feedback.zip") == {
        "901-77": page(staff.out, "Mary-Jo Öne_901"),
        "902-77": page(staff.out, "Student Two_902"),
    }


@pytest.mark.parametrize("zipped", [False, True])
def test_github_classroom(staff, zipped):
    """It imports nothing, so the grades go by its identifier, or into another LMS's file."""
    repositories = {"Octo-Cat": RIGHT, "cat": HALF, "the-a-team": HALF, "s3": RIGHT}
    files = {f"hw-1-submissions/hw-1-{x}/grid.py": source for x, source in repositories.items()}
    files["hw-1-submissions/hw-1-cat/.git/hooks/grid.py"] = RIGHT
    clone = staff.download(files) if zipped else staff.download(files, day=1) / "hw-1-submissions"
    roster = (
        '"identifier","github_username","github_id","name","group_name"\n'
        '"one@example.edu","octo-cat","1",""\n"Two, Student","cat","2","A Nickname"\n'
        '"s3","","",""\n"0044","d","4","","The A Team"\n"abcd5","e","5","","The A Team"\n'
    )
    staff.grade(clone, *staff.roster(roster))
    by_identifier = {x["email"] or x["id"] or x["name"]: x["score"] for x in staff.rows.values()}
    assert by_identifier == {
        "one@example.edu": "100.0",
        "Two, Student": "50.0",
        "0044": "50.0",
        "abcd5": "50.0",
        "s3": "",
        "": "100.0",
    }
    gradebook = f"Student,ID,Section,GitHub username,{TITLE} (42)\nPoints Possible,,,,10.00\n"
    staff.grade(*staff.roster(f"{gradebook}One,11,A,octo-cat,\nTwo,12,A,cat,\nThree,13,A,,\n"))
    assert changes({}, lms.canvas_grades, staff.out / "canvas.csv") == {
        ("11", "42"): 10,
        ("12", "42"): 5,
    }


def test_gradescope(staff):
    """It imports nothing either."""
    export = staff.export(
        (RIGHT, ON_TIME, ONE), (HALF, LATE, TWO), (RIGHT, ON_TIME, ("T", "", "t@x"))
    )
    staff.grade(export, *POLICY, *staff.roster("Name,Email,Role\nT,t@x,TA\nOne,one@example.edu,"))
    assert "as TA" in staff.flags["t@x"] and "Not on the roster" in staff.flags[TWO[2]]
    roster = "OrgDefinedId,Email,grid Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
    staff.grade(*staff.roster(f"{roster}#1,one@example.edu,,#\n#2,two@example.edu,,#\n"))
    assert changes({}, lms.brightspace_grades, staff.out / "brightspace.csv", {"grid": 20}) == {
        ("1", "grid"): 20,
        ("2", "grid"): 8,
    }
    assert not (staff.out / "canvas.csv").exists() and not (staff.out / "feedback.zip").exists()


def test_the_workbook_keeps_ids_accents_and_text(staff):
    roster = staff.roster("ID,Name\n00123,Zoë 王\n12345678901234567,=1+1\n7,#N/A\x01")
    staff.grade(staff.download({"00123.py": HALF, "7.py": RIGHT}), *roster)
    header, *rows = load_workbook(staff.out / "grades.xlsx").active.iter_rows()
    assert [cell.value for cell in header] == list(staff.rows["7"])
    assert [(row[2].value, row[1].value, row[5].value) for row in rows] == [
        ("00123", "Zoë 王", 50),
        ("12345678901234567", "=1+1", None),
        ("7", "#N/A?", 100),
    ]
    assert {cell.data_type for row in rows for cell in row[:3]} == {"s"}


@pytest.mark.parametrize(
    ("name", "roster", "cause"),
    [
        ("anon_aB{0}x_50{0}_grid.py", canvas_gradebook("A"), "anonymous"),
        ("team{0}_1{0}_50{0}_grid.py", None, "exported gradebook"),
        ("Participant_{0}_assignsubmission_file/grid.py", None, "grading worksheet"),
        ("A_{0}_assignsubmission_file/grid.py", "Identifier\nParticipant 9", "this one's"),
        ("HW_u{0}_attempt_2027-02-01-10-00-00_grid.py", None, "Grade Center"),
        ("{0}-7 - A B{0} - Feb 1, 2027 905 AM - grid.py", "OrgDefinedId\n#1", "First Name"),
        ("hw-submissions/hw-u{0}/grid.py", None, "github_username"),
        ("Last, First(u{0})/Attachments/grid.py", None, "not laid out"),
        ("all/Section A/u{0}/grid.py", None, "not laid out"),
    ],
)
def test_a_layout_that_matches_nobody_stops(staff, name, roster, cause):
    download = staff.download({name.format(n): RIGHT for n in (5, 6)})
    said = staff.grade(download, *(staff.roster(roster) if roster else staff.roster()), ok=False)
    assert cause in said and "Mean" not in said and not (staff.out / "grades.csv").exists()


def test_a_wrong_roster_later_on_changes_nothing(staff):
    staff.grade(staff.download({"1.py": RIGHT, "2.py": HALF}), *staff.roster())
    assert "Nobody" in staff.grade(*staff.roster("Name\nSomeone Else"), ok=False)
    assert "where pacgrade writes" in staff.grade("--roster", staff.out / "canvas.csv", ok=False)
    staff.grade()
    assert staff.scores == {"1": 100, "2": 50}


def test_a_column_is_found_after_the_homeworks_number(staff):
    columns = f"Quiz 1: {TITLE} (7),HW 1: {TITLE} (8)"
    roster = f"Student,ID,Section,{columns}\nPoints Possible,,,5,20\nStudent One,11,A,,"
    said = staff.grade(staff.download({"one_11_501_grid.py": RIGHT}), *staff.roster(roster))
    assert f"scaled to the 20 points of HW 1: {TITLE} (8)" in said


def test_feedback_waits_for_the_written_marks(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    staff.grade(staff.download({"one_11_501_grid.py": RIGHT}))
    assert not (staff.out / "feedback.zip").exists()
    staff.override(student="11", task="W1", score=1)
    staff.override(student="11", task="W2", score=1)
    assert "feedback.zip, with 1 file" in staff.grade()
