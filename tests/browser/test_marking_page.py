"""Marks saved from the page, among sheets that are also edited by hand."""

import csv

import pytest

from classroom.course_staff import ON_TIME, ONE, RIGHT, TWO, WITH_QUESTIONS, Staff, command
from classroom.test_marking import fill_in

AWKWARD = '=1+1, "gut"\n- Zoë’s\u00a0ﬁ 🦊 '


class Marker:
    def __init__(self, staff, page):
        self.staff, self.page = staff, page
        page.on("dialog", lambda dialog: dialog.accept())

    def save(self, scores, comment=AWKWARD):
        """Opens the page, enters the scores by place, and puts the download in the folder."""
        self.page.goto((self.staff.out / "marking/W1.html").as_uri())
        self.page.fill("#marker", "Ana")
        for place, card in enumerate(self.page.locator("article").all()):
            if place in scores:
                card.locator("[name=comment]").fill(comment)
                card.locator("[name=score]").fill(scores[place])
            card.locator("[name=score]").press("Enter")
        with self.page.expect_download() as download:
            self.page.click("#save")
        sheet = self.staff.out / "marking" / download.value.suggested_filename
        download.value.save_as(sheet)
        return sheet

    def marks(self):
        self.staff.grade()
        return [row["ties"] and float(row["ties"]) for row in self.staff.rows.values()]


def edit(sheet, old, new):
    text = sheet.read_text(encoding="utf-8")
    assert f'"{old}"' in text
    sheet.write_text(text.replace(f'"{old}"', f'"{new}"'), encoding="utf-8")


@pytest.fixture
def ana(tmp_path, page):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    staff.grade(staff.download({"a/grid.py": RIGHT, "b/grid.py": RIGHT}))
    return Marker(staff, page)


@pytest.mark.parametrize("is_graded", [True, False])
def test_a_save_keeps_an_edit_that_the_page_has_not_seen(ana, is_graded):
    sheet = ana.save({0: "9"})
    if is_graded:
        assert ana.marks() == [9, ""]
    edit(sheet, 9, 8)
    ana.save({1: "6"})
    assert ana.marks() == [8, 6]


def test_a_mark_entered_over_an_unseen_edit_stops_the_run(ana):
    sheet = ana.save({0: "9"})
    ana.marks()
    edit(sheet, 9, 8)
    ana.save({0: "7"})
    said = ana.staff.grade(ok=False)
    assert "7 (Ana)" in said and "8 (Ana)" in said and "Keep one" in said


def test_the_page_replaces_what_it_showed(ana):
    command("mark", ana.staff.out, "--by", "ana")
    fill_in(ana.staff.out / "marking/ana.csv", score=9)
    ana.marks()
    ana.save({0: "8"})
    sheet = ana.save({0: "7.50"})
    rows = list(csv.reader(sheet.read_text(encoding="utf-8").splitlines(True)))
    rows[2][2] = "7,5"  # as a German spreadsheet saves it, unedited
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    ana.save({0: "9", 1: ""}, comment="")
    assert ana.marks() == [9, ""]
    ana.save({1: "9"})
    assert ana.marks() == [9, 9]


def test_a_mislaid_save_is_repeated_but_a_deleted_row_is_not(ana):
    ana.save({0: "9"}).unlink()
    sheet = ana.save({1: "6"})
    sheet.write_bytes(sheet.read_bytes().partition(b'"W1","b"')[0])
    edit(ana.save({0: "9"}), 9, 5)
    assert ana.marks() == [5, ""]


def test_a_group_is_marked_again_as_one(tmp_path, page):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    staff.grade(staff.export((RIGHT, ON_TIME, ONE, TWO)))
    ana = Marker(staff, page)
    for score in 3, 4:
        ana.save({0: str(score)})
        assert ana.marks() == [score, score]
