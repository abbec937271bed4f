"""Lists whose marks differ from those last reported, on which task, by how much and why."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.marks.mark import PENDING, Mark
from pacgrade.classroom.marks.overrides import TOTAL
from pacgrade.classroom.running.result_inputs import CAUSES, NOT_JUDGED
from pacgrade.lms.gradebook import EXCUSED

Reported = dict[str, Any]  # what is kept of a mark until the next run


class Change(NamedTuple):
    student: str
    task: str
    before: float | None
    after: float | None
    why: str

    def as_row(self, regrade: int) -> dict[str, Any]:
        difference = None
        if self.before is not None and self.after is not None:
            difference = round(self.after - self.before, 2)
        student, task, before, after, why = self
        columns = {"student": student, "task": task, "before": before, "after": after}
        return {"regrade": regrade, **columns, "change": difference, "why": why}


def record_changes(store: Store, marks: list[Mark]) -> list[Change]:
    """Returns this run's changes, and adds them to the stored history."""
    changes: list[Change] = []
    gone = set(store.marks.names()) - {mark.row.student for mark in marks}
    for mark in marks:
        if mark.status == PENDING:
            continue
        student, now = mark.row.student, _reported(mark, store)
        before = store.marks.get(student)
        # A row takes the LMS's name for the student once they have handed in there.
        former_names = [
            *mark.row.labels,
            mark.row.member.id,
            mark.row.member.email,
            mark.row.member.name,
        ]
        if not before and (former := next((name for name in former_names if name in gone), None)):
            before = store.marks.get(former)
            store.marks.remove(former)
            gone.remove(former)
        if before and before != now:
            changes += _compare(student, before, now)
        store.marks.put(student, now)
    for student in sorted(gone):
        if (score := store.marks.get(student)["score"]) is not None:
            changes.append(Change(student, TOTAL, score, None, "the row is gone"))
        store.marks.remove(student)
    if changes:
        history = store.facts.get("changes", [])
        regrade = history[-1]["regrade"] + 1 if history else 1
        store.facts.put("changes", history + [change.as_row(regrade) for change in changes])
    return changes


def _reported(mark: Mark, store: Store) -> Reported:
    upload, set_total = mark.placement.upload, mark.override.total
    total: float | str | None = EXCUSED if mark.override.excused else None
    if set_total:
        total = f"{set_total.value:+g}" if set_total.is_relative else set_total.value
    return {
        "earned": mark.earned,
        "by_hand": mark.by_hand,
        "total": total,
        "late": mark.lateness.penalty.percent,
        "score": mark.score,
        "inputs": store.result_inputs.get(upload.key, {}) if upload else {},
    }


def _compare(student: str, before: Reported, now: Reported) -> Iterator[Change]:
    old, new = before["earned"] | before["by_hand"], now["earned"] | now["by_hand"]
    # For a submission that came or went, the total says it all.
    lists_tasks = bool(before["earned"]) == bool(now["earned"])
    causes = []
    for task in old | new:
        why = _causes_in_task(task, before, now)
        if old.get(task) != new.get(task):
            causes += why
        if why and lists_tasks:
            yield Change(student, task, old.get(task), new.get(task), "; ".join(why))
    if before["late"] != now["late"]:
        causes.append(f"the late penalty went from {before['late']:g}% to {now['late']:g}%")
    if before["total"] != now["total"]:
        causes = ["the override changed"]
    if before["score"] != now["score"] or before["total"] != now["total"]:
        why = list(dict.fromkeys(causes)) or ["the grader had failed"]
        yield Change(student, TOTAL, before["score"], now["score"], "; ".join(why))


def _causes_in_task(task: str, before: Reported, now: Reported) -> list[str]:
    was, became = before["earned"].get(task), now["earned"].get(task)
    causes = []
    if was != became:
        causes.append(_cause_of_result(task, before["inputs"], now["inputs"]))
    if before["by_hand"].get(task) != now["by_hand"].get(task):
        causes.append("the override changed")
    elif causes and task in now["by_hand"]:
        causes.append(f"the override is kept (the checks give {shown(became)}, not {shown(was)})")
    return causes


def _cause_of_result(task: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    was, became = old.get("tasks", {}).get(task), new.get("tasks", {}).get(task)
    if NOT_JUDGED in (was, became):
        return "the grader failed" if became == NOT_JUDGED else "the grader had failed"
    differing = [part for part in CAUSES if old.get(part) != new.get(part)]
    if was != became and differing in ([], ["engine"]):
        return "the task's checks changed"
    return CAUSES[differing[0]] if differing else "it was run again"


def shown(score: float | None) -> str:
    return "none" if score is None else f"{score:g}"
