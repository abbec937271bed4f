"""The graded folder's files for the LMS."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pacgrade.classroom.digests import digest, digest_of_files
from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.handback.feedback_zip import write_zip
from pacgrade.classroom.handback.page_text import page_text
from pacgrade.classroom.handback.recipients import Recipients
from pacgrade.classroom.handback.workbook import to_workbook
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.marks.mark import PENDING, Mark
from pacgrade.classroom.pages.feedback import student_files
from pacgrade.classroom.settings import Settings
from pacgrade.lms import blackboard, brightspace, canvas, moodle_worksheet
from pacgrade.lms.gradebook import EXCUSED, Assignment, Filled, Gradebook, fill
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.text import counted, first_few

_FILES = {
    System.CANVAS: written.CANVAS,
    System.MOODLE: written.MOODLE,
    System.BLACKBOARD: written.BLACKBOARD,
    System.BRIGHTSPACE: written.BRIGHTSPACE,
}
# These take back only a file of their own.
_OWN_FILE_ONLY = {
    System.MOODLE: (moodle_worksheet.find_gradebook, "its grading worksheet"),
    System.BLACKBOARD: (blackboard.find_gradebook, "the Grade Center's download"),
    System.BRIGHTSPACE: (brightspace.find_gradebook, "its export of grades"),
}


class LmsFiles:
    def __init__(self, settings: Settings, frozen: FrozenVariant, ledger: Ledger) -> None:
        self._roster, self._points = settings.roster, frozen.all_points
        origins = [upload.origin for upload in ledger.uploads.values()]
        self._systems = {origin.system for origin in origins}
        titles = {blackboard.title_of(x) for x in origins if x.system is System.BLACKBOARD}
        assignment = Assignment(
            [frozen.title, frozen.assignment, *titles], self._points, settings.canvas_column
        )
        self._book = _gradebook(settings.roster, assignment)
        self._name = _FILES[self._book.system]

    def cell_of(self, member: Member) -> str:
        """The student's grade as the LMS has it."""
        return self._book.grade_of(member)

    def notices(self) -> Iterator[str]:
        """What is known before any grading."""
        book = self._book
        if book.points is None:
            yield f"{self._name} has no scores. {book.notice}"
        elif book.notice:
            yield book.notice
        if book.points not in (None, self._points):
            yield f"{self._name} is scaled to the {book.points:g} points of {book.column}."
        for system, (_, own_file) in _OWN_FILE_ONLY.items():
            if system in self._systems and system is not book.system:
                yield f"To get {_FILES[system]}, pass {own_file} as --roster."

    def write_grades(self, files: WrittenFiles, marks: list[Mark]) -> None:
        files.write_bytes(self._name, self._filled(marks).data)
        outdated = set(_FILES.values()) - {self._name}
        if any(mark.status == PENDING for mark in marks):  # the run may be stopped before the end
            outdated |= {written.WORKBOOK, written.FEEDBACK_ZIP}
        for name in outdated:
            files.remove(name)

    def _filled(self, marks: list[Mark]) -> Filled:
        scores: dict[str, tuple[Member, float | str]] = {}
        for mark in marks:
            row = mark.row
            score = EXCUSED if mark.override.excused else mark.score
            if row.is_known and score is not None:
                name = row.member.name or row.student
                scores[row.student] = replace(row.member, name=name, canvas_id=row.canvas_id), score
        return fill(self._book, scores, self._points)

    def write_final(
        self, files: WrittenFiles, marks: list[Mark], rows: list[dict[str, object]]
    ) -> list[str]:
        """Once every page is written. `rows` are those of grades.csv. Returns notices."""
        makers = digest_of_files(sorted(Path(__file__).parent.glob("*.py")))
        files.write(written.WORKBOOK, digest(makers, rows), lambda: to_workbook(rows))

        def page_of(student: str) -> bytes:
            return files.read(_page_name(student))

        recipients = Recipients(
            marks, self._roster, lambda student: page_text(page_of(student), with_name=False)
        )
        system, parcels = recipients.system, recipients.parcels
        if system and parcels:
            pages = [(vars(each), files.basis_of(_page_name(each.student))) for each in parcels]
            files.write_streamed(
                written.FEEDBACK_ZIP,
                digest(makers, pages),
                lambda target: write_zip(target, parcels, system, page_of),
            )
        else:
            files.remove(written.FEEDBACK_ZIP)
        return [*self._grade_notices(self._filled(marks)), *_feedback_notices(recipients)]

    def _grade_notices(self, filled: Filled) -> Iterator[str]:
        book, name, lms = self._book, self._name, self._book.system.value
        is_its_class = self._roster and self._roster.system is book.system
        if filled.sent and (is_its_class or book.system in self._systems):
            yield f"For {lms}: {name}, with {counted(filled.sent, 'grade')}."
        if names := first_few(filled.replaced):
            yield f"{name} replaces another grade that {lms} has for {names}."
        if names := first_few(filled.not_excused):
            yield f"{name} cannot excuse anyone. Do that in {lms} for {names}."
        if names := first_few(filled.unreachable):
            yield f"Not in {name}, as their row is locked or has no id: {names}."
        if (names := first_few(filled.above_maximum)) and not book.can_exceed:
            yield f"{lms} takes nothing above its maximum, so {name} gives that to {names}."
        elif names and book.system is System.BRIGHTSPACE:
            yield f"Unless the item has Can Exceed, {lms} will give its maximum to {names}."


def _gradebook(roster: Roster | None, assignment: Assignment) -> Gradebook:
    if roster and roster.system in _OWN_FILE_ONLY:
        find_gradebook, _ = _OWN_FILE_ONLY[roster.system]
        return find_gradebook(roster, assignment)
    return canvas.find_gradebook(roster, assignment)


def _page_name(student: str) -> str:
    _, page = student_files(student)
    return page


def _feedback_notices(recipients: Recipients) -> Iterator[str]:
    if not recipients.system:
        return
    lms, name = recipients.system.value, written.FEEDBACK_ZIP
    if recipients.parcels:
        yield f"For {lms}: {name}, with {counted(len(recipients.parcels), 'file')}."
    reasons = {
        f"{lms} has no upload of theirs that can safely take it": recipients.without_a_file,
        "their whole group would see it, and it may not be the same for all": recipients.not_shared,
    }
    for reason, students in reasons.items():
        if students:
            yield (
                f"Not in {name}, since {reason}: {first_few(students, 20)}. "
                f"Hand back their pages from {written.FEEDBACK}/."
            )
