"""What an instructor can change, and what happens when that goes wrong."""

import base64
import json
import py_compile
import zipfile

import pytest
from click.testing import CliRunner

from commands import ROOT, copy_course, edit, files_in, lay_out, pacgrade, run_autograder
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.authoring.packaging.leaks import leaks
from pacgrade.authoring.packaging.zips import pack
from pacgrade.cli import main
from pacgrade.runtime.formats.frozen import FrozenVariant

MANIFEST = "assignments/01-rectangles/assignment.toml"
CHECKS = "assignments/01-rectangles/checks.py"


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path / "course")


def read(archive, name):
    with zipfile.ZipFile(archive) as opened:
        return opened.read(name)


def test_crlf_another_folder_and_another_hash_seed_give_the_same_bytes(course, built):
    for path in filter(lambda path: path.is_file(), course.rglob("*")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    pacgrade("build", "--out", "out", cwd=course, env={"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"})
    assert files_in(course / "out/rectangles/textbook") == files_in(built)
    assert b"\r" not in read(built / "autograder.zip", "setup.sh")


def test_more_variants_leave_the_earlier_ones_as_they_were(tmp_path):
    course = tmp_path
    pacgrade("new", "grid", cwd=course)
    for count, seed in (2, "fall"), (3, "fall"), (1, "spring"):  # three are built in forks
        pacgrade(
            "build", "--variants", count, "--seed", seed, "--out", f"{seed}{count}", cwd=course
        )
    fall, more, spring = (files_in(course / x / "grid") for x in ("fall2", "fall3", "spring1"))
    assert fall.items() < more.items() and not spring.items() <= more.items()


def test_too_many_variants(course):
    assert "only 24 variants" in pacgrade("build", "--variants", 46, cwd=course, ok=False).text


def test_the_release_holds_no_solution_and_no_server_case(built, solution):
    whole = read(built / "autograder.zip", "files/pacgrade_bundle/checks/textbook/cases.pickle")
    with zipfile.ZipFile(built / "student.zip") as release:
        shipped = b"".join(map(release.read, release.namelist()))
    case_sets = [each for task in FrozenVariant.from_bytes(whole).tasks for each in task.case_sets]
    released = {case for each in case_sets for case in each.cases[: each.released]}
    assert {case for each in case_sets for case in each.cases if case in shipped} == released
    assert not any(each.title.encode() in shipped for each in case_sets if each.hidden)
    for secret in b"first_to_reach", b"shared_area", b"DIRECTIONS", b"math.comb(n, k)":
        assert secret in solution.encode() and secret not in shipped


def test_points_dropped_tasks_and_visibility_need_no_code(course, solution, tmp_path):
    edit(course / MANIFEST, "predict = { points = 10", "predict = { drop = true, points = 10")
    edit(course / MANIFEST, "points = 12", "points = 2.5")
    edit(course / MANIFEST, "[tasks]", 'show_hidden = "after_due_date"\n[tasks]')
    pacgrade("build", "--out", "out", cwd=course)
    folder = course / "out/rectangles/textbook"
    result = run_autograder(lay_out(folder / "autograder.zip", tmp_path, {"a.py": solution}))
    assert result["score"] == 80.5
    assert {test["visibility"] for test in result["tests"]} == {"visible", "after_due_date"}
    assert b"def predict" not in read(folder / "student.zip", "rectangles.py")
    assert b"def predict" not in read(folder / "student.zip", "handout.html")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("points = 12", "pionts = 12", "tasks.tightest_fit.pionts: there is no such key; did you"),
        ("points = 12", 'points = "many"', "tasks.tightest_fit.points: Input should be a valid"),
        ("points = 12", "points = -1", "tasks.tightest_fit.points"),
        ("[tasks]", 'show_hidden = "never"\n[tasks]', "show_hidden: Input should be 'after_pub"),
        ("[tasks]", "[tasks", "line 3"),
        ("[tasks]", "[tasks]\ntotal = 5", "tasks.total: move total to the top of the file"),
        ("points = 12", "points =\xa012", "That is a NO-BREAK SPACE"),
        (
            'title = "',
            '# \\tau\ntitle = "$a \\times b$ ',
            "line 2: double quotes would garble \\times",
        ),
        (
            "[tasks]",
            "[late]\ndeadline = 2027-02-01\n[tasks]",
            "late.deadline: needs a date, a time",
        ),
        ("predict = ", "predicts = ", "tasks.predicts"),
        ("predict = { points = 10 }", "", "tasks.predict is missing"),
    ],
)
def test_a_mistake_in_a_manifest_names_the_file_and_key(course, old, new, words):
    edit(course / MANIFEST, old, new)
    done = CliRunner().invoke(main, ["build", "--course", str(course)], catch_exceptions=False)
    assert done.exit_code and "assignment.toml" in done.output and words in done.output


