"""Runs a submission inside the kernel itself, since a browser has no processes or signals."""

import builtins
import io
import random
import sys
import time
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from types import CodeType
from typing import Any

import pyodide_js
from pyodide.code import run_js

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.jobs import Readiness, TaskJob
from pacgrade.runtime.formats.result import Outcome, Result
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.judge.links import Answerer, LoadingLink, LocalLink
from pacgrade.runtime.judge.no_answer import NoAnswer
from pacgrade.runtime.judge.session import Progress, Session, Workers
from pacgrade.runtime.submission.compiled import reachable
from pacgrade.runtime.worker import error_text
from pacgrade.runtime.worker.limits import LOAD_SECONDS
from pacgrade.runtime.worker.output import Printed
from pacgrade.runtime.worker.program import Program, Statement
from pacgrade.runtime.worker.rules import Importer

SLOWNESS = 2  # a browser gets this many times the server's limits
RECURSION_LIMIT = 2000  # freeing a much longer traceback would fill JavaScript's stack
_TOOL = 4  # an id for sys.monitoring that no debugger or profiler has
_STEPS_BETWEEN_CLOCKS = 200
_CALLS_BETWEEN_PROBES = 32

monitoring: Any = vars(sys)["monitoring"]  # Python 3.12 brought it

# Recursion through C, as by functools.cache, fills JavaScript's stack, and that ends the kernel.
_has_stack_left = run_js("""{
    const padding = new Array(24000).fill(0), take = () => true;
    () => { try { return take.apply(null, padding) } catch { return false } }
}""")
# Chromium runs a cell on a stack of its own, which that probe does not see. So C's stack, which
# grows along with it, is bounded too. The kernel has ended with as little as 320 KB of that in use.
_C_STACK_BYTES = 160_000
_c_stack_pointer = getattr(pyodide_js._module, "_emscripten_stack_get_current", lambda: 0)


class _OutOfTime(BaseException):
    pass


def _calls_that_fit() -> int:
    """JupyterLite's count of the depth starts far above the real one."""
    try:
        return 1 + _calls_that_fit()
    except RecursionError:
        return 0


def _no_input(prompt: object = "") -> str:
    raise EOFError


class BrowserSession(Session):
    def run(self, only: Collection[str] | None = None, progress: Progress | None = None) -> Result:
        result = super().run(only, progress)
        errors = [verdict.failure.error for verdict in self.verdicts if verdict.failure]
        if any(isinstance(error, NoAnswer) and "RecursionError" in error.kinds for error in errors):
            result.notes.append(
                f"A browser allows {RECURSION_LIMIT:,} nested calls at most, and a few hundred "
                "through a cache or a generator. The server allows tens of thousands."
            )
        return result

    @contextmanager
    def _workers(self) -> Iterator[Workers]:
        submission, frozen = self.submission, self.frozen
        program = Program(frozen.assignment, submission.filename, submission.source)
        helpers = reachable(submission.source, submission.helpers)
        importer = Importer(helpers, [*frozen.packages, *self.bundle.index.libraries])
        yield Workers(Readiness(), partial(_BrowserLink, program, importer))


class _BrowserLink(LoadingLink):
    """Reads the clock at the loops and calls of the student's own code."""

    def __init__(self, program: Program, importer: Importer, seconds: float) -> None:
        self._program, self._importer, self._seconds = program, importer, seconds
        self._files = {program.filename, *importer.files}
        self._printed = Printed()
        self._seconds_left = SLOWNESS * LOAD_SECONDS
        self._recursion_limit = sys.getrecursionlimit() - _calls_that_fit() + RECURSION_LIMIT
        self._c_stack_end = _c_stack_pointer() - _C_STACK_BYTES  # it grows downwards
        self._deadline = 0.0
        self._steps = self._calls = 0

    def load(self, job: TaskJob) -> tuple[tuple[str, ...], str]:
        def announce(statement: Statement) -> None:
            self._check_clock()  # loading takes any exception for the statement's own
            self.loading_line = statement.line

        random.seed(0)
        try:
            with self._running():
                module, notes = self._program.load(
                    job.skipped_lines, job.only_definitions, announce
                )
                self._check_clock()
        except _OutOfTime:
            self.close()
            raise NoAnswer(Outcome.OVER_TIME, "ran until its CPU time was used up") from None
        self._seconds_left = SLOWNESS * self._seconds
        self._local = LocalLink(module, self._files)
        self._local.caller.lets_through += (_OutOfTime,)
        printed = self._printed.take().decode(errors="replace")
        return tuple(map(printable, notes)), printable(printed)

    def exchange(self, calls: list[bytes], answer: Answerer) -> Iterator[wire.Frame]:
        frames = []
        try:
            with self._running():
                for frame in self._local.exchange(calls, answer):
                    frames += [*self._output(), frame]
        except _OutOfTime as error:
            stack = traceback.walk_tb(error.__traceback__)
            text = error_text.over_time(self._seconds, stack, self._files)
            frames += [*self._output(), (wire.RAISED, text)]
        return iter(frames)

    def close(self) -> int:
        sys.modules.pop(self._program.name, None)
        self._importer.unload()
        return 0

    def _output(self) -> list[wire.Frame]:
        text = self._printed.take()
        return [(wire.PRINTED, text)] if text else []

    @contextmanager
    def _running(self) -> Iterator[None]:
        monitoring.use_tool_id(_TOOL, "pacgrade")
        monitoring.register_callback(_TOOL, monitoring.events.JUMP, self._on_step)
        monitoring.register_callback(_TOOL, monitoring.events.PY_START, self._on_call)
        self._deadline, self._steps = time.perf_counter() + self._seconds_left, 0
        keyboard = sys.stdin, builtins.input
        sys.stdin, builtins.input = io.StringIO(), _no_input
        recursion_limit = sys.getrecursionlimit()
        sys.setrecursionlimit(self._recursion_limit)
        sys.meta_path.insert(0, self._importer)
        monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
        try:
            with redirect_stdout(self._printed.stream), redirect_stderr(self._printed.stream):
                yield
        finally:
            monitoring.set_events(_TOOL, 0)
            monitoring.free_tool_id(_TOOL)
            sys.meta_path.remove(self._importer)
            sys.stdin, builtins.input = keyboard
            sys.setrecursionlimit(recursion_limit)
            self._seconds_left = self._deadline - time.perf_counter()

    def _on_call(self, code: CodeType, offset: int) -> object:
        self._calls += 1
        if self._calls % _CALLS_BETWEEN_PROBES == 0 and self._is_too_deep():
            raise RecursionError
        return self._on_step(code)

    def _is_too_deep(self) -> bool:
        return _c_stack_pointer() < self._c_stack_end or not _has_stack_left()

    def _on_step(self, code: CodeType, *offsets: int) -> object:
        if code.co_filename not in self._files:
            return monitoring.DISABLE
        self._steps += 1
        if self._steps > _STEPS_BETWEEN_CLOCKS:
            self._check_clock()  # once it raises, it does so at each step, in case it is caught
            self._steps = 0
        return None

    def _check_clock(self) -> None:
        if time.perf_counter() > self._deadline:
            raise _OutOfTime
