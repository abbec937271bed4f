"""Turns the stored results into the graded folder's tables and pages."""

from dataclasses import dataclass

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
from pacgrade.classroom.pages.class_report import Tally, report_values
from pacgrade.classroom.pages.feedback import student_files, write_student
from pacgrade.classroom.pages.grade_table import grade_row
from pacgrade.classroom.pages.html import makers_digest, render
from pacgrade.classroom.pages.written_answers import answer_files, write_answers
from pacgrade.classroom.running.plan import Plan
from pacgrade.classroom.similarity.leads import find_leads
from pacgrade.lms.tables import to_csv
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.result import Result


@dataclass
class Summary:
    marks: list[Mark]
    changes: list[Change]
    lead_count: int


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

    def write_pages(self, placements: list[Placement], tally: Tally | None = None) -> list[Mark]:
        frozen, marks = self.bundle.frozen(), []
        for placement in placements:
            row = placement.row
            result = self.plan.result(placement.upload.key) if placement.upload else None
            in_canvas = self.lms_files.cell_of(row.member)
            mark = make_mark(placement, result, self.lateness[row.student], frozen, in_canvas)
            marks.append(mark)
            if result and tally:
                tally.add(result)
            if not placement.upload and (mark.score is not None or placement.override.excused):
                result = Result(frozen.assignment, "", frozen.points, frozen.show_hidden)
            if result:
                write_student(
                    self.files, mark, result, frozen.title, row.student in self.shown_hidden
                )
            else:
                self._remove(student_files(row.student))
        return marks

    def write_tables(self, tally: Tally | None = None) -> list[Mark]:
        """A row for every student, graded yet or not."""
        frozen, marks = self.bundle.frozen(), self.write_pages(self.placements, tally)
        rows = [grade_row(mark, frozen, self.names) for mark in marks]
        self.files.write_bytes(written.GRADES, to_csv(rows))
        self.lms_files.write_grades(self.files, marks)
        self.store.commit()
        return marks

    def write_all(self, notices: list[str]) -> Summary:
        current = {
            name for placement in self.placements for name in student_files(placement.row.student)
        }
        for placement in self.placements:
            write_answers(self.files, placement, self.ledger)
            current |= answer_files(placement).keys()
        self._remove(set(self.files.names()) - current - set(written.CLASS_FILES))
        marks = self.write_tables(tally := Tally())
        changes = record_changes(self.store, marks)
        if history := self.store.facts.get("changes", []):
            self.files.write_bytes(written.CHANGES, to_csv(history))
        uploads = {
            placement.upload.key: placement.upload
            for placement in self.placements
            if placement.upload
        }
        leads, lead_count = find_leads(list(uploads.values()), self.bundle, self.store, self.ledger)
        frozen = self.bundle.frozen()
        values = {
            **report_values(marks, tally, leads, frozen.all_points),
            "title": frozen.title,
            "notices": notices,
            "lead_count": lead_count,
            "changes": [row for row in history if row["regrade"] == history[-1]["regrade"]],
        }
        basis = digest(makers_digest(), values)
        self.files.write(written.REPORT, basis, lambda: render("report.html", values))
        self.store.commit()
        return Summary(marks, changes, lead_count)

    def _remove(self, names: set[str] | tuple[str, ...]) -> None:
        for name in names:
            self.files.remove(name)
