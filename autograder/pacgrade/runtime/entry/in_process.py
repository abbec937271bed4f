"""The public checks in the student's own process, where a debugger can follow them."""

import io
import pickle
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from pacgrade.runtime.entry.work import read_work
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback.terminal import say
from pacgrade.runtime.feedback.wording import explanation, heading
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import CaseSet, Task
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.judge.case_sets import CaseSetRun
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.links import LocalLink
from pacgrade.runtime.judge.second_look import deserves_second_look, look_again
from pacgrade.runtime.judge.verdicts import Verdict, judge_case_set
from pacgrade.runtime.worker.program import Program, Unreadable
from pacgrade.runtime.worker.recursion import run_with_deep_stack

_bundle = cache(Bundle)


@cache
def load_work(folder: Path) -> ModuleType:
    bundle = _bundle(folder)
    try:
        work = read_work(bundle)
    except UserError as error:
        raise Unreadable(str(error)) from None
    sys.path.append(str(folder))  # for helper modules
    program = Program(bundle.assignment, str(folder / work.filename), work.source)
    module, notes = program.load(skip=(), only_definitions=False, announce=lambda _: None)
    for note in [*work.notes, *notes]:
        say(note)
    return module


def public_case_sets(folder: Path) -> dict[str, tuple[Task, CaseSet]]:
    """By the name that pytest shows, which has those of the functions, for its option -k."""
    return {
        "-".join(dict.fromkeys([task.name, *_functions(task, case_set), case_set.name])): (
            task,
            case_set,
        )
        for task in _bundle(folder).frozen().tasks
        for case_set in task.case_sets
    }


def _functions(task: Task, case_set: CaseSet) -> list[str]:
    return sorted({pickle.loads(call)[1] for call in case_set.calls}) or task.names


def _look_again(folder: Path, case_set: CaseSet, verdict: Verdict) -> None:
    """Unseen, since the student has already had this case's output and breakpoints."""
    bundle, work = _bundle(folder), load_work(folder)
    silence = io.StringIO()
    stop_at_breakpoint, sys.breakpointhook = sys.breakpointhook, lambda *args, **keywords: None
    try:
        with redirect_stdout(silence), redirect_stderr(silence):
            link = LocalLink(load_work.__wrapped__(folder), [work.__file__ or ""])
            look_again(link, bundle.frozen(), bundle.checks, case_set, verdict)
    finally:
        sys.breakpointhook, sys.modules[work.__name__] = stop_at_breakpoint, work


def run_case_set(folder: Path, name: str) -> None:
    run_with_deep_stack(lambda: _run_case_set(folder, name))


def _run_case_set(folder: Path, name: str) -> None:
    import bdb

    import pytest

    bundle = _bundle(folder)
    frozen = bundle.frozen()
    task, case_set = public_case_sets(folder)[name]
    try:
        work = load_work(folder)
    except Unreadable as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    link = LocalLink(work, [work.__file__ or ""])
    link.caller.lets_through += (bdb.BdbQuit, pytest.exit.Exception)
    try:
        verdict = judge_case_set(Conversation(link), frozen, bundle.checks, task, case_set)
    except bdb.BdbQuit:
        pytest.exit("Quitting debugger")
    result, failure = verdict.result, verdict.failure
    if result.passed:
        return
    if deserves_second_look(verdict):
        _look_again(folder, case_set, verdict)
    message = "\n".join([heading(result), explanation(result), result.trace])
    if failure and failure.outcome is Outcome.CRASHED and not failure.is_costly:
        # Repeat the case and let its exception out, so that --pdb stops on the student's line.
        print(message, file=sys.stderr)
        link.caller.lets_through += (Exception,)
        run = CaseSetRun(
            Conversation(link), case_set, bundle.checks[case_set.check], frozen.variant
        )
        try:
            run.judge(failure.index)
        except Exception as error:
            trace = error.__traceback__
            while trace and trace.tb_frame.f_code.co_filename != work.__file__:
                trace = trace.tb_next
            raise error.with_traceback(trace) from None
    pytest.fail(message.strip(), pytrace=False)
