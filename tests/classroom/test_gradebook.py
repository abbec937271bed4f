"""The term's table: who is who, what is flagged, and its arithmetic against a model."""

import shutil
import tempfile
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from classroom.classes import table, write
from classroom.course_staff import (
    HALF,
    LATE,
    ON_TIME,
    ONE,
    POLICY,
    RIGHT,
    ROSTER,
    TWO,
    WITH_QUESTIONS,
    Staff,
    command,
)
from pacgrade.classroom.folder.store import open_store
from pacgrade.classroom.marks.summary import FolderSummary, LateAttempt, Standing
from pacgrade.classroom.outputs import Outputs
from pacgrade.classroom.people import Person

THREE = "=Zoë Three", "003", "three@example.edu"
CLASS = f"{ROSTER}{','.join(THREE)}\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
"One, Student",2,1,one,A
"Two, Student",3,2,two,A
"Three, =Zoë",1,3,three,A
"""


def gradebook(folder, *args):
    out = folder / "term.csv"
    said = command("gradebook", *args, "--out", out)
    return {row["student"]: row for row in table(out)}, said


def column(rows, name):
    return [rows[each[2]][name] for each in (ONE, TWO, THREE) if each[2] in rows]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """hw1 from Gradescope, with a late group; hw2 from Canvas, whose ids are others' numbers."""
    root = tmp_path_factory.mktemp("term")
    first, second = Staff(root / "hw1"), Staff(root / "hw2")
    roster = first.roster(CLASS)
    first.grade(first.export((RIGHT, LATE, ONE, TWO)), *roster, *POLICY)
    first.override(student=TWO[2], score="-5")
    first.grade()
    files = {"onestudent_2_7_grid.py": HALF, "threezo_1_8_grid.py": RIGHT}
    second.grade(second.download(files), *second.roster(CANVAS))
    second.override(student="two", score="EX")
    second.grade()
    return root


@pytest.fixture
def term(graded, tmp_path):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    return Staff(tmp_path / "hw1"), Staff(tmp_path / "hw2")


def test_folders_join_by_who_the_student_is(term, tmp_path):
    folders = [each.out for each in term]
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    rows, _ = gradebook(tmp_path, *folders)
    assert column(rows, "term_percent") == ["65.0", "75.0", "50.0"] and len(rows) == 3
    assert column(rows, "hw2 (of 100)") == ["50.0", "EX", "100.0"]
    assert column(rows, "missing") == ["", "", "hw1"] and column(rows, "flags") == [""] * 3
    weights = "--weight", "hw1=3", "--weight", f"{folders[1]}=1"
    rows, said = gradebook(tmp_path, *folders, *weights, "--slip-days", 3)
    assert column(rows, "term_percent") == ["87.5", "95.0", "25.0"] and "hw1 75%" in said
    assert column(rows, "slip_days_left") == ["1", "1", "3"]
    command("gradebook", *folders, "--drop-lowest", 1, "--out", tmp_path / "term.xlsx")
    cells = load_workbook(tmp_path / "term.xlsx").active[3]
    assert [cell.value for cell in cells[1:5]] == ["Three, =Zoë", "1", THREE[2], 100]
    assert all(path.read_bytes() == data for path, data in before.items())


def test_what_is_not_known_gives_no_total(term, tmp_path):
    third = Staff(tmp_path / "hw3", WITH_QUESTIONS)
    stranger = "Other Person", "1", "other@example.edu"
    third.grade(third.export((RIGHT, ON_TIME, ONE), (RIGHT, ON_TIME, stranger)), *third.roster())
    rows, _ = gradebook(tmp_path, term[0].out, third.out, "--drop-lowest", 1)
    assert column(rows, "term_percent") == ["", "75.0", ""]
    assert "(unmarked)" in rows[ONE[2]]["flags"] and "No row fits" in rows[THREE[2]]["flags"]
    assert not rows[stranger[2]]["term_percent"] and rows[stranger[2]]["flags"]


