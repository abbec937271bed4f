"""The zips of each released format still grade: with today's engine, their own, and otter."""

import json
import sys
import zipfile
from pathlib import Path

import pytest

from commands import ROOT, lay_out, pacgrade, run, run_autograder

FORMATS = sorted(ROOT.glob("tests/stored/format-*"))
each_format = pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)
HALF_RIGHT = "def snap(x): return round(x, -1)\ndef occupied(xs): return {int(x / 10) for x in xs}"

# Halving's vote in the stored reference; then the score and a hint, once two slips are made.
WITH_SLIPS = {
    "format-1": ("self._weigh(zeros), self._weigh(ones)", 78.6, "your label has just refuted"),
    "format-2": ("len(zeros), len(ones)", 130.13, "Check which thresholds each label leaves"),
    "format-3": ("len(zeros), len(ones)", 95.13, "Check which thresholds each label leaves"),
}


def reference(autograder, variant="textbook"):
    with zipfile.ZipFile(autograder) as archive:
        return archive.read(f"files/pacgrade_bundle/checks/{variant}/reference.txt").decode()


def by_both_engines(autograder, folder, name, source, email=None):
    root = lay_out(autograder, folder / "root", {f"{name}.py": source}, email and [email])
    upload = folder / f"{email or name}.py"
    upload.write_text(source, encoding="utf-8")
    pacgrade("grade", autograder, upload, "--out", folder / "out")
    installed = json.loads((folder / f"out/results/{upload.stem}.json").read_bytes())
    return installed, run_autograder(root)


def all_output(result):
    return "\n".join(test["output"] for test in result["tests"])


@each_format
def test_the_scaffold(stored, tmp_path):
    for result in by_both_engines(stored / "grid.zip", tmp_path, "grid", HALF_RIGHT):
        assert result["score"] == 50
        assert "int() rounds towards zero" in all_output(result)


@each_format
def test_the_scaffold_under_otter(stored, tmp_path):
    (tmp_path / "grid.py").write_text(HALF_RIGHT)
    otter = Path(sys.executable).with_name("otter")
    run(otter, "run", "-a", stored / "grid.zip", "grid.py", cwd=tmp_path)
    assert json.loads((tmp_path / "results.json").read_bytes())["score"] == 50


@each_format
def test_live_objects_batches_and_the_library(stored, tmp_path):
    autograder = stored / "mistake_bounds.zip"
    source = reference(autograder)
    vote, score, hint = WITH_SLIPS[stored.name]
    slips = {
        "y == RISING": "y != RISING",  # against a live learner from paclab
        f"winner({vote})": "int(len(ones) > len(zeros))",  # in .each
    }
    for right, wrong in slips.items():
        assert source.count(right) == 1
        source = source.replace(right, wrong)
    for result in by_both_engines(autograder, tmp_path, "mistake_bounds", source):
        failed = {test["tags"][0] for test in result["tests"] if test["status"] == "failed"}
        assert failed == {"halving", "threshold_adversary"}
        assert result["score"] == score
        assert hint in all_output(result)


@each_format
@pytest.mark.parametrize(("written_for", "full_marks"), [("v02", True), ("v01", False)])
def test_a_roster_zip_knows_its_students(stored, tmp_path, written_for, full_marks):
    autograder = stored / "grid-roster.zip"
    source = reference(autograder, written_for)
    for result in by_both_engines(autograder, tmp_path, "grid", source, "student01@example.edu"):
        assert result["extra_data"]["variant"] == "v02"
        assert (result["score"] == 100) is full_marks
        assert bool(result["extra_data"]["flags"]) is not full_marks
