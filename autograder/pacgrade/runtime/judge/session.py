"""Grades one submission on one variant: a new worker for each task."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.frozen import FrozenVariant, Task
from pacgrade.runtime.formats.jobs import Readiness
from pacgrade.runtime.formats.result import Outcome, Result, Status
from pacgrade.runtime.isolation.launchers import SandboxFailure
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.isolation.watchdog import Watchdog
from pacgrade.runtime.judge.links import LoadingLink, WorkerLink
from pacgrade.runtime.judge.loading import Loader
from pacgrade.runtime.judge.task_run import TaskRun
from pacgrade.runtime.judge.verdicts import (
    Verdict,
    blank_result,
    case_set_result,
    grader_fault,
)
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.submission import Submission

# What too little memory could not have caused.
_SURELY_THE_STUDENTS = {Outcome.PASSED, Outcome.WRONG, Outcome.NOT_ATTEMPTED}

Progress = Callable[[Result], None]


class Workers(NamedTuple):
    readiness: Readiness
    start: Callable[[float], LoadingLink]  # one with so many seconds


class Session:
    def __init__(
        self, sandbox: Sandbox, bundle: Bundle, frozen: FrozenVariant, submission: Submission
    ) -> None:
        self.sandbox = sandbox
        self.bundle = bundle
        self.frozen = frozen
        self.submission = submission
        unfinished = "The grader stopped before it reached this check."
        self.result = blank_result(frozen, unfinished, Outcome.GRADER_FAULT)
        self.result.file = submission.path
        self.verdicts: list[Verdict] = []
        self.cpu_seconds: dict[str, float] = {}  # of each finished task

    def run(self, only: Collection[str] | None = None, progress: Progress | None = None) -> Result:
        """Grade all tasks, or `only` those. `progress` is called after each."""
        started = time.perf_counter()
        result, tasks = self.result, self.frozen.tasks
        if only is not None:
            tasks = [task for task in tasks if task.name in only]
            result.case_sets = [each for each in result.case_sets if each.task in only]
        result.status = Status.GRADER_FAULT
        try:
            self._run_tasks(tasks, progress)
        except UserError:
            raise
        except Exception:
            for task in tasks[len(self.cpu_seconds) :]:
                self._record([grader_fault(task, case_set) for case_set in task.case_sets])
        if result.status is Status.GRADER_FAULT and not result.unfinished_tasks:
            result.status = Status.GRADED
        result.seconds = round(time.perf_counter() - started, 3)
        return result

    @contextmanager
    def _workers(self) -> Iterator[Workers]:
        frozen, libraries = self.frozen, self.bundle.library_files
        launcher = self.sandbox.launcher(
            frozen.assignment, self.submission, libraries, frozen.megabytes
        )
        watchdog = Watchdog(launcher)
        try:
            yield Workers(launcher.readiness, partial(WorkerLink, launcher, watchdog))
        finally:
            watchdog.stop()
            launcher.close()

    def _run_tasks(self, tasks: list[Task], progress: Progress | None) -> None:
        with self._workers() as (self._readiness, start):
            self._loader = Loader(start, self.submission)
            self.result.layers = list(self._readiness.layers)
            if self._readiness.unreadable:
                self.result.status = Status.UNREADABLE
                self._note(self._readiness.unreadable)
            for task in tasks:
                self._record(self._judge_with_a_retry(task))
                self._note(*self._loader.notes)
                if progress:
                    progress(self.result)
        if self._loader.only_definitions and not all(each.result.passed for each in self.verdicts):
            text = (
                "Much of the file's top level was too slow or ended the process, and was skipped."
            )
            self.result.flags.append(Flag(FlagKind.TOP_LEVEL, text))

    def _judge_with_a_retry(self, task: Task) -> list[Verdict]:
        with suppress(SandboxFailure):
            return self._judge(task)
        try:
            return self._judge(task)
        except SandboxFailure:
            self.cpu_seconds[task.name] = 0.0
            return [grader_fault(task, case_set) for case_set in task.case_sets]

    def _judge(self, task: Task) -> list[Verdict]:
        if self._readiness.unreadable:
            return self._not_run(task, "Not run, since Python cannot read the file.")
        run = TaskRun(self._loader, self.frozen, self.bundle.checks, task)
        verdicts = run.verdicts()
        outcomes = {verdict.result.outcome for verdict in verdicts}
        if not self._readiness.has_its_memory and outcomes - _SURELY_THE_STUDENTS:
            raise SandboxFailure(
                f"This machine limits memory (see ulimit -v) to less than the task's "
                f"{self.frozen.megabytes} MB."
            )
        self.cpu_seconds[task.name] = run.cpu_seconds
        return verdicts

    def _not_run(self, task: Task, reason: str) -> list[Verdict]:
        self.cpu_seconds[task.name] = 0.0
        results = [case_set_result(task, each, Outcome.CRASHED, reason) for each in task.case_sets]
        return [Verdict(result) for result in results]

    def _note(self, *notes: str) -> None:
        self.result.notes = list(dict.fromkeys([*self.result.notes, *notes]))

    def _record(self, verdicts: list[Verdict]) -> None:
        for verdict in verdicts:
            if is_notebook(self.submission.path):  # there, the functions are at hand
                own_import = f"from {self.frozen.assignment} import *"
                paste = verdict.result.paste.removeprefix(own_import).lstrip("; \n")
                verdict.result.paste = "" if verdict.result.call.startswith(paste) else paste
            self.result.case_sets[len(self.verdicts)] = verdict.result
            self.verdicts.append(verdict)
