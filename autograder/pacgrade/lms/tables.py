"""Reads tables as people and spreadsheets save them, and writes CSV that keeps text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pacgrade.lms.grids import MAX_BYTES, MAX_ROWS, Grid, decode, read_sheets, splittings
from pacgrade.runtime.errors import UserError

ROWS_ABOVE_HEADER = 30
_FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")

# For each field, the headings that may stand for it, best first, as `bare` writes them.
Headings = Mapping[str, str]


class Row(NamedTuple):
    where: str  # "FILE, row N"
    fields: dict[str, str]  # has every field, if only as ""
    cells: dict[str, str]  # by heading
    written: dict[str, str]  # the same, with both as they are in the file


@dataclass
class Table:
    where: str
    above: str  # whatever stands above the header
    header: list[str]
    written: list[str]  # the header as it is in the file
    headings: dict[str, str]  # as written, by field
    rows: list[Row]
    assumed_encoding: str = ""

    @property
    def fields(self) -> set[str]:
        return set(self.headings)


class Tables(NamedTuple):
    tables: list[Table]  # at least one
    other_sheets: list[str]  # those that hold something, but no header


class Header(NamedTuple):
    row: int
    columns: dict[str, int]  # by field

    def with_columns(self, row: int, columns: dict[str, int]) -> "Header":
        """These win. Its own stay only if it is that row, and they are other columns."""
        own = self.columns if row == self.row else {}
        kept = {field: at for field, at in own.items() if at not in columns.values()}
        return Header(row, kept | columns)


def bare(heading: str) -> str:
    """Only its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", heading.lower())


def read_tables(
    path: Path,
    headings: Headings,
    expected: str,
    correct: Callable[[Grid, Header], Header] = lambda grid, header: header,
) -> Tables:
    """One table from a CSV file, or one from each sheet of a workbook that has a header.

    `correct` may know better than the headings where the header and its columns are.
    """

    def header_of(grid: Grid) -> Header:
        return correct(grid, _header(grid, headings))

    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB.")
    data, encoding = path.read_bytes(), ""
    if data.startswith(b"PK\3\4"):
        grids = {f"{path}, sheet {title}": grid for title, grid in read_sheets(path, data).items()}
    else:
        text, encoding = decode(path, data)
        best = max(splittings(path, text), key=lambda grid: len(header_of(grid).columns))
        grids = {str(path): best}
    found = Tables([], [])
    for where, grid in grids.items():
        header = header_of(grid)
        if header.columns:
            found.tables.append(_table(where, grid, header, headings))
            found.tables[-1].assumed_encoding = encoding
        elif any(cell.strip() for row in grid for cell in row):
            found.other_sheets.append(where)
    if not found.tables:
        raise UserError(f"{path} has no header row. {expected}")
    return found


def _header(grid: Grid, headings: Headings) -> Header:
    """The first of the rows that name the most fields."""
    best = Header(0, {})
    for index, row in enumerate(grid[:ROWS_ABOVE_HEADER]):
        cells = [bare(cell) for cell in row]
        columns = {}
        for field, names in headings.items():
            if present := [name for name in names.split() if name in cells]:
                columns[field] = cells.index(present[0])
        if len(columns) > len(best.columns):
            best = Header(index, columns)
    return best


def _table(where: str, grid: Grid, found: Header, headings: Headings) -> Table:
    if len(grid) > MAX_ROWS:
        raise UserError(f"{where} has more than the limit of {MAX_ROWS:,} rows.")
    header = [_tidy(cell) for cell in grid[found.row]]
    for column in found.columns.values():
        if [bare(cell) for cell in header].count(bare(header[column])) > 1:
            raise UserError(f"{where} has two columns headed {header[column]}. Keep one.")
    rows = []
    for number, written in enumerate(grid[found.row + 1 :], found.row + 2):
        place, cells = f"{where}, row {number}", [_tidy(cell) for cell in written]
        if any(cells[len(header) :]):
            raise UserError(
                f"{place} has more cells than the header. Put quotes round a cell with a comma."
            )
        if not any(cells) or cells == header or cells[0].startswith("# "):
            continue
        given = {field: cells[at] for field, at in found.columns.items() if at < len(cells)}
        filled = {heading: cell for heading, cell in zip(header, cells) if cell}
        # What a spreadsheet put round a cell to keep it text is no part of the LMS's own.
        own = [tidy if cell.startswith(("'", '="')) else cell for cell, tidy in zip(written, cells)]
        as_written = {heading: cell for heading, cell in zip(grid[found.row], own) if cell}
        rows.append(Row(place, dict.fromkeys(headings, "") | given, filled, as_written))
    above = " ".join(cell for row in grid[: found.row] for cell in row)
    by_field = {field: grid[found.row][at] for field, at in found.columns.items()}
    return Table(where, above, header, grid[found.row], by_field, rows)


def _tidy(cell: str) -> str:
    text = " ".join(re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFC", cell)).split())
    if forced := re.fullmatch(r'="([^"]*)"|\'(\d+)', text):  # two ways to keep an id's zeros
        return forced[1] or forced[2] or ""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(rows: list[dict[str, object]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, as if typed there."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(inert, header))
    for row in rows:
        writer.writerow(inert(row.get(name)) for name in header)
    return text.getvalue().encode(errors="replace")


def inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
