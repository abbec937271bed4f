"""Sheets as the marking page saved them. tests/browser/test_marking_page.py drives the page."""

from classroom.classes import write
from classroom.course_staff import RIGHT, WITH_QUESTIONS, Staff

HEADER = "pacgrade overrides format 3\ntask,student,score,comment,note,by,answer,entry,replaces\n"
SAVES = {
    "Ana-W1-20270104T162325vhbh.csv": ("W1,a,9,Good.,,Ana,dktf,20270104T162325vhbh.x2084fefb,\n"),
    "Ana-W1-20270104T162326qqmm.csv": (
        "W1,a,9,Good.,,Ana,dktf,20270104T162325vhbh.x2084fefb,\n"
        "W1,b,6,Good.,,Ana,dktf,20270104T162326qqmm.x53b7ab71,\n"
    ),
    "Ana-W1-20270104T162327vhqg.csv": (
        "W1,a,9,Good.,,Ana,dktf,20270104T162325vhbh.x2084fefb,\n"
        "W1,b,7,Good.,,Ana,dktf,20270104T162327vhqg.x449fcfb1,20270104T162326qqmm.x53b7ab71\n"
    ),
}


def test_a_save_replaces_only_what_the_page_showed(tmp_path):
    staff = Staff(tmp_path, WITH_QUESTIONS)
    staff.grade(staff.download({"a/grid.py": RIGHT, "b/grid.py": RIGHT}))
    first, second, _ = SAVES

    def put_sheets(edited="", old="", new=""):
        sheets = {name: HEADER + rows for name, rows in SAVES.items()}
        if edited:
            sheets[edited] = sheets[edited].replace(old, new)
        write(staff.out / "marking", sheets)

    def marks():
        staff.grade()
        return [float(row["ties"]) for row in staff.rows.values()]

    put_sheets()
    assert marks() == [9, 7]
    for sheet in first, second:  # the second only repeats that row
        put_sheets(sheet, "a,9,", "a,8,")
        assert marks() == [8, 7]
    put_sheets(second, "b,6,", "b,5,")
    assert "7 (Ana), not 5 (Ana)" in staff.grade(ok=False)
