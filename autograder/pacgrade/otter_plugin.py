"""Makes stock `otter run` give the engine's grade.

Otter runs a submission beside its tests, unconfined. So it is handed an empty notebook, while the
zip's own `run_autograder` grades the student's files, which are then removed. Every zip names
this module in its otter_config.json, so it cannot move.
"""

import gc
import json
import os
import shutil
import subprocess
import sys
import traceback
import zipfile
from functools import partial
from pathlib import Path
from types import GeneratorType
from typing import Any

from otter.plugins import AbstractOtterPlugin
from otter.run import main as run
from otter.utils import chdir

from pacgrade.runtime.formats.bundle import IN_AUTOGRADER

VERDICTS = "verdicts.json"


class Pacgrade(AbstractOtterPlugin):
    def before_grading(self, config: Any) -> None:
        empty_notebook = Path(self.submission_path)
        folder, root = empty_notebook.parent, empty_notebook.parent.parent
        for ours in empty_notebook.name, "tests", "__init__.py", Path(IN_AUTOGRADER).name:
            _remove(folder / ours)
        if notebook := _overwritten(empty_notebook.name):
            empty_notebook.write_bytes(notebook)
        environment = {**os.environ, "PACGRADE_PYTHON": sys.executable}
        subprocess.run(["sh", root / "source/run_autograder"], env=environment, check=True)
        self.graded = json.loads((root / "results/results.json").read_bytes())
        for entry in list(folder.iterdir()):
            _remove(entry)
        shutil.copy(root / "source/files" / empty_notebook.name, empty_notebook)
        shutil.copytree(root / "source/tests", folder / "tests")
        (folder / VERDICTS).write_text(json.dumps(self.graded["tests"]), encoding="utf-8")

    def after_grading(self, results: Any) -> None:
        for task in results.test_files:
            scores = [
                test["score"] for test in self.graded["tests"] if task in test.get("tags", [])
            ]
            results.update_score(task, round(sum(scores), 2))
        # Otter's own rendering has one hidden entry per task, and no place for the notes.
        results.to_gradescope_dict = partial(_whatever_the_config, self.graded)


def _whatever_the_config(graded: dict[str, Any], config: Any) -> dict[str, Any]:
    """Not a lambda, which otter could not pickle on Python 3.15."""
    return graded


def _overwritten(name: str) -> bytes | None:
    """The student's notebook of that name. Otter copies the empty one over it before any plugin
    loads, and tells no plugin where it came from, so that is read from otter's own variables."""
    frames = [frame for frame, _ in traceback.walk_stack(None) if frame.f_code is run.__code__]
    if not frames:
        return None
    entered = [
        each.gi_frame.f_locals["curr_dir"]
        for each in gc.get_objects()
        if type(each) is GeneratorType
        and each.gi_code is chdir.__wrapped__.__code__
        and each.gi_frame
    ]
    started_in = next(folder for folder in entered if not Path(folder).samefile(".."))
    given = Path(started_in, frames[0].f_locals["submission"])
    if given.suffix != ".zip":
        return given.read_bytes() if given.name == name else None
    with zipfile.ZipFile(given) as archive:
        return archive.read(name) if name in archive.namelist() else None


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
