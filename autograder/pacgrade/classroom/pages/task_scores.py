"""Each task with its points and checks, for a feedback page or for staff."""

from dataclasses import dataclass, field

from pacgrade.classroom.pages.scoring import Scoring
from pacgrade.runtime.feedback import wording
from pacgrade.runtime.formats.result import CaseSetResult, Outcome, Result, total

FAILED = "failed"  # an outcome that does not say how


@dataclass
class CheckScore:
    title: str
    outcome: str
    points: float
    most: float
    text: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome == Outcome.PASSED.value


@dataclass
class TaskScore:
    number: str
    name: str
    points: float | None  # None until a written question is marked
    most: float | None  # None for a task that only an override names
    remark: str = ""  # why the points are not the sum of the checks
    comment: str = ""
    checks: list[CheckScore] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.number} {self.name}".strip()

    @property
    def amount(self) -> str:
        if self.points is None:
            return f"not marked, worth {self.most:g}"
        return f"{self.points:g}" if self.most is None else f"{self.points:g} of {self.most:g}"

    @property
    def is_plain_pass(self) -> bool:
        """Whether its heading says all that there is to say."""
        return all(check.passed for check in self.checks) and not (self.remark or self.comment)

    @property
    def extent(self) -> str:
        """How much of the points it has: "full", "part", "none" or "open"."""
        if self.points is None:
            return "open"
        if self.points >= (self.most or 0):
            return "full"
        return "part" if self.points else "none"


def task_scores(
    scoring: Scoring, result: Result | None, *, show_hidden: bool, with_traces: bool = False
) -> list[TaskScore]:
    tasks = {}
    for name, case_sets in (result.by_task() if result else {}).items():
        checks = [
            _in_full(each, with_traces) for each in case_sets if show_hidden or not each.hidden
        ]
        if not show_hidden and (hidden := [each for each in case_sets if each.hidden]):
            checks.append(_points_only(hidden))
        earned, most = total(each.points for each in checks), total(each.most for each in checks)
        task = tasks[name] = TaskScore(case_sets[0].number, name, earned, most, checks=checks)
        if name in scoring.by_hand:
            task.points = scoring.by_hand[name]
            task.remark = f"The staff gave {task.points:g}, in place of the checks' {earned:g}."
    for question in scoring.questions:
        points = scoring.by_hand.get(question.name)
        tasks[question.name] = TaskScore(question.number, question.name, points, question.points)
    for name in [*scoring.by_hand, *scoring.comments]:
        task = tasks.setdefault(name, TaskScore("", name, scoring.by_hand.get(name, 0.0), None))
        task.comment = scoring.comments.get(name, "")
    return list(tasks.values())


def _in_full(case_set: CaseSetResult, with_trace: bool) -> CheckScore:
    texts = [wording.explanation(case_set), case_set.trace if with_trace else ""]
    return CheckScore(
        title=wording.title(case_set),
        outcome=case_set.outcome.value,
        points=case_set.score,
        most=case_set.max_score,
        text="\n".join(filter(None, texts)),
    )


def _points_only(hidden: list[CaseSetResult]) -> CheckScore:
    passed = sum(case_set.passed for case_set in hidden)
    return CheckScore(
        title=f"Hidden checks: {passed} of {len(hidden)} passed",
        outcome=Outcome.PASSED.value if passed == len(hidden) else FAILED,
        points=total(case_set.score for case_set in hidden),
        most=total(case_set.max_score for case_set in hidden),
    )
