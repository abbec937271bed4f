"""A build replaces only its own files, and never a variant that students may have."""

import shutil

import pytest

from classroom.classes import grade, grades, write
from commands import ROOT, edit, files_in, pacgrade

pytestmark = pytest.mark.xdist_group("destination")
BUILD = "build", "--roster", "roster.csv"


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    pacgrade("new", "grid", cwd=folder)
    (folder / "roster.csv").write_text("Email\n" + "".join(f"s{n}@example.edu\n" for n in range(9)))
    pacgrade(*BUILD, "--variants", 2, "--seed", "A", cwd=folder)
    return folder


@pytest.fixture
def course(built_once, tmp_path):
    return shutil.copytree(built_once, tmp_path / "course")


def refusal(course, *options):
    before = files_in(course / "dist")
    message = pacgrade(*BUILD, *options, cwd=course, ok=False).text
    assert files_in(course / "dist") == before
    return message


def test_a_mended_course_and_a_late_enrolment_build_into_the_same_folder(course):
    edit(course / "solutions/01-grid/reference.py", "is nearest", "is closest")
    edit(course / "roster.csv", "Email\n", "Email\nlate@example.edu\n")
    shutil.copytree(course / "dist/grid/v01", course / "dist/grid/textbook")
    shown = pacgrade(*BUILD, "--variants", 2, "--seed", "A", cwd=course).text
    assert "Do not grade the class with dist/grid/textbook/autograder.zip" in shown
    assert "closest" in (course / "dist/grid/v01/solution/grid.py").read_text()


def test_another_seed_is_refused(course):
    assert "from another seed" in refusal(course, "--variants", 2, "--seed", "B")


def test_another_seed_is_told_in_a_folder_of_format_1(course):
    shutil.rmtree(course / "dist")
    (course / "dist/grid").mkdir(parents=True)
    shutil.copy(ROOT / "tests/stored/format-1/grid-roster.zip", course / "dist/grid/autograder.zip")
    assert "from another seed" in refusal(course, "--variants", 2, "--seed", "B")
    pacgrade(*BUILD, "--variants", 2, "--seed", "stored", cwd=course)


@pytest.mark.parametrize(
    "name", ["variants.csv", "v02/student.zip", "v01/solution/grid.py", "v01/solution/key.html"]
)
def test_a_file_that_the_build_did_not_write_is_refused(course, name):
    (course / "dist/grid" / name).write_text("Email,Marks\ns1@example.edu,7\n")
    assert name in refusal(course, "--variants", 2, "--seed", "A")


def test_a_file_for_another_seed_is_flagged(course, tmp_path):
    pacgrade("build", "--variants", 1, "--seed", "B", "--out", "other", cwd=course)
    for built, is_flagged in ("dist", False), ("other", True):
        out, solution = tmp_path / built, course / built / "grid/v01/solution/grid.py"
        grade(course / "dist/grid/v01/autograder.zip", solution, out)
        assert ("another seed" in grades(out)["grid"]["flags"]) is is_flagged


def test_canvas_students_get_their_variants_by_their_numbers(course, tmp_path):
    (course / "roster.csv").write_text("Name,SID,Email\nOne,001,a@example.edu\nTwo,2,b@example.edu")
    pacgrade(*BUILD, "--variants", 2, "--out", "other", cwd=course)
    (tmp_path / "gradebook.csv").write_text("Student,ID,SIS User ID,Section\nTwo,1,2,A")
    upload = write(tmp_path / "class", {"two_1_7_grid.py": "def snap(x): return x"})
    roster = "--roster", tmp_path / "gradebook.csv"
    grade(course / "other/grid/autograder.zip", upload, tmp_path / "out", *roster)
    assert [grades(tmp_path / "out")["1"][column] for column in ("variant", "flags")] == ["v02", ""]
