"""Where check.py starts."""

import json

from pacgrade.runtime.garbage import collect_rarely
from pacgrade.runtime.isolation.interpreters import start_interpreter


def main(here: str) -> int:
    collect_rarely()
    started = start_interpreter([], confined=False, likely=_likely_packages(here))
    try:
        # Imported only now, while that interpreter starts on another core.
        from pacgrade.runtime.entry.check_options import run

        return run(here, started)
    except KeyboardInterrupt:
        return 130
    finally:
        if started:
            started.close()


def _likely_packages(here: str) -> list[str]:
    """A guess from the text alone. A wrong one costs only time."""
    try:
        with open(f"{here}/checks/index.json", "rb") as file:
            index = json.load(file)
        with open(f"{here}/{index['assignment']}.py", "rb") as file:
            source = file.read()
    except OSError:
        return []
    return [name for name in index["packages"] if f"import {name}".encode() in source]