def test_those_who_left_are_left_out(term, tmp_path):
    first, second = term
    second.grade("--remove", "two")
    rows, said = gradebook(tmp_path, first.out, second.out)
    assert set(rows) == {ONE[2], THREE[2]} and "removed: two@example.edu" in said
    roster = write(tmp_path, {"now.csv": ROSTER}) / "now.csv"
    rows, said = gradebook(tmp_path, first.out, second.out, "--roster", roster)
    assert set(rows) == {ONE[2]} and "not on the roster: three@example.edu" in said
    first.grade("--remove", ONE[2])
    assert "has later work" in gradebook(tmp_path, first.out, second.out)[0]["2"]["flags"]


def test_uploads_leave_with_their_owner(term, tmp_path):
    first, second = term
    second.grade(*second.roster(CANVAS.replace('"One, Student",2,1,one,A\n', "")))
    rows, _ = gradebook(tmp_path, first.out, second.out)
    assert len(rows) == 3 and rows[ONE[2]]["hw2 (of 100)"] == "50.0"
    assert "Not on the roster" in rows[ONE[2]]["flags"]
    first.grade("--remove", ONE[2])
    rows, said = gradebook(tmp_path, first.out, second.out)
    assert set(rows) == {TWO[2], THREE[2]} and "removed: one@example.edu" in said
    second.grade(second.download({"stranger_9_9_grid.py": HALF, "threezo_1_8_grid.py": RIGHT}))
    assert len(gradebook(tmp_path, first.out, second.out)[0]) == 3
    rows, said = gradebook(tmp_path, first.out, second.out, *first.roster(CLASS))
    assert set(rows) == {TWO[2], THREE[2]} and "nobody on the roster: 9 (hw2)" in said


def test_folders_with_no_id_in_common_need_a_roster_with_both(term, tmp_path):
    third = Staff(tmp_path / "hw3")
    emails = third.roster(f"Email\n{ONE[2]}\n{TWO[2]}\n{THREE[2]}\n")
    third.grade(third.export((RIGHT, ON_TIME, ONE)), *emails)
    folders = term[1].out, third.out
    for roster in (), emails:
        said = command("gradebook", *folders, *roster, "--out", tmp_path / "term.csv", ok=False)
        assert "no email, id, login or name in common" in said
        assert "--roster with each student's student number and email" in said
    rows, _ = gradebook(tmp_path, *folders, *third.roster(CLASS))
    assert column(rows, "term_percent") == ["75.0", "0.0", "50.0"] and len(rows) == 3
    assert len(gradebook(tmp_path, *folders, term[0].out, *emails)[0]) == 3


def test_bad_requests_are_refused_by_name(term, tmp_path):
    first, second = (each.out for each in term)

    def refusal(*args, out=tmp_path / "term.csv"):
        return command("gradebook", first, *args, "--out", out, ok=False)

    assert "named twice" in refusal(first)
    assert "not a graded folder" in refusal(tmp_path)
    assert "none for hw2" in refusal(second, "--weight", "hw1=30")
    assert "There are: hw1, hw2" in refusal(second, "--never-drop", "hw9")
    assert "NAME=N" in refusal("--weight", "hw1=nan")
    assert "would leave none" in refusal(second, "--drop-lowest", 2)
    assert "inside a graded folder" in refusal(out=first / "grades.csv")
    gradebook(tmp_path, first)
    write(tmp_path, {"term.csv": "my own edits"})
    assert "edited since" in refusal()
    term[0].override(student=ONE[2], score=1)
    assert "overrides.csv changed after the last run" in refusal(out=tmp_path / "other.csv")


