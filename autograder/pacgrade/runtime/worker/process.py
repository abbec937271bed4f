"""The process that runs student code. If it was forked, it lasts for one task."""

import decimal
import math
import os
import pickle
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

import pacgrade.kit  # noqa: F401  (the libraries import it, and a confined worker could not)
from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.jobs import SubmissionJob, TaskJob
from pacgrade.runtime.worker import error_text, rules
from pacgrade.runtime.worker.calls import Caller
from pacgrade.runtime.worker.limits import LOAD_SECONDS, QUICK_STATEMENT_SECONDS, Alarm
from pacgrade.runtime.worker.output import Printed
from pacgrade.runtime.worker.preloading import preload
from pacgrade.runtime.worker.program import Program, Statement
from pacgrade.runtime.worker.recursion import run_with_deep_stack


class Worker:
    def __init__(self, channel: wire.Channel, program: Program, importer: rules.Importer) -> None:
        self.channel, self.program, self.importer = channel, program, importer
        self.files = {program.filename, *importer.files}

    def run(self, seal: Callable[[int], None]) -> NoReturn:
        """`seal(cpu_seconds)` applies the limits that cannot be undone."""
        status = 1
        try:
            self.job: TaskJob = pickle.loads(self.channel.receive()[1])
            self.alarm = Alarm()
            seal(math.ceil(LOAD_SECONDS + self.job.seconds) + 1)
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # it is never the student's exception
            rules.enforce(self.importer)
            while True:
                self._prepare()
                run_with_deep_stack(self._load_and_serve)
                self.job = pickle.loads(self.channel.receive()[1])
        except MemoryError:
            status = wire.EXIT_OVER_MEMORY
        finally:
            os._exit(status)

    def _load_and_serve(self) -> None:
        job = self.job
        decimal.setcontext(decimal.Context())
        self.alarm.set(LOAD_SECONDS, self._blame_slowest_statement)
        module, notes = self.program.load(job.skipped_lines, job.only_definitions, self._announce)
        self.alarm.set(job.seconds, lambda frame: self._report_over_time(job.seconds, frame))
        self.caller = Caller(module, self.files, self._ask)
        self._reply(wire.LOADED, error_text.encode_error("", "", notes[:20]))
        self._serve()

    def _prepare(self) -> None:
        self.printed = Printed()
        self.started: list[tuple[float, int]] = []
        self.importer.unload()
        sys.stdout = sys.stderr = self.printed.stream
        sys.argv = [self.program.filename]
        random.seed(0)  # so that a grade never varies between runs
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(0)

    def _announce(self, statement: Statement) -> None:
        if not statement.instant:
            self.started.append((time.process_time(), statement.line))
            self.channel.send(wire.LOADING, wire.encode(statement.line))
            if self.job.only_definitions:
                left = max(LOAD_SECONDS - time.process_time() + self.started[0][0], 0.001)
                self.alarm.set(min(QUICK_STATEMENT_SECONDS, left), self._blame_slowest_statement)

    def _blame_slowest_statement(self, frame: FrameType | None) -> NoReturn:
        ends = [start for start, _ in self.started[1:]] + [time.process_time()]
        spent = [(end - start, line) for (start, line), end in zip(self.started, ends)]
        self.channel.send(wire.LOADING, wire.encode(max(spent, default=(0, 0))[1]))
        os._exit(wire.EXIT_OVER_TIME)

    def _report_over_time(self, seconds: float, frame: FrameType | None) -> NoReturn:
        try:
            frames = reversed(list(traceback.walk_stack(frame)))
            self._reply(wire.RAISED, error_text.over_time(seconds, frames, self.files))
            self.channel.flush()
        finally:
            os._exit(wire.EXIT_OVER_TIME)

    def _reply(self, kind: int, payload: bytes) -> None:
        if text := self.printed.take():
            self.channel.queue(wire.PRINTED, text)
        self.channel.queue(kind, payload)

    def _serve(self) -> bytes | None:
        """Make calls until the judge answers a callback, or ends the task."""
        while True:
            self.channel.flush()
            kind, payload = self.channel.receive()
            if kind != wire.CALLS:
                return payload if kind == wire.RESUME else None
            calls = pickle.loads(payload)
            stride = wire.BULK if len(calls) > wire.BULK else 1
            for count, frame in enumerate(self.caller.perform(calls), 1):
                self._reply(*frame)
                if count % stride == 0:
                    self.channel.flush()

    def _ask(self, request: bytes) -> bytes | None:
        self.channel.queue(wire.CALLBACK, request)
        return self._serve()


def main() -> NoReturn:
    """Where there is no fork: a new interpreter, spoken to on stdin and stdout."""
    channel = wire.Channel.from_standard_streams()
    job: SubmissionJob = pickle.loads(channel.receive()[1])
    program = Program(job.module, job.filename, job.source)
    preload(job.preload)
    Worker(channel, program, rules.Importer(job.helpers, job.packages)).run(lambda _: None)
