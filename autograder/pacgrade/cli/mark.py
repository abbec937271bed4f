"""`pacgrade mark`."""

from pathlib import Path

import click

from pacgrade.cli.options import EXISTING_FOLDER


@click.command()
@click.argument("out", metavar="DIR", type=EXISTING_FOLDER)
@click.option(
    "--by", "markers", metavar="NAME", multiple=True, required=True, help="Once for each TA."
)
@click.option("--question", "questions", metavar="W1", multiple=True, help="Default: all.")
def mark(out: Path, markers: tuple[str, ...], questions: tuple[str, ...]) -> None:
    """Deal the unmarked written answers to TAs, as sheets to fill in."""
    from pacgrade.classroom.marking.sheets import deal_sheets
    from pacgrade.classroom.marks.override_files import MARKING
    from pacgrade.cli.grade_output import say
    from pacgrade.runtime.formats.text import counted

    sheets = deal_sheets(out, list(markers), list(questions))
    for path, count in sheets.items():
        say(f"{path}: {counted(count, 'row')}")
    if sheets:
        say(f"Read the answers on the pages in {out / MARKING}.")
        say("Fill in score, comment (for the student) and note (for staff). Then grade again.")
    else:
        say("Nothing to deal: every answer is marked, or is on a sheet already.")
