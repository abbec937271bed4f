"""A time belongs to one attempt, and an attempt with only documents keeps the earlier code."""

import json
import re
from itertools import permutations

import pytest

from classroom.classes import page
from classroom.course_staff import (
    HALF,
    NOTHING,
    POLICY,
    RIGHT,
    WITH_QUESTIONS,
    Staff,
    command,
    set_date,
)

BEST = "--attempt", "best"
FIRST, SECOND = "one_LATE_11_501_grid.py", "one_LATE_11_900_grid-1.py"
ON_MOODLE = "Student One_5"


def day(number):
    """So many days late."""
    return f"2027-02-{1 + number:02} 10:00"


def give_times(staff, *rows):
    lines = ["student,submitted,attempt,submission", *(f"11,{row}" for row in rows)]
    (staff.out / "overrides.csv").write_text("\n".join(lines))


def outcome(staff):
    (score,) = staff.scores.values()
    return score, " ".join(staff.flags.values())


@pytest.fixture
def on_canvas(staff):
    """The first attempt was given its time, and then the second came."""
    staff.grade(staff.download({FIRST: HALF}), *POLICY, *BEST)
    give_times(staff, day(1))
    staff.grade()
    assert outcome(staff) == (45, "")
    staff.grade(staff.download({SECOND: RIGHT}))
    assert staff.scores == {"11": 100} and "marks it late" in staff.flags["11"]
    return staff


@pytest.mark.parametrize(
    "rows",
    [[day(6)], [day(1), day(6)], [day(1), f"{day(6)},{SECOND}"], [f"{day(1)},{FIRST}", day(6)]],
    ids=["corrected", "added", "second named", "first named"],
)
def test_each_attempt_keeps_the_time_that_it_was_given(on_canvas, rows):
    give_times(on_canvas, *rows)
    for options, score in (BEST, 45), (("--attempt", "latest"), 40), (BEST, 45):
        on_canvas.grade(*options)
        assert outcome(on_canvas) == (score, "")


def test_a_remembered_time_is_shown_and_goes_with_the_last_row(on_canvas):
    give_times(on_canvas, day(6))
    on_canvas.grade()
    assert "an earlier run" in command("show", on_canvas.out, "11", "--no-code")
    give_times(on_canvas)
    on_canvas.grade()
    give_times(on_canvas, day(6))
    on_canvas.grade()
    score, flags = outcome(on_canvas)
    assert score == 50 and f"with {FIRST} in a column headed attempt" in flags


def test_a_time_does_not_follow_the_submission_column_to_another_attempt(on_canvas):
    give_times(on_canvas, day(6))
    on_canvas.grade()
    give_times(on_canvas, day(6), f",,{FIRST}")
    on_canvas.grade()
    assert outcome(on_canvas) == (45, "")


def test_times_that_fit_no_one_attempt_stop_the_run(on_canvas):
    for rows, words in [
        ([day(5), day(6)], "another submitted than"),
        ([f"{day(5)},other.py"], f"who has: {FIRST}; {SECOND}"),
        ([f",{FIRST}"], "use the submission column"),
    ]:
        give_times(on_canvas, *rows)
        assert words in on_canvas.grade(ok=False)


def from_moodle(staff, code, days_late):
    """A download, and its worksheet."""
    files = {f"{ON_MOODLE}_assignsubmission_file/grid.py": code}
    header = "Identifier,Full name,Status,Last modified (submission)"
    worksheet = staff.roster(f"{header}\nParticipant 5,Student One,Submitted,{day(days_late)}")
    set_date(worksheet[1], 2 + days_late)  # after the download, in any machine's zone
    return (staff.download(files, day=1 + days_late),), worksheet


@pytest.mark.parametrize("start", [(0, 0), (1, 1), (0, 1), (1, 0)])
def test_moodles_downloads_and_worksheets_in_any_order(tmp_path, start):
    maker = Staff(tmp_path)
    downloads, worksheets = zip(from_moodle(maker, HALF, 1), from_moodle(maker, RIGHT, 6))
    for number, rest in enumerate(
        permutations([downloads[1 - start[0]], worksheets[1 - start[1]]])
    ):
        staff = Staff(tmp_path / f"order{number}")
        staff.grade(*downloads[start[0]], *worksheets[start[1]], *POLICY, *BEST)
        for arguments in rest:
            staff.grade(*arguments)
        assert outcome(staff) == (45, "")
        staff.grade("--attempt", "latest")
        score, flags = outcome(staff)
        assert score == 40 and "worksheet" not in flags


