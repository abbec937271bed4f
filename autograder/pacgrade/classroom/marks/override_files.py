"""Finds and reads the tables in which staff write their decisions."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.written import OVERRIDES
from pacgrade.lms.tables import Row, Table, bare, read_tables
from pacgrade.runtime.errors import UserError

FORMAT = 3
_HEADINGS = {
    "student": "student email id name",
    "task": "task",
    "score": "score points",
    "extra_days": "extradays",
    "deadline": "deadline due extension",
    "submitted": "submitted",
    "submission": "submission",
    "note": "note notes reason",
    "settled": "settled",
    "comment": "comment",
    "by": "by marker markedby",
    "attempt": "attempt",
    "answer": "answer",
    "out_of": "outof",
    "entry": "entry",
    "replaces": "replaces",
}
_ONLY_IN_SHEETS = "answer", "out_of", "entry", "replaces"
MARKING = "marking"  # the folder of the TAs' sheets
_SHEET_SUFFIXES = ".csv", ".tsv", ".xlsx", ".csv.txt"
_UNREADABLE_SUFFIXES = ".ods", ".xls", ".xlsm", ".numbers"
DECISIONS = ["score", "extra_days", "deadline", "submitted", "submission", "settled", "comment"]
_EXPECTED = f"It needs the columns student and one of {', '.join(DECISIONS)}."
TITLE = f"pacgrade overrides format {FORMAT}\r\n"
BLANK = f"{TITLE}{','.join(name for name in _HEADINGS if name not in _ONLY_IN_SHEETS)}\r\n".encode()


def own_paths(out: Path) -> list[Path]:
    """The files in a graded folder that are read without being named."""
    own = out / OVERRIDES
    return [*filter(Path.exists, [own, own.with_suffix(".xlsx")]), *sheet_paths(out)]


def sheet_paths(out: Path) -> list[Path]:
    # An open spreadsheet has a lock file beside it.
    paths = sorted(path for path in (out / MARKING).rglob("[!.~]*") if path.is_file())
    for path in paths:
        if path.suffix.lower() in _UNREADABLE_SUFFIXES:
            raise UserError(f"{path} cannot be read. Save it as CSV or .xlsx, and move it away.")
    return [path for path in paths if path.name.lower().endswith(_SHEET_SUFFIXES)]


def digests_of(out: Path, paths: list[Path]) -> dict[str, str]:
    """By path, from `out` if the file is inside it, so that the folder can be moved."""
    digests, root = {}, out.resolve()
    for path in map(Path.resolve, paths):
        name = path.relative_to(root) if path.is_relative_to(root) else path
        digests[str(name)] = digest(path.read_bytes())
    return digests


def sheet_rows(path: Path) -> Iterator[Row]:
    """Those that a TA has filled in. They are the file's owner's, unless they say otherwise."""
    for row in override_rows(path):
        cells = row.fields
        if cells["score"] and not cells["task"]:
            raise UserError(f"{row.where} has no task. Give the question, such as W1, or total.")
        if any(cells[name] for name in [*DECISIONS, "note", "entry"]):
            cells["by"] = cells["by"] or path.stem
            yield row


def override_rows(path: Path) -> Iterator[Row]:
    if path.stat().st_size == len(BLANK) and path.read_bytes() == BLANK:
        return  # without loading the library that decodes tables
    tables, other_sheets = read_tables(path, _HEADINGS, _EXPECTED)
    for sheet in other_sheets:
        raise UserError(f"{sheet} has no header row. {_EXPECTED} To keep it, hide it.")
    for table in tables:
        _check_header(table)
        for row in table.rows:
            if "" in row.cells:
                raise UserError(f"{row.where}: {row.cells['']} is in a column with no heading.")
            yield row


def _check_header(table: Table) -> None:
    """A column that is not read would be a decision that is silently not applied."""
    stated = re.search(r"overrides\W+format\W+(\d{1,9})", table.above.lower())
    if stated and int(stated[1]) > FORMAT:
        raise UserError(f"{table.where} is from a later pacgrade (format {stated[1]}). Upgrade.")
    if "student" not in table.fields:
        raise UserError(f"{table.where} has no student column. {_EXPECTED}")
    fields = {name: field for field, names in _HEADINGS.items() for name in names.split()}
    seen: dict[str, str] = {}
    for heading in filter(None, table.header):
        field = fields.get(bare(heading))
        if not field:
            close = get_close_matches(bare(heading), fields, 1, 0.75)
            advice = (
                f"Is it {fields[close[0]]}?" if close else f"There are: {', '.join(_HEADINGS)}."
            )
            raise UserError(f"{table.where}: there is no column {heading}. {advice}")
        if field in seen and field not in ("student", "note"):
            raise UserError(f"{table.where}: {seen[field]} and {heading} are one column. Keep one.")
        seen[field] = heading
