"""A staff view as lines for a terminal. No user's text can steer it."""

from collections.abc import Iterator
from textwrap import indent
from typing import Any

from click import style

from pacgrade.classroom.lookup.student import Found
from pacgrade.classroom.marks.changes import shown
from pacgrade.classroom.pages.scoring import Scoring
from pacgrade.classroom.pages.staff_view import AttemptView, Company, StaffView
from pacgrade.classroom.pages.task_scores import TaskScore
from pacgrade.runtime.formats.text import without_controls
from pacgrade.runtime.submission.cells import MARKER as CELL_MARKER
from pacgrade.runtime.submission.cells import is_notebook

_PARTIAL = (
    "An earlier pacgrade wrote this folder, and did not keep every attempt and decision. "
    "Run pacgrade grade on it for the whole view."
)
_SIGNS = {
    "full": ("✓", "green"),
    "part": ("✗", "red"),
    "none": ("✗", "red"),
    "open": ("?", "yellow"),
}


def view_lines(found: Found) -> Iterator[str]:
    view, record = found.view, found.view.record
    yield _line(f"{record.name}: {record.scoring.headline}", bold=True)
    if record.other_names:
        yield _line(" · ".join(record.other_names), dim=True)
    facts = [("Assignment", found.title), *view.facts]
    facts += [("Same upload", _names(view.teammates))] if view.teammates.count else []
    yield from (_line(f"{label + ':':<13}{text}", 2) for label, text in facts)
    if found.is_partial:
        yield _line(_PARTIAL, fg="yellow")
    sections = {
        "Needs a look": [_line(flag.in_full, 2, fg="yellow") for flag in record.open_flags],
        "How the score came about": _scoring(record.scoring),
        "Decisions by staff": _decisions(view),
        "Tasks": _tasks(view),
        "Written answers": [_line(path, 2) for path in record.answers],
        "Similar submissions": [
            _line(f"Lead {lead.number}, {lead.percent}% alike, with {_names(lead.others)}", 2)
            for lead in view.leads
        ],
        "Settled flags": [_line(flag.text, 2) for flag in record.flags if flag.is_settled],
        "Changes": [_line(_change(change), 2) for change in view.changes],
        "Attempts": _attempts(view),
    }
    for heading, lines in sections.items():
        if listed := list(lines):
            yield from ["", _line(heading, bold=True), *listed]


def code_lines(shown_attempt: AttemptView, has_colour: bool) -> Iterator[str]:
    for file in shown_attempt.files:
        yield from ["", _line(f"{file.path}, in {shown_attempt.attempt.name}", bold=True)]
        if not file.is_shown:
            yield _line(f"It has {len(file.source):,} bytes. To print it, name it with --file.", 2)
            continue
        text = without_controls(file.text)
        lines = (_highlighted(text) if has_colour else text).removesuffix("\n").split("\n")
        number = 0
        for plain, line in zip(text.split("\n"), lines):
            # The grader's messages count a notebook's lines within each cell.
            starts_cell = is_notebook(file.path) and plain.startswith(CELL_MARKER)
            number = 0 if starts_cell else number + 1
            margin = f"{number or '':>5}"
            yield f"{style(margin, dim=True)}  {line}"


def _highlighted(text: str) -> str:
    from pygments import highlight
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers.python import PythonLexer

    return str(highlight(text, PythonLexer(stripnl=False), TerminalFormatter()))


def _line(text: str, depth: int = 0, **styles: Any) -> str:
    lines = indent(without_controls(text), " " * depth).split("\n")
    return "\n".join(style(line, **styles) if styles else line for line in lines)


def _names(company: Company) -> str:
    return "; ".join(person.student for person in company.named) + company.rest


def _comment(text: str, depth: int) -> Iterator[str]:
    if text:
        yield _line(f"Comment for the student: {text}", depth, fg="cyan")


def _scoring(scoring: Scoring) -> Iterator[str]:
    if len(scoring.steps) > 1:
        for step, amount in zip(scoring.steps, scoring.amounts):
            yield _line(f"{amount:>7}  {step.text}")
            if step.detail:
                yield _line(step.detail, 9, dim=True)
        if scoring.score is not None:
            yield _line(f"{scoring.score:>7g}  Score", bold=True)
    yield from (_line(remark, 2) for remark in scoring.remarks)
    yield from _comment(scoring.comment, 2)


def _decisions(view: StaffView) -> Iterator[str]:
    for decision in view.record.decisions:
        by = f", by {decision.by}" if decision.by else ""
        where = f" ({decision.where})" if decision.where else ""
        yield _line(f"{view.subject_of(decision)}: {decision.value}{by}{where}", 2)
        if decision.note:
            yield _line(f"Staff note: {decision.note}", 4)
    yield from (_line(f"Staff note: {note}", 2) for note in view.record.notes)


def _tasks(view: StaffView) -> Iterator[str]:
    yield from (_line(note, 2, fg="yellow") for note in view.notes)
    for task in view.tasks:
        sign, colour = _SIGNS[task.extent]
        yield _line(f"{sign} {task.title}: {task.amount}", 2, fg=colour)
        if not task.is_plain_pass:
            yield from _task_details(task)


def _task_details(task: TaskScore) -> Iterator[str]:
    if task.remark:
        yield _line(task.remark, 6, fg="yellow")
    yield from _comment(task.comment, 6)
    for check in task.checks:
        amount = f"{check.points:g} of {check.most:g}"
        if check.passed:
            yield _line(f"✓ {check.title}: {amount}", 6, dim=True)
        else:
            yield _line(f"✗ {check.title}: {amount}, {check.outcome}", 6, fg="red")
        if check.text:
            yield _line(check.text, 10)


def _change(change: dict[str, Any]) -> str:
    scores = f"{shown(change['before'])} -> {shown(change['after'])}"
    return f"Regrade {change['regrade']}, {change['task']}: {scores} ({change['why']})"


def _attempts(view: StaffView) -> Iterator[str]:
    if not view.attempts:
        yield _line("Nothing was handed in.", 2)
    for number, each in enumerate(view.attempts, 1):
        counts = " (counts)" if each.attempt.counts else ""
        yield _line(f"{number}. {each.attempt.name}{counts}: {each.about}", 2)
        yield from (_line(remark, 5, dim=True) for remark in each.remarks)