def test_a_missing_worksheet_is_flagged_only_where_it_could_matter(staff):
    download, worksheet = from_moodle(staff, HALF, 1)
    staff.grade(*download, *worksheet, *POLICY, *BEST)
    staff.grade(*from_moodle(staff, NOTHING, 2)[0])
    download, worksheet = from_moodle(staff, RIGHT, 6)
    staff.grade(*download)
    assert "Download the worksheet again" in staff.flags[ON_MOODLE]
    staff.grade(*worksheet)
    assert outcome(staff) == (45, "")
    staff.grade(*from_moodle(staff, f"{RIGHT}#", 3)[0])
    score, flags = outcome(staff)
    assert score == 100 and "No time of handing in is known" in flags


@pytest.mark.parametrize(
    ("steps", "score"),
    [("D1 W1 W3 D6", 40), ("D1 W1 D3 W6", 70), ("W1 D6", 40), ("D3 W6", 70)],
)
def test_a_download_and_a_worksheet_of_different_attempts_are_flagged(staff, steps, score):
    """D3 is the download, and W3 the worksheet, of the attempt that was 3 days late."""
    options = [*POLICY]
    for kind, days in steps.split():
        download, worksheet = from_moodle(staff, f"{RIGHT}#{days}", int(days))
        options += download if kind == "D" else worksheet
        if kind == "D" or staff.out.exists():
            staff.grade(*options)
            options = []
    assert outcome(staff)[0] != score and " is older than " in outcome(staff)[1]


def test_a_later_download_of_the_same_file_leaves_its_time_beyond_doubt(staff):
    download, worksheet = from_moodle(staff, RIGHT, 1)
    staff.grade(*download, *worksheet, *POLICY)
    staff.grade(*from_moodle(staff, RIGHT, 6)[0])
    assert outcome(staff) == (90, "")


def on_blackboard(days_late, files):
    start = f"HW_one_attempt_2027-02-{1 + days_late:02}-10-00-00"
    named = {f"{start}_{name}": text for name, text in files.items()}
    return {f"{start}.txt": "Name: Student One (one)\nAssignment: HW\n", **named}


@pytest.mark.parametrize("name", ["answers.md", "answers.ipynb"])
def test_answers_alone_keep_the_code_and_bring_their_lateness(tmp_path, name):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    text = "## W1\nbetter\n## W2\nnew"
    if name.endswith(".ipynb"):
        text = json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": text}]})
    first = on_blackboard(0, {"grid.py": RIGHT, "answers.md": "## W1\nhasty"})
    staff.grade(staff.download(first | on_blackboard(2, {name: text})), *POLICY)

    def counted():
        (answers,) = (staff.out / "written").iterdir()
        row = staff.rows["one"]
        return float(row["raw_score"]), int(row["late_days"] or 0), "better" in answers.read_text()

    assert counted() == (100, 2, True) and "has no code" in staff.flags["one"]
    staff.grade(*BEST)
    assert counted() == (100, 0, False) and "other written answers" in staff.flags["one"]
    staff.override(student="one", submission=staff.rows["one"]["other_attempts"])
    staff.grade()
    assert counted() == (100, 2, True) and not staff.flags


def test_a_question_that_a_resubmission_leaves_out_keeps_its_answer_and_mark(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    first = {"grid.py": HALF, "answers.md": "## W1\nfirst words\n## W2\nsecond words"}
    staff.grade(staff.download(on_blackboard(0, first)), *POLICY)
    command("mark", staff.out, "--by", "ana")
    sheet = staff.out / "marking/ana.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",,10,", b",10,10,"))

    def shown(number):
        return re.findall(r"(\w+) words", (staff.out / f"marking/{number}.html").read_text())

    staff.grade(staff.download(on_blackboard(1, {"grid.py": RIGHT})))
    assert outcome(staff) == (108, "") and shown("W1") == ["first"]
    assert "No new answer to W1, W2" in page(staff.out, "one")
    third = {"grid.py": RIGHT, "answers.md": "## W1\n\n## W2\nbetter words"}
    staff.grade(staff.download(on_blackboard(2, third)))
    assert (shown("W1"), shown("W2")) == (["first"], ["better"])
    assert re.findall(r"(W\d) was marked", staff.flags["one"]) == ["W2"]


def test_the_best_attempt_does_not_take_later_answers_without_their_lateness(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    later = on_blackboard(3, {"grid.py": RIGHT, "answers.md": "## W1\nwords"})
    staff.grade(staff.download(on_blackboard(0, {"grid.py": RIGHT}) | later), *POLICY, *BEST)
    assert "other written answers" in staff.flags["one"]


def test_without_written_questions_a_later_document_costs_nothing(staff):
    staff.grade(staff.download({"one_LATE_11_900_answers.pdf": "%PDF"}), *POLICY)
    staff.grade(staff.download({"one_11_501_grid.py": RIGHT}))
    score, flags = outcome(staff)
    assert score == 100 and "has no code" in flags and "marks it late" not in flags
