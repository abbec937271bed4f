"""A student on the published site, with no network."""

import csv
import re
import shutil
import sys

import nbformat
import pytest

from browser_notebook import PATIENCE, BrowserNotebook
from commands import ROOT, edit, pacgrade
from notebooks import filled_notebook, shown

pytestmark = pytest.mark.skipif(sys.version_info < (3, 11), reason="JupyterLite needs Python 3.11")

PYODIDE = ROOT / "build/pyodide"
NAMES = [path.name.partition("-")[2] for path in sorted(ROOT.glob("assignments/*-*"))]
BASE = "~staff/fall term"
RIGHT = """def tightest_fit(sample):
    positives = [point for point, label in sample if label == 1]
    return tuple((min(each), max(each)) for each in zip(*positives)) or None"""
NEVER_RETURN = {
    "while True: pass": "over time",
    "return tightest_fit(sample)": "RecursionError",
    "return (deeper := functools.cache(lambda n: deeper(n + 1)))(0)": "RecursionError",
    "return sum(tightest_fit(sample) for _ in [1])": "RecursionError",
    "return input()": "EOFError",
}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """`www` is what the server gives out, and `dist` is the build folder."""
    assert PYODIDE.is_dir(), "Run `make test-browser`, which fetches Pyodide."
    folder = tmp_path_factory.mktemp("term")
    options = "--out", folder / "www" / BASE, "--build", folder / "dist"
    pacgrade("publish", NAMES[0], *options, "--pyodide", PYODIDE)
    pacgrade("publish", *NAMES[1:], *options)
    return folder


@pytest.fixture
def site(term, serve):
    return f"{serve(term / 'www')}{BASE}/"


def graded(autograder, notebook, out):
    pacgrade("grade", autograder, notebook, "--out", out)
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    return row


def test_a_student_fails_fixes_passes_and_hands_in(page, term, site, tmp_path):
    built = term / "dist/rectangles/textbook"
    page.goto(site)
    page.get_by_role("link", name="Start Learning rectangles").click()
    notebook = BrowserNotebook.opened_from(page, page.url)
    assert "The checks are ready" in notebook.run(notebook.cells.first)
    notebook.run(notebook.cells.nth(1))

    def verdict_on(source):
        notebook.write(notebook.cell("def tightest_fit"), source)
        notebook.run(notebook.cell("def tightest_fit"))
        return notebook.run(notebook.cell("%check tightest_fit"))

    wrong = verdict_on("def tightest_fit(sample):\n    return ((0, 1), (0, 1))")
    assert re.search(r"✗ 1\.1 +tightest_fit +0/2\.4 +wrong", wrong)
    for body, verdict in NEVER_RETURN.items():
        assert verdict in verdict_on(f"import functools\ndef tightest_fit(sample):\n    {body}")
    assert re.search(r"✓ 1\.1 +tightest_fit +2\.4/2\.4", verdict_on(RIGHT))

    handed_in = notebook.download(tmp_path)
    assert handed_in.name == "rectangles.ipynb"
    assert re.findall(r"✓ \S+ +(\w+)", notebook.run(notebook.cells.last)) == ["tightest_fit"]
    assert float(graded(built / "autograder.zip", handed_in, tmp_path / "graded")["score"]) == 6


@pytest.mark.parametrize("name", NAMES)
def test_the_reference_passes_in_a_notebook_brought_from_elsewhere(
    page, term, site, tmp_path, name
):
    built = term / "dist" / name / "textbook"
    nbformat.write(filled_notebook(built, name), tmp_path / "mine.ipynb")
    page.goto(f"{site}{name}/")
    page.get_by_role("link", name="your files").first.click()
    with page.expect_file_chooser(timeout=PATIENCE) as chooser:
        page.get_by_text("Upload", exact=True).click(timeout=PATIENCE)
    chooser.value.set_files(tmp_path / "mine.ipynb")
    with page.context.expect_page() as opened:
        page.get_by_text("mine.ipynb").dblclick()
    notebook = BrowserNotebook(opened.value)
    notebook.run_all()

    handed_in = notebook.download(tmp_path / "downloads")
    cells = nbformat.read(handed_in, as_version=4).cells
    checks = [shown(cell) for cell in cells if cell.source.startswith("%check")]
    assert [text for text in checks if "✓" not in text or "✗" in text] == []
    assert checks[-1].count("✓") == len(checks) - 1
    assert "Checked mine.ipynb" in checks[-1]
    assert notebook.unrendered() == []
    assert float(graded(built / "autograder.zip", handed_in, tmp_path / "graded")["score"]) == 100


def test_work_is_kept_by_course_and_variant_and_outlasts_a_correction(page, serve, tmp_path):
    pacgrade("new", "grid", cwd=tmp_path)
    (tmp_path / "roster.csv").write_text("Email\na@example.edu\nb@example.edu\n")
    publish = "publish", "--out", "www/one", "--roster", "roster.csv", "--build", "dist"
    pacgrade(*publish, "--pyodide", PYODIDE, cwd=tmp_path)
    shutil.copytree(tmp_path / "www/one", tmp_path / "www/two")
    origin = serve(tmp_path / "www")

    def snap_at(path):
        notebook = BrowserNotebook.opened_from(page, origin + path)
        return notebook.cell("def snap").text_content()

    notebook = BrowserNotebook.opened_from(page, f"{origin}one/grid/v01/")
    notebook.write(notebook.cell("def snap"), "def snap(x): return 'my work'")
    handed_in = notebook.download(tmp_path / "downloads")
    row = graded(tmp_path / "dist/grid/v01/autograder.zip", handed_in, tmp_path / "graded")
    assert "my work" in (tmp_path / "graded/feedback" / f"{row['student']}.html").read_text()
    assert "either will do" in snap_at("one/grid/v02/")
    assert "either will do" in snap_at("two/grid/v01/")

    edit(tmp_path / "solutions/01-grid/reference.py", "either will do", "either is right")
    pacgrade(*publish, cwd=tmp_path)
    assert "my work" in snap_at("one/grid/v01/")

    page.goto(f"{origin}one/grid/v01/")
    page.get_by_role("link", name="get a fresh notebook").click()
    page.get_by_role("link", name="your files").last.click()
    page.get_by_text("grid.ipynb").click(button="right")
    page.locator(".lm-Menu-itemLabel").get_by_text("Rename").click()
    page.locator(".jp-DirListing-editor").fill("old.ipynb")
    page.keyboard.press("Enter")
    page.get_by_text("old.ipynb").wait_for()
    assert "either is right" in snap_at("one/grid/v01/")


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.parametrize("path", ["", "sauer/"])
def test_pages_fit_and_every_link_stays_on_the_site(page, site, path, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(site + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    links = page.eval_on_selector_all("a, link[rel=stylesheet]", "all => all.map(x => x.href)")
    assert len(links) > 5
    for link in links:
        assert link.startswith(site.replace(" ", "%20"))
        assert page.request.head(link).ok, link
