"""Turns the stored results into the graded folder's tables and pages."""

from dataclasses import dataclass, field
from typing import IO, Any

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.handback.lms_files import LmsFiles
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.marks.changes import Change, record_changes
from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.mark import Mark, make_mark
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.classroom.pages.class_report import ClassReport
from pacgrade.classroom.pages.feedback import student_files, write_student
from pacgrade.classroom.pages.grade_table import grade_row
from pacgrade.classroom.pages.html import makers_digest
from pacgrade.classroom.pages.staff_record import StaffRecord, record_of
from pacgrade.classroom.pages.staff_view import StaffViews, StudentName
from pacgrade.classroom.pages.tally import Tally
from pacgrade.classroom.pages.written_answers import answer_files, write_answers
from pacgrade.classroom.running.plan import Plan
from pacgrade.classroom.similarity.leads import Similarity
from pacgrade.lms.tables import to_csv
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.result import Result


@dataclass
class Summary:
    marks: list[Mark]
    changes: list[Change]
    lead_count: int
    lms_notices: list[str]


@dataclass(kw_only=True)
class Outputs:
    bundle: Bundle
    store: Store
    ledger: Ledger
    files: WrittenFiles
    plan: Plan
    placements: list[Placement]
    lateness: dict[str, Lateness]  # by student
    names: UploadNames
    lms_files: LmsFiles
    shown_hidden: set[str]  # the students whose pages explain hidden checks
    _digests: dict[str, str] = field(default_factory=dict)  # by student: of all that staff see

    def write_pages(self, placements: list[Placement]) -> list[Mark]:
        frozen, marks = self.bundle.frozen(), []
        for placement in placements:
            row = placement.row
            result = self.plan.result(placement.upload.key) if placement.upload else None
            in_canvas = self.lms_files.cell_of(row.member)
            mark = make_mark(placement, result, self.lateness[row.student], frozen, in_canvas)
            marks.append(mark)
            record = record_of(mark, self.names).to_stored()
            self.store.views.put(row.student, record)
            self._digests[row.student] = digest(repr(record), repr(result))
            if not placement.upload and (mark.score is not None or placement.override.excused):
                result = Result(frozen.assignment, "", frozen.points, frozen.show_hidden)
            if result:
                write_student(
                    self.files, mark, result, frozen.title, row.student in self.shown_hidden
                )
            else:
                self._remove(student_files(row.student))
        return marks

    def write_tables(self) -> tuple[list[Mark], list[dict[str, object]]]:
        """A row for every student, graded yet or not. Returns the marks and grades.csv's rows."""
        frozen, marks = self.bundle.frozen(), self.write_pages(self.placements)
        for student in set(self.store.views.names()) - {mark.row.student for mark in marks}:
            self.store.views.remove(student)
        self.store.facts.put("title", frozen.title)
        rows = [grade_row(mark, frozen, self.names) for mark in marks]
        self.files.write_bytes(written.GRADES, to_csv(rows))
        self.lms_files.write_grades(self.files, marks)
        self.store.commit()
        return marks, rows

    def write_all(self, notices: list[str]) -> Summary:
        current = {
            name for placement in self.placements for name in student_files(placement.row.student)
        }
        for placement in self.placements:
            write_answers(self.files, placement, self.ledger)
            current |= answer_files(placement).keys()
        ours = {name for name in self.files.names() if not name.startswith("marking/")}
        self._remove(ours - current - set(written.CLASS_FILES))
        marks, lms_notices = self._write_tables_and_lms_files()
        changes = record_changes(self.store, marks)
        if history := self.store.facts.get("changes", []):
            self.files.write_bytes(written.CHANGES, to_csv(history))
        lead_count = self._write_report([*notices, *lms_notices], history)
        self.store.commit()
        return Summary(marks, changes, lead_count, lms_notices)

    def _write_tables_and_lms_files(self) -> tuple[list[Mark], list[str]]:
        marks, rows = self.write_tables()
        return marks, self.lms_files.write_final(self.files, marks, rows)

    def _write_report(self, notices: list[str], history: list[dict[str, Any]]) -> int:
        """Returns the number of leads on similar submissions."""
        store, frozen = self.store, self.bundle.frozen()
        students = [placement.row.student for placement in self.placements]
        counted = [(each.upload, each.row) for each in self.placements if each.upload]
        similarity = Similarity(self.bundle, store, self.ledger)
        leads = similarity.leads([upload for upload, _ in counted])
        about = {
            "title": frozen.title,
            "questions": [vars(question) for question in frozen.questions],
            "notices": notices,
            "changes": [row for row in history if row["regrade"] == history[-1]["regrade"]],
        }

        def report(target: IO[bytes]) -> None:
            owners = [
                (upload.key, StudentName(row.student, row.member.name or row.student))
                for upload, row in counted
            ]
            records = (StaffRecord.from_stored(store.views.get(student)) for student in students)
            anyone_known = any(placement.row.is_known for placement in self.placements)
            tally = Tally(frozen, scores_only_known=anyone_known)
            maker = ClassReport(StaffViews(store, owners), similarity, tally)
            maker.write(target, records, leads, about)

        each_student = [self._digests[student] for student in students]
        basis = digest(makers_digest(), about, frozen.points, each_student, repr(leads))
        self.files.write_streamed(written.REPORT, basis, report)
        return len(leads)

    def _remove(self, names: set[str] | tuple[str, ...]) -> None:
        for name in names:
            self.files.remove(name)
