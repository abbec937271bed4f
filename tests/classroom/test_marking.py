"""Written questions: finding the answers, dealing sheets, and reading the marks."""

import csv
import json
import re

import pytest

from classroom.classes import page, write
from classroom.course_staff import HALF, RIGHT, WITH_QUESTIONS, Staff, command
from commands import copy_course, edit, pacgrade, unzip
from pacgrade.classroom.marking.sections import Heading, sections_of
from pacgrade.classroom.marking.typesetting import to_html

HEADINGS = [Heading("ties", "W1", "Ties"), Heading("error", "W2", "The largest error")]


def answers(first, second="Half a step."):
    return f"# Answers\n\n## W1 Ties\n\n{first}\n\n## W2 The largest error\n\n{second}\n"


def notebook(*cells):
    cells = [
        {"cell_type": kind, "source": text.splitlines(True), "metadata": metadata}
        for kind, text, metadata in cells
    ]
    return json.dumps({"cells": cells}).encode()


def fill_in(sheet, **cells):
    title, *lines = sheet.read_text(encoding="utf-8").splitlines()
    rows = [row | cells for row in csv.DictReader(lines)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{title}\r\n")
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return [(row["student"], row["task"]) for row in rows]


@pytest.fixture
def staff(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    files = {"a/grid.py": RIGHT, "a/answers.md": answers("Midpoints, $10k + 5$.")}
    staff.grade(staff.download({**files, "b/grid.py": HALF, "b/my scan#1.pdf": "%PDF"}, day=1))
    return staff


@pytest.mark.parametrize(
    "text",
    [
        answers("First.", "Second."),
        answers("First.", "Second.").replace("\n", "\r\n").encode("utf-16"),
        "**W2.** Second.\n\n**W1: Ties**\nFirst.",
        "W1) First.\nW2\nSecond.",
        "### ties\nFirst.\n#W2 - the largest error\nSecond.",
    ],
)
def test_headings_as_students_type_them(text):
    data = text if isinstance(text, bytes) else text.encode()
    assert sections_of("answers.md", data, HEADINGS)[0] == {"ties": "First.", "error": "Second."}


def test_what_only_looks_like_a_heading_stays_in_the_answer():
    first = "### Part (a)\nW2 shows more.\nw2: a weight\n```\n# W2\n```\n## W21\n```\nleft open"
    found, _ = sections_of("answers.md", answers(first).encode(), HEADINGS)
    assert found == {"ties": first, "error": "Half a step."}


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_a_notebook_answer_runs_to_the_next_part(keeps_metadata):
    cells = [
        ("markdown", "## W1 Ties\n\nFirst.", {"pacgrade": {"question": "ties"}}),
        ("code", "print(5)", {}),
        ("markdown", "## Another part", {"pacgrade": {}}),
        ("markdown", "## W2 The largest error\n\n*Write your answer here.*", {}),
    ]
    data = notebook(*(cell if keeps_metadata else (*cell[:2], {}) for cell in cells))
    found, _ = sections_of("grid.ipynb", data, HEADINGS)
    assert found["ties"].split() == ["First.", "````python", "print(5)", "````"]
    assert found["error"] == ""
    assert sections_of("grid.ipynb", b'{"cells": [1]}', HEADINGS) == ({}, "")


def test_a_students_text_stays_text():
    text = r"<b x> [a](http://x) ![](http://x) $\text{<b x>}$ $\nosuch<b x>$ $$x$$ (<b x>)"
    html = to_html(text)
    assert "<b x" not in html and "href" not in html and "src=" not in html
    assert "<math" in html and r"\nosuch" in html
    assert to_html(r"\(a_1\) and \[b_2\]") == to_html("$a_1$ and $$b_2$$")


def test_no_answer_can_stop_the_run():
    assert "<math" in to_html("$x \ud800$ $y$")
    assert "Open the file" in to_html("$$a\n\n" * 5000)


def test_two_tas_mark_in_sheets_of_their_own(staff):
    marking = staff.out / "marking"
    first = (marking / "W1.html").read_text(encoding="utf-8")
    assert "Names the midpoints." in first and "Midpoints, " in first and "Half a step" not in first
    assert "my%20scan%231.pdf" in first
    command("mark", staff.out, "--by", "ana", "--by", "ben")
    assert "Nothing to deal" in command("mark", staff.out, "--by", "cy")
    cells = {"score": "7,5", "comment": "Say <why>.", "note": "copied?"}
    assert fill_in(marking / "ana.csv", **cells) == [("a", "W1"), ("a", "W2")]
    staff.grade()
    assert staff.scores == {"a": 115, "b": None} and not staff.flags
    assert "Say &lt;why&gt;." in page(staff.out, "a")
    for path in [*staff.out.glob("feedback/*"), *staff.out.glob("results/*")]:
        assert "copied?" not in path.read_text(encoding="utf-8")
    assert "by ana, in ana.csv" in (marking / "W2.html").read_text(encoding="utf-8")

    fill_in(marking / "ben.csv", score=4)
    write(marking, {"cy.csv": "student;task;score\na;ties;3\nb;W2;5\nb;W1;4", "~$cy.xlsx": "lock"})
    said = staff.grade(ok=False)
    assert "3 (cy), not 7,5 (ana)" in said and "5 (cy), not 4 (ben)" in said
    assert said.count("Keep one") == 2 and "ben.csv, row 4" in said
    write(marking, {"cy.csv": "student,score\na,3"})
    assert "has no task" in staff.grade(ok=False)
    (marking / "cy.csv").rename(marking / "cy.ods")
    assert "cy.ods cannot be read" in staff.grade(ok=False)


def test_a_mark_holds_for_as_long_as_its_answer_does(staff):
    command("mark", staff.out, "--by", "ana")
    fill_in(staff.out / "marking/ana.csv", score=10)
    staff.grade()
    files = {"grid.py": HALF, "answers.md": answers("Midpoints,\n$10k + 5$.", "A whole step.")}
    staff.grade(staff.download(files), "--student", "a")
    staff.grade(staff.file("more.pdf", "%PDF, page 2"), "--student", "b")
    assert staff.scores == {"a": 70, "b": 70}
    assert "W1" not in staff.flags["a"] and "W2 was marked for another answer" in staff.flags["a"]
    assert staff.flags["b"].count("was marked for another answer") == 2
    ((row, code),) = re.findall(r"ana.csv, row (\d).* put (\w+) in a column", staff.flags["a"])
    report = (staff.out / "report.html").read_text(encoding="utf-8")
    assert row == "5" and f"put {code} in" in report and "ana.csv, row 6" in report
    sheet = staff.out / "marking/ana.csv"
    lines = sheet.read_text(encoding="utf-8").splitlines()
    lines[4] = f"{lines[4].rpartition(',')[0]},{code}"
    sheet.write_text("\n".join(lines), encoding="utf-8")
    staff.grade()
    assert list(staff.flags) == ["b"]


def test_answers_without_code_are_flagged_until_they_are_marked(staff):
    roster = staff.roster("Name,Email\na,a@example.edu\nb,b@example.edu\nc,c@example.edu\n")
    staff.grade(staff.file("answers.md", answers("My only work.")), "--student", "c", *roster)
    assert "but no code" in staff.flags["c"]
    assert "My only work." in (staff.out / "marking/W1.html").read_text(encoding="utf-8")
    command("mark", staff.out, "--by", "ana")
    assert ("c", "W1") in fill_in(staff.out / "marking/ana.csv", score=4)
    staff.grade()
    assert staff.scores["c"] == 8 and "c" not in staff.flags


@pytest.mark.slow
def test_a_real_release_untouched_has_no_answers_and_its_rubric_is_typeset(tmp_path):
    course = copy_course(tmp_path / "course")
    manifest = course / "assignments/01-rectangles/assignment.toml"
    edit(manifest, "[tasks]", "written_points = 10\n[tasks]")
    pacgrade("build", "--out", tmp_path / "dist", cwd=course)
    built = tmp_path / "dist/rectangles/textbook"
    release = unzip(built / "student.zip", tmp_path / "release")
    staff = Staff(tmp_path, built / "autograder.zip")
    names = "rectangles.ipynb", "answers.md"
    staff.grade(staff.download({f"a/{name}": (release / name).read_bytes() for name in names}))
    for number in "W1", "W2":
        html = (staff.out / f"marking/{number}.html").read_text(encoding="utf-8")
        assert html.count(f"has nothing under {number}") == 2
        rubric = html[html.index("<aside>") : html.index("</aside>")]
        assert "<math" in rubric and "\\" not in rubric and "$" not in rubric
