"""Checks the student's file once, and prints the result."""

import argparse
from difflib import get_close_matches

from pacgrade.runtime.entry.dependencies import require
from pacgrade.runtime.entry.picture_offer import confirm_picture
from pacgrade.runtime.entry.server_differences import differences
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback import terminal
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.submission.compiled import imported_modules
from pacgrade.runtime.submission.submission import Submission


def check_once(sandbox: Sandbox, bundle: Bundle, options: argparse.Namespace) -> int:
    frozen = bundle.frozen()
    only = [_find_task(frozen, options.task)] if options.task else None
    submission = _read_work(bundle)
    imported = [name for name in frozen.packages if name in imported_modules(submission.source)]
    require(imported, submission.filename)
    session = Session(sandbox, bundle, frozen, submission)
    result = session.run(only)
    result.notes += differences(submission, frozen)
    faulty_line = None
    if failed := terminal.first_to_fix(result):
        from pacgrade.runtime.diagnosis.faulty_line import find_faulty_line

        faulty_line = find_faulty_line(session, failed)
    for verdict in session.verdicts:
        if verdict.result is failed and failed.has_picture:
            confirm_picture(bundle, verdict)
    terminal.print_result(result, frozen, focused=bool(only), faulty_line=faulty_line)
    if options.plot:
        from pacgrade.runtime.entry.pictures import draw_failure

        draw_failure(bundle, session.verdicts, opens=not options.watch)
    return 0 if all(case_set.passed for case_set in result.case_sets) else 1


def _find_task(frozen: FrozenVariant, wanted: str) -> str:
    for task in frozen.tasks:
        spellings = [task.name, *task.names, task.number, task.number.partition(".")[2]]
        if wanted.lower().replace("-", "_") in map(str.lower, spellings):
            return task.name
    guesses = get_close_matches(wanted, [task.name for task in frozen.tasks], n=1)
    suggestion = f" Did you mean {guesses[0]}?" if guesses else ""
    listing = "\n".join(f"  {task.number} {task.name}" for task in frozen.tasks)
    raise UserError(f"There is no task {wanted}.{suggestion}\n{listing}")


def _read_work(bundle: Bundle) -> Submission:
    folder, name = bundle.root, f"{bundle.assignment}.py"
    if not (folder / name).is_file():
        raise UserError(
            f"There is no {name} beside check.py. Your answers go in a file of that name."
        )
    ours = {"pacgrade", "checks", *bundle.index.libraries}
    paths = [*folder.glob("*.py"), *folder.glob("*/*.py")]
    files = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    own = {key: path.read_bytes() for key, path in files.items() if key.split("/")[0] not in ours}
    return Submission.among(own, name)
