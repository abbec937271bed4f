"""The report and the feedback pages, with 400 students and awkward names."""

import csv
import io
import json
import re
from random import Random
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from classroom.classes import override
from classroom.course_staff import HALF, LATE, NOTHING, ON_TIME, POLICY, RIGHT, STUB, Staff
from classroom.test_pages import made_up_code

SIZE, PAIRS, RING = 400, 60, 9
ATTACK = '<img src=x onerror="document.title=1"></script><!--'
AWKWARD = [
    ATTACK,
    "Wolfeschlegelsteinhausenbergerdorff" * 8,
    "محمد بن عبد الله (الثاني)",
    "שרה כהן",
    "\u202eReversed Name",
    "🦊 Fox 👩‍👩‍👧",
    '=HYPERLINK("x","y")',
    "{{ 7*7 }} ${x} 100% #1 & co",
    "Zoë O'Neil",
    "Nguyễn Thị Ánh",
    "王小明",
    "Sam Lee",
    "Sam Lee",
    "__proto__",
]
ODD_CODE = (
    f"# {ATTACK}\n"
    "A = '#' + \"'''\" + r'\\'' # a \" comment\n"
    'B = """def no(): \\"""\n  still text"""\n'
    f"définir = '{'wide' * 500}'\n\f\tif_ = 1 if 0 else 2\n".replace("\f\t", "\f")
)
WIDTHS = [1280, 800, 390]


def email(number):
    return "a+b&c=d#e%41@example.edu" if number == 7 else f"s{number}@example.edu"


