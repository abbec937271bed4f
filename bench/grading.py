"""What staff wait for: one submission on the server, a class, and the commands that follow it."""

import csv
import json
import shutil
from itertools import cycle, islice
from pathlib import Path

from otter_floor import Floor
from timing import CORES, ONE_CORE, PACGRADE, Rows, against, seconds, usage

from samples import Samples

HANGING_SHARE = 0.02


def cold_submission(samples: Samples, floor: Floor, repeats: int) -> Rows:
    root = samples.folder / "autograder"
    shutil.unpack_archive(samples.autograder, root / "source")
    (root / "submission").mkdir()
    times = []
    for code in samples.right:
        (root / f"submission/{samples.name}.py").write_text(code, encoding="utf-8")
        times.append(seconds("sh", root / "source/run_autograder", repeats=repeats))
        assert json.loads((root / "results/results.json").read_bytes())["score"] == 100
    return {"Cold submission, slowest": against(floor.run, max(times))}


class Class:
    """Uploads that all differ, so that no result is reused, and the folder of their grades."""

    def __init__(self, samples: Samples, name: str, work: list[str], has_notebooks: bool) -> None:
        uploads, self.out = samples.folder / name, samples.folder / f"{name}-graded"
        uploads.mkdir()
        for number, code in enumerate(work):
            text, suffix = f"{code}\nSTUDENT = {number}\n", "py"
            if has_notebooks and number % 2:
                text, suffix = samples.notebook(text), "ipynb"
            (uploads / f"student{number}.{suffix}").write_text(text, encoding="utf-8")
        self._right_count = sum(code in samples.right for code in work)
        self.command = PACGRADE, "grade", samples.autograder, uploads, "--out", self.out

    def confirm_scores(self) -> None:
        scores = _scores(self.out)
        assert scores.count(100) == self._right_count and min(scores) > 50, scores


def _scores(out: Path) -> list[float]:
    with (out / "grades.csv").open(encoding="utf-8-sig") as grades:
        return [float(row["score"]) for row in csv.DictReader(grades)]


def right_class(samples: Samples, floor: Floor, size: int) -> Rows:
    right = Class(samples, "right", list(islice(cycle(samples.right), size)), has_notebooks=False)
    first = seconds(*ONE_CORE, *right.command, "--jobs", 1)
    right.confirm_scores()
    return {f"Class of {size}, all right, each, one core": against(floor.warm, first / size)}


def real_class(samples: Samples, floor: Floor, size: int) -> Rows:
    real = Class(samples, "real", samples.mixed(size, HANGING_SHARE), has_notebooks=True)
    command = *ONE_CORE, *real.command, "--jobs", 1
    first = usage(*command)
    real.confirm_scores()
    return {
        f"Class of {size}, as it really is, each, one core": against(
            floor.warm, first.seconds / size
        ),
        "Its memory, one job": f"{first.megabytes:.0f} MB",
        "Its regrade, unchanged": f"{seconds(*command):.1f} s",
    }


def at_scale(samples: Samples, size: int) -> Rows:
    """None hangs, since waiting out a time limit says nothing of growth."""
    real = Class(samples, f"class{size}", samples.mixed(size, 0), has_notebooks=True)
    first = usage(*real.command)
    real.confirm_scores()
    again = seconds(*real.command)
    (real.out / "report.html").unlink()
    report = usage(*real.command)
    report_megabytes = (real.out / "report.html").stat().st_size / 2**20
    show = seconds(PACGRADE, "show", real.out, f"student{size - 1}", repeats=3)
    book = usage(PACGRADE, "gradebook", real.out, "--out", samples.folder / f"term{size}.csv")
    return {
        f"`grade`, {CORES} jobs": f"{first.seconds:.0f} s, {first.megabytes:.0f} MB",
        "Regrade, unchanged": f"{again:.1f} s",
        "Regrade that makes the report again": f"{report.seconds:.1f} s, {report.megabytes:.0f} MB",
        "report.html": f"{report_megabytes:.1f} MB",
        "`show`": f"{show:.2f} s",
        "`gradebook`": f"{book.seconds:.1f} s, {book.megabytes:.0f} MB",
    }
