"""Copies out each student's written answers, for staff to mark."""

from functools import partial

from pacgrade.classroom.folder.written import ANSWERS, WrittenFiles
from pacgrade.classroom.intake.ledger import Ledger, Upload
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.pages.feedback import safe_name


def answer_files(placement: Placement) -> dict[str, tuple[Upload, str]]:
    """By path in the graded folder: the upload that holds each, and its path there."""
    counted, attempts = placement.upload, placement.row.attempts
    # Code that staff added by hand does not displace the answers that came with the attempt.
    same_code = [each for each in attempts if counted and each.code == counted.code]
    candidates = filter(None, [placement.later_documents, counted, placement.timed_by, *same_code])
    uploads = [each for each in candidates if each.documents][:1]
    uploads += [each for each in attempts if each.is_only_documents]
    return {
        f"{ANSWERS}/{safe_name(f'{placement.row.student} - {path}')}": (upload, path)
        for upload in uploads
        for path in upload.documents
    }


def write_answers(files: WrittenFiles, placement: Placement, ledger: Ledger) -> None:
    for name, (upload, path) in answer_files(placement).items():
        files.write(name, upload.key, partial(ledger.document, upload.key, path))
