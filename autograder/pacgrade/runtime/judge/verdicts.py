"""Judges one case set, and explains its first failure."""

import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import islice

from pacgrade.kit import Wrong
from pacgrade.kit.answers import Misshapen
from pacgrade.runtime.formats.frozen import CaseSet, FrozenVariant, Task
from pacgrade.runtime.formats.result import CaseSetResult, Outcome, Result
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.isolation.launchers import SandboxFailure
from pacgrade.runtime.judge import transcript
from pacgrade.runtime.judge.case_sets import MAX_FAILURES, CaseSetRun, Failure
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.hints import choose_hint
from pacgrade.runtime.judge.misconceptions import recognise
from pacgrade.runtime.judge.no_answer import NotRun
from pacgrade.runtime.judge.proxies import is_exception
from pacgrade.runtime.judge.shapes import reason_with_place

Checks = Mapping[str, Callable[..., None]]


@dataclass
class Verdict:
    result: CaseSetResult
    failure: Failure | None = None


def case_set_result(
    task: Task, case_set: CaseSet, outcome: Outcome, reason: str = ""
) -> CaseSetResult:
    return CaseSetResult(
        task=task.name,
        number=task.number,
        name=case_set.name,
        title=case_set.title,
        hidden=case_set.hidden,
        max_score=case_set.points,
        outcome=outcome,
        reason=reason,
    )


def blank_result(frozen: FrozenVariant, reason: str, outcome: Outcome) -> Result:
    """A result in which every case set has this outcome."""
    return Result(
        assignment=frozen.assignment,
        variant=frozen.name,
        max_score=frozen.points,
        show_hidden=frozen.show_hidden,
        written_points=frozen.written_points,
        case_sets=[
            case_set_result(task, case_set, outcome, reason)
            for task in frozen.tasks
            for case_set in task.case_sets
        ],
    )


def grader_fault(task: Task, case_set: CaseSet) -> Verdict:
    """For the exception being handled."""
    reason = "The grader failed here, through no fault of yours. Staff will look at it."
    result = case_set_result(task, case_set, Outcome.GRADER_FAULT, reason)
    result.trace = traceback.format_exc()
    return Verdict(result)


def judge_case_set(
    conversation: Conversation,
    frozen: FrozenVariant,
    checks: Checks,
    task: Task,
    case_set: CaseSet,
    suspects: Collection[str] = (),
    passed: Collection[bytes] = (),
) -> Verdict:
    """`suspects` are the functions that failed an earlier case set on a released case.

    `passed` are the cases of this check's earlier case sets that were passed whole.
    """
    if ended := conversation.link.ended:
        reason = f"Not run, since an earlier check of this task ended it ({ended.outcome.value})."
        return Verdict(case_set_result(task, case_set, ended.outcome, reason))
    try:
        run = CaseSetRun(conversation, case_set, checks[case_set.check], frozen.variant)
        failing = run.failures(passed=passed)
        if first := next(failing, None):
            failures, misconception = [first], ""
            # The misconceptions of this set all pass the earlier ones, so a suspect has none.
            if conversation.called.isdisjoint(suspects):
                failures = [first, *islice(failing, MAX_FAILURES - 1)]
                misconception = recognise(failures, case_set)
            return Verdict(_explain(run, failures, frozen, task, misconception), first)
    except NotRun as reason:
        return Verdict(case_set_result(task, case_set, reason.outcome, str(reason)))
    except conversation.link.lets_through:
        raise
    except SandboxFailure:
        raise  # the worker is gone, so it is for the session to try the task again
    except Exception:
        conversation.batch.finish()
        return grader_fault(task, case_set)
    result = case_set_result(task, case_set, Outcome.PASSED)
    result.printed = run.printed
    return Verdict(result)


def _explain(
    run: CaseSetRun, failures: list[Failure], frozen: FrozenVariant, task: Task, misconception: str
) -> CaseSetResult:
    first, case_set = failures[0], run.case_set
    reason = printable(reason_with_place(run, first))
    result = case_set_result(task, case_set, first.outcome, reason)
    result.printed = transcript.printed(first.steps)
    if first.outcome is not Outcome.NOT_ATTEMPTED:
        result.call = transcript.tell(first.steps)
        result.paste = transcript.paste(first.steps, frozen.assignment)
        result.misconception = misconception
        result.hint = choose_hint(run, failures, task, misconception)
        is_released = first.index < case_set.released
        result.has_picture = case_set.has_sketch and is_released and _can_be_drawn(first)
    return result


def _can_be_drawn(failure: Failure) -> bool:
    is_well_formed = isinstance(failure.error, Wrong) and not isinstance(failure.error, Misshapen)
    return is_well_formed and not any(is_exception(step.answer) for step in failure.steps)
