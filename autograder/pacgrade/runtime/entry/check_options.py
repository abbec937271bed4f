"""The options of check.py: one run, one for each save, or the figures."""

import argparse
import io
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from pacgrade.runtime.entry.check_once import check_once
from pacgrade.runtime.entry.dependencies import require
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback import terminal
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.isolation.interpreters import Interpreter
from pacgrade.runtime.isolation.sandbox import Sandbox

WATCH_SECONDS = 0.1


def run(here: str, started: Interpreter | None) -> int:
    options = _parse()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="namereplace", line_buffering=True)
    try:
        if options.plot or options.figures:
            require(["matplotlib"], "A picture")
        bundle = Bundle(Path(here))
        if options.figures:
            from pacgrade.runtime.entry.pictures import draw_figures

            return draw_figures(bundle)
        with Sandbox(bundle.index.packages, None, started) as sandbox:
            return (_watch if options.watch else check_once)(sandbox, bundle, options)
    except UserError as error:
        print(error)
        return 2


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Run the public checks on your work.")
    parser.add_argument("task", nargs="?", help="check only this task, by name or number")
    parser.add_argument("--watch", action="store_true", help="check again each time you save")
    parser.add_argument("--plot", action="store_true", help="draw the failing case")
    parser.add_argument("--figures", action="store_true", help="draw the figures with your code")
    return parser.parse_args()


def _watch(sandbox: Sandbox, bundle: Bundle, options: argparse.Namespace) -> NoReturn:
    checked = None
    while True:
        if (saved := _times_of_saving(bundle.root)) != checked:
            checked = saved
            terminal.clear()
            try:
                check_once(sandbox, bundle, options)
            except UserError as error:  # such as a file that an editor is replacing
                print(error)
            print("\nWatching for your next save. Press Ctrl+C to stop.")
        time.sleep(WATCH_SECONDS)


def _times_of_saving(folder: Path) -> dict[Path, int]:
    times = {}
    for path in [*folder.glob("*.py"), *folder.glob("*/*.py"), *folder.glob("*.ipynb")]:
        with suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return times
