"""Grades one submission in Gradescope's folders, or tests the image on the reference."""

import json
import sys
from pathlib import Path
from typing import Any

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.feedback.results_json import to_gradescope
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.result import Result
from pacgrade.runtime.isolation.interpreters import Interpreter
from pacgrade.runtime.judge.grader import Grader, failed_result
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.late_policy import Penalty, on_gradescope
from pacgrade.runtime.submission.submission import Submission

_NO_TIMES = "No late penalty was applied: the metadata has no submission time or no due date."


def grade(bundle: Bundle, root: Path, started: Interpreter | None) -> None:
    """Grade `root/submission`. There is a valid result from the start, and after each task."""
    results = root / "results"
    results.mkdir(exist_ok=True)
    secrets = [root / "source", root / "submission", results]
    metadata_file = root / "submission_metadata.json"
    for path in filter(Path.exists, [*secrets, metadata_file]):
        path.chmod(path.stat().st_mode & 0o700)  # all that hides them where Landlock is missing

    penalty, flags = Penalty(), []

    def save(result: Result) -> None:
        document = to_gradescope(result, penalty.apply(result.score), penalty.remarks)
        write_whole(results / "results.json", json.dumps(document).encode())

    try:
        metadata: dict[str, Any] = {}
        if metadata_file.exists():
            metadata = json.loads(metadata_file.read_bytes())
        emails = [user.get("email") or "" for user in metadata.get("users") or []]
        if metadata and bundle.index.late:
            if found := on_gradescope(bundle.index.late, metadata):
                penalty = found
            else:
                flags.append(Flag(FlagKind.NO_TIME, _NO_TIMES))
        with Grader(bundle, secrets, started) as grader:
            save(failed_result(bundle, "The grader stopped during the first task."))
            result = grader.grade_upload(root / "submission", emails, save)
    except Exception as error:
        import traceback

        cause = str(error) if isinstance(error, UserError) else traceback.format_exc()
        result = failed_result(bundle, cause)
    result.flags += flags
    save(result)
    for flag in result.flags:
        print(f"For staff: {flag.text}")  # Gradescope shows the output to staff alone


def self_test(bundle: Bundle, started: Interpreter | None) -> None:
    """Run every check of every variant on its reference."""
    bundle.root.chmod(0o700)
    with Grader(bundle, [], started) as grader:
        for variant in bundle.variants:
            reference = Submission(f"{bundle.assignment}.py", bundle.source(variant, "reference"))
            frozen = bundle.frozen(variant).judging_every_answer()
            result = Session(grader.sandbox, bundle, frozen, reference).run()
            layers = ", ".join(result.layers)
            print(f"The reference scores {result.score:g} on {variant}, under: {layers}.")
            for case_set in result.case_sets:
                if not case_set.passed:
                    sys.exit(f"It fails {case_set.task} here: {case_set.reason}\n{case_set.trace}")
