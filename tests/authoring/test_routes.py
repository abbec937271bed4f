"""One zip gives one grade, by every route."""

import json
import re
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from commands import ROOT, lay_out, pacgrade, run, run_autograder, unzip
from notebooks import filled_notebook

HALF_RIGHT = """
def exact_risk(*args): return 0
def strips(*args): raise KeyError(3)
del survival
def miss_probability(atoms, target, cuts, n, right=miss_probability):
    return right(atoms, target, cuts, n) if n else 0
"""


def by_otter(built, upload, out):
    otter = Path(sys.executable).with_name("otter")
    run(otter, "run", "-a", built / "autograder.zip", upload, "-o", out, cwd=out)
    return json.loads((out / "results.json").read_bytes())


def by_grade(built, upload, out):
    pacgrade("grade", built / "autograder.zip", upload, "--out", out)
    return json.loads((out / f"results/{upload.stem}.json").read_bytes())


def test_a_half_right_submission_gets_one_result(built, solution, tmp_path):
    upload = tmp_path / "rectangles.py"
    upload.write_text(solution + HALF_RIGHT)
    root = lay_out(built / "autograder.zip", tmp_path / "root", {upload.name: upload.read_text()})
    results = [
        by_grade(built, upload, tmp_path / "out"),
        by_otter(built, upload, tmp_path),
        run_autograder(root),
    ]
    assert [result["score"] for result in results] == [49] * 3
    assert results[0]["tests"] == results[1]["tests"] == results[2]["tests"]


def test_the_reference_scores_100_and_the_stub_0(built, tmp_path):
    stub = unzip(built / "student.zip", tmp_path / "release") / "rectangles.py"
    assert by_grade(built, built / "solution/rectangles.py", tmp_path / "a")["score"] == 100
    assert by_grade(built, stub, tmp_path / "b")["score"] == 0


def test_no_student_file_runs_as_otter(built, solution, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    with zipfile.ZipFile(tmp_path / "upload.zip", "w") as archive:
        archive.writestr("rectangles.py", solution)
        for name in ("ipykernel_launcher.py", "numpy.py", "pacgrade.py", "pacgrade_bundle/x.py"):
            archive.writestr(name, trap)
        archive.writestr(".OTTER_LOG", f"cbuiltins\nexec\n(V{trap}\ntR.")
    assert by_otter(built, tmp_path / "upload.zip", tmp_path)["score"] == 100
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
@pytest.mark.parametrize("installable", [False, True])
def test_setup_stops_at_a_bad_requirement_or_ends_by_grading(built, tmp_path, installable):
    source = unzip(built / "autograder.zip", tmp_path / "source")
    if not installable:
        (source / "requirements.txt").write_text(f"{ROOT}/no-such-package\n")
    environment = {"PACGRADE_PREFIX": str(tmp_path / "env")}
    done = run("sh", source / "setup.sh", env=environment, ok=installable)
    assert ("The reference scores 100" in done.text) is installable
    assert ("no-such-package" in done.text) is not installable


def test_the_self_test_runs_every_check(built, tmp_path):
    root = lay_out(built / "autograder.zip", tmp_path, {})
    command, python = (root / "run_autograder", "--self-test"), {"PACGRADE_PYTHON": sys.executable}
    assert "The reference scores 100" in run(*command, env=python).text
    checks = root / "source/files/pacgrade_bundle/checks/checks.py"
    checks.write_text(re.sub(r"(?m)^(def .*student.*:)$", r"\1\n    raise", checks.read_text()))
    assert "The reference scores 0" in run(*command, env=python, ok=False).text


def test_a_notebook_gets_the_same_result_by_every_route(built, tmp_path):
    notebook = filled_notebook(built, "rectangles")
    notebook.cells.append(nbformat.v4.new_code_cell(HALF_RIGHT))
    upload = tmp_path / "rectangles.ipynb"
    nbformat.write(notebook, upload)
    root = lay_out(built / "autograder.zip", tmp_path / "root", {upload.name: upload.read_text()})
    results = [
        by_grade(built, upload, tmp_path / "out"),
        by_otter(built, upload.name, tmp_path),
        run_autograder(root),
    ]
    assert [result["score"] for result in results] == [49] * 3
    assert results[0]["tests"] == results[1]["tests"] == results[2]["tests"]
    assert f"rectangles.ipynb, cell {len(notebook.cells)}, line 3, in strips" in str(results[0])


def test_setup_names_the_base_image_if_python_is_too_old(built, tmp_path):
    old = tmp_path / "python3"
    old.write_text('#!/bin/sh\n[ "$1" = -V ] && echo Python 3.8.10')
    old.chmod(0o755)
    source = unzip(built / "autograder.zip", tmp_path / "source")
    done = run("sh", source / "setup.sh", env={"PATH": f"{tmp_path}:/bin:/usr/bin"}, ok=False)
    assert "Python 3.8.10" in done.text and "Ubuntu 22.04" in done.text
