"""`pacgrade gradebook`."""

from pathlib import Path
from statistics import fmean
from typing import Any

import click

from pacgrade.cli.options import EXISTING_FILE, EXISTING_FOLDER


@click.command()
@click.argument("folders", metavar="DIR...", type=EXISTING_FOLDER, nargs=-1, required=True)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help=".csv or .xlsx."
)
@click.option("--roster", type=EXISTING_FILE, help="Only these students (default: all).")
@click.option(
    "--weight",
    "weights",
    metavar="DIR=N",
    multiple=True,
    help="One for each folder (default: all equal).",
)
@click.option(
    "--drop-lowest",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Leave out each student's N lowest percentages.",
)
@click.option("--never-drop", metavar="DIR", multiple=True, help="This one always counts.")
@click.option(
    "--slip-days",
    type=click.IntRange(0, 1000),
    default=0,
    metavar="N",
    help="Free late days for the term, spent in the order of the deadlines.",
)
def gradebook(**options: Any) -> None:
    """Join graded folders into one table for the term."""
    from pacgrade.classroom.term.gradebook import Request, write_gradebook
    from pacgrade.cli.grade_output import print_list, say
    from pacgrade.runtime.formats.text import counted

    book = write_gradebook(Request(**options))
    for notice in book.notices:
        say(notice)
    percents = [each.percent for _, each in book.totals if each.percent is not None]
    mean = f" Mean {round(fmean(percents), 2):g}%." if percents else ""
    say(f"{counted(len(book.totals), 'row')}, {len(percents):,} with a total.{mean}")
    flagged = [f"{name}: {' '.join(each.flags)}" for name, each in book.totals if each.flags]
    print_list("Needs a look", flagged)
    say(f"Gradebook: {options['out']}")
