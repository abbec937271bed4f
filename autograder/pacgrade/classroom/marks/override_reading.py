"""Gives each row of the overrides and the marking sheets to its student."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.marks.membership import Membership
from pacgrade.classroom.marks.override_files import override_rows
from pacgrade.classroom.marks.overrides import Overrides
from pacgrade.classroom.marks.sheet_entries import SheetEntries
from pacgrade.lms.tables import Row
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few

_MOST_LISTED = 30


def read_overrides(
    overrides: Overrides,
    paths: list[Path],
    sheets: list[Path],
    class_list: ClassList,
    membership: Membership,
) -> list[str]:
    """Returns notices. Faulty rows are named together, since they may be several people's."""
    removed = membership.removed_among(class_list.rows)
    problems: list[str] = []
    gone: dict[str, None] = {}
    for row, is_in_sheet in _rows(paths, sheets):
        text = row.fields["student"]
        fits = class_list.fitting(text)
        if not fits and membership.has_left(text):
            gone[text] = None
        elif fits and removed.issuperset(fits):
            with suppress(UserError):  # it may still say whose an upload is
                overrides.take(row, fits[0], is_in_sheet)
        else:
            try:
                overrides.take(row, class_list.find(text, row.where), is_in_sheet)
            except UserError as error:
                problems.append(str(error))
        if len(problems) > _MOST_LISTED:
            break
    problems += [text for student, text in overrides.conflicts if student not in removed]
    if problems:
        more = ["There are more."] if len(problems) > _MOST_LISTED else []
        raise UserError("\n".join([*problems[:_MOST_LISTED], *more]))
    notices = (
        [f"Marking sheets: {first_few([path.name for path in sheets], 20)}."] if sheets else []
    )
    if gone:
        notices.append(
            f"Not used, as they have left: the overrides of {first_few(list(gone), 20)}."
        )
    return notices


def _rows(paths: list[Path], sheets: list[Path]) -> Iterator[tuple[Row, bool]]:
    """A file that is named twice is read once."""
    sheets = list(dict.fromkeys(map(Path.resolve, sheets)))
    for path in dict.fromkeys(map(Path.resolve, paths)):
        if path not in sheets:
            yield from ((row, False) for row in override_rows(path))
    yield from ((row, True) for row in SheetEntries(sheets).rows())
