"""pacgrade away from its checkout, and on other Pythons."""

import json
import os
import shutil
import sys
import zipfile

import pytest

from commands import ROOT, lay_out, pacgrade, run, run_autograder, unzip
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources

pytestmark = pytest.mark.slow


def environment(python, folder, *install):
    run(python, "-m", "venv", folder)
    run(folder / "bin/python", "-m", "pip", "install", "-c", ROOT / "constraints.txt", *install)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_pacgrade_builds_and_grades(origin, built, tmp_path):
    target = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        run("git", "clone", ROOT, tmp_path / "clone")
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, tmp_path / "clone")
        (target,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(target) as wheel:
            assert all(name.startswith("pacgrade") for name in wheel.namelist())
            assert b"first_to_reach" not in b"".join(map(wheel.read, wheel.namelist()))
    command = environment(sys.executable, tmp_path / "env", target) / "pacgrade"
    run(command, "publish", "rectangles", "--course", ROOT, "--out", "site", cwd=tmp_path)
    assert (tmp_path / "site/rectangles/rectangles.pdf").read_bytes().startswith(b"%PDF")
    folder = tmp_path / "dist/rectangles/textbook"
    run(
        command,
        "grade",
        folder / "autograder.zip",
        folder / "solution",
        "--out",
        "out",
        cwd=tmp_path,
    )
    assert json.loads((tmp_path / "out/results/rectangles.json").read_bytes())["score"] == 100
    run(command, "new", "grid", "--course", "own", cwd=tmp_path)
    run(command, "verify", "--course", "own", cwd=tmp_path)


def test_python_3_10_and_the_newest_give_the_same_results(tmp_path):
    oldest = shutil.which(os.environ.get("PYTHON310", "python3.10"))
    newest = shutil.which(os.environ.get("PYTHON_NEWEST", "python3.15"))
    # pyenv leaves shims on the path for versions that are not active.
    if not all(
        python and run(python, "-V", ok=None).returncode == 0 for python in (oldest, newest)
    ):
        pytest.skip("needs python3.10 and python3.15, or paths in PYTHON310 and PYTHON_NEWEST")
    needed = "numpy", "landlock", "pyseccomp"
    pythons = [
        environment(python, tmp_path / f"env{index}", *needed) / "python"
        for index, python in enumerate([oldest, newest])
    ]
    pacgrade("build", "--out", tmp_path / "dist")
    for assignment in Course(ROOT).assignments():
        name, (textbook,) = assignment.name, variant_sources(assignment, 0, "")
        built = tmp_path / "dist" / name / "textbook"
        release = unzip(built / "student.zip", tmp_path / name)
        misconceptions = {
            misconception.target: misconception for misconception in textbook.misconceptions
        }.values()
        sources = [
            textbook.reference.text,
            textbook.stub,
            textbook.source_with(*misconceptions),
        ]
        for index, source in enumerate([*sources, *textbook.alternatives().values()]):
            root = lay_out(
                built / "autograder.zip", tmp_path / f"{name}{index}", {f"{name}.py": source}
            )
            served = [run_autograder(root, PACGRADE_PYTHON=str(python)) for python in pythons]
            marks = [[(x["score"], x["extra_data"]) for x in result["tests"]] for result in served]
            assert marks[0] == marks[1], (name, index)
            assert index or served[0]["score"] == 100
            (release / f"{name}.py").write_text(source)
            shown = [run(python, "check.py", cwd=release, ok=None).text for python in pythons]
            assert shown[0] == shown[1]
