"""What a finished run leaves for the commands that read a folder without its zip."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.people import Person
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import Question
from pacgrade.runtime.late_policy import Policy

_FACT = "summary"


@dataclass
class LateAttempt:
    """One that slip days could do something for."""

    points: float  # before the penalty
    days: int
    flags: list[str] = field(default_factory=list)  # to raise if it comes to count


@dataclass
class Standing:
    """One student's mark in one folder."""

    person: Person
    status: str
    score: float | None
    max_score: float
    is_known: bool = True
    flags: list[str] = field(default_factory=list)  # the open ones
    late_attempts: list[LateAttempt] = field(default_factory=list)
    adjustment: float = 0.0  # staff's, after the penalty
    upload: str = ""  # its key, which a group shares
    unmarked: dict[str, str] = field(default_factory=dict)  # by question's number: answer's code

    @classmethod
    def of(cls, mark: Mark, others: list[Mark], answers: dict[str, str]) -> "Standing":
        """`others` are the student's other attempts, where the best one counts."""
        upload, override = mark.placement.upload, mark.override
        standing = cls(Person.of(mark.row), mark.status, mark.score, mark.max_score)
        standing.is_known, standing.flags = mark.row.is_known, mark.open_flags
        standing.upload = upload.key if upload else ""
        if override.is_final:
            return standing
        standing.adjustment = override.total.value if override.total else 0.0
        for each in mark, *others:
            if each.lateness.penalty.percent:
                flags = [] if each is mark else _flags_if_it_counts(each)
                attempt = LateAttempt(each.before_penalty, each.lateness.penalty.days, flags)
                standing.late_attempts.append(attempt)
        if answers:
            unmarked = [each for each in mark.questions if each.number in mark.unmarked]
            standing.unmarked = {each.number: answers[each.name] for each in unmarked}
        return standing


def _flags_if_it_counts(mark: Mark) -> list[str]:
    if not mark.override.tasks:
        return mark.open_flags
    text = (
        "With slip days another attempt is best, and staff's points were not given for it. "
        "Name the one that counts in the submission column."
    )
    return [*mark.open_flags, text]


@dataclass(kw_only=True)
class FolderSummary:
    assignment: str
    standings: list[Standing]
    deadline: str = ""
    percent_per_day: float = 0.0
    max_percent: float = 100.0
    removed: list[Person] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    override_files: dict[str, str] = field(default_factory=dict)  # by path: a digest, as read

    @property
    def policy(self) -> Policy:
        return Policy(percent_per_day=self.percent_per_day, max_percent=self.max_percent)

    def save(self, store: Store) -> None:
        store.facts.put(_FACT, asdict(self))

    @classmethod
    def load(cls, store: Store, out: Path) -> "FolderSummary":
        stored = store.facts.get(_FACT)
        if not stored:
            raise UserError(f"The last run into {out} did not finish. Run pacgrade grade again.")
        stored["standings"] = list(map(_standing, stored["standings"]))
        stored["removed"] = [Person(**each) for each in stored["removed"]]
        stored["questions"] = [Question(**each) for each in stored["questions"]]
        return cls(**stored)


def withdraw_summary(store: Store) -> None:
    """Until this run finishes, the last one's marks may no longer hold."""
    store.facts.remove(_FACT)


def _standing(stored: dict[str, Any]) -> Standing:
    stored["person"] = Person(**stored["person"])
    stored["late_attempts"] = [LateAttempt(**each) for each in stored["late_attempts"]]
    return Standing(**stored)
