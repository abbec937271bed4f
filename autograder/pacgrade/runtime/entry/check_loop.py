"""One run of check.py, or one for each save."""

import argparse
import time
from contextlib import suppress
from pathlib import Path

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.isolation.sandbox import Sandbox

WATCH_SECONDS = 0.1


def run(folder: Path, options: argparse.Namespace) -> int:
    bundle = Bundle(folder)
    if options.figures:
        from pacgrade.runtime.entry.pictures import draw_figures

        return draw_figures(bundle)
    with Sandbox(bundle.index.packages, None) as sandbox:
        # Imported only now, while the sandbox's own interpreter starts on another core.
        from pacgrade.runtime.entry.check_once import check_once

        if not options.watch:
            return check_once(sandbox, bundle, options)
        from pacgrade.runtime.feedback import terminal

        checked = None
        while True:
            if (saved := _times_of_saving(folder)) != checked:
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
