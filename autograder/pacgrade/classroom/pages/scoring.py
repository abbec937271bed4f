"""How a score came about, step by step. It holds nothing that the student may not see."""

from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.mark import EXCUSED, MISSING, UNMARKED, Mark
from pacgrade.classroom.marks.overrides import TOTAL, Points
from pacgrade.classroom.pages.times import spoken_duration, spoken_time
from pacgrade.runtime.formats.frozen import Question
from pacgrade.runtime.formats.result import total
from pacgrade.runtime.formats.text import counted


@dataclass
class Step:
    """The steps' points add up to the score."""

    text: str
    points: float | None  # None where they cannot be known yet
    detail: str = ""


@dataclass
class Scoring:
    status: str
    score: float | None
    max_score: float
    steps: list[Step] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    by_hand: dict[str, float] = field(default_factory=dict)  # by task or question
    questions: list[Question] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # by task or question
    comment: str = ""  # on the whole

    @property
    def headline(self) -> str:
        if self.score is not None:
            return f"{self.score:g} of {self.max_score:g}"
        headlines = {UNMARKED: "No final score yet", EXCUSED: "Excused", MISSING: "No score"}
        return headlines.get(self.status, "No score yet")

    @property
    def amounts(self) -> list[str]:
        """The steps' points as a column to add up."""
        texts = []
        for at, step in enumerate(self.steps):
            sign = "+" if at and step.points else ""
            texts.append("" if step.points is None else f"{step.points:{sign}g}".replace("-", "−"))
        return texts

    def to_stored(self) -> dict[str, Any]:
        steps, questions = list(map(vars, self.steps)), list(map(vars, self.questions))
        return {**vars(self), "steps": steps, "questions": questions}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Scoring":
        steps = [Step(**each) for each in stored["steps"]]
        questions = [Question(**each) for each in stored["questions"]]
        return cls(**{**stored, "steps": steps, "questions": questions})


def scoring_of(mark: Mark) -> Scoring:
    comments = dict(mark.override.comments)
    comment = comments.pop(TOTAL, "")
    scoring = Scoring(
        status=mark.status,
        score=mark.score,
        max_score=mark.max_score,
        remarks=list(mark.explanations),
        by_hand=mark.by_hand,
        questions=mark.questions,
        comments=comments,
        comment=comment,
    )
    if mark.override.excused:
        scoring.remarks = mark.remarks
    elif mark.raw_score is not None or mark.score is not None:
        scoring.steps = _steps(mark)
    return scoring


def zone_of(lateness: Lateness) -> tzinfo | None:
    """The clock on which all of a student's times are given."""
    return lateness.zone or (lateness.due.tzinfo if lateness.due else None)


def _steps(mark: Mark) -> list[Step]:
    first = "Points from the checks" if mark.raw_score is not None else "No file was graded."
    steps = [Step(first, total(mark.earned.values()))]
    written = {question.name for question in mark.questions}
    for task, points in mark.by_hand.items():
        if task not in written:
            earned = mark.earned.get(task, 0.0)
            detail = f"The checks gave {earned:g}." if task in mark.earned else ""
            steps.append(
                Step(f"The staff set {task} to {points:g}.", total([points, -earned]), detail)
            )
    if written:
        steps.append(_written_step(mark, written))
    so_far, set_total = mark.before_penalty, mark.override.total
    if mark.lateness.penalty.days and not mark.override.is_final:
        steps.append(_late_step(mark))
        so_far = mark.after_penalty
    if set_total:
        steps.append(_total_step(mark, set_total, so_far))
    return steps


def _written_step(mark: Mark, written: set[str]) -> Step:
    given = [points for name, points in mark.by_hand.items() if name in written]
    detail = ""
    if mark.unmarked and not mark.override.is_final:
        detail = f"The staff have not yet marked {', '.join(mark.unmarked)}."
    return Step("Written questions", total(given) if given else None, detail)


def _late_step(mark: Mark) -> Step:
    lateness, penalty = mark.lateness, mark.lateness.penalty
    text = " ".join(penalty.remarks) or f"Late by {counted(penalty.days, 'day')}, at no cost."
    details = []
    if lateness.submitted and lateness.due:
        zone = zone_of(lateness)
        extended = ", with your extension" if mark.override.extra_days else ""
        details += [
            f"Due {spoken_time(lateness.due, zone)}{extended}.",
            f"Handed in {spoken_time(lateness.submitted, zone)},",
            f"{spoken_duration(lateness.submitted - lateness.due)} later.",
        ]
    grace = f" after {lateness.grace_minutes:g} minutes of grace" if lateness.grace_minutes else ""
    details.append(f"Each day begun{grace} counts.")
    if mark.score is None:
        return Step(text, None, " ".join(details))
    taken = total([mark.before_penalty, -mark.after_penalty])
    if penalty.percent:
        details.append(f"{penalty.percent:g}% of {mark.before_penalty:g} is {taken:g}.")
    return Step(text, total([-taken]), " ".join(details))


def _total_step(mark: Mark, set_total: Points, before: float) -> Step:
    change = None if mark.score is None else total([mark.score, -before])
    if set_total.is_relative:
        detail = "A score stops at 0." if before + set_total.value < 0 else ""
        return Step(f"The staff changed the total by {set_total.value:+g}.", change, detail)
    detail = f"That takes the place of {before:g}"
    detail += ", and no late penalty applies." if mark.lateness.penalty.percent else "."
    return Step(f"The staff set the total to {set_total.value:g}.", change, detail)
