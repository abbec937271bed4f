"""From each kind of download to the gradebook."""

import os

from classroom.classes import (
    WRONG,
    altered,
    grade,
    grades,
    gradescope,
    override,
    page,
    result,
    scores,
    table,
    write,
)
from classroom.course_staff import Staff
from commands import pacgrade
from pacgrade.authoring.packaging.zips import pack

NOON = "2027-02-01 12:00:00.123456000 Z"


def test_gradescope_with_a_group_a_resubmission_and_strangers(autograder, solution, tmp_path, out):
    one, two = ("Student One", "00123", "ONE@example.edu"), ("Student Two", "", "two@example.edu")
    three = ("Student Three", "'77'", "other-address@example.edu")
    export = gradescope(
        [
            (solution + WRONG, NOON, one, two),
            (solution, "2027-02-01 08:00:00 -08:00", three),
            (solution + WRONG, NOON, three),
            (solution, NOON, ("Student Nine", "9", "nine@example.edu")),
            (solution, NOON, ("Mixed Up", "5", "four@example.edu")),
        ]
    )
    roster = tmp_path / "roster.csv"
    roster.write_text(
        "First Name,Last Name,SID,Email,Role\n"
        'Stüdent,"One, Jr.",00123,one@example.edu,Student\n'
        "=1+1,<b>,,two@example.edu,Student\n"
        "Student,Three,77,three@example.edu,Student\n"
        "Student,Four,4,fourth@example.edu,Student\n"
        "Student,Four,40,four@example.edu,Student\n"
        "Student,Five,5,five@example.edu,Student\n"
        "Some,Assistant,,ta@example.edu,TA\n",
        encoding="utf-8",
    )
    grade(autograder, write(tmp_path / "export.zip", export), out, "--roster", roster)
    assert scores(out) == {
        "one@example.edu": 92,
        "two@example.edu": 92,
        "other-address@example.edu": 100,
        "nine@example.edu": 100,
        "four@example.edu": None,
        "four@example.edu (2)": 100,
        "fourth@example.edu": None,
        "five@example.edu": None,
    }
    rows = grades(out)
    assert rows["one@example.edu"]["id"] == "00123"
    assert rows["one@example.edu"]["name"] == "Stüdent One, Jr."
    assert rows["fourth@example.edu"]["status"] == "missing"
    assert rows["nine@example.edu"]["flags"].startswith("Not on the roster.")
    assert "be four@example.edu or five@example.edu" in rows["four@example.edu (2)"]["flags"]
    assert rows["two@example.edu"]["name"] == "'=1+1 <b>"
    assert "=1+1 &lt;b&gt;" in page(out, "two@example.edu")
    assert "one@" not in page(out, "two@example.edu")
    assert result(out, "two@example.edu")["score"] == 92
    assert len(table(out / "canvas.csv")) == 1 + 3

    before = (out / "grades.csv").read_bytes()
    assert "Ran 0 submissions" in grade(autograder, write(tmp_path / "unpacked", export), out)
    assert (out / "grades.csv").read_bytes() == before


def test_canvas_gives_a_gradebook_that_canvas_imports(autograder, solution, tmp_path, out):
    download = {
        "onestudent_11_501_rectangles.py": solution + WRONG,
        "onestudent_11_777_rectangles-1.py": "from mine import *\n",
        "onestudent_11_778_mine-1.py": solution,
        "twostudent_LATE_12_502_hw_1_2.zip": pack(
            {"hw/rectangles.py": (solution + WRONG).encode()}
        ),
        "threestudent_13_503_answers.pdf": "%PDF",
        "fourstudent_99_504_rectangles.py": solution,
    }
    roster = tmp_path / "gradebook.csv"
    roster.write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),Learning Rectangles (42)\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,100.00\n"
        + "".join(
            f'"{name}, Student",{10 + n},00{n},s{n},A,7,\n'
            for n, name in enumerate(["One", "Two", "Three", "Four", "Five", "Six"], 1)
        )
        + '"Student, Test",98,,abc,A,,\n'
    )
    export = write(tmp_path / "submissions.zip", download)
    grade(autograder, export, out, "--roster", roster)
    assert scores(out) == {
        "11": 100,
        "12": 92,
        "13": 0,
        "14": None,
        "15": None,
        "16": None,
        "99": 100,
    }
    assert grades(out)["13"]["status"] == "refused"
    assert "Canvas marks it late" in grades(out)["12"]["flags"]

    partner, stranger = {"student": "s5", "submission": "12"}, {"student": "14", "submission": "99"}
    override(out, partner, stranger, {"student": "Student Three", "score": "ex"})
    grade(autograder, export, out)
    assert (out / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Learning Rectangles (42)",
        "Points Possible,,,,,100.00",
        '"One, Student",11,001,s1,A,100.00',
        '"Two, Student",12,002,s2,A,92.00',
        '"Three, Student",13,003,s3,A,EX',
        '"Four, Student",14,004,s4,A,100.00',
        '"Five, Student",15,005,s5,A,92.00',
    ]
    assert not list(out.glob("*/99.*"))


