"""The process in which edits are tried. It holds both the checks and the edited code."""

import faulthandler
import math
import os
import pickle
import random
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

from pacgrade.runtime.diagnosis.definitions import Edit
from pacgrade.runtime.diagnosis.editable import Editable, top_levels
from pacgrade.runtime.diagnosis.guarded import EditJob
from pacgrade.runtime.diagnosis.time_limit import OutOfTime, TimeLimit
from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import CaseSet
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.judge.case_sets import CaseSetRun
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.links import LocalLink
from pacgrade.runtime.worker import rules
from pacgrade.runtime.worker.limits import address_space, set_hard_limits
from pacgrade.runtime.worker.preloading import preload
from pacgrade.runtime.worker.program import Program

STATEMENT_SECONDS = 0.2


@dataclass(eq=False)
class TimedCase:
    """A case, with how the unedited code did on it."""

    case_set: CaseSet
    index: int
    outcome: Outcome
    seconds: float

    @property
    def size(self) -> int:
        return len(self.case_set.cases[self.index])


class Child:
    def __init__(self, job: EditJob, channel: wire.Channel) -> None:
        self.job, self._channel = job, channel
        self._tried = set(job.tried)
        self._has_begun, self._renew_at = False, 0.0
        bundle = Bundle(Path(job.bundle))
        self._checks = bundle.checks
        preload(job.preload)
        self.limit = TimeLimit()
        if sys.platform == "linux" and find_spec("resource"):
            set_hard_limits(CORE=0, AS=address_space() + job.megabytes * 2**20)
        rules.enforce(rules.Importer(job.helpers | bundle.library_files, job.packages))
        random.seed(0)
        program = Program(job.module, job.filename, job.source)
        self.module, _ = program.load((), False, lambda _: self.limit.allow(STATEMENT_SECONDS))
        self.limit.allow(math.inf)
        self.statements = top_levels(self.module, job.source, job.helpers)

    def tell(self, *message: Any) -> None:
        self._channel.send(wire.ANSWER, wire.encode(message))

    def begin(self, editable: Editable, edit: Edit) -> bool:
        """Put the edit in place, unless it was tried before or cannot be loaded."""
        if (key := edit.key) in self._tried:
            return False
        self._tried.add(key)
        self._channel.send(wire.LOADING, key.encode())
        self._has_begun = True
        self._end_if_stuck()
        try:
            self.limit.run(STATEMENT_SECONDS, lambda: editable.use(edit))
        except (Exception, OutOfTime):
            return False
        return True

    def _end_if_stuck(self) -> None:
        if self._has_begun and time.monotonic() > self._renew_at:
            # Only this ends a computation inside one call of C code. Each renewal costs a thread.
            faulthandler.dump_traceback_later(self.job.stuck_seconds, exit=True, file=2)
            self._renew_at = time.monotonic() + self.job.stuck_seconds / 5

    def timed(self, case_set: CaseSet, index: int, seconds: float) -> TimedCase:
        started, started_cpu = time.perf_counter(), time.process_time()
        outcome = self.outcome(case_set, index, seconds)
        spent = min(time.perf_counter() - started, time.process_time() - started_cpu)
        return TimedCase(case_set, index, outcome, spent)

    def outcome(self, case_set: CaseSet, index: int, seconds: float) -> Outcome:
        self._end_if_stuck()
        try:
            return self.limit.run(seconds, lambda: self._judge(case_set, index))
        except OutOfTime:
            return Outcome.OVER_TIME
        except MemoryError:
            return Outcome.OVER_MEMORY
        except Exception:
            return Outcome.GRADER_FAULT

    def _judge(self, case_set: CaseSet, index: int) -> Outcome:
        link = LocalLink(self.module, ())
        link.caller.lets_through = (OutOfTime,)
        check = self._checks[case_set.check]
        failure = CaseSetRun(Conversation(link), case_set, check, self.job.variant).run_one(index)
        return failure.outcome if failure else Outcome.PASSED


def serve(work: Callable[[Child], None]) -> NoReturn:
    """Do the work for the job that arrives on stdin."""
    channel = wire.Channel.from_standard_streams()
    warnings.simplefilter("ignore")
    leave, os._exit = os._exit, sys.exit  # type: ignore[assignment]  # which saves a restart
    try:
        work(Child(pickle.loads(channel.receive()[1]), channel))
        channel.send(wire.STOPPED)
    finally:
        leave(0)
