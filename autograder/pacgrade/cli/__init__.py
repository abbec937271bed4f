"""The `pacgrade` command: a module for each subcommand, which only parses and prints.

Each imports what it needs when it runs, so that none pays for the others' libraries.
"""

import io
import sys
from pathlib import Path
from typing import Any

import click

from pacgrade.cli import build, grade, gradebook, list_assignments, mark, new, publish, show, verify
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.garbage import collect_rarely

COMMANDS = [
    build.build,
    grade.grade,
    gradebook.gradebook,
    list_assignments.list_assignments,
    mark.mark,
    new.new,
    publish.publish,
    show.show,
    verify.verify,
]


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


@click.group(cls=Commands, commands=COMMANDS)
@click.option("--course", type=Path, default=".", help="The course folder (default: this one).")
@click.version_option(package_name="pacgrade")
@click.pass_context
def main(context: click.Context, course: Path) -> None:
    """Build, verify and grade a course's programming assignments."""
    context.obj = course
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    collect_rarely()
