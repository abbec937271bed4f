"""The graded folder's files for the LMS."""

from collections.abc import Iterator
from dataclasses import replace

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.handback.workbook import to_workbook
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.settings import Settings
from pacgrade.lms import canvas
from pacgrade.lms.roster import Member
from pacgrade.lms.tables import to_csv
from pacgrade.runtime.formats.frozen import FrozenVariant


class LmsFiles:
    def __init__(self, settings: Settings, frozen: FrozenVariant, ledger: Ledger) -> None:
        self._settings, self._points, self._ledger = settings, frozen.all_points, ledger
        titles = [frozen.title, frozen.assignment]
        self._column = canvas.find_column(
            settings.roster, settings.canvas_column, titles, self._points
        )

    def cell_of(self, member: Member) -> str:
        """The student's grade as the LMS has it."""
        return member.cells.get(self._column.heading, "")

    def write_grades(self, files: WrittenFiles, marks: list[Mark]) -> None:
        rows = canvas.gradebook_rows(_canvas_scores(marks), self._points, self._column)
        files.write_bytes(written.CANVAS, to_csv(rows))

    def write_final(
        self, files: WrittenFiles, marks: list[Mark], rows: list[dict[str, object]]
    ) -> None:
        """Once every page is written. `rows` are those of grades.csv."""
        files.write(written.WORKBOOK, digest(rows), lambda: to_workbook(rows))

    def notices(self) -> Iterator[str]:
        settings, column, points = self._settings, self._column, self._points
        roster = settings.roster
        if column.points is None:
            yield (
                f"canvas.csv has no scores, since the roster gives no Points Possible for "
                f"{column.heading}. Use Canvas's gradebook as it was exported."
            )
        elif column.exists and column.points != points:
            yield f"canvas.csv is scaled to the {column.points:g} points of {column.heading}."
        elif not column.exists and roster and roster.is_canvas:
            yield f"Canvas has no column {column.heading}, so one is added. See --canvas-column."
        elif not column.exists and settings.canvas_column:
            yield f"canvas.csv is out of {points:g}. To scale it, use Canvas's gradebook as roster."


def _canvas_scores(marks: list[Mark]) -> list[tuple[Member, float | str]]:
    scores: list[tuple[Member, float | str]] = []
    for mark in marks:
        row = mark.row
        score = canvas.EXCUSED if mark.override.excused else mark.score
        if row.is_known and score is not None:
            name = row.member.name or row.student
            scores.append((replace(row.member, name=name, canvas_id=row.canvas_id), score))
    return scores
