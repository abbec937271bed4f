"""Pictures with the matplotlib of Ubuntu 22.04, which a student may already have."""

import os
import shutil
import sys

import pytest

from commands import ROOT, run, unzip
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.authoring.packaging.pipeline import build

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def old_python(tmp_path_factory):
    python = shutil.which(os.environ.get("PYTHON310", "python3.10"))
    if not python or run(python, "-V", ok=None).returncode:
        pytest.skip("needs python3.10, or its path in PYTHON310")
    folder = tmp_path_factory.mktemp("old")
    run(python, "-m", "venv", folder)
    run(folder / "bin/python", "-m", "pip", "install", "matplotlib==3.5.1", "numpy<2")
    return folder / "bin/python"


def one_misconception_for_each_sketch(source, frozen):
    for sketch in source.assignment.pictures.values():
        caught = [
            (task.name, name)
            for task in frozen.tasks
            for case_set in task.case_sets
            if case_set.check in sketch.about and not case_set.hidden
            for name in case_set.wrong_answers
        ]
        yield from [each for each in source.misconceptions if (each.task, each.name) in caught][:1]


@pytest.mark.parametrize("name", Course(ROOT).folders())
def test_figures_and_failures_are_drawn(name, old_python, tmp_path):
    (assignment,) = Course(ROOT).assignments([name])
    (source,) = variant_sources(assignment.with_tasks(list(assignment.manifest.tasks)), 0, "")
    built = build(source)
    (tmp_path / "student.zip").write_bytes(built.student_zip)
    folder = unzip(tmp_path / "student.zip", tmp_path / "release")

    def drawn(python, *arguments):
        shown = run(python, "check.py", *arguments, cwd=folder, ok=None).text
        assert "Traceback" not in shown and "Could not draw" not in shown, shown
        return shown.count("Drew figures")

    (folder / f"{name}.py").write_text(source.reference.text, "utf-8")
    figures = [each for each in assignment.pictures.values() if each.kind == "figure"]
    assert drawn(old_python, "--figures") == len(figures)

    sketched = 0
    for misconception in one_misconception_for_each_sketch(source, built.frozen):
        (folder / f"{name}.py").write_text(source.source_with(misconception), "utf-8")
        arguments = misconception.task, "--plot"
        count = drawn(old_python, *arguments)
        assert count or not drawn(sys.executable, *arguments), misconception.name
        sketched += count
    assert sketched
