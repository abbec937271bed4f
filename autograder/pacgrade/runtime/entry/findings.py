"""Runs the public checks at home, and looks into the first failure."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacgrade.runtime.entry.dependencies import require
from pacgrade.runtime.entry.picture_offer import confirm_picture
from pacgrade.runtime.entry.server_differences import differences
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback.terminal import first_to_fix
from pacgrade.runtime.formats.frozen import FrozenVariant, Task
from pacgrade.runtime.formats.result import Result
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.judge.verdicts import Verdict
from pacgrade.runtime.submission.compiled import all_imports

if TYPE_CHECKING:
    from pacgrade.runtime.diagnosis.faulty_line import FaultyLine


@dataclass
class Findings:
    result: Result
    to_fix: Verdict | None = None
    faulty_line: "FaultyLine | None" = None


def examine(session: Session, task: Task | None) -> Findings:
    """One task, or all."""
    frozen, submission = session.frozen, session.submission
    imported = all_imports(submission.source, submission.helpers)
    require([name for name in frozen.packages if name in imported], submission.filename)
    session.result.notes += submission.notes
    result = session.run([task.name] if task else None)
    result.notes += differences(submission, frozen)
    if not (failed := first_to_fix(result)):
        return Findings(result)
    from pacgrade.runtime.diagnosis.faulty_line import find_faulty_line

    verdict = next(each for each in session.verdicts if each.result is failed)
    if failed.has_picture:
        confirm_picture(session.bundle, verdict)
    return Findings(result, verdict, find_faulty_line(session, failed))


def find_task(frozen: FrozenVariant, wanted: str) -> Task:
    for task in frozen.tasks:
        spellings = [task.name, *task.names, task.number, task.number.partition(".")[2]]
        if wanted.lower().replace("-", "_") in map(str.lower, spellings):
            return task
    from difflib import get_close_matches

    guesses = get_close_matches(wanted, [task.name for task in frozen.tasks], n=1)
    suggestion = f" Did you mean {guesses[0]}?" if guesses else ""
    listing = "\n".join(f"  {task.number} {task.name}" for task in frozen.tasks)
    raise UserError(f"There is no task {wanted}.{suggestion}\n{listing}")
