"""`pacgrade show`."""

import os
import sys
from pathlib import Path

import click

from pacgrade.runtime.errors import UserError


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("student", nargs=-1, required=True, metavar="STUDENT")
@click.option("--attempt", metavar="N", help="Show the code of this attempt, by number or name.")
@click.option("--file", "path", metavar="PATH", help="Print only this file's code, unchanged.")
@click.option("--no-code", is_flag=True, help="Leave the code out.")
def show(
    folder: Path, student: tuple[str, ...], attempt: str | None, path: str | None, no_code: bool
) -> None:
    """Show staff one student's score, checks, decisions, attempts and code.

    DIR is the --out folder of `pacgrade grade`. STUDENT is an email, an id or a name.
    Nothing is run or changed.
    """
    from pacgrade.classroom.lookup.student import look_up
    from pacgrade.classroom.lookup.terminal_view import code_lines, view_lines

    found = look_up(folder, " ".join(student))
    chosen = found.view.attempt(attempt)
    if path:
        if not chosen:
            raise UserError(f"No attempt counts for {found.view.record.student}. Give --attempt.")
        click.echo(chosen.file(path).source, nl=False)
        return
    is_terminal = sys.stdout.isatty()
    has_colour = is_terminal and not os.environ.get("NO_COLOR")
    lines = list(view_lines(found))
    if chosen and not no_code:
        lines += code_lines(chosen, has_colour)
    # The score comes first, and the code would push it out of sight.
    write = click.echo_via_pager if is_terminal and not no_code else click.echo
    write("\n".join(lines), color=has_colour)
