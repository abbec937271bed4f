"""The notebook that a build writes, alone in a folder, in a real kernel."""

import json
import re

import nbformat
import pytest

from commands import ROOT, pacgrade
from notebooks import cell_with, filled_notebook, kernel, released_notebook, run_all, shown

pytestmark = pytest.mark.xdist_group("notebook")
ASSIGNMENTS = [path.name.partition("-")[2] for path in sorted(ROOT.glob("assignments/0*"))]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cours d'été")


@pytest.fixture(scope="module")
def run(built, folder):
    """Each test defines the functions that it checks, so that they may share the kernel."""
    notebook = filled_notebook(built, "rectangles")
    with kernel(folder) as run_cell:
        assert "The checks are ready" in shown(run_cell(cell_with(notebook, "_set_up").source))
        run_cell(cell_with(notebook, "VARIANT =").source)
        yield run_cell


@pytest.fixture
def notebook(built):
    return filled_notebook(built, "rectangles")


def runs_and_scores_100(built, name, folder):
    notebook, path = filled_notebook(built, name), folder / f"{name}.ipynb"
    nbformat.validate(released_notebook(built, name))
    nbformat.write(notebook, path)
    run_all(notebook, folder)
    *by_task, final = [shown(x) for x in notebook.cells if x.source.startswith("%check")]
    for text in *by_task, final:
        assert "All public checks pass" in text and "skipped" not in text, text
    assert final.count("✓") == len(by_task) and "not what is saved" not in final
    nbformat.write(notebook, path)
    pacgrade("grade", built / "autograder.zip", path, "--student", "s01", "--out", folder / "out")
    result = json.loads((folder / "out/results/s01.json").read_bytes())
    assert (result["score"], result["extra_data"]["flags"]) == (100, [])
    assert result["output"].startswith("All public checks pass")


def test_it_runs_from_top_to_bottom_and_scores_100(built, tmp_path):
    runs_and_scores_100(built, "rectangles", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_so_does_each_assignment_and_its_stub_runs(name, tmp_path):
    pacgrade("build", name, "--variants", 1, "--out", tmp_path / "dist")
    (tmp_path / "work").mkdir()
    runs_and_scores_100(tmp_path / "dist" / name / "v01", name, tmp_path / "work")
    run_all(released_notebook(tmp_path / "dist" / name / "v01", name), tmp_path / "work")


def test_a_failure_shows_its_verdict_line_and_picture_and_then_passes(run, notebook):
    right = cell_with(notebook, "def tightest_fit").source
    wrong = right.replace(" if label == 1]", " if label >= 0]")
    count = run(wrong).execution_count
    checked = run("%check tightest_fit")
    text = shown(checked)
    line = int(re.search(rf"Look at rectangles.ipynb, cell \[{count}\], line (\d+)", text)[1])
    assert "label >= 0" in wrong.split("\n")[line - 1]
    assert "Hint: The negative" in text and "check.py" not in text and "import *" not in text
    assert "image/png" in checked.outputs[-1].data
    run(right)
    assert "All public checks pass" in shown(run("%check 1.1"))


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("import os; os._exit(0)", "ended the whole process"),
        ("return ['<b>'] * 10**10", "more memory"),
        ("while True: pass", "CPU time"),
    ],
)
def test_the_kernel_outlives_any_answer(run, body, says):
    run(f"kept = 41\ndef predict(box, points):\n    {body}")
    assert says in shown(run("%check predict"))
    assert shown(run("kept + 1")) == "42"


def test_a_check_takes_the_cells_that_the_answer_needs_and_no_experiment(run):
    run("import math\nFACTORS = {}")
    run("FACTORS['sides'] = 2")
    run("import matplotlib; print('experiment')")
    run("def sides(d): return FACTORS['sides'] * d")
    run("%%time\ndef sample_size(d, e, p): return math.ceil(sides(d) / e * math.log(sides(d) / p))")
    text = shown(run("%check sample_size"))
    assert "All public checks pass" in text and "experiment" not in text
    run("def sample_size(d, e, p): return (")
    text = shown(run("%check sample_size"))
    assert "SyntaxError" in text and "✓" not in text


def test_a_check_follows_cells_that_were_run_again_or_undone(run):
    imports = "from math import ceil, log\ndef two(): return 2"
    run("import matplotlib\ndef sample_size(*args): return 0")
    run(imports)
    run("ROUND, SIDES = ceil, two()")
    run("max = 0")
    run("def sample_size(d, e, p): return max(0, ROUND(SIDES * d / e * log(SIDES * d / p)))")
    run("del max")
    run(imports)
    text = shown(run("%check sample_size"))
    assert "All public checks pass" in text and "skipped" not in text


def test_a_check_says_what_to_run_first_and_keeps_text_as_text(run):
    assert "Run the cell that defines survival" in shown(run("%check survival"))
    assert "Did you mean predict?" in shown(run("%check perdict"))
    run("def mean_error(*args): return '<script>'")
    assert "&lt;script&gt;" in run("%check mean_error").outputs[0].data["text/html"]


def test_the_final_check_is_not_misled_by_the_kernel(run, notebook, folder):
    assert "was not found" in shown(run("%check"))
    cell = cell_with(notebook, "def strips")
    cell.source += "\ndef strips(*args, right=strips): return in_a_deleted_cell(right(*args))"
    nbformat.write(notebook, folder / "renamed.ipynb")
    run("def in_a_deleted_cell(answer): return answer")
    run(cell.source)
    assert "All public checks pass" in shown(run("%check strips"))
    run("def error_curve(errors): return 'not saved'")
    text = shown(run("%check"))
    assert "Checked renamed.ipynb" in text and "NameError" in text
    assert f"renamed.ipynb, cell {notebook.cells.index(cell) + 1}, line " in text
    assert re.search("last ran for .*error_curve", text) and not re.search("ran for .*strips", text)
