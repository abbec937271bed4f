"""From what a student handed in to a result: find the file, pick the variant, grade it."""

from collections.abc import Sequence
from pathlib import Path

from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.result import Outcome, Result, Status
from pacgrade.runtime.isolation.interpreters import Interpreter
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.judge.concerns import concerns
from pacgrade.runtime.judge.session import Progress, Session
from pacgrade.runtime.judge.verdicts import blank_result
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.choice import Refused, choose
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.submission.upload import read_upload


class Grader:
    """Keep one for many submissions, since it holds the warm process. `secrets`: see `Sandbox`."""

    def __init__(
        self, bundle: Bundle, secrets: Sequence[Path] | None, started: Interpreter | None = None
    ) -> None:
        self.bundle = bundle
        everything = None if secrets is None else [bundle.root, *secrets]
        self.sandbox = Sandbox(bundle.index.packages, everything, started)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.sandbox.close()

    def grade_upload(
        self, path: Path, emails: Sequence[str] = (), progress: Progress | None = None
    ) -> Result:
        """Grade a .py file, a folder or a zip."""
        try:
            submission = choose(read_upload(path), self.bundle)
        except Refused as refusal:
            return self.refuse(str(refusal), emails)
        result = self.grade(submission, emails, progress)
        result.flags += concerns(result, submission, self.bundle)
        return result

    def grade(
        self,
        submission: Submission,
        emails: Sequence[str] = (),
        progress: Progress | None = None,
        only: Sequence[str] | None = None,
    ) -> Result:
        declared, assigned = submission.declared_variant, self._assigned(emails)
        if not assigned and declared not in self.bundle.variants:
            return self.refuse(
                "The grader cannot tell which variant you were given. Put back the line "
                'VARIANT = "…" as it stood in your download.',
                emails,
            )
        frozen = self.bundle.frozen(assigned or declared)
        session = Session(self.sandbox, self.bundle, frozen, submission)
        result = session.result
        result.notes += submission.notes
        result.flags += submission.flags
        if not assigned:
            text = (
                f"{_unassigned_submitter(emails)}: graded on {declared}, which the file declares."
            )
            result.flags.append(Flag(FlagKind.VARIANT_UNASSIGNED, text))
        if declared not in ("", frozen.name):
            result.notes.append(
                f"This file was written for variant {declared}, but yours is {assigned}, and it "
                f"was graded as {assigned}. The mathematics differs: start from your own download."
            )
            text = f"The file declares {declared}; {assigned} was assigned."
            result.flags.append(Flag(FlagKind.VARIANT_MISMATCH, text))
        elif frozen.seed_digest and submission.declared_seed not in ("", frozen.seed_digest):
            result.notes.append(
                f"This file was written for another {frozen.name} than the one that it was graded "
                "as. If it is from your own download for this term, tell the staff."
            )
            text = f"The file is for the {frozen.name} of another seed than this zip's."
            result.flags.append(Flag(FlagKind.VARIANT_MISMATCH, text))
        session.run(only, progress)
        if is_notebook(submission.path):  # it has no check.py, and draws the case unasked
            for case_set in result.case_sets:
                case_set.has_picture = False
        return result

    def refuse(self, reason: str, emails: Sequence[str] = ()) -> Result:
        variant = self._assigned(emails)
        frozen = self.bundle.frozen(variant)
        result = blank_result(frozen, "Not run: see the note above.", Outcome.NOT_ATTEMPTED)
        result.status = Status.REFUSED
        result.variant = variant
        result.notes = [reason]
        result.flags = [Flag(FlagKind.NOT_GRADED, f"Not graded. {reason}")]
        return result

    def _assigned(self, emails: Sequence[str]) -> str:
        variant_by_email = self.bundle.index.variant_by_email
        if not variant_by_email:
            return self.bundle.variants[0]
        if len(emails) != 1:
            return ""
        return variant_by_email.get(emails[0].strip().lower(), "")


def _unassigned_submitter(emails: Sequence[str]) -> str:
    if len(emails) > 1:
        return "A group"
    return "A submitter who is not on the roster" if emails else "A submitter with no email"


def failed_result(bundle: Bundle, cause: str) -> Result:
    """For a submission on which the grader gave no result at all."""
    reason = "The grader did not reach this check."
    result = blank_result(bundle.frozen(), reason, Outcome.GRADER_FAULT)
    result.status = Status.GRADER_FAULT
    result.flags = [Flag(FlagKind.GRADER_FAULT, cause)]
    return result
