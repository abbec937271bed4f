"""The flags on a result whose low score may not be what the student's work deserves."""

import sys
from collections.abc import Iterator

from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.result import Outcome, Result, Status
from pacgrade.runtime.formats.text import first_few
from pacgrade.runtime.submission.compiled import written_definitions
from pacgrade.runtime.submission.newer_python import newer_names
from pacgrade.runtime.submission.submission import Submission


def concerns(result: Result, submission: Submission, bundle: Bundle) -> Iterator[Flag]:
    """For a result that has all the tasks."""
    python = "Python {}.{}".format(*sys.version_info)
    outcomes = {case_set.outcome for case_set in result.case_sets}
    if unfinished := ", ".join(result.unfinished_tasks):
        text = f"The grader failed in {unfinished}, so the score is too low."
        yield Flag(FlagKind.GRADER_FAULT, text)
    if result.status is Status.UNREADABLE:
        text = (
            f"{python} cannot read {result.file}. It has a syntax error, or needs a newer Python."
        )
        yield Flag(FlagKind.UNREADABLE, text)
    elif outcomes == {Outcome.NOT_ATTEMPTED}:
        yield Flag(FlagKind.STUB, f"No task is attempted in {result.file}: it may be the stub.")
    elif Outcome.CRASHED in outcomes:
        sources = [submission.source, *submission.helpers.values()]
        names = {name for each in sources for _, name in newer_names(each, sys.version_info[:2])}
        if names:
            text = f"The code uses {', '.join(sorted(names))}, which the grader's {python} lacks."
            yield Flag(FlagKind.NEWER_PYTHON, text)
    if Outcome.NOT_ATTEMPTED in outcomes:
        yield from _other_tasks(submission, bundle)


def _other_tasks(submission: Submission, bundle: Bundle) -> Iterator[Flag]:
    """As when tasks were swapped between the student's download and this zip."""
    tasks = bundle.frozen().tasks
    asked = {name for task in tasks for name in task.names}
    dropped = bundle.checked_tasks - {task.name for task in tasks} - asked
    defined = written_definitions(submission.source, asked | dropped)
    lacking = sorted(asked - defined.keys())
    answered = sorted(name for name in dropped if defined.get(name))
    if lacking and answered:
        text = (
            f"The file answers {first_few(answered)}, which this zip does not grade, and lacks "
            f"{first_few(lacking)}."
        )
        yield Flag(FlagKind.OTHER_TASKS, text)
