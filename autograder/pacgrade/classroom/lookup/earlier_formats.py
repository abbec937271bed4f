"""Staff records for a folder of format 1 or 2, which kept none: from grades.csv and the store."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pacgrade.classroom.folder.store import JsonTable, Store
from pacgrade.classroom.folder.written import GRADES
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Upload, stored_contents
from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.mark import EXCUSED, Mark
from pacgrade.classroom.marks.overrides import TOTAL, Decision, Override, Points
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.classroom.migration import contents_in_format_1, origin_in_format_1
from pacgrade.classroom.pages.staff_record import FlagText, StaffRecord, record_of
from pacgrade.lms.roster import Member
from pacgrade.lms.tables import bare, read_tables
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.flags import FlagKind
from pacgrade.runtime.formats.iso_time import parse_time
from pacgrade.runtime.formats.result import total
from pacgrade.runtime.late_policy import Penalty
from pacgrade.runtime.submission.upload import Contents

_NEEDED = ["student", "name", "id", "email", "status", "max_score", "late_days", "submission"]
_OTHERS = ["submitted", "due", "variant", "notes", "flags", "settled", "other_attempts"]
_NO_MARK: dict[str, Any] = {"earned": {}, "by_hand": {}, "total": None, "late": 0, "score": None}


class EarlierFolder:
    def __init__(self, out: Path, store: Store) -> None:
        self._store = store
        self._rows = _grade_rows(out / GRADES)
        self.students = list(self._rows)
        self._uploads = {upload.key: upload for upload in self._stored_uploads()}
        self._names = UploadNames(self._uploads.values())
        self._options = store.facts.get("options", {})

    def contents(self, key: str) -> Contents:
        if self._store.stored_format == 1:
            return contents_in_format_1(JsonTable(self._store.database, "sources").get(key))
        return stored_contents(self._store, key)

    def record(self, student: str) -> StaffRecord:
        cells = self._rows[student]
        flags = [
            FlagText(FlagKind.OTHER.value, cells[column], is_settled=column == "settled")
            for column in ("flags", "settled")
            if cells[column]
        ]
        return replace(record_of(self._mark(cells), self._names), flags=flags)

    def _stored_uploads(self) -> Iterator[Upload]:
        if self._store.stored_format != 1:
            ledger = self._store.ledger
            return (Upload.from_stored(ledger.get(key)) for key in ledger.names())
        table = JsonTable(self._store.database, "uploads")
        return (Upload(key, origin_in_format_1(table.get(key)), 0) for key in table.names())

    def _mark(self, cells: dict[str, str]) -> Mark:
        """The points are the store's, which no spreadsheet has touched."""
        reported = self._store.marks.get(cells["student"], _NO_MARK)
        member = Member(name=cells["name"], email=cells["email"], student_number=cells["id"])
        others = [
            upload
            for name in cells["other_attempts"].split("; ")
            for upload in self._names.find(name)
        ]
        row = Enrolment(member, is_known=True, student=cells["student"], attempts=others)
        counted = next(iter(self._names.find(cells["submission"])), None)
        lateness = Lateness(
            submitted=parse_time(cells["submitted"]),
            due=parse_time(cells["due"]),
            penalty=Penalty(round(_number(cells["late_days"])), reported["late"]),
            grace_minutes=self._options.get("grace_minutes", 0),
        )
        return Mark(
            placement=Placement(row, _override(reported, cells), counted),
            lateness=lateness,
            status=cells["status"],
            max_score=_number(cells["max_score"]),
            questions=[],
            variant=cells["variant"],
            earned=reported["earned"],
            raw_score=total(reported["earned"].values()) if reported["earned"] else None,
            score=reported["score"],
        )


def _grade_rows(path: Path) -> dict[str, dict[str, str]]:
    advice = "An earlier pacgrade wrote this folder. Run pacgrade grade on it once."
    if not path.is_file():
        raise UserError(f"{path} is gone. {advice}")
    headings = {column: bare(column) for column in [*_NEEDED, *_OTHERS]}
    table = read_tables(path, headings, advice).tables[0]
    if lacking := [column for column in _NEEDED if column not in table.fields]:
        raise UserError(f"{path} has lost its column {lacking[0]}. {advice}")
    return {row.fields["student"]: row.fields for row in table.rows}


def _number(cell: str) -> float:
    if not re.fullmatch(r"\d+([.,]\d+)?", cell):
        raise UserError(f"{GRADES} has been edited: {cell!r} is not a number.")
    return float(cell.replace(",", "."))


def _override(reported: dict[str, Any], cells: dict[str, str]) -> Override:
    override = Override(
        excused=cells["status"] == EXCUSED, notes=list(filter(None, [cells["notes"]]))
    )
    decided = {task: f"{points:g}" for task, points in reported["by_hand"].items()}
    override.tasks = {task: Points(points, False) for task, points in reported["by_hand"].items()}
    if (set_total := reported["total"]) is not None:
        is_text = isinstance(set_total, str)  # "EX", or points with a sign
        decided[TOTAL] = set_total if is_text else f"{set_total:g}"
        if not override.excused:
            override.total = Points(float(set_total), is_relative=is_text)
    override.decisions = [Decision(what, value, "", "", "") for what, value in decided.items()]
    return override
