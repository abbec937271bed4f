"""`%check TASK` checks what the kernel has run, and `%check` the notebook as it is saved."""

import atexit
import importlib.util
import io
import shutil
import sys
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from pacgrade.runtime.entry.findings import Findings, examine, find_task
from pacgrade.runtime.entry.notebook.history import History
from pacgrade.runtime.entry.notebook.saved import saved_notebook
from pacgrade.runtime.entry.work import work_among
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback.terminal import BOLD, DIM, GREEN, RED, YELLOW, Line, result_lines
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import Task
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.notebook import code_in
from pacgrade.runtime.submission.upload import Contents

IN_BROWSER = sys.platform == "emscripten"

# Each is legible on a light page and on a dark one.
_STYLES = {
    GREEN: "color:#1f9248;font-weight:bold",
    RED: "color:#e0443e;font-weight:bold",
    YELLOW: "color:#b87800",
    DIM: "opacity:0.7",
    BOLD: "font-weight:bold",
}


def start(folder: str, shell: Any) -> None:
    """`folder` has the unpacked release, and goes when the kernel does."""
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    checker = Checker(Bundle(Path(folder)), shell)
    shell.register_magic_function(lambda line: checker.check(line), magic_name="check")
    frozen = checker.frozen
    print(f"The checks are ready: {frozen.title} ({frozen.name}).")


class Checker:
    def __init__(self, bundle: Bundle, shell: Any) -> None:
        self._bundle, self._shell = bundle, shell
        self.frozen = bundle.frozen()
        self._sandbox = Sandbox(bundle.index.packages, None)

    @property
    def _history(self) -> History:
        return History(self._shell.history_manager.input_hist_raw)

    def check(self, line: str) -> None:
        wanted = line.partition(" #")[0].strip().strip("\"'")
        try:
            if wanted and not is_notebook(wanted):
                self._check_task(find_task(self.frozen, wanted))
            else:
                self._check_saved(wanted)
        except UserError as error:
            _display_text([(str(error), YELLOW)])

    def _check_task(self, task: Task) -> None:
        if not any(
            name in self._shell.user_ns or self._history.last_binding(name) for name in task.names
        ):
            raise UserError(f"Run the cell that defines {task.names[0]}, and then this one.")
        script = code_in("cells.py", self._history.script_for(task.names))
        found = self._examine(Contents({f"{self.frozen.assignment}.ipynb": script}), task)
        self._display(found, task)

    def _check_saved(self, given: str) -> None:
        contents, which = saved_notebook(self.frozen, given, self._shell.user_ns)
        found = self._examine(contents, None)
        names = [name for task in self.frozen.tasks for name in task.names]
        before, after = [(f"Checked {which}.\n", BOLD)], []
        if differing := self._history.unsaved(names, b"".join(contents.sources.values())):
            text = (
                f"\nWhat you last ran for {', '.join(differing)} is not what is saved. Run that "
                "cell, save the notebook, and run this check again."
            )
            after.append((text, RED))
        self._display(found, None, before, after)

    def _examine(self, contents: Contents, task: Task | None) -> Findings:
        submission = work_among(contents, self._bundle, Path.cwd())
        kind = Session
        if IN_BROWSER:
            from pacgrade.runtime.entry.notebook.browser import BrowserSession

            kind = BrowserSession
        return examine(kind(self._sandbox, self._bundle, self.frozen, submission), task)

    def _display(
        self,
        found: Findings,
        task: Task | None,
        before: Iterable[Line] = (),
        after: Iterable[Line] = (),
    ) -> None:
        verdict, has_picture = found.to_fix, False
        if verdict:  # the picture is shown, so the text need not offer it
            has_picture, verdict.result.has_picture = verdict.result.has_picture, False
        lines = result_lines(found.result, self.frozen, bool(task), found.faulty_line)
        _display_text([*before, *lines, *after])
        if not (verdict and has_picture):
            return
        if not importlib.util.find_spec("matplotlib"):
            if not IN_BROWSER:
                _display_text([("To see this case drawn, run: %pip install matplotlib", DIM)])
            return
        from IPython.display import Image, display

        from pacgrade.runtime.entry.pictures import save_failure

        if save_failure(self._bundle, verdict, png := io.BytesIO()):
            display(Image(png.getvalue(), width=560))


def _display_text(lines: Iterable[Line]) -> None:
    from IPython.display import display

    listed = list(lines)
    rows = "".join(_row(row, style) for text, style in listed for row in text.split("\n"))
    html = f'<div style="font-family:monospace;font-size:13px;line-height:1.4">{rows}</div>'
    display({"text/plain": "\n".join(text for text, _ in listed), "text/html": html}, raw=True)


def _row(text: str, style: int) -> str:
    """A long one wraps under its own indent. `pre` keeps MathJax away from dollar signs."""
    indent = len(text) - len(text.lstrip(" "))
    layout = f"margin:0 0 0 {indent + 2}ch;padding:0;text-indent:-2ch;white-space:pre-wrap"
    look = f"font:inherit;background:none;overflow:visible;{_STYLES.get(style, '')}"
    return f'<pre style="{layout};{look}">{escape(text[indent:]) or " "}</pre>'
