"""Running again into the same folder."""

import re
import shutil
import signal
import sqlite3
import zipfile
from contextlib import closing

import pytest
from openpyxl import Workbook

from classroom.classes import (
    HANGING,
    WRONG,
    altered,
    grade,
    grades,
    override,
    page,
    result,
    scores,
    start,
    table,
    wait_for_results,
    write,
)
from pacgrade.classroom.folder.store import open_store


@pytest.fixture(scope="module")
def first_run(autograder, solution, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write(folder / "class", {"a.py": solution, "b.py": solution + WRONG, "c.py": solution + WRONG})
    grade(autograder, folder / "class", folder / "out")
    return folder


@pytest.fixture
def students(first_run, tmp_path):
    """A class, already graded into `out`."""
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "class"


def with_check(autograder, tmp_path, statement):
    """The zip, with this at the start of the check of sample_size."""
    checks = zipfile.ZipFile(autograder).read("files/pacgrade_bundle/checks/checks.py").decode()
    head = re.search(r'@check\("sample_size"\)\ndef .*?""".*?"""\n', checks, re.DOTALL)[0]
    return altered(autograder, tmp_path / "new.zip", "checks.py", head, f"{head}    {statement}\n")


def edit_stored_case_sets(out, change):
    """Edits the stored results, so that a test can tell which tasks were run again."""
    with open_store(out, "rectangles") as store:
        (key,) = [
            x for x in store.ledger.names() if store.ledger.get(x)["origin"]["place"] == "a.py"
        ]
        stored = store.results.get(key)
        store.results.put(key, {**stored, "case_sets": [x | change for x in stored["case_sets"]]})
        store.commit()


def test_with_nothing_changed_nothing_is_run_or_written(autograder, students, out):
    def written():
        return {path: path.stat().st_mtime_ns for path in out.rglob("*.*")}

    before = written()
    assert "Ran 0 submissions" in grade(autograder, students, out)
    assert written() == before


def test_a_fixed_check_reruns_its_task_and_keeps_overrides(autograder, students, tmp_path, out):
    override(out, {"student": "B", "task": "Sample size", "score": "5,5", "note": "private"})
    grade(autograder, students, out)
    assert scores(out) == {"a": 100, "b": 97.5, "c": 92}
    edit_stored_case_sets(out, {"reason": "from the first run"})
    printed = grade(with_check(autograder, tmp_path, "return"), students, out)
    assert scores(out) == {"a": 100, "b": 97.5, "c": 100}
    assert "c, sample_size: 0 -> 8 (the task's checks changed)" in printed
    assert [list(row.values())[:6] for row in table(out / "changes.csv")] == [
        ["1", "b", "sample_size", "0.0", "5.5", "5.5"],
        ["1", "b", "total", "92.0", "97.5", "5.5"],
        ["2", "b", "sample_size", "5.5", "5.5", "0.0"],
        ["2", "c", "sample_size", "0.0", "8.0", "8.0"],
        ["2", "c", "total", "92.0", "100.0", "8.0"],
    ]
    assert "the override is kept" in table(out / "changes.csv")[2]["why"]
    assert {x["tags"][0] for x in result(out, "a")["tests"] if not x["output"]} == {"sample_size"}
    assert "The staff set sample_size to 5.5." in page(out, "b")
    assert "private" not in page(out, "b")


def test_a_fault_of_the_grader_is_no_score_and_is_tried_again(autograder, students, tmp_path, out):
    broken = with_check(autograder, tmp_path, "raise KeyError('in the check')")
    override(out, {"student": "c", "task": "sample_size", "score": 8})
    grade(broken, students, out)
    assert scores(out) == {"a": 100, "b": None, "c": 100}  # a known answer needs no check
    assert grades(out)["b"]["status"] == "grader fault"
    assert "in the check" in result(out, "b")["tests"][-1]["output"]
    assert "Ran 2 submissions" in grade(broken, students, out, "--show-hidden")
    assert "in the check" not in page(out, "b")
    grade(autograder, students, out)
    assert scores(out) == {"a": 100, "b": 92, "c": 100}


def test_a_judge_that_dies_costs_no_student_a_score(autograder, students, tmp_path, out):
    dying = with_check(autograder, tmp_path, "import os; os._exit(1)")
    grade(dying, students, out, "--jobs", 2, env={"TMPDIR": str(tmp_path)})
    assert scores(out) == {"a": 100, "b": None, "c": None}
    assert grades(out)["b"]["status"] == "grader fault"


def test_fewer_submissions_lose_nobody(autograder, solution, students, tmp_path, out):
    emailed = write(tmp_path / "emailed", {"b/rectangles.py": solution}) / "b"
    printed = grade(autograder, emailed, out)
    assert "Ran 1 submission." in printed
    assert "b, total: 92 -> 100 (the submission changed)" in printed
    grade(autograder, students / "a.py", out)
    assert scores(out) == {"a": 100, "b": 100, "c": 92}
    grade(autograder, emailed, out, "--forget", "a", "--forget", "c")
    assert scores(out) == {"b": 100}
    assert sorted(path.name for path in out.glob("*/*")) == ["b.html", "b.json"]


def test_an_override_that_displaces_a_submission_says_so(autograder, students, out):
    override(out, {"student": "b", "submission": "a.py"})
    grade(autograder, students, out)
    assert (grades(out)["b"]["flags"], grades(out)["b"]["settled"]) == (
        "",
        "An override gives a.py, not b.py.",
    )
    assert scores(out) == {"a": 100, "b": 100, "c": 92}


def test_a_folder_of_other_grades_is_left_alone(autograder, students, tmp_path, out):
    before = (out / "grades.csv").read_bytes()
    other = altered(autograder, tmp_path / "other.zip", "index.json", '"rectangles"', '"circles"')
    assert "holds the grades of rectangles" in grade(other, students, out, ok=False)
    with closing(sqlite3.connect(out / "state.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "later pacgrade" in grade(autograder, students, out, ok=False)
    (out / "state.sqlite").unlink()
    assert "Choose another --out" in grade(autograder, students, out, ok=False)
    assert (out / "grades.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"student": "nobody", "score": 1}, "row 3: there is no student 'nobody'"),
        ({"student": "a", "task": "sample", "score": 1}, "there is no task sample"),
        ({"student": "a", "task": "predict", "score": 11}, "from 0 to 10"),
        ({"student": "a", "score": "nan"}, "nan is not a number"),
        ({"student": "a", "submission": "z.py"}, "z.py is not one submission"),
        ({"student": "a", "note": "full marks"}, "changes nothing"),
    ],
)
def test_a_bad_override_stops_the_run(autograder, students, out, row, message):
    override(out, row)
    assert message in grade(autograder, students, out, ok=False)
    assert scores(out) == {"a": 100, "b": 92, "c": 92}


def test_overrides_from_a_workbook(autograder, students, out):
    book = Workbook()
    for row in (
        ["Regrade requests"],
        [],
        ["Student", "Task", "Score"],
        ["b", None, 95.5],
        ["c", "predict", 1],
    ):
        book.active.append(row)
    book.save(out / "overrides.xlsx")
    grade(autograder, students, out)
    assert scores(out) == {"a": 100, "b": 95.5, "c": 83}
    assert grades(out)["b"]["raw_score"] == "92.0"
    override(out, {"student": "b", "score": 90})
    assert "Keep one" in grade(autograder, students, out, ok=False)


def test_a_run_with_a_hang_resumes_after_ctrl_c_and_a_kill(autograder, solution, tmp_path, out):
    files = {"a.py": solution, "b.py": solution + HANGING, "c.py": solution + WRONG}
    students = write(tmp_path / "class", files)
    with start(autograder, students, out, "--jobs", 1) as process:
        wait_for_results(process, out, 1)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert [row["status"] for row in grades(out).values()] == ["graded", "pending", "pending"]
    with start(autograder, students, out, "--jobs", 2) as process:
        wait_for_results(process, out, 2)
        assert "Another pacgrade grade" in grade(autograder, students, out, ok=False)
        process.kill()
    assert "Ran 1 submission." in grade(autograder, students, out)
    assert scores(out) == {"a": 100, "b": 92, "c": 92}
    assert "over time" in page(out, "b")
