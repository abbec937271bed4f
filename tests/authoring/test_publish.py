"""`pacgrade publish`, on the sample assignment."""

import csv
import html
import json
import re
import shutil
from urllib.parse import urljoin

import pytest

from classroom import course_staff
from commands import edit, files_in
from pacgrade.authoring.packaging.notebook import notebook_contents
from pacgrade.authoring.packaging.zips import pack, unpack
from pacgrade.authoring.site import folder, jupyterlite
from pacgrade.runtime.formats.autograder_zip import open_autograder

pytestmark = pytest.mark.xdist_group("publish")

ROSTER = "Name,Email\nZoë Quill,zq@example.edu\n=Bo Vantage,bv@example.edu\nCy Ox,co@example.edu\n"
PUBLISH = "publish", "--out", "site", "--no-browser"
CLASS = "--roster", "roster.csv", "--seed", "fall", "--variants", 2
URL = "https://example.edu/~course/"
LATE = '\n[late]\ndeadline = 2027-02-01T23:59:00-05:00\ntimezone = "America/New_York"\n'


def command(*words, ok=True):
    return " ".join(course_staff.command(*words, ok=ok).split())


def links(course):
    with (course / "dist/cells/links.csv").open(encoding="utf-8-sig") as file:
        return {row["email"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """Week 1, grid, is the textbook. Week 2, cells, was dealt by a build, and then published."""
    root = tmp_path_factory.mktemp("term")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        for name in "grid", "cells", "later":
            command("new", name)
        manifest = root / "assignments/01-grid/assignment.toml"
        edit(manifest, '"Rounding to a grid"\n', f'"Is a <b> & c?"\n{LATE}')
        (root / "roster.csv").write_text(ROSTER, encoding="utf-8")
        command(*PUBLISH, "grid", "--url", f"{URL}index.html")
        command("build", "cells", *CLASS)
        header, *rows = ROSTER.splitlines()
        (root / "roster.csv").write_text("\n".join([header, *rows[::-1], ""]), encoding="utf-8")
        command(*PUBLISH, "cells", *CLASS)
    return root


@pytest.fixture
def course(term, tmp_path, monkeypatch):
    copy = shutil.copytree(term, tmp_path / "course")
    for record in copy.glob("dist/*/.pacgrade-published.json"):
        edit(record, str(term), str(copy))
    monkeypatch.chdir(copy)
    return copy


@pytest.fixture
def refused(course):
    """Runs a command that must fail and leave the site as it is. Returns the message."""

    def run(*words):
        before = files_in(course / "site")
        message = command(*words, ok=False)
        assert files_in(course / "site") == before
        return message

    return run


def assert_each_link_is_to_the_graded_variant(course):
    rows = links(course)
    with open_autograder(course / "dist/cells/autograder.zip") as bundle:
        assert rows.keys() == bundle.index.variant_by_email.keys()
        for email, variant in bundle.index.variant_by_email.items():
            start = course / "site" / rows[email]["link"].removeprefix(URL)
            assert unpack(start.with_name("cells.zip").read_bytes())["cells.py"] == bundle.source(
                variant, "stub"
            )
            cells = notebook_contents(start.with_name("cells.ipynb").read_bytes())["cells.md"]
            assert f'"{variant}"  # seed {bundle.frozen(variant).seed_digest}' in cells.decode()
            assert rows[email]["notebook"].endswith(f"site/cells/{variant}/cells.ipynb")


def test_the_front_page_has_both_weeks_and_no_more(term):
    front = (term / "site/index.html").read_text(encoding="utf-8")
    assert re.findall(r'<h3><a href="(\w+)/', front) == ["grid", "cells"]
    assert "Is a &lt;b&gt; &amp; c?" in front
    assert "Monday, 1 February 2027, at 23:59" in front
    assert "v01" not in front + (term / "site/cells/index.html").read_text(encoding="utf-8")
    assert (term / "site/grid/grid.pdf").read_bytes().startswith(b"%PDF")


def test_every_link_is_relative_and_leads_to_a_file(term):
    site = files_in(term / "site")
    found = [
        urljoin(URL + name, html.unescape(link))
        for name, data in site.items()
        if name.endswith("index.html")
        for link in re.findall(r'href="(?!data:)([^"]+)"', data.decode())
    ]
    assert len(found) > 20
    assert [link for link in found if link.removeprefix(URL) not in site] == []


def test_the_site_has_no_student_and_no_solution(term):
    site = files_in(term / "site")
    for name, data in list(site.items()):
        opener = {"zip": unpack, "ipynb": notebook_contents}.get(name.rpartition(".")[2])
        site |= {f"{name}/{inner}": x for inner, x in opener(data).items()} if opener else {}
    secrets = "Quill", "Vantage", "@example.edu", "(2 * x + STEP)", str(term)
    assert [(name, x) for name in site for x in secrets if x.encode() in site[name]] == []


def test_links_follow_the_build_and_not_the_order_of_the_roster(term):
    assert_each_link_is_to_the_graded_variant(term)
    assert links(term)["bv@example.edu"]["name"] == "'=Bo Vantage"


def test_a_late_enrolment_and_a_make_up_move_nobody_else(course):
    before = {email: row["link"] for email, row in links(course).items()}
    edit(course / "roster.csv", "Name,Email\n", "Name,Email\nDee New,dn@example.edu\n")
    assert "publish it again" in command("build", "cells", *CLASS)
    assert "has changed" in command(*PUBLISH, "cells", *CLASS, "--make-up", "co@example.edu")
    assert {email: row["link"] for email, row in links(course).items()} == {
        **before,
        "dn@example.edu": f"{URL}cells/v02/index.html",
        "co@example.edu": f"{URL}cells/v03/index.html",
    }
    assert_each_link_is_to_the_graded_variant(course)


@pytest.mark.parametrize(
    "words, cause",
    [
        ((*PUBLISH, "cells"), "must not give out the textbook"),
        (PUBLISH, "must not give out the textbook"),
        ((*PUBLISH, "cells", "--build", "other"), "were not dealt in other"),
        ((*PUBLISH, "cells", *CLASS, "--build", "other"), "were not dealt in other"),
        ((*PUBLISH, "cells", *CLASS, "--seed", "spring"), "from another seed"),
        ((*PUBLISH, "later", *CLASS), "Add --build DIR"),
        ((*PUBLISH, "grid", *CLASS, "--build", "other"), "gives everyone the textbook"),
        (("build", "grid", *CLASS), "gives everyone the textbook"),
        (("build", "cells", *CLASS, "--make-up", "co@example.edu"), "needs a new link"),
        ((*PUBLISH, "grid", "--seed", "fall"), "need --roster"),
    ],
)
def test_no_order_of_commands_parts_the_site_from_its_autograder(course, refused, words, cause):
    assert cause in refused(*words)
    assert_each_link_is_to_the_graded_variant(course)
    assert not (course / "dist/grid/autograder.zip").exists()


def test_a_lost_deal_is_not_made_anew(course, refused):
    (course / "dist/cells/autograder.zip").unlink()
    assert "is gone" in refused(*PUBLISH, "cells", *CLASS, "--build", "dist")
    assert "were not dealt" in refused(*PUBLISH, "cells")


@pytest.mark.parametrize(
    "words, cause",
    [
        (("publish", "--out", "."), "would give away the course"),
        (("publish", "--out", "dist"), "would give away the build folder"),
        (("publish", "--out", "dist/grid/site"), "is within"),
        (("publish", "--out", "assignments/site"), "is within"),
        (("publish", "--out", "roster.csv"), "is not a folder"),
        (("publish", "--out", "other", "--build", "site/dist"), "is within the site"),
        (("build", "--out", "site/dist"), "is within the site"),
        ((*PUBLISH, "--url", "example.edu"), "front page's address"),
        ((*PUBLISH, "later", "--withdraw"), "It has grid, cells"),
    ],
)
def test_a_wrong_place_is_refused(refused, words, cause):
    assert cause in refused(*words)


def test_another_courses_site_is_refused(course, refused):
    command("new", "grid", "--course", "physics")
    (course / "physics/course.toml").write_text('title = "Physics"')
    assert "is the site of" in refused(*PUBLISH, "--course", "physics")


SOLUTION = "def snap(x):\n    return (2 * x + STEP) // (2 * STEP) * STEP\n"
IN_A_CELL = json.dumps({"cells": [{"source": SOLUTION.replace(" //", "\n//").splitlines(True)}]})


@pytest.mark.parametrize(
    "name, data, cause",
    [
        ("notes.txt", SOLUTION.encode("utf-16"), "reference's code for snap"),
        ("notes.html", SOLUTION.replace("STEP", "<i>STEP</i>").encode(), "code for snap"),
        ("notes.ipynb", IN_A_CELL.encode(), "reference's code for snap"),
        ("extras.zip", pack({"a/b.py": SOLUTION.encode()}), "extras.zip/a/b.py"),
        ("Grades.csv", b"", "for staff only"),
        ("teams.html", b'<a href="mailto:ZQ@example.edu">Z</a>', "address from the roster"),
    ],
    ids=range(6),
)
def test_a_secret_that_somebody_put_in_the_site_stops_it(course, refused, name, data, cause):
    (course / "site" / name).write_bytes(data)
    assert cause in refused(*PUBLISH, "cells", *CLASS)


def test_a_copied_autograder_or_a_link_stops_it(course, refused):
    shutil.copy(course / "dist/cells/autograder.zip", course / "site/week2.zip")
    (course / "site/more").symlink_to(course / "solutions")
    message = refused(*PUBLISH, "grid")
    assert "reference.txt is for staff only" in message
    assert "site/more is a link" in message


@pytest.mark.parametrize("name", ["site/index.html", "site/grid/handout.html"])
def test_an_edited_file_is_neither_overwritten_nor_deleted(course, refused, name):
    edit(course / name, "</main>", "Office hours are on Friday.</main>")
    assert "edited since" in refused(*PUBLISH, "grid", "--withdraw")


def test_an_edited_table_of_links_is_kept(course, refused):
    edit(course / "dist/cells/links.csv", "Cy Ox", "Cyrus Ox")
    assert "edited since" in refused(*PUBLISH, "cells", *CLASS)


def test_somebody_elses_site_is_not_overwritten(course, refused):
    shutil.rmtree(course / "site")
    (course / "site").mkdir()
    (course / "site/index.html").write_text("My home page")
    assert "index.html in site: pacgrade did not write" in refused(*PUBLISH, "grid")


@pytest.mark.parametrize("text, cause", [('{"format": 2}', "Upgrade"), ("<<<<<<<", "damaged")])
def test_a_record_that_cannot_be_read_is_refused(course, refused, text, cause):
    (course / "site/.pacgrade-site.json").write_text(text)
    assert cause in refused(*PUBLISH, "grid")


def test_publishing_again_changes_nothing_and_withdrawing_only_its_own(course):
    (course / "site/grid/hints.txt").write_text("Draw a picture.")
    before = files_in(course / "site")
    assert "has changed" not in command(*PUBLISH, "grid")
    assert files_in(course / "site") == before

    command(*PUBLISH, "grid", "--withdraw")
    after = files_in(course / "site")
    assert [name for name in after if name.startswith("grid/")] == ["grid/hints.txt"]
    assert b"grid/" not in after["index.html"]
    assert all(after[name] == before[name] for name in before if name.startswith("cells/"))
    command("build", "grid", *CLASS)


def test_a_correction_that_was_cut_short_is_finished_and_announced(course, monkeypatch):
    def cut_short(root, files):
        write_files(root, dict(list(files.items())[:2]))
        raise KeyboardInterrupt

    write_files, pdf = folder.write_files, (course / "site/grid/grid.pdf").read_bytes()
    edit(course / "solutions/01-grid/reference.py", "either will do", "either is right")
    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_files", cut_short)
        command(*PUBLISH, "grid", ok=False)
    command(*PUBLISH, "grid")
    site = files_in(course / "site/grid")
    assert b"either is right" in site["grid.ipynb"]
    assert b"have been updated" in site["index.html"]
    assert site["grid.pdf"] != pdf


def test_without_the_extra_the_site_has_all_but_the_browser(course, refused, monkeypatch):
    monkeypatch.setattr(jupyterlite, "installed_version", lambda: "")
    assert "'.[browser]'" in refused("publish", "grid", "--out", "site", "--browser")
    assert "'.[browser]'" in command("publish", "later", "--out", "site")
    assert b"Open the notebook" not in (course / "site/later/index.html").read_bytes()


def test_the_table_of_links_restores_a_lost_build_folder(course):
    before = links(course)
    shutil.copy(course / "dist/cells/links.csv", course / "roster.csv")
    shutil.rmtree(course / "dist")
    command(*PUBLISH, "cells", "--withdraw")
    command(*PUBLISH, "cells", *CLASS, "--build", "dist")
    assert [row["link"] for row in links(course).values()] == [x["link"] for x in before.values()]
    assert_each_link_is_to_the_graded_variant(course)
