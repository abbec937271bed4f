"""Options that several commands share."""

from pathlib import Path

import click

course_option = click.option(
    "--course",
    type=Path,
    default=lambda: click.get_current_context().obj,
    help="The course folder (default: this one).",
)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