def test_a_folder_whose_run_was_stopped_is_refused(term, tmp_path, monkeypatch):
    def stop(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(Outputs, "write_all", stop)
    term[0].grade("--late-percent", 20, ok=False)
    said = command("gradebook", term[0].out, "--out", tmp_path / "term.csv", ok=False)
    assert "did not finish" in said


def test_slip_days_can_make_a_later_attempt_the_best(staff, tmp_path):
    staff.grade(staff.export((HALF, ON_TIME, ONE)), *POLICY, "--attempt", "best")
    staff.grade(staff.export((RIGHT, "2027-02-08 12:00:00 Z", ONE)))  # 7 days late
    for days, percent, left in (2, "50.0", "2"), (3, "60.0", "0"), (9, "100.0", "2"):
        row = gradebook(tmp_path, staff.out, "--slip-days", days)[0][ONE[2]]
        assert (row["term_percent"], row["slip_days_left"]) == (percent, left)


assignments = st.fixed_dictionaries(
    {
        "weight": st.sampled_from([1, 2, 5, 0]),
        "most": st.sampled_from([40, 100]),
        "rate": st.sampled_from([10, 35]),
        "cap": st.sampled_from([100, 30]),
        "is_kept": st.sampled_from([False, False, True]),
        "kind": st.sampled_from(["graded"] * 4 + ["missing", "excused", "set"]),
        "points": st.integers(0, 40),
        "days": st.integers(0, 5),
        "adjustment": st.sampled_from([0, 0, 3, -6]),
    }
)


def modelled_score(each, slip_days):
    if each["kind"] != "graded":
        return {"missing": 0, "set": each["points"], "excused": None}[each["kind"]]
    lost = min(each["cap"], each["rate"] * max(0, each["days"] - slip_days))
    return max(0, Fraction(each["points"] * (100 - lost), 100) + each["adjustment"])


def modelled_term(term, slip_days, drops):
    """The percentage, and the slip days left. `term` is in the order of the deadlines."""
    counted = []
    for each in term:
        if each["weight"] and each["kind"] != "excused":
            by_days = [modelled_score(each, days) for days in range(slip_days + 1)]
            slip_days -= by_days.index(max(by_days))
            counted.append((Fraction(max(by_days)) / each["most"], each["weight"], each["is_kept"]))
    if not counted:
        return None, slip_days
    droppable = [place for place, each in enumerate(counted) if not each[2]]
    ways = combinations(droppable, min(drops, len(droppable), len(counted) - 1))
    dropped = min(
        ways,
        key=lambda way: (sum(counted[at][0] for at in way), -sum(counted[at][1] for at in way)),
    )
    kept = [each for place, each in enumerate(counted) if place not in dropped]
    return 100 * sum(each[0] * each[1] for each in kept) / sum(each[1] for each in kept), slip_days


def store_folder(out, each, day):
    score = modelled_score(each, 0) if each["kind"] in ("graded", "set") else None
    status = "graded" if score is not None else each["kind"]
    standing = Standing(Person("a"), status, None, each["most"])
    standing.score = None if score is None else float(score)
    if each["kind"] == "graded" and each["days"]:
        standing.late_attempts = [LateAttempt(each["points"], each["days"])]
        standing.adjustment = each["adjustment"]
    summary = FolderSummary(
        assignment=out.name,
        standings=[standing],
        deadline=f"2027-02-{day:02}T23:59:00+00:00",
        percent_per_day=each["rate"],
        max_percent=each["cap"],
    )
    with open_store(out, out.name) as store:
        summary.save(store)
        store.commit()


def on_time(points, weight):
    usual = {"most": 40, "rate": 10, "cap": 100, "is_kept": False, "days": 0, "adjustment": 0}
    return {"kind": "graded", "points": points, "weight": weight, **usual}


@example([on_time(10, weight=1), on_time(10, weight=5), on_time(40, weight=1)], 0, 1)
@given(st.lists(assignments, min_size=1, max_size=5), st.integers(0, 6), st.integers(0, 2))
def test_the_arithmetic_agrees_with_a_model(course, slip_days, drops):
    course[0]["weight"] = course[0]["weight"] or 3
    drops = min(drops, sum(each["weight"] > 0 for each in course) - 1)
    with tempfile.TemporaryDirectory() as scratch:
        words = []
        for day, each in reversed(list(enumerate(course, 1))):
            store_folder(out := Path(scratch, f"hw{day}"), each, day)
            words += [out, "--weight", f"{out}={each['weight']}"]
            words += ["--never-drop", out] if each["is_kept"] else []
        rows, _ = gradebook(Path(scratch), *words, "--slip-days", slip_days, "--drop-lowest", drops)
    percent, left = modelled_term(course, slip_days, drops)
    assert int(rows["a"]["slip_days_left"]) == left
    if percent is None:
        assert not rows["a"]["term_percent"] and rows["a"]["flags"]
    else:
        assert float(rows["a"]["term_percent"]) == pytest.approx(float(percent), abs=0.0051)
