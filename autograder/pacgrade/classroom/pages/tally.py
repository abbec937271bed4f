"""The report's counts. Each is a selection of students, so that it can lead to their names."""

from dataclasses import dataclass, field
from statistics import fmean, median

from pacgrade.classroom.marks.mark import UNMARKED
from pacgrade.classroom.pages.staff_record import StaffRecord
from pacgrade.classroom.pages.staff_view import StaffView
from pacgrade.runtime.feedback import wording
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import CaseSetResult, Outcome, Result, Status

BINS = 10


@dataclass
class Selection:
    number: int
    title: str
    rows: list[int] = field(default_factory=list)  # places in the table of all students

    def __len__(self) -> int:
        return len(self.rows)


@dataclass
class CheckTally:
    title: str
    passed: Selection
    failed: dict[str, Selection] = field(default_factory=dict)  # by outcome

    @property
    def count(self) -> int:
        return len(self.passed) + sum(map(len, self.failed.values()))


@dataclass
class TaskTally:
    title: str
    passed: Selection
    failed: Selection
    checks: dict[str, CheckTally] = field(default_factory=dict)


@dataclass
class Misconception:
    task: str
    name: str
    hint: str
    students: Selection


@dataclass
class Scores:
    students: Selection
    values: list[float] = field(default_factory=list)

    def add(self, row: int, score: float) -> None:
        self.students.rows.append(row)
        self.values.append(score)

    @property
    def figures(self) -> dict[str, float]:
        values = self.values
        figures = [fmean(values), median(values), min(values), max(values)]
        return dict(zip(["mean", "median", "lowest", "highest"], (round(x, 1) for x in figures)))


@dataclass
class Distribution:
    scores: Scores
    most: float
    bins: list[Selection]

    def add(self, row: int, score: float) -> None:
        self.scores.add(row, score)
        place = int(round(BINS * score / (self.most or 1), 9))
        self.bins[min(place, BINS - 1)].rows.append(row)


class Tally:
    def __init__(self, frozen: FrozenVariant, scores_only_known: bool) -> None:
        self._scores_only_known = scores_only_known
        self.selections: list[Selection] = []
        self.everyone = self.selection("All students")
        self.flagged = self.selection("Need a look")
        self.late = self.selection("Late")
        self.overridden = self.selection("Overridden by staff")
        self.similar = self.selection("In a lead on similar submissions")
        self.ran = self.selection("Their file ran")
        self.final = self._distribution("With a final score", "Score", frozen.all_points)
        self.raw = self._distribution(
            "With points from the checks", "From the checks", frozen.points
        )
        self.left_out = self.selection("Left out of the mean: no sure owner in the class")
        self.statuses: dict[str, Selection] = {}
        self.variants: dict[str, Scores] = {}
        self.sections: dict[str, Scores] = {}
        self.tasks: dict[str, TaskTally] = {}
        self.questions: dict[str, Scores] = {}
        self._misconceptions: dict[tuple[str, str], Misconception] = {}

    def selection(self, title: str) -> Selection:
        """A new one, with nobody in it yet."""
        self.selections.append(Selection(len(self.selections), title))
        return self.selections[-1]

    @property
    def misconceptions(self) -> list[Misconception]:
        return sorted(self._misconceptions.values(), key=lambda each: -len(each.students))

    @property
    def distribution(self) -> Distribution:
        """Final scores say little while most written answers wait."""
        waiting = len(self.statuses.get(UNMARKED, ()))
        return self.raw if waiting > len(self.final.scores.values) else self.final

    def add(self, view: StaffView) -> None:
        row, record, status = len(self.everyone), view.record, view.record.scoring.status
        for selection, belongs in [
            (self.everyone, True),
            (self.flagged, record.open_flags),
            (self.late, record.late_days),
            (self.overridden, view.is_overridden),
            (self.similar, view.leads),
        ]:
            if belongs:
                selection.rows.append(row)
        if status not in self.statuses:
            self.statuses[status] = self.selection(status.capitalize())
        self.statuses[status].rows.append(row)
        if record.is_known or not self._scores_only_known:
            self._add_scores(row, record)
        elif record.scoring.steps:
            self.left_out.rows.append(row)
        if view.result and view.result.status not in (Status.REFUSED, Status.UNREADABLE):
            self._add_result(row, view.result)

    def _distribution(self, title: str, noun: str, most: float) -> Distribution:
        edges = [round(most * at / BINS, 2) for at in range(BINS)]
        ends = [f"to under {edge:g}" for edge in edges[1:]] + ["or more"]
        bins = [self.selection(f"{noun}: {low:g} {end}") for low, end in zip(edges, ends)]
        return Distribution(Scores(self.selection(title)), most, bins)

    def _scores(self, table: dict[str, Scores], name: str, kind: str) -> Scores:
        if name not in table:
            table[name] = Scores(self.selection(f"{kind} {name}"))
        return table[name]

    def _add_scores(self, row: int, record: StaffRecord) -> None:
        scoring = record.scoring
        if scoring.score is not None:
            self.final.add(row, scoring.score)
            if section := record.member.section:
                self._scores(self.sections, section, "Section").add(row, scoring.score)
        if record.raw_score is not None and scoring.status in (Status.GRADED, UNMARKED):
            self.raw.add(row, record.raw_score)
            if record.variant:
                self._scores(self.variants, record.variant, "Variant").add(row, record.raw_score)
        for question in scoring.questions:
            if (points := scoring.by_hand.get(question.name)) is not None:
                title = f"{question.number} {question.name} (of {question.points:g})"
                self._scores(self.questions, title, "Marked in").add(row, points)

    def _add_result(self, row: int, result: Result) -> None:
        """A task that the grader failed on is left out."""
        self.ran.rows.append(row)
        for case_sets in result.by_task().values():
            if not any(each.outcome is Outcome.GRADER_FAULT for each in case_sets):
                self._add_task(row, case_sets)
        hints = {(x.task, x.misconception): x.hint for x in result.case_sets if x.misconception}
        for (task, key), hint in hints.items():
            if (task, key) not in self._misconceptions:
                name = key.replace("_", " ")
                students = self.selection(f"In {task}: {name}")
                self._misconceptions[task, key] = Misconception(task, name, hint, students)
            self._misconceptions[task, key].students.rows.append(row)

    def _add_task(self, row: int, case_sets: list[CaseSetResult]) -> None:
        name = case_sets[0].task
        if name not in self.tasks:
            title = f"{case_sets[0].number} {name}"
            passed, failed = self.selection(f"Passed {title}"), self.selection(f"Failed {title}")
            self.tasks[name] = TaskTally(title, passed, failed)
        task = self.tasks[name]
        (task.passed if all(each.passed for each in case_sets) else task.failed).rows.append(row)
        for case_set in case_sets:
            if case_set.name not in task.checks:
                passed = self.selection(f"Passed {wording.heading(case_set)}")
                task.checks[case_set.name] = CheckTally(wording.title(case_set), passed)
            check, outcome = task.checks[case_set.name], case_set.outcome.value
            if not case_set.passed and outcome not in check.failed:
                title = f"{outcome.capitalize()} in {wording.heading(case_set)}"
                check.failed[outcome] = self.selection(title)
            check.failed.get(outcome, check.passed).rows.append(row)
