"""Where `run_autograder` starts."""

import json
import sys
from pathlib import Path

from pacgrade.runtime.garbage import collect_rarely
from pacgrade.runtime.isolation.interpreters import start_interpreter

BUNDLE = Path(__file__).parents[3]


def main() -> None:
    collect_rarely()
    packages = json.loads((BUNDLE / "checks/index.json").read_bytes())["packages"]
    started = start_interpreter(packages, confined=True)
    # Imported only now, while that interpreter starts on another core.
    from pacgrade.runtime.entry import gradescope
    from pacgrade.runtime.formats.bundle import Bundle

    if sys.argv[1] == "--self-test":
        gradescope.self_test(Bundle(BUNDLE), started)
    else:
        gradescope.grade(Bundle(BUNDLE), Path(sys.argv[1]), started)
