"""Copies out each student's written answers, for staff to mark."""

from functools import partial

from pacgrade.classroom.folder.written import ANSWERS, WrittenFiles
from pacgrade.classroom.intake.ledger import Ledger, Upload
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.upload_names import TAG_LENGTH
from pacgrade.classroom.pages.feedback import safe_name


def answer_files(placement: Placement) -> dict[str, tuple[Upload, str]]:
    """By path in the graded folder: the upload that holds each, and its path there."""
    files = {}
    for upload in [*placement.answer_uploads, *placement.earlier_answers.values()]:
        owner = placement.row.student
        if upload in placement.earlier_answers.values():
            owner += f" - earlier {upload.key[:TAG_LENGTH]}"
        for path in upload.documents:
            files[f"{ANSWERS}/{safe_name(f'{owner} - {path}')}"] = upload, path
    return files


def write_answers(files: WrittenFiles, placement: Placement, ledger: Ledger) -> None:
    for name, (upload, path) in answer_files(placement).items():
        files.write(name, upload.key, partial(ledger.document, upload.key, path))
