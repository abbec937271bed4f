"""One student's term: slip days first, then the lowest are dropped, then the weighted mean."""

from dataclasses import dataclass, field

from pacgrade.classroom.marks.mark import EXCUSED, MISSING
from pacgrade.classroom.marks.summary import LateAttempt, Standing
from pacgrade.classroom.term.common_ids import why_not_listed
from pacgrade.classroom.term.folders import Folder
from pacgrade.classroom.term.joining import Student
from pacgrade.runtime.late_policy import Policy


@dataclass(kw_only=True)
class Rules:
    weights: dict[str, float]  # by folder
    drop_lowest: int = 0
    never_dropped: set[str] = field(default_factory=set)
    slip_days: int = 0


@dataclass
class Totals:
    percent: float | None = None
    scores: dict[str, float | str] = field(default_factory=dict)  # by folder; or why there is none
    slip_days: dict[str, int] = field(default_factory=dict)  # by folder, where any were spent
    missing: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def totals_of(student: Student, folders: list[Folder], rules: Rules) -> Totals:
    totals = Totals(flags=list(student.flags))
    shares: dict[str, float] = {}  # of full marks, in the folders that count
    is_complete = student.is_known
    for folder in folders:
        name, standing = folder.name, student.standings.get(folder.name)
        counts = rules.weights[name] > 0
        totals.flags += [f"{name}: {flag}" for flag in (standing.flags if standing else [])]
        if standing and standing.status == EXCUSED:
            totals.scores[name] = "EX"
        elif standing and (standing.score is not None or standing.status == MISSING):
            days_left = rules.slip_days - sum(totals.slip_days.values()) if counts else 0
            score = _take_score(totals, folder, standing, days_left)
            if counts and standing.max_score:
                shares[name] = score / standing.max_score
        elif student.is_known:
            totals.scores[name] = standing.status if standing else "not listed"
            if counts:
                totals.flags.append(f"{name}: {_why_no_score(student, folder)}")
                is_complete = False
    if not student.is_known:
        totals.flags.append("It is not known whose work this is, so it counts for nobody.")
    elif is_complete and not shares:
        totals.flags.append("Excused from all that counts.")
    elif is_complete:
        totals.dropped = _lowest(shares, rules)
        kept = {name: rules.weights[name] for name in shares if name not in totals.dropped}
        weighted = sum(weight * shares[name] for name, weight in kept.items())
        totals.percent = round(100 * weighted / sum(kept.values()), 2)
    return totals


def _why_no_score(student: Student, folder: Folder) -> str:
    if standing := student.standings.get(folder.name):
        return f"No score yet ({standing.status})."
    return why_not_listed(student.person, folder.id_kinds)


def _take_score(totals: Totals, folder: Folder, standing: Standing, days_left: int) -> float:
    """Spends the fewest slip days that give the highest score within reach."""
    score, spent, flags = standing.score or 0.0, 0, []
    most_needed = max((each.days for each in standing.late_attempts), default=0)
    for days in range(1, min(days_left, most_needed) + 1):
        for attempt in standing.late_attempts:
            with_days = _score(attempt, days, folder.summary.policy, standing.adjustment)
            if with_days > score:
                score, spent, flags = with_days, days, attempt.flags
    totals.scores[folder.name] = score
    totals.flags += [f"{folder.name}: {flag}" for flag in flags]
    if spent:
        totals.slip_days[folder.name] = spent
    if standing.score is None:
        totals.missing.append(folder.name)
    return score


def _score(attempt: LateAttempt, slip_days: int, policy: Policy, adjustment: float) -> float:
    penalty = policy.penalty_for(max(0, attempt.days - slip_days))
    return max(0.0, round(penalty.apply(attempt.points) + adjustment, 2))


def _lowest(shares: dict[str, float], rules: Rules) -> list[str]:
    """Of equal ones the heaviest goes first. One score always stays."""
    droppable = [name for name in shares if name not in rules.never_dropped]
    droppable.sort(key=lambda name: (round(shares[name], 9), -rules.weights[name]))
    return droppable[: min(rules.drop_lowest, len(shares) - 1)]
