"""check.py --plot and --figures."""

import sys
import textwrap
import traceback
import webbrowser
from pathlib import Path
from typing import IO

from pacgrade.kit import Wrong
from pacgrade.runtime.entry.in_process import load_work
from pacgrade.runtime.entry.picture_offer import sketch_failure
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback.plot_style import styled_figure
from pacgrade.runtime.feedback.terminal import say
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.judge.verdicts import Verdict
from pacgrade.runtime.worker.error_text import locate_error, summary
from pacgrade.runtime.worker.program import Unreadable


def _path(bundle: Bundle, name: str) -> Path:
    (bundle.root / "figures").mkdir(exist_ok=True)
    return bundle.root / "figures" / f"{name}.png"


def save_failure(bundle: Bundle, verdict: Verdict, png: Path | IO[bytes]) -> bool:
    """Whether the failing case and its answer make a picture."""
    with styled_figure() as fig:
        try:
            sketch_failure(bundle, verdict, fig)
            title = f"{verdict.result.task}: {verdict.result.reason}"
            title = textwrap.shorten(title, 240, placeholder="…").replace("$", r"\$")
            fig.suptitle(textwrap.fill(title, int(12 * fig.get_figwidth())), size=10)
            fig.savefig(png, format="png")
        except (Wrong, ArithmeticError, LookupError, TypeError, ValueError):
            return False
    return True


def draw_failure(bundle: Bundle, verdicts: list[Verdict], opens: bool) -> None:
    failed = [x for x in verdicts if x.failure and x.result.outcome is not Outcome.NOT_ATTEMPTED]
    say()
    if not failed:
        say("No answer of yours fails, so there is nothing to draw.")
        return
    offered = next((verdict for verdict in failed if verdict.result.has_picture), failed[0])
    case_set = offered.result
    sketches = [x for x in bundle.declared("figures").values() if case_set.name in x.about]
    if not sketches:
        say(f"{case_set.task} has no picture: the call above is the whole case.")
        return
    if not save_failure(bundle, offered, path := _path(bundle, case_set.task)):
        say("This case and answer make no picture. The text above has all of it.")
        return
    say(f"Drew {path.relative_to(bundle.root)}")
    if opens and sys.stdout.isatty() and sys.platform != "linux":
        webbrowser.open(path.as_uri())


def draw_figures(bundle: Bundle) -> int:
    variant = bundle.frozen().variant
    figures = [x for x in bundle.declared("figures").values() if x.kind == "figure"]
    try:
        work = load_work(bundle.root)
    except Unreadable as error:
        raise UserError(str(error)) from None
    asked_for = [name for task in bundle.frozen().tasks for name in task.names]
    failed = False
    for figure in figures:
        with styled_figure() as fig:
            try:
                figure.function(fig, work, variant)
                fig.savefig(path := _path(bundle, figure.name))
                say(f"Drew {path.relative_to(bundle.root)}")
            except (Exception, SystemExit) as error:
                where = locate_error(error, [work.__file__ or ""])
                missing = isinstance(error, AttributeError) and error.obj is work
                if missing and _unwritten(error) not in asked_for:
                    needed = _unwritten(error)
                    say(f"Skipped {figure.name}: it needs {needed}, which is not among your tasks.")
                elif isinstance(error, NotImplementedError) or missing:
                    say(f"Skipped {figure.name}: {_unwritten(error)} is not written yet.")
                else:
                    failed = True
                    say(f"Could not draw {figure.name}: {summary(error)}{where}")
                    say("  Run python check.py, and fix what it finds first.")
    return int(failed)


def _unwritten(error: BaseException) -> str:
    """The function or class that is missing, or that raised NotImplementedError."""
    if isinstance(error, AttributeError):
        return str(error.name)
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    name = frame.f_code.co_name
    if "self" not in frame.f_locals:
        return name
    return f"{type(frame.f_locals['self']).__name__}.{name}".removesuffix(".__init__")