def code_of(number, rng):
    """Students 100 to 219 copy in pairs, and the next nine in a ring."""
    code = [RIGHT, HALF, NOTHING][number % 3]
    if number == 1:
        return code + ODD_CODE
    if number in (20, 21):
        return STUB if number == 20 else "def ("
    if 100 <= number < 100 + 2 * PAIRS + RING:
        shared = made_up_code(Random(min(number // 2, 50 + PAIRS)), 30)
        return code + "\n" * rng.randrange(9) + re.sub(r"\bx\b", f"v{number}", shared)
    return code


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    staff, rng = Staff(tmp_path_factory.mktemp("report")), Random(0)
    names = AWKWARD + [f"Student {n}" for n in range(len(AWKWARD), SIZE)]
    roster = io.StringIO()
    rows = [[name, 1000 + n, email(n), f"Lab {n % 4}"] for n, name in enumerate(names)]
    csv.writer(roster).writerows([["Name", "SID", "Email", "Section"], *rows])
    submissions = [
        (
            code_of(n, rng),
            LATE if n % 10 == 1 else ON_TIME,
            (json.dumps(name, ensure_ascii=False), 1000 + n, json.dumps(email(n))),
        )
        for n, name in enumerate(names[:-5])
    ]
    staff.grade(staff.export(*submissions), *staff.roster(roster.getvalue()), *POLICY)
    decided = {"note": f"private {ATTACK}", "comment": ATTACK, "by": AWKWARD[2]}
    override(staff.out, {"student": email(0), "task": "snap", "score": 0, **decided})
    override(
        staff.out, *({"student": email(n), "score": "-1"} for n in range(30, 390) if n % 3 < 2)
    )
    staff.grade()
    return staff


@pytest.fixture
def visit(page, staff):
    """Opens an address in the report. An error, or anything that is blocked, fails the test."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    yield lambda address="": page.goto(f"{(staff.out / 'report.html').as_uri()}#{address}")
    assert not errors


def listed(page):
    rows = page.locator("#roll tbody tr:not([hidden])")
    return rows.evaluate_all("rows => rows.map(row => row.dataset.student)")


def open_student(page, visit, student):
    visit(f"student={quote(student)}")
    expect(page.locator(".heading")).to_contain_text(student)


def source_in(listing):
    return listing.evaluate("code => [...code.children].map(x => x.textContent + '\\n').join('')")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_opens_on_the_decisions_and_then_lists_everyone(page, visit, staff):
    visit()
    assert sorted(listed(page)) == sorted(staff.rows) and len(staff.rows) == SIZE
    assert page.locator("h2:visible").first.inner_text().startswith("Needs a look")
    for student, flags in staff.flags.items():
        row = page.locator(".decide tr", has_text=student)
        expect(row).to_be_in_viewport()
        expect(row).to_contain_text(flags[-6:])
    assert len(staff.flags) == 2
    expect(page.locator("#search")).to_be_in_viewport()


def test_searching_and_sorting(page, visit, staff):
    visit()
    searches = {"zoe oneil": [8], "anh NGUYEN": [9], "lee, sam": [11, 12], "1399": [399]}
    searches |= {
        "כהן": [3],
        "🦊": [5],
        "<img": [0],
        "missing lab 3 s39": [395, 396, 397, 398, 399],
        "(((": [],
    }
    for text, numbers in searches.items():
        page.fill("#search", text)
        assert sorted(listed(page)) == sorted(map(email, numbers)), text
    expect(page.locator("#nobody")).to_be_visible()
    page.fill("#search", "")
    scores = sorted(score for score in staff.scores.values() if score is not None)
    for expected in scores, scores[::-1]:
        page.get_by_role("button", name="Score").click()
        assert [staff.scores[student] for student in listed(page)] == expected + [None] * 5


def test_every_count_leads_to_its_names(page, visit, staff):
    visit()
    rows = staff.rows
    for label, belongs in {
        "5 missing": lambda row: row["status"] == "missing",
        "40 late": lambda row: row["late_days"] != "0",
        "241 overridden": lambda row: row["overrides"],
    }.items():
        page.get_by_role("link", name=label, exact=True).click()
        expect(page.locator("#overview")).to_be_hidden()
        assert set(listed(page)) == {student for student in rows if belongs(rows[student])}
        page.go_back()
    counts = page.locator("a[href^='#who=']").evaluate_all(
        "links => links.map(link => [link.hash, link.textContent])"
    )
    assert len(counts) > 20
    for address, text in counts:
        visit(address[1:])
        count = re.search(r"\d+", text)[0]
        expect(page.locator("#shown")).to_have_text(re.compile(rf"^{count}\b"))
        assert len(listed(page)) == int(count)
    visit("results")
    page.get_by_title("Failed 1.2 occupied").click()
    expect(page.locator("#selected")).to_have_text("Failed 1.2 occupied")
    ran = [student for student in rows if rows[student]["status"] == "graded"]
    assert set(listed(page)) == {student for student in ran if rows[student]["occupied"] == "0.0"}


def test_awkward_names_stay_text_and_break_no_layout(page, visit, staff):
    for number, name in enumerate(AWKWARD):
        open_student(page, visit, email(number))
        assert page.locator("#opened h1").text_content() == name
        assert page.title().startswith(name) and not page.locator("img").count()
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        for address in "students", "results", "similar", "changes", "lead=1":
            visit(address)
            expect(page.locator("[data-tab]:visible")).to_have_attribute(
                "data-tab", address.replace("lead=1", "opened")
            )
            assert fits(page), (width, address)
        visit()
        page.fill("#search", "Wolfe")
        expect(page.locator("#roll tr:visible td:nth-child(4)")).to_have_text("40")
        assert fits(page)
        for number in 0, 1:
            open_student(page, visit, email(number))
            assert fits(page), (width, number)


def test_a_staff_view_has_the_whole_file_and_the_hidden_failures(page, visit):
    visit()
    page.fill("#search", "wolfe")
    page.press("#search", "Enter")
    view = page.locator("#opened")
    expect(view.locator(".score")).to_have_text("40 of 100")
    assert source_in(view.locator(".code")) == HALF + ODD_CODE
    assert view.locator(".defined").all_text_contents() == ["snap", "occupied", "occupied"]
    assert view.locator(".aside").all_text_contents() == [f"# {ATTACK}", '# a " comment']
    expect(view.locator(".check:visible", has_text="(hidden)").first).to_contain_text("✗")
    expect(view.locator(".steps")).to_contain_text("20% of 50 is 10.")
    view.locator("[data-task=occupied] .to-code").click()
    expect(view.locator(".current")).to_have_text("def occupied(numbers): return [1]")
    expect(view.locator(".current")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#search")).to_have_value("wolfe")


def test_next_and_back_keep_ones_place_in_the_list(page, visit):
    visit()
    page.get_by_role("button", name="Score").click()
    order = listed(page)
    row = page.locator("#roll tbody tr").nth(300)
    row.locator("td").nth(3).click()
    expect(page.locator("#position")).to_have_text("301 of 400")
    page.get_by_text("Next ›").click()
    expect(page.locator(".heading")).to_contain_text(order[301])
    page.locator("#back").click()
    expect(row).to_be_in_viewport()
    visit("student=nobody%E0")
    expect(page.locator("#opened")).to_have_text("That is not in this report")


def test_every_lead_and_change_is_listed(page, visit, staff):
    visit("similar")
    assert page.locator("[data-lead]").count() >= PAIRS + 1
    text = page.locator("[data-tab=similar]").text_content()
    assert all(f"Student {n}; Student {n + 1}" in text for n in range(100, 100 + 2 * PAIRS, 2))
    changes = (staff.out / "changes.csv").read_text().splitlines()
    assert page.locator("[data-tab=changes] tr").count() == len(changes) > 200


def test_a_lead_has_both_whole_files_with_the_matches_marked(page, visit):
    first = 100 + 2 * PAIRS
    open_student(page, visit, email(first))
    page.get_by_role("link", name="alike").click()
    expect(page.locator("option")).to_have_count(RING - 1)
    page.select_option("select", index=RING - 2)
    expect(page.locator(".owners").last).to_contain_text(email(first + RING - 1))
    left, right = page.locator(".pane").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    for pane, number in (left, first), (right, first + RING - 1):
        assert source_in(pane.locator(".code")).split() == code_of(number, Random()).split()
        marked = pane.locator(".match").all_text_contents()
        assert sum(line.startswith(f"    v{number} = ") for line in marked) >= 29
        assert not set(marked) & set(STUB.splitlines())
    line = left.locator(".match").nth(-8)
    line.click()
    twin = right.locator(".match", has_text=line.text_content().replace(str(first), str(number)))
    assert twin.bounding_box()["y"] == pytest.approx(line.bounding_box()["y"], abs=2)


@pytest.mark.parametrize("width", [1280, 390])
def test_a_feedback_page_explains_each_number_where_it_stands(page, visit, width):
    page.set_viewport_size({"width": width, "height": 800})
    open_student(page, visit, email(0))
    expect(page.locator(".decisions")).to_contain_text(f"private {ATTACK}")
    expect(page.locator(".decisions")).to_contain_text(AWKWARD[2])
    page.get_by_text("their feedback page").click()
    task = page.locator(".task", has_text="1.1 snap")
    expect(task).to_contain_text("0 of 50 The staff gave 0, in place of the checks' 50.")
    expect(task.locator(".comment")).to_contain_text(ATTACK)
    assert "private" not in page.content() and not page.locator("img, script").count()
    for number in 1, 7:
        open_student(page, visit, email(number))
        page.get_by_text("their feedback page").click()
        expect(page.locator(".student")).to_have_text(AWKWARD[number])
        assert fits(page)
