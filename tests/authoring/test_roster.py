"""One autograder.zip for a class with variants."""

import csv
import shutil
import sys
from collections import Counter

import pytest

from commands import before_publication, lay_out, pacgrade, run, run_autograder

pytestmark = pytest.mark.xdist_group("roster")
EMAILS = [f"student{number}@example.edu" for number in range(30)]


def build(folder, emails, *more, ok=True):
    pacgrade("new", "grid", cwd=folder)
    rows = "".join(f"Student {email[7:9]},{email}\n" for email in emails)
    (folder / "roster.csv").write_text(f"Name,Email\n{rows}")
    options = "--variants", 3, "--seed", "fall", "--roster", folder / "roster.csv"
    return pacgrade("build", "grid", *options, *more, "--out", folder, cwd=folder, ok=ok)


def assigned(folder):
    with (folder / "grid/variants.csv").open(encoding="utf-8-sig") as file:
        return {row["email"]: row["variant"] for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    build(folder, EMAILS)
    return folder


@pytest.fixture
def submit(term, tmp_path):
    def graded(variant, emails, declares=None):
        text = (term / "grid" / variant / "solution/grid.py").read_text()
        files = {"grid.py": text.replace(f'"{variant}"', f'"{declares or variant}"')}
        return run_autograder(lay_out(term / "grid/autograder.zip", tmp_path, files, emails))

    return graded


def other_than(variant):
    return "v02" if variant == "v01" else "v01"


def test_variants_are_dealt_evenly(term):
    assert Counter(assigned(term).values()) == {"v01": 10, "v02": 10, "v03": 10}


def test_a_new_student_changes_nobody_else_and_a_make_up_is_nobodys(term, tmp_path):
    shutil.copytree(term / "grid", tmp_path / "grid")
    build(tmp_path, ["newcomer@example.edu", *reversed(EMAILS)], "--make-up", EMAILS[3])
    assert assigned(tmp_path) == {**assigned(term), "newcomer@example.edu": "v01", EMAILS[3]: "v04"}
    files = {"grid.py": (tmp_path / "grid/v04/solution/grid.py").read_text()}
    root = lay_out(tmp_path / "grid/autograder.zip", tmp_path / "root", files, [EMAILS[3]])
    assert run_autograder(root)["score"] == 100


def test_the_email_picks_the_variant(term, submit):
    result = submit(assigned(term)[EMAILS[0]], [EMAILS[0].upper()])
    assert (result["score"], result["extra_data"]["flags"]) == (100, [])


def test_another_variants_file_is_named_to_both(term, submit):
    own = assigned(term)[EMAILS[0]]
    result = submit(other_than(own), EMAILS[:1])
    assert result["score"] <= 75
    assert f"written for variant {other_than(own)}, but yours is {own}" in result["output"]
    assert other_than(own) in result["extra_data"]["flags"][0]


def test_changing_the_variant_line_does_not_help(term, submit):
    own = assigned(term)[EMAILS[0]]
    assert submit(other_than(own), EMAILS[:1], declares=own)["score"] <= 75


@pytest.mark.parametrize("emails", [EMAILS[:2], ["stranger@example.edu"], None])
def test_without_one_known_email_the_file_decides_and_staff_are_told(submit, emails):
    result = submit("v03", emails)
    (flag,) = result["extra_data"]["flags"]
    assert result["score"] == 100 and "v03" in flag and flag not in before_publication(result)


def test_staff_notes_go_to_the_output_and_do_not_hide_the_total(submit, tmp_path):
    assert "hidden" not in {test["visibility"] for test in submit("v03", EMAILS[:2])["tests"]}
    printed = run(tmp_path / "run_autograder", env={"PACGRADE_PYTHON": sys.executable}).stdout
    assert "For staff: A group" in printed


def test_an_unknown_variant_is_not_guessed(submit):
    result = submit("v03", None, declares="v99")
    assert result["extra_data"]["status"] == "refused" and "VARIANT" in result["output"]


def test_a_student_without_an_email(tmp_path):
    assert "have none" in build(tmp_path, [*EMAILS, ""], ok=False).text
