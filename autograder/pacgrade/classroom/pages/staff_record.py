"""What a graded folder keeps about one student, so that staff can look them up without the zip."""

from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import PurePath
from typing import Any

from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.classroom.pages.scoring import Scoring, scoring_of, zone_of
from pacgrade.classroom.pages.times import spoken_time
from pacgrade.classroom.pages.written_answers import answer_files
from pacgrade.lms.roster import Member
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.iso_time import parse_time
from pacgrade.runtime.formats.upgrade import upgrade

FORMAT = 1


@dataclass
class Attempt:
    key: str
    name: str  # as overrides take it
    source: str
    submitted: str
    counts: bool


@dataclass
class FlagText:
    kind: str
    text: str
    advice: str = ""
    code: str = ""
    is_settled: bool = False

    @property
    def in_full(self) -> str:
        return " ".join(filter(None, [self.text, self.advice, self.code and f"[{self.code}]"]))


@dataclass
class DecisionText:
    what: str
    value: str
    by: str = ""
    where: str = ""
    note: str = ""


_LISTS = {"attempts": Attempt, "flags": FlagText, "decisions": DecisionText}


@dataclass
class StaffRecord:
    """The results and the code are not in it: the folder has them by the attempts' keys."""

    student: str
    member: Member
    scoring: Scoring
    is_known: bool = True  # false for an upload that is no member's for sure
    labels: list[str] = field(default_factory=list)  # what the uploads call this student
    variant: str = ""
    raw_score: float | None = None
    due: str = ""
    submitted: str = ""
    late_days: int = 0
    attempts: list[Attempt] = field(default_factory=list)  # in the order in which they came
    flags: list[FlagText] = field(default_factory=list)
    decisions: list[DecisionText] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # those that go with no decision
    answers: list[str] = field(default_factory=list)  # paths in the graded folder

    @property
    def name(self) -> str:
        return self.member.name or self.student

    @property
    def other_names(self) -> list[str]:
        """What tells this student from a namesake."""
        member = self.member
        names = [self.student, member.email, member.student_number, member.canvas_id, member.login]
        return [text for text in dict.fromkeys(names) if text and text != self.name]

    @property
    def counted(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.counts), None)

    @property
    def open_flags(self) -> list[FlagText]:
        return [flag for flag in self.flags if not flag.is_settled]

    def to_stored(self) -> dict[str, Any]:
        member = vars(self.member).items()
        stored = {"format": FORMAT, **vars(self), "scoring": self.scoring.to_stored()}
        stored["member"] = {name: value for name, value in member if value and name != "cells"}
        for name in _LISTS:
            stored[name] = [vars(each) for each in stored[name]]
        return stored

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "StaffRecord":
        fields = upgrade(cls, stored)
        if fields.pop("format") > FORMAT:
            raise UserError("A later pacgrade wrote this folder. Upgrade.")
        fields["member"] = Member(**upgrade(Member, fields["member"]))
        fields["scoring"] = Scoring.from_stored(fields["scoring"])
        for name, record in _LISTS.items():
            fields[name] = [record(**upgrade(record, each)) for each in fields[name]]
        return cls(**fields)


def record_of(mark: Mark, names: UploadNames) -> StaffRecord:
    row, lateness, counted = mark.row, mark.lateness, mark.placement.upload
    zone = zone_of(lateness)
    uploads = {each.key: each for each in filter(None, [*row.attempts, counted])}.values()
    attempts = [
        Attempt(
            key=upload.key,
            name=names.of(upload),
            source=_source_of(upload),
            submitted=_time_of(upload, zone),
            counts=bool(counted and counted.key == upload.key),
        )
        for upload in sorted(uploads, key=lambda each: each.import_number)
    ]
    decisions = [
        DecisionText(each.what, each.value, each.by, PurePath(each.where).name, each.note)
        for each in mark.override.decisions
    ]
    noted = {decision.note for decision in decisions}
    return StaffRecord(
        student=row.student,
        member=row.member,
        scoring=scoring_of(mark),
        is_known=row.is_known,
        labels=row.labels,
        variant=mark.variant,
        raw_score=mark.raw_score,
        due=spoken_time(lateness.due, zone) if lateness.due else "",
        submitted=spoken_time(lateness.submitted, zone) if lateness.submitted else "",
        late_days=lateness.penalty.days,
        attempts=attempts,
        flags=[
            FlagText(each.flag.kind.value, each.flag.text, each.advice, each.code, each.is_settled)
            for each in mark.flags
        ],
        decisions=decisions,
        notes=[note for note in mark.override.notes if note not in noted],
        answers=list(answer_files(mark.placement)),
    )


def _source_of(upload: Upload) -> str:
    if upload.by_hand:
        return "added by staff"
    system = upload.origin.system
    return "from a folder of files" if system is System.PLAIN else f"from {system.value}"


def _time_of(upload: Upload, zone: tzinfo | None) -> str:
    if time := parse_time(upload.origin.submitted):
        return spoken_time(time, zone)
    return "marked late" if upload.origin.marked_late else ""
