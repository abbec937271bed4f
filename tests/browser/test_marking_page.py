"""A TA marks on the page, saves a sheet, and the next run reads it."""

from classroom.classes import page as feedback
from classroom.course_staff import RIGHT, WITH_QUESTIONS, Staff

ODD = "=Zoë O'Neil & <b>"
ATTACK = "<script>document.title = 'run'</script><img src=x onerror=\"document.title = 'run'\">"


def save(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(folder / download.value.suggested_filename)


def test_two_tas_mark_a_question_and_one_comes_back(page, tmp_path):
    staff, files = Staff(tmp_path, WITH_QUESTIONS), {}
    for student in ODD, "b", "c", "d":
        files[f"{student}/grid.py"] = RIGHT
        files[f"{student}/answers.md"] = f"## W1 Ties\n$10k + 5$ {ATTACK}\n## W2\nHalf."
    staff.grade(staff.download(files))
    folder, errors = staff.out / "marking", []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto((folder / "W1.html").as_uri())
    points = page.locator("article:visible [name=score]")
    assert points.first.is_disabled() and page.locator("article math").count() == 4
    rubric, answer = page.locator("aside").bounding_box(), page.locator("article").first
    assert rubric["x"] + rubric["width"] <= answer.bounding_box()["x"]

    page.fill("#marker", "Ana")
    page.fill("#shares", "2")
    assert points.count() == 2
    page.locator("[name=comment]").first.fill('-1 for "k",\nbut good')
    page.locator("[name=note]").first.fill("ask Ben")
    points.first.fill("9")
    points.first.press("Enter")
    page.keyboard.type("11")
    page.reload()  # nothing typed is lost
    page.click("#save")  # and 11 of 10 is not saved
    assert "Not saved" in page.inner_text("#progress")
    points.nth(1).fill("7.5")
    save(page, folder)
    page.fill("#marker", "Ben")
    page.fill("#shares", "1")
    points.nth(2).fill("0")
    save(page, folder)
    staff.grade()
    marked = {student.lstrip("'"): row["ties"] for student, row in staff.rows.items()}
    assert marked == {ODD: "9.0", "b": "7.5", "c": "0.0", "d": ""} and not staff.flags
    assert "but good" in feedback(staff.out, ODD) and "ask Ben" not in feedback(staff.out, ODD)

    page.evaluate("localStorage.clear()")  # as on another machine
    page.reload()
    page.fill("#marker", "Ana")
    assert points.nth(2).is_disabled() and "by Ben" in page.locator("article").nth(2).inner_text()
    page.check("#only-unmarked")
    points.fill("4")
    save(page, folder)
    staff.grade()
    assert [row["ties"] for row in staff.rows.values()] == ["9.0", "7.5", "0.0", "4.0"]
    assert not errors and page.title() != "run"
