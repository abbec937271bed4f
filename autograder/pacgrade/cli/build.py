"""`pacgrade build`."""

from collections.abc import Callable
from pathlib import Path

import click

from pacgrade.cli.options import EXISTING_FILE, course_option

DEFAULT_OUT = Path("dist")
_CLASS_OPTIONS = [
    click.option(
        "--variants", type=click.IntRange(1), help="Build this many variants: v01, v02, …"
    ),
    click.option("--seed", default="", help="Any text. The same seed gives the same variants."),
    click.option(
        "--roster",
        type=EXISTING_FILE,
        help="Give each student a variant, and build one autograder.zip for them all.",
    ),
    click.option(
        "--make-up",
        "make_ups",
        metavar="EMAIL",
        multiple=True,
        help="Give this student on the roster a variant that nobody has.",
    ),
]


def class_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_CLASS_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("names", nargs=-1)
@click.option("--out", type=Path, default=DEFAULT_OUT, show_default=True, help="Where the zips go.")
@class_options
@course_option
def build(
    names: tuple[str, ...],
    out: Path,
    variants: int | None,
    seed: str,
    roster: Path | None,
    make_ups: tuple[str, ...],
    course: Path,
) -> None:
    """Write student.zip, autograder.zip, the solution and the key of each assignment."""
    from pacgrade.authoring.course.assignment import Course
    from pacgrade.authoring.packaging import pipeline
    from pacgrade.authoring.packaging.dealing import read_students
    from pacgrade.authoring.site.build_folder import BuildFolder, check_outside_sites

    if seed and not (variants or roster):
        raise click.UsageError(
            "--seed chooses variants, so it needs --variants N or --roster FILE."
        )
    if make_ups and not roster:
        raise click.UsageError("--make-up needs --roster, and the class's --seed and --out.")
    students = read_students(roster) if roster else []
    check_outside_sites(out)
    for assignment in Course(course).assignments(names):
        folder = BuildFolder(out, assignment.name)
        if roster:
            folder.check_dealing()
            folder.check_make_ups(make_ups)
        for path in pipeline.build_into(out, assignment, seed, variants, students, make_ups):
            whom = " for the students in variants.csv" if path.suffix == ".zip" else ""
            click.echo(f"Built {path}{whom}")
        if note := folder.stale_zip_note(bool(roster)):
            click.echo(f"  {note}")
        if folder.record.site:
            click.echo(f"  If anything changed, publish it again: it is on {folder.record.site}")
