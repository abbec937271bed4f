"""All that staff see of one student. The report and `pacgrade show` both draw it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.ledger import stored_contents
from pacgrade.classroom.marks.mark import PENDING
from pacgrade.classroom.pages.staff_record import Attempt, DecisionText, StaffRecord
from pacgrade.classroom.pages.task_scores import TaskScore, task_scores
from pacgrade.classroom.similarity.leads import stored_leads
from pacgrade.classroom.similarity.source_text import text_of
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.result import Result
from pacgrade.runtime.formats.text import counted, first_few
from pacgrade.runtime.submission.upload import MAX_OTHER_NAMES, Contents

MAX_SHOWN_BYTES = 300_000  # of an attempt's files, apart from the one that was graded
MAX_NAMED = 5


class StudentName(NamedTuple):
    student: str
    name: str


@dataclass
class CodeFile:
    path: str
    source: bytes
    is_graded: bool
    is_shown: bool  # or else it is only named

    @property
    def text(self) -> str:
        return text_of(self.source)


@dataclass
class AttemptView:
    attempt: Attempt
    files: list[CodeFile]
    remarks: list[str]
    raw_score: float | None  # when it last ran, if it ever did

    @property
    def about(self) -> str:
        attempt = self.attempt
        parts = [attempt.source, attempt.submitted]
        if not attempt.counts:
            ran = self.raw_score is not None
            parts.append(
                f"the checks gave {self.raw_score:g} when it last ran" if ran else "never run"
            )
        return " · ".join(filter(None, parts))

    def file(self, path: str) -> CodeFile:
        """By its path, or the end of that."""
        fits = [file for file in self.files if file.path == path]
        fits = fits or [file for file in self.files if file.path.endswith(f"/{path}")]
        if len(fits) != 1:
            paths = first_few([file.path for file in fits or self.files], 20) or "no Python file"
            raise UserError(f"{path} is not one file of {self.attempt.name}, which has {paths}.")
        return fits[0]


@dataclass
class Company:
    """Other students, of whom only the first few are named."""

    named: list[StudentName]
    count: int

    @property
    def rest(self) -> str:
        more = self.count - len(self.named)
        return f" and {more:,} more" if more else ""


@dataclass
class LeadView:
    number: int  # in the report, from 1
    percent: int
    others: Company


@dataclass
class StaffView:
    record: StaffRecord
    result: Result | None
    tasks: list[TaskScore]
    attempts: list[AttemptView]
    teammates: Company
    leads: list[LeadView]
    changes: list[dict[str, Any]]

    def attempt(self, text: str | None) -> AttemptView | None:
        """By its number or name. With neither, it is the one that counts."""
        if text is None:
            return next((each for each in self.attempts if each.attempt.counts), None)
        by_name = {each.attempt.name: each for each in self.attempts}
        by_number = {str(number): each for number, each in enumerate(self.attempts, 1)}
        if found := (by_name | by_number).get(text):
            return found
        names = first_few([f"{n} ({each.attempt.name})" for n, each in by_number.items()], 20)
        raise UserError(
            f"{self.record.student} has no attempt {text}. They have {names or 'none'}."
        )

    @property
    def notes(self) -> list[str]:
        """What the grader told the student about the file as a whole."""
        return self.result.notes if self.result else []

    def subject_of(self, decision: DecisionText) -> str:
        """A task has its number, and any other column its name."""
        titles = (task.title for task in self.tasks if task.name == decision.what)
        return next(titles, decision.what)

    @property
    def is_overridden(self) -> bool:
        """To mark a written question, to comment or to settle a flag is not to override."""
        routine = {"comment", "settled", *(each.name for each in self.record.scoring.questions)}
        return any(decision.what not in routine for decision in self.record.decisions)

    @property
    def facts(self) -> list[tuple[str, str]]:
        record, member = self.record, self.record.member
        late = f" ({counted(record.late_days, 'day')} late)" if record.late_days else ""
        facts = [
            ("Status", record.scoring.status),
            ("Section", member.section),
            ("Group", member.group),
            ("Variant", record.variant),
            ("Due", record.due),
            ("Handed in", record.submitted + late),
        ]
        return [(label, text) for label, text in facts if text]


class StaffViews:
    def __init__(
        self,
        store: Store,
        owners: Iterable[tuple[str, StudentName]],
        contents_of: Callable[[str], Contents] | None = None,
    ) -> None:
        """`owners` has the key of each upload that counts, with a student for whom it does."""
        self._store = store
        self._contents_of = contents_of or partial(stored_contents, store)
        self.owners: dict[str, list[StudentName]] = {}
        for key, person in owners:
            self.owners.setdefault(key, []).append(person)
        self._changes: dict[str, list[dict[str, Any]]] = {}
        for change in store.facts.get("changes", []):
            self._changes.setdefault(change["student"], []).append(change)
        self._leads: dict[str, list[tuple[int, int, list[StudentName]]]] = {}
        for number, lead in enumerate(stored_leads(store), 1):
            keys = [key for side in lead.sides for key in side]
            people = self.owners_of(keys)
            for key in keys:
                self._leads.setdefault(key, []).append((number, lead.percent, people))

    def owners_of(self, keys: Iterable[str]) -> list[StudentName]:
        return [person for key in keys for person in self.owners.get(key, [])]

    def of(self, record: StaffRecord) -> StaffView:
        key = record.counted.key if record.counted else ""
        results = {each.key: self._result(each.key) for each in record.attempts}
        if record.scoring.status == PENDING:
            results[key] = None  # what is stored is from before
        result, team = results.get(key), self.owners.get(key, [])
        return StaffView(
            record=record,
            result=result,
            tasks=task_scores(record.scoring, result, show_hidden=True, with_traces=True),
            attempts=[self._attempt(each, results[each.key]) for each in record.attempts],
            teammates=_without(team, [StudentName(record.student, record.name)] if team else []),
            leads=[
                LeadView(number, percent, _without(people, team))
                for number, percent, people in self._leads.get(key, [])
            ],
            changes=self._changes.get(record.student, []),
        )

    def _result(self, key: str) -> Result | None:
        stored = self._store.results.get(key)
        return Result.from_stored(stored) if stored else None

    def _attempt(self, attempt: Attempt, result: Result | None) -> AttemptView:
        contents, graded = self._contents_of(attempt.key), result.file if result else ""
        files, room = [], MAX_SHOWN_BYTES
        for path in sorted(contents.sources, key=lambda path: (path != graded, path.count("/"))):
            source, is_graded = contents.sources[path], path == graded
            is_shown = is_graded or len(source) <= room
            if is_shown and not is_graded:
                room -= len(source)
            files.append(CodeFile(path, source, is_graded, is_shown))
        remarks = [contents.refusal] if contents.refusal else []
        remarks += [f"{path} {why}." for path, why in contents.unread.items()]
        if others := [path for path in contents.others if path not in contents.sources]:
            among = "Other files include" if len(others) >= MAX_OTHER_NAMES else "Other files:"
            remarks.append(f"{among} {', '.join(others)}")
        return AttemptView(attempt, files, remarks, result.score if result else None)


def _without(people: list[StudentName], own: list[StudentName]) -> Company:
    """`own` are all among `people`."""
    first = [person for person in people[: MAX_NAMED + len(own)] if person not in own]
    return Company(first[:MAX_NAMED], len(people) - len(own))
