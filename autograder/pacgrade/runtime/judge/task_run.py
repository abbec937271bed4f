"""Judges the case sets of one task. A function that ends its worker fails only its own checks."""

import time

from pacgrade.runtime.formats.frozen import CaseSet, FrozenVariant, Task
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.links import LoadingLink
from pacgrade.runtime.judge.loading import Loader
from pacgrade.runtime.judge.no_answer import NotRun
from pacgrade.runtime.judge.second_look import deserves_second_look, look_again
from pacgrade.runtime.judge.verdicts import Checks, Verdict, case_set_result, judge_case_set

# A function gets a second try if others took this share of the time that it ran out of.
NOTABLE_SHARE = 0.25
SECOND_LOOK_SHARE = 0.25


class TaskRun:
    """Each function is stopped once at most, which bounds the time that a task can take."""

    def __init__(self, loader: Loader, frozen: FrozenVariant, checks: Checks, task: Task) -> None:
        self._loader, self._frozen, self._checks, self._task = loader, frozen, checks, task
        self._stopped: dict[str, Outcome] = {}
        self._suspects: set[str] = set()
        self._passed: dict[str, set[bytes]] = {}  # cases, by check
        self._link: LoadingLink | None = None
        self._spent: list[tuple[set[str], float]] = []  # in this worker: who was called, how long
        self.cpu_seconds = 0.0

    def verdicts(self) -> list[Verdict]:
        try:
            # Public sets come first, so no hidden case is known while their text is written.
            verdicts = [self._judge(case_set) for case_set in self._task.case_sets]
        finally:
            self._end_worker()
        self._look_again(verdicts)
        return verdicts

    def _look_again(self, verdicts: list[Verdict]) -> None:
        """At the first failure only, since each look costs a worker."""
        first = next((i for i, each in enumerate(verdicts) if deserves_second_look(each)), None)
        if first is None:
            return
        case_set, verdict = self._task.case_sets[first], verdicts[first]
        link = self._loader.load(SECOND_LOOK_SHARE * self._task.seconds)
        if not link:
            return
        try:
            keeps_state = look_again(link, self._frozen, self._checks, case_set, verdict)
        finally:
            link.close()
        for later in verdicts[first + 1 :]:
            if keeps_state and later.result.misconception:
                later.result.misconception = later.result.hint = ""

    def _judge(self, case_set: CaseSet) -> Verdict:
        task = self._task
        if self._stopped.keys() >= set(task.names):
            not_run = NotRun(*next(iter(self._stopped.items())))
            return Verdict(case_set_result(task, case_set, not_run.outcome, str(not_run)))
        self._link = self._link or self._loader.load(task.seconds)
        if not self._link:
            reason = "Not run, since the file's top level keeps ending the process."
            return Verdict(case_set_result(task, case_set, Outcome.CRASHED, reason))
        started = time.perf_counter()
        conversation = Conversation(self._link, self._stopped)
        passed = self._passed.setdefault(case_set.check, set())
        verdict = judge_case_set(
            conversation, self._frozen, self._checks, task, case_set, self._suspects, passed
        )
        if verdict.result.passed:
            passed.update(case_set.cases)
        if verdict.failure and (case_set.hidden or verdict.failure.index < case_set.released):
            self._suspects |= conversation.called
        if not (ended := self._link.ended):
            self._spent.append((conversation.called, time.perf_counter() - started))
            return verdict
        last_called = [step.name for step in conversation.steps if step.owner is None][-1:]
        culprits = last_called or conversation.called or task.names
        by_others = sum(seconds for called, seconds in self._spent if called.isdisjoint(culprits))
        self._end_worker()
        if ended.outcome is Outcome.OVER_TIME and by_others > NOTABLE_SHARE * task.seconds:
            return self._judge(case_set)
        self._stopped.update(dict.fromkeys(culprits, ended.outcome))
        return verdict

    def _end_worker(self) -> None:
        if self._link:
            self._link.close()
            self.cpu_seconds += self._link.cpu_seconds
        self._link, self._spent = None, []
