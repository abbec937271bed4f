"""Stock otter at its fastest: a bundle of ten trivial checks."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import BIN, ONE_CORE, run, seconds

TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = "q{0}"
@test_case(points=10)
def test_it(double):
    assert double({0}) == 2 * {0}
"""
WARM = """
import statistics, time
from otter.api import grade_submission
times = []
for _ in range(8):
    started = time.perf_counter()
    assert grade_submission("answer.py", "autograder.zip", quiet=True).total == 100
    times.append(time.perf_counter() - started)
print(statistics.median(times[1:]))
"""


@dataclass
class Floor:
    generate: float
    run: float
    warm: float
    check: float


def measure_floor(folder: Path, repeats: int) -> Floor:
    (folder / "tests").mkdir(parents=True)
    for number in range(10):
        (folder / f"tests/q{number}.py").write_text(TEST.format(number))
    (folder / "answer.py").write_text("def double(x):\n    return 2 * x\n")
    otter = BIN / "otter"
    floor = Floor(
        generate=seconds(otter, "generate", cwd=folder, repeats=repeats),
        run=seconds(otter, "run", "-a", "autograder.zip", "answer.py", cwd=folder, repeats=repeats),
        warm=float(run(*ONE_CORE, sys.executable, "-c", WARM, cwd=folder).split()[-1]),
        check=seconds(otter, "check", "answer.py", cwd=folder, repeats=repeats),
    )
    tests = json.loads((folder / "results.json").read_bytes())["tests"]
    assert sum(test.get("score", 0) for test in tests) == 100
    return floor
