"""report.html: one offline file with the whole class, made one student at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Any

from markupsafe import Markup

from pacgrade.classroom.marks.mark import EXCUSED, PENDING, UNMARKED
from pacgrade.classroom.pages.feedback import student_files
from pacgrade.classroom.pages.html import macro, render_into
from pacgrade.classroom.pages.packed_texts import PackedTexts
from pacgrade.classroom.pages.staff_record import FlagText, StaffRecord
from pacgrade.classroom.pages.staff_view import StaffView, StaffViews, StudentName
from pacgrade.classroom.pages.tally import Selection, Tally
from pacgrade.classroom.similarity.fingerprints import MAX_CHARACTERS
from pacgrade.classroom.similarity.leads import Lead, Similarity
from pacgrade.runtime.formats.flags import FlagKind

_HEADINGS = {
    FlagKind.GRADER_FAULT: "The grader failed",
    FlagKind.NOT_GRADED: "No file could be graded",
    FlagKind.UNREADABLE: "Python cannot read the file",
    FlagKind.NEWER_PYTHON: "The file needs a newer Python",
    FlagKind.BROKEN_CELL: "A cell of the notebook is broken",
    FlagKind.STUB: "The file may be the stub",
    FlagKind.SEVERAL_FILES: "The work may be in another file",
    FlagKind.TOP_LEVEL: "The file's top level failed",
    FlagKind.VARIANT_UNASSIGNED: "No variant was assigned",
    FlagKind.VARIANT_MISMATCH: "The file is for another variant",
    FlagKind.OTHER_TASKS: "The file answers other tasks",
    FlagKind.NO_TIME: "No time of handing in",
    FlagKind.MARKED_LATE: "Marked late, with no time",
    FlagKind.NO_ZONE: "The penalty depends on the time zone",
    FlagKind.EARLY_EXTENSION: "An extension ends before the deadline",
    FlagKind.NO_OWNER: "An upload has no sure owner",
    FlagKind.MAY_BE_THEIRS: "Another upload may be theirs",
    FlagKind.NO_FILE: "A file may be missing from the download",
    FlagKind.GROUP_CHANGED: "The group changed",
    FlagKind.WHICH_ATTEMPT: "Which attempt counts is unsure",
    FlagKind.STALE_DOWNLOAD: "The download is out of date",
    FlagKind.EXTENDED_IN_LMS: "Extended in the LMS",
    FlagKind.DRAFT: "The LMS has it as a draft",
    FlagKind.OVERRIDE_IN_DOUBT: "An override is in doubt",
    FlagKind.EXCUSED_IN_LMS: "Excused in the LMS",
}


@dataclass
class FlagGroup:
    """The open flags of one kind."""

    students: Selection
    flags: list[tuple[StudentName, FlagText]] = field(default_factory=list)

    @property
    def advice(self) -> str:
        """What to do about them all; "" if each has its own advice."""
        advice = {flag.advice for _, flag in self.flags}
        return advice.pop() if len(advice) == 1 else ""


class ClassReport:
    def __init__(self, views: StaffViews, similarity: Similarity, tally: Tally) -> None:
        self._views = views
        self._similarity = similarity
        self._tally = tally
        self._pages = PackedTexts("pages")
        self._code = PackedTexts("code")
        self._flag_groups: dict[str, FlagGroup] = {}
        self._settled: list[tuple[StudentName, FlagText]] = []
        self._places: dict[str, int] = {}  # by student: in the table

    def write(
        self,
        target: IO[bytes],
        records: Iterable[StaffRecord],
        leads: list[Lead],
        about: dict[str, Any],
    ) -> None:
        rows = [self._row(self._views.of(record)) for record in records]
        statuses = self._tally.statuses
        values = {
            "rows": rows,
            "tally": self._tally,
            "flag_groups": sorted(self._flag_groups.values(), key=lambda each: len(each.flags)),
            "statuses": sorted(statuses.items(), key=lambda each: -len(each[1])),
            "settled": self._settled,
            "unmarked": statuses.get(UNMARKED),
            "pending": statuses.get(PENDING),
            "leads": list(self._leads(leads)),
            "stub_lines": self._code.add("\n".join(self._similarity.stub_lines())),
            "known": self._places,
            "selections": [[each.title, each.rows] for each in self._tally.selections],
            "packs": chain(self._pages.packs(), self._code.packs()),
        }
        render_into("report.html", values | about, target)

    def _row(self, view: StaffView) -> Markup:
        """Takes the student in, and returns their row of the table."""
        record = view.record
        place = self._places[record.student] = len(self._places)
        self._tally.add(view)
        for flag in record.flags:
            self._add_flag(place, StudentName(record.student, record.name), flag)
        scoring = record.scoring
        has_page = view.result or scoring.score is not None or scoring.status == EXCUSED
        feedback = student_files(record.student)[1] if has_page else ""
        page = macro("student.html", "page")(view, feedback, self._code.add)
        return macro("student.html", "row")(view, self._pages.add(str(page)))

    def _add_flag(self, place: int, person: StudentName, flag: FlagText) -> None:
        if flag.is_settled:
            self._settled.append((person, flag))
            return
        if flag.kind not in self._flag_groups:
            heading = _HEADINGS.get(FlagKind(flag.kind), flag.kind.capitalize())
            self._flag_groups[flag.kind] = FlagGroup(self._tally.selection(heading))
        group = self._flag_groups[flag.kind]
        group.flags.append((person, flag))
        if place not in group.students.rows[-1:]:
            group.students.rows.append(place)

    def _leads(self, leads: list[Lead]) -> Iterator[dict[str, Any]]:
        owners_of = self._views.owners_of
        for number, (lead, passages) in enumerate(zip(leads, self._similarity.passages(leads)), 1):
            sides = [owners_of(side) for side in lead.sides]
            students = self._tally.selection(f"In lead {number} on similar submissions")
            students.rows = [self._places[person.student] for side in sides for person in side]
            others = [
                {**self._side(key), "passages": shared}
                for key, shared in zip(lead.compared, passages)
            ]
            shown = {"number": number, "lead": lead, "sides": sides, "students": students}
            page = macro("lead.html", "page")(shown, self._side(lead.sides[0][0]), others)
            yield {**shown, "address": self._pages.add(str(page))}

    def _side(self, key: str) -> dict[str, Any]:
        files = self._similarity.files(key)
        is_cut = sum(map(len, files.values())) > MAX_CHARACTERS
        return {
            "owners": self._views.owners_of([key]),
            "files": [(path, self._code.add(text)) for path, text in files.items()],
            "remark": f"Only the first {MAX_CHARACTERS:,} characters were compared."
            if is_cut
            else "",
        }
