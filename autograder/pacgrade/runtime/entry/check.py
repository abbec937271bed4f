"""The options of check.py."""

import argparse
import io
import sys
from pathlib import Path

from pacgrade.runtime.entry.check_loop import run
from pacgrade.runtime.entry.dependencies import require
from pacgrade.runtime.errors import UserError


def main(here: str) -> int:
    parser = argparse.ArgumentParser(description="Run the public checks on your work.")
    parser.add_argument("task", nargs="?", help="check only this task, by name or number")
    parser.add_argument("--watch", action="store_true", help="check again each time you save")
    parser.add_argument("--plot", action="store_true", help="draw the failing case")
    parser.add_argument("--figures", action="store_true", help="draw the figures with your code")
    options, folder = parser.parse_args(), Path(here)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="namereplace", line_buffering=True)
    try:
        if options.plot or options.figures:
            require(["matplotlib"], "A picture")
        return run(folder, options)
    except UserError as error:
        print(error)
        return 2
    except KeyboardInterrupt:
        return 130
