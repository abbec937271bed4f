"""Finds the line that most likely holds the bug behind a failure."""

import math
import sys
from importlib.util import decode_source
from typing import NamedTuple

from pacgrade.runtime.diagnosis.clues import Clue, SearchRequest, most_telling
from pacgrade.runtime.diagnosis.guarded import EditJob, messages
from pacgrade.runtime.formats.result import CaseSetResult, Outcome
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.submission.cells import place_in

SEARCH_MODULE = "pacgrade.runtime.diagnosis.search"
SECONDS = 0.92  # on the clock, which leaves time to end the child within a second


class FaultyLine(NamedTuple):
    place: str
    text: str


def find_faulty_line(session: Session, failed: CaseSetResult) -> FaultyLine | None:
    """For one of the results of a session that has run; None if the search cannot tell."""
    job = search_job(session, failed)
    if not job or sys.platform == "emscripten":  # nothing there could end an edit that hangs
        return None
    try:
        clue = most_telling([Clue(*told) for told in messages(SEARCH_MODULE, job, SECONDS)])
    except Exception:  # such as no process to spare; the result must be shown all the same
        return None
    if not clue:
        return None
    source = job.helpers.get(clue.filename, job.source)
    text = decode_source(source).split("\n")[clue.line - 1]
    return FaultyLine(place_in(clue.filename, source, clue.line), printable(text.strip()))


def search_job(
    session: Session, failed: CaseSetResult, cpu_seconds: float = math.inf
) -> EditJob | None:
    frozen = session.frozen
    failure = next(each.failure for each in session.verdicts if each.result is failed)
    if not frozen.diagnose or not failure or failed.outcome is Outcome.NOT_ATTEMPTED:
        return None
    tasks = {task.name: task for task in frozen.tasks}
    passing_names = [
        name
        for task, results in session.result.by_task().items()
        if all(each.passed for each in results)
        for name in tasks[task].names
    ]
    case_sets = [each for each in tasks[failed.task].case_sets if not each.hidden]
    request = SearchRequest(
        names=tasks[failed.task].names,
        passing_names=passing_names,
        case_sets=sorted(case_sets, key=lambda each: each.name != failed.name),
        shown=(failed.name, failure.index),
        ran_out=failed.outcome in (Outcome.OVER_TIME, Outcome.OVER_MEMORY),
        cpu_seconds=cpu_seconds,
    )
    return EditJob.about(session.bundle, frozen, session.submission, request)