def test_moodle_matches_names_and_never_guesses_between_namesakes(
    autograder, solution, tmp_path, out
):
    download = {
        "Stude\u0301nt One_501_assignsubmission_file/rectangles.py": solution,
        "Student Two_502_assignsubmission_file_/rectangles.py": solution + WRONG,
        "Student Two_502_assignsubmission_onlinetext_/onlinetext.html": "Hello",
        "Same Name_503_assignsubmission_file_rectangles.py": solution,
    }
    roster = tmp_path / "participants.csv"
    roster.write_text(
        "First name,Surname,ID number,Email address\nStudént,One,502,one@example.edu\n"
        "Student,Two,2,two@example.edu\nSame,Name,3,a@example.edu\nSame,Name,4,b@example.edu\n",
        encoding="utf-8",
    )
    grade(autograder, write(tmp_path / "moodle.zip", download), out, "--roster", roster)
    by_email = {row["email"]: row for row in grades(out).values()}
    assert {email: row["score"] for email, row in by_email.items()} == {
        "one@example.edu": "100.0",
        "two@example.edu": "92.0",
        "a@example.edu": "",
        "b@example.edu": "",
        "": "100.0",
    }
    assert by_email[""]["flags"].startswith("Could be a@example.edu or b@example.edu.")


def test_a_plain_folder_with_the_tas_own_files_in_it(autograder, solution, tmp_path):
    files = {
        "123.py": solution,
        "two@example.edu/hw/rectangles.py": solution + WRONG,
        "3.py": solution,
        "three@example.edu.zip": pack({"rectangles.py": (solution + WRONG).encode()}),
        "<b>.py": "def broken(:",
        "roster.csv": "id,email\n00123,one@example.edu\n2,two@example.edu\n3,three@example.edu\n",
    }
    folder = write(tmp_path / "class", files)
    for path in folder.iterdir():
        os.utime(path, (0, 10**9))
    (folder / "empty").mkdir()
    out = folder / "graded"
    grade(autograder, folder, out, "--roster", folder / "roster.csv")
    assert {name: (row["status"], row["score"]) for name, row in grades(out).items()} == {
        "123": ("graded", "100.0"),
        "two@example.edu": ("graded", "92.0"),
        "3": ("ambiguous", ""),
        "<b>": ("unreadable", "0.0"),
        "empty": ("refused", "0.0"),
    }
    assert "&lt;b&gt;" in (report := (out / "report.html").read_text(encoding="utf-8"))
    assert "<bdi><b>" not in report
    override(out, {"student": "3", "submission": "3.py"})
    grade(autograder, folder, out)
    assert scores(out)["3"] == 100


def test_each_student_is_graded_on_their_own_variant(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("id,email\n" + "".join(f"0{n},s{n}@example.edu\n" for n in range(8)))
    variants = "--variants", 2, "--seed", "verify"
    pacgrade("new", "grid", cwd=tmp_path)
    pacgrade("build", "--out", tmp_path, "--roster", roster, *variants, cwd=tmp_path)
    folder = tmp_path / "grid"
    assigned = {row["id"]: row["variant"] for row in table(folder / "variants.csv")}
    first = (folder / "v01/solution/grid.py").read_bytes()
    students = write(tmp_path / "class", {f"{student}.py": first for student in assigned})
    whole = Staff(tmp_path, folder / "autograder.zip")
    one = Staff(tmp_path, folder / "v01/autograder.zip")
    whole.grade(students, "--roster", folder / "variants.csv")
    assert {student: row["variant"] for student, row in whole.rows.items()} == assigned
    assert {(assigned[x], score == 100) for x, score in whole.scores.items()} == {
        ("v01", True),
        ("v02", False),
    }

    # Another section's zip, into the same folder, does not regrade these on its variant.
    before = whole.scores
    one.grade(write(tmp_path / "other", {"new.py": first}))
    assert whole.scores == {**before, "new": 100}
    assert {x: row["variant"] for x, row in whole.rows.items()} == {**assigned, "new": "v01"}
    assert "would move" in one.grade(ok=False)

    # It moves a named student for good, and they are flagged while their result is out of date.
    moved = next(student for student in assigned if assigned[student] == "v02")
    one.grade("--student", moved)
    assert f"regrades them: {moved} (v01)" in whole.grade()
    assert whole.scores[moved] == 100 and moved not in whole.flags
    for staff in whole, one:
        mended = staff.autograder.with_name("mended.zip")
        staff.autograder = altered(staff.autograder, mended, "checks.py", "nearer to", "closer to")
    whole.grade()
    assert "other checks or points" in whole.flags[moved]
    one.grade("--student", moved)
    whole.grade()
    assert whole.scores[moved] == 100 and moved not in whole.flags
