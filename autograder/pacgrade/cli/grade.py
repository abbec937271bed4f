"""`pacgrade grade`."""

import math
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from pacgrade.cli.options import EXISTING_FILE, course_option


def _finite(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a number.")
    return value


def _only_one(
    context: click.Context, option: click.Parameter, paths: tuple[Path, ...]
) -> Path | None:
    if len(paths) > 1:
        raise click.BadParameter("give one file. A workbook may have a sheet for each section.")
    return paths[0] if paths else None


@click.command()
@click.argument("autograder", type=EXISTING_FILE)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path), required=False)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="Where the results go. Use it again to resume or regrade.",
)
@click.option(
    "--student",
    metavar="WHO",
    help="SUBMISSIONS is one upload, of this student. Without it, only they are regraded.",
)
@click.option(
    "--roster",
    type=EXISTING_FILE,
    multiple=True,
    callback=_only_one,
    help="* The class list, as CSV or .xlsx.",
)
@click.option(
    "--overrides", type=EXISTING_FILE, multiple=True, help="* More, besides OUT/overrides.csv."
)
@click.option("--forget-overrides", type=Path, multiple=True, help="Stop using this file.")
@click.option("--deadline", metavar="TIME", help="* Such as '2027-02-01 23:59 -05:00'.")
@click.option(
    "--late-percent",
    "percent_per_day",
    type=click.FloatRange(0, 100),
    callback=_finite,
    metavar="N",
    help="* Taken off the score for each day late.",
)
@click.option(
    "--late-cap",
    "max_percent",
    type=click.FloatRange(0, 100),
    callback=_finite,
    metavar="N",
    help="* The most that lateness takes off, in percent.",
)
@click.option(
    "--grace-minutes",
    type=click.FloatRange(0),
    callback=_finite,
    metavar="N",
    help="* How long after the deadline is still on time.",
)
@click.option("--timezone", metavar="ZONE", help="* The course's, such as America/New_York.")
@click.option(
    "--column",
    "--canvas-column",
    "canvas_column",
    metavar="TITLE",
    help="* The assignment's column in the LMS.",
)
@click.option(
    "--attempt",
    type=click.Choice(["latest", "best"]),
    help="* Which counts: the latest (default), or the best after its penalty.",
)
@click.option("--jobs", type=click.IntRange(1), help="How many at once (default: one a core).")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option(
    "--show-hidden",
    is_flag=True,
    help="Explain hidden checks: to --student from now on, or else for this run.",
)
@click.option("--hide-hidden", is_flag=True, help="Stop explaining them to --student.")
@click.option("--remove", metavar="WHO", multiple=True, help="* This student has left the course.")
@click.option("--restore", metavar="WHO", multiple=True, help="Undo --remove.")
@click.option("--forget", metavar="WHO", multiple=True, help="Erase this student's uploads.")
@click.option("--rerun", is_flag=True, help="Run all again, changed or not; or only --student.")
@click.option("--unconfined", is_flag=True, help="Run the files with no confinement.")
@course_option
def grade(**options: Any) -> None:
    """Grade a class, add one student's file, or regrade one student.

    A class is a download from Gradescope, Canvas, Moodle, Blackboard, Brightspace or GitHub
    Classroom, or a folder or zip with one file, folder or archive for each student. OUT keeps every
    upload, and remembers the options marked *. Without SUBMISSIONS, it regrades what it has.
    """
    from pacgrade.classroom.preparation.request import Request
    from pacgrade.classroom.run import Run
    from pacgrade.classroom.settings import GivenSettings
    from pacgrade.cli import grade_output

    if options["student"] is not None and not options["student"].strip():
        raise click.UsageError("--student needs a name.")
    if options["hide_hidden"] and (options["show_hidden"] or not options["student"]):
        raise click.UsageError("--hide-hidden goes with --student, and without --show-hidden.")
    settings = GivenSettings(
        **{each.name: options.pop(each.name) for each in fields(GivenSettings)}
    )
    request = Request(settings=settings, **options)
    run = Run(request, grade_output)
    summary = run.grade()
    grade_output.print_summary(summary, run.submissions_run, request.out)
    if request.student:
        rows = {placement.row for placement in run.given}
        grade_output.print_students(
            [each for each in summary.marks if each.row in rows], request.out
        )