def test_a_sketch_of_no_check_is_refused(course):
    edit(course / "assignments/01-rectangles/figures.py", '"labels_follow_the_box"', '"renamed"')
    assert "is for renamed, which is not a check" in pacgrade("build", cwd=course, ok=False).text


def test_two_assignments_of_one_name_are_refused(course):
    (course / "assignments/09-rectangles").mkdir()
    assert "both named rectangles" in pacgrade("list", cwd=course, ok=False).text


@pytest.mark.parametrize(
    ("path", "shipped_as"),
    [
        (CHECKS, "checks.py"),
        ("lib/paclab/frames.py", "frames.py"),
        ("assignments/01-rectangles/rectangles.py", "rectangles.py"),
    ],
)
def test_a_pasted_solution_fails_the_build_by_file_and_line(course, solution, path, shipped_as):
    before = (course / path).read_text()
    pasted = solution[solution.index("    covered = Fraction(0)") : solution.index("def error_c")]
    (course / path).write_text(f"{before}def oracle(n, d, p):\n{pasted}")
    message = pacgrade("build", cwd=course, ok=False).text
    assert f"{shipped_as}, line {before.count(chr(10)) + 2} would ship" in message
    assert not (course / "dist").exists()


@pytest.mark.parametrize("leftover", ["reference.pyc", "__pycache__/reference.cpython-311.pyc"])
def test_a_leftover_pyc_fails_the_build(course, leftover):
    target = course / "assignments/01-rectangles" / leftover
    py_compile.compile(course / "solutions/01-rectangles/reference.py", target)
    assert f"{leftover} is a stray file" in pacgrade("build", cwd=course, ok=False).text


def test_a_check_that_raises_is_the_graders_fault(course, solution, tmp_path):
    line = "    expect(n >= case.n,"
    edit(course / CHECKS, line, f"    assert n != 12345, 'a bug in the check'\n{line}")
    pacgrade("build", "--out", "out", cwd=course)
    files = {"rectangles.py": f"{solution}\ndef survival(*args): return 12345"}
    result = run_autograder(
        lay_out(course / "out/rectangles/textbook/autograder.zip", tmp_path, files)
    )
    assert (result["extra_data"]["status"], result["score"]) == ("grader fault", 91)
    assert "not final" in result["output"]
    traced = [test for test in result["tests"] if "a bug in the check" in json.dumps(test)]
    assert [test["visibility"] for test in traced] == ["hidden"]


def test_a_zip_of_a_later_format_is_refused(built, tmp_path):
    with (
        zipfile.ZipFile(built / "autograder.zip") as old,
        zipfile.ZipFile(tmp_path / "a.zip", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"format": 3,', b'"format": 99,'))
    args = tmp_path / "a.zip", built / "solution/rectangles.py", "--out", tmp_path / "out"
    assert "Upgrade pacgrade" in pacgrade("grade", *args, ok=False).text


def test_both_zips_carry_the_whole_runtime_and_nothing_else_of_the_engine(built):
    engine = ROOT / "autograder"
    wanted = {"pacgrade/__init__.py"}
    for package in "kit", "runtime":
        files = (engine / "pacgrade" / package).rglob("*")
        wanted |= {path.relative_to(engine).as_posix() for path in files if path.suffix == ".py"}
    for name, prefix in ("student.zip", ""), ("autograder.zip", "files/pacgrade_bundle/"):
        with zipfile.ZipFile(built / name) as archive:
            names = {each.removeprefix(prefix) for each in archive.namelist()}
        assert {each for each in names if each.startswith("pacgrade/")} == wanted


def test_pins_are_found_however_they_are_spelt(course):
    pins = "# pins\n-c other.txt\nNumPy == 2.1.0  # tested\nnumpy-extras==1\nLandLock~=1.0\n"
    (course / "constraints.txt").write_text(pins)
    pacgrade("build", "--out", "out", cwd=course)
    wanted = read(course / "out/rectangles/textbook/autograder.zip", "requirements.txt").decode()
    assert {"NumPy == 2.1.0", "LandLock~=1.0"} <= set(wanted.splitlines())
    assert "extras" not in wanted


def test_the_scan_looks_inside_the_notebook(built, solution):
    """The notebook is what a browser or Colab gets, with no zip around it."""
    (assignment,) = Course(ROOT).assignments(["rectangles"])
    (source,) = variant_sources(assignment, 0, "")
    whole = read(built / "autograder.zip", "files/pacgrade_bundle/checks/textbook/cases.pickle")
    packed = base64.b64encode(pack({"cases.pickle": whole, "a.py": solution.encode()})).decode()
    cells = [{"source": [f'_set_up("{packed}")']}, {"source": [solution]}]
    release = {"rectangles.ipynb": json.dumps({"cells": cells}).encode()}
    found = "\n".join(leaks(source, FrozenVariant.from_bytes(whole), release))
    for words in "rectangles.ipynb/a.py, line", "rectangles.ipynb/cells.md, line", "on the server":
        assert words in found
