"""Staff's decisions: scores set by hand, extensions, owners, and flags that are settled."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from pacgrade.classroom.digests import digest
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.override_files import DECISIONS
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.lms.tables import Row, bare
from pacgrade.lms.times import read_time
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant, Question, Task

TOTAL = "total"
MAX_EXTRA_DAYS = 1000


class Points(NamedTuple):
    value: float
    is_relative: bool  # written with a sign: so many more than were earned

    def applied_to(self, earned: float) -> float:
        return max(0.0, round(earned + self.value, 2)) if self.is_relative else self.value


class Decision(NamedTuple):
    what: str  # a task's or a question's name, TOTAL, or a column such as "extra_days"
    value: str  # as typed
    by: str  # "" if the row does not say
    where: str  # "FILE, row N"
    note: str  # for staff only


class GivenTime(NamedTuple):
    time: datetime
    decision: Decision
    attempt: Upload | None  # if the row names the one that it is for
    is_of_submission: bool  # the same row says which upload counts


@dataclass
class Override:
    """All that is decided for one student."""

    tasks: dict[str, Points] = field(default_factory=dict)
    total: Points | None = None
    excused: bool = False
    extra_days: float = 0.0
    deadline: datetime | None = None
    times: list[GivenTime] = field(default_factory=list)  # of handing in
    submission: Upload | Enrolment | None = None  # a row stands for whichever upload counts for it
    settled: set[str] = field(default_factory=set)  # the codes of flags
    notes: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # for the student, by task or TOTAL
    decisions: list[Decision] = field(default_factory=list)
    marked_answers: dict[str, set[str]] = field(default_factory=dict)  # by question: their codes
    # By task, or by "total", "submitted" and so on: the last import before it was decided.
    decided_after: dict[str, int] = field(default_factory=dict)

    @property
    def is_final(self) -> bool:
        """Whether the score no longer depends on any upload."""
        return self.excused or bool(self.total and not self.total.is_relative)


class Overrides:
    def __init__(
        self,
        class_list: ClassList,
        frozen: FrozenVariant,
        zone: tzinfo | None,
        first_seen: dict[str, int],
        last_import: int,
    ) -> None:
        """`first_seen` is from the last run. Any other decision was made after `last_import`."""
        self.by_row: dict[Enrolment, Override] = {}
        self.first_seen: dict[str, int] = {}
        self.conflicts: list[tuple[Enrolment, str]] = []
        self.names = UploadNames(class_list.uploads)
        self._class_list = class_list
        self._frozen = frozen
        self._zone = zone
        self._seen_before = first_seen
        self._last_import = last_import
        self._said: dict[tuple[Enrolment, str], tuple[Any, Decision]] = {}

    def of(self, row: Enrolment) -> Override:
        return self.by_row.get(row) or Override()

    def take(self, row: Row, student: Enrolment, is_in_sheet: bool) -> None:
        where, cells = row.where, row.fields
        is_remark = cells["comment"] or (is_in_sheet and cells["note"])
        if cells["task"] and not (cells["score"] or is_remark):
            raise UserError(f"{where} changes nothing. Give it a score.")
        if cells["attempt"] and (cells["score"] or not cells["submitted"]):
            raise UserError(
                f"{where}: attempt only says which attempt the time in submitted is for. "
                "To make one count, use the submission column."
            )
        if not (is_remark or any(cells[name] for name in DECISIONS)):
            raise UserError(f"{where} changes nothing. Give it one of {', '.join(DECISIONS)}.")
        override = self.by_row.setdefault(student, Override())
        if cells["note"] and cells["note"] not in override.notes:
            override.notes.append(cells["note"])
        override.settled.update(re.findall(r"\w+", cells["settled"].lower()))
        if cells["settled"]:
            override.decisions.append(_decision(row, "settled", cells["settled"]))
        if cells["score"]:
            self._take_score(row, student, override)
        if cells["comment"]:
            self._take_comment(row, override)
        if cells["extra_days"]:
            override.extra_days = _number(
                where, cells["extra_days"].removeprefix("+"), MAX_EXTRA_DAYS, "days"
            )
            self._decide(row, student, "extra_days", override.extra_days)
        if cells["deadline"]:
            override.deadline = read_time(cells["deadline"], self._zone, where)
            self._decide(row, student, "deadline", override.deadline)
        if cells["submitted"]:
            self._take_time(row, student, override)
        if cells["submission"]:
            override.submission = self._submission(row, student)
            self._decide(row, student, "submission", override.submission)

    def _take_score(self, row: Row, student: Enrolment, override: Override) -> None:
        where, text = row.where, row.fields["score"]
        if task := self._task(where, row.fields["task"]):
            override.tasks[task.name] = _points(where, text, task.points)
            if isinstance(task, Question) and (code := row.fields["answer"].lower()):
                override.marked_answers.setdefault(task.name, set()).add(code)
            self._decide(row, student, task.name, override.tasks[task.name])
        elif bare(text) in ("ex", "excused"):
            override.excused = True
            self._decide(row, student, TOTAL, "excused")
        else:
            override.total = _points(where, text, self._frozen.all_points)
            self._decide(row, student, TOTAL, override.total)

    def _take_time(self, row: Row, student: Enrolment, override: Override) -> None:
        text, name = row.fields["submitted"], row.fields["attempt"]
        time = read_time(text, self._zone, row.where)
        decision = _decision(row, "submitted", f"{text} for {name}" if name else text)
        attempt = self._attempt(row, student) if name else None
        override.decisions.append(decision)
        override.times.append(GivenTime(time, decision, attempt, bool(row.fields["submission"])))
        if not attempt:
            last_import = self._decided_after(student, "submitted", str(time))
            earlier = override.decided_after.get("submitted", 0)
            override.decided_after["submitted"] = max(earlier, last_import)

    def _attempt(self, row: Row, student: Enrolment) -> Upload:
        name = row.fields["attempt"]
        named = self._uploads_named(row, student, "attempt")
        uploads = [each for each in named if each in student.attempts]
        if len(uploads) != 1:
            choices = "; ".join(map(self.names.of, student.attempts)) or "none"
            raise UserError(
                f"{row.where}: {name} is not one attempt of {student.student}, who has: {choices}."
            )
        return uploads[0]

    def _take_comment(self, row: Row, override: Override) -> None:
        task, comment = self._task(row.where, row.fields["task"]), row.fields["comment"]
        about = task.name if task else TOTAL
        if not row.fields["score"]:
            override.decisions.append(_decision(row, "comment", comment))
        earlier = override.comments.get(about, "")
        if comment not in earlier.split("\n"):
            override.comments[about] = f"{earlier}\n{comment}".strip()

    def _decide(self, row: Row, student: Enrolment, what: str, value: Any) -> None:
        is_score = isinstance(value, Points) or what == TOTAL
        decision = _decision(row, what, row.fields["score" if is_score else what])
        self.by_row[student].decisions.append(decision)
        earlier, first = self._said.setdefault((student, what), (value, decision))
        subject = f"score for {row.fields['task']}" if is_score and what != TOTAL else what
        if earlier != value:
            text = (
                f"{row.where} gives {student.student} another {subject} than {first.where}: "
                f"{_value_and_author(decision)}, not {_value_and_author(first)}. Keep one."
            )
            self.conflicts.append((student, text))
        elif first.where != row.where and isinstance(value, Points) and value.is_relative:
            text = (
                f"{row.where} and {first.where} both adjust the {subject} of {student.student}. "
                "Keep one, with their sum if both are meant."
            )
            self.conflicts.append((student, text))
        spelling = row.fields[what].casefold() if what == "submission" else str(value)
        self.by_row[student].decided_after[what] = self._decided_after(student, what, spelling)

    def _decided_after(self, student: Enrolment, what: str, value: str) -> int:
        member = student.member
        key = digest(member.email or member.id or member.name or student.student, what, value)
        return self.first_seen.setdefault(key, self._seen_before.get(key, self._last_import))

    def _task(self, where: str, text: str) -> Task | Question | None:
        """None stands for the total."""
        if bare(text) in ("", TOTAL):
            return None
        tasks: list[Task | Question] = [*self._frozen.tasks, *self._frozen.questions]
        for task in tasks:
            if bare(text) == bare(task.name):
                return task
        numbered = [task for task in tasks if _could_be_number(text, task)]
        if len(numbered) == 1:
            return numbered[0]
        if numbered:
            choices = " or ".join(f"{task.name} ({task.number})" for task in numbered)
            raise UserError(
                f"{where}: in a spreadsheet, {text} could be {choices}. Give the task's name."
            )
        names = ", ".join(task.name for task in tasks)
        raise UserError(f"{where}: there is no task {text}. There are: {names}.")

    def _uploads_named(self, row: Row, student: Enrolment, column: str) -> list[Upload]:
        uploads = self.names.find(row.fields[column])
        # A namesake that arrived later does not unsettle what staff meant.
        decided_after = self._decided_after(student, column, row.fields[column].casefold())
        return [each for each in uploads if each.import_number <= decided_after] or uploads

    def _submission(self, row: Row, student: Enrolment) -> Upload | Enrolment:
        text = row.fields["submission"]
        uploads = self._uploads_named(row, student, "submission")
        if len({(each.code, each.origin.submitted) for each in uploads}) == 1:
            return uploads[0]
        if uploads:
            choices = " or ".join(map(self.names.of, uploads))
            raise UserError(f"{row.where}: {text} fits several submissions. Is it {choices}?")
        rows = [
            each for each in self._class_list.rows if each.student.casefold() == text.casefold()
        ]
        rows = [each for each in rows or self._class_list.fitting(text) if each.attempts]
        if len(rows) != 1:
            raise UserError(
                f"{row.where}: {text} is not one submission. Copy its name from grades.csv."
            )
        return rows[0]


def _could_be_number(text: str, task: Task | Question) -> bool:
    """A spreadsheet saves 2.10 as 2.1, or as 2,1."""
    if isinstance(task, Question):
        return bare(text) == bare(task.number)
    return text.replace(",", ".") in (task.number, task.number.rstrip("0"))


def _decision(row: Row, what: str, value: str) -> Decision:
    return Decision(what, value, row.fields["by"], row.where, row.fields["note"])


def _value_and_author(decision: Decision) -> str:
    return f"{decision.value} ({decision.by})" if decision.by else decision.value


def _points(where: str, text: str, most: float) -> Points:
    text = unicodedata.normalize("NFKC", text)  # an East Asian keyboard types wide digits
    sign = {"+": 1, "-": -1, "−": -1}.get(text[0])
    if sign:
        return Points(sign * round(_number(where, text[1:].strip(), most, "points"), 2), True)
    return Points(round(_number(where, text, most, "points"), 2), False)


def _number(where: str, text: str, most: float, unit: str) -> float:
    """With a decimal point or comma. In 1,000 the comma could be either, so it is refused."""
    if re.fullmatch(r"(\d+\.?|\d*\.\d+|\d*,\d\d?)([eE][+-]?\d\d?)?", text):
        value = float(text.replace(",", "."))
        if value <= most:
            return value
    raise UserError(f"{where}: {text} is not a number of {unit} from 0 to {most:g}.")
