"""What `pacgrade grade` prints."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

import click

from pacgrade.classroom.folder.written import GRADES, OVERRIDES, REPORT
from pacgrade.classroom.marks.changes import shown
from pacgrade.classroom.marks.mark import UNMARKED, Mark
from pacgrade.classroom.marks.override_files import MARKING
from pacgrade.classroom.outputs import Summary
from pacgrade.classroom.pages.feedback import student_files
from pacgrade.runtime.formats.text import counted, printable

MAX_LISTED = 20


def say(text: str) -> None:
    click.echo(printable(text))


@contextmanager
def progress(count: int) -> Iterator[Callable[[], None]]:
    label = f"Grading {count}"
    with click.progressbar(length=count, label=label, show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


def print_summary(summary: Summary, submissions_run: int, out: Path) -> None:
    marks = summary.marks
    statuses = Counter(mark.status for mark in marks).most_common()
    by_status = ", ".join(f"{count:,} {status}" for status, count in statuses)
    text = f"{counted(len(marks), 'student')}: {by_status}."
    known = [mark for mark in marks if mark.row.is_known] or marks
    if scores := [mark.score for mark in known if mark.score is not None]:
        word = "Mean" if len(scores) > 1 else "Score"
        out_of = max(mark.max_score for mark in marks)
        text += f" {word} {round(fmean(scores), 2):g} of {out_of:g}."
    say(f"{text} Ran {counted(submissions_run, 'submission')}.")
    changed = [
        f"{change.student}, {change.task}: {shown(change.before)} -> {shown(change.after)} "
        f"({change.why})"
        for change in summary.changes
    ]
    print_list("Changed (changes.csv)", changed)
    flagged = [f"{_who(mark)}: {' '.join(mark.open_flags)}" for mark in marks if mark.open_flags]
    print_list("Needs a look", flagged)
    if flagged:
        say(f"Answer in {out / OVERRIDES}. To accept a row as it is, put its [code] under settled.")
    if any(mark.status == UNMARKED for mark in marks):
        left = {number for mark in marks if mark.status == UNMARKED for number in mark.unmarked}
        numbers = [each.number for each in marks[0].questions if each.number in left]
        say(f"Mark {', '.join(numbers)} on the pages in {out / MARKING}, or see pacgrade mark.")
    if summary.lead_count:
        say(f"The report has {counted(summary.lead_count, 'lead')} on similar submissions.")
    for notice in summary.lms_notices:
        say(notice)
    say(f"Grades: {out / GRADES}\nReport: {out / REPORT}")


def _who(mark: Mark) -> str:
    """A number alone, as Canvas has it, tells a TA nothing."""
    student, name = mark.row.student, mark.row.member.name
    return f"{student} ({name})" if student.isdigit() and name else student


def print_students(marks: list[Mark], out: Path) -> None:
    for mark in marks:
        score = "" if mark.score is None else f", {mark.score:g} of {mark.max_score:g}"
        _, page = student_files(mark.row.student)
        where = f" Their page: {out / page}" if (out / page).exists() else ""
        say(f"{mark.row.student}: {mark.status}{score}.{where}")


def print_list(title: str, items: list[str]) -> None:
    if items:
        say(f"{title}:")
    for item in items[:MAX_LISTED]:
        say(f"  {item}")
    if len(items) > MAX_LISTED:
        say(f"  and {len(items) - MAX_LISTED:,} more")
