"""Which rows of the marking sheets count, where one was saved to replace another.

Each save on the marking page is a new sheet, with a stamp in its name. A row's code is a stamp and
a checksum of its cells. The page writes that under `entry`, and under `replaces` the codes of the
rows that it showed. An edit changes a row's code, so the page replaces only what it has seen.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pacgrade.classroom.marks.override_files import DECISIONS, sheet_rows
from pacgrade.lms.tables import Row

_STAMP = re.compile(r"\d{8}T\d{6}[a-z]{4}")
_CHECKED = "student", "task", "comment", "note", "by", "answer"


@dataclass
class Entry:
    row: Row
    sheet: Path
    stamp: str  # of the save that first had it; "" if it was not entered on the page
    code: str
    counts: bool = True


class SheetEntries:
    def __init__(self, sheets: list[Path]) -> None:
        self.entries = [_entry(row, path) for path in sheets for row in sheet_rows(path)]
        saves = {stamp for path in sheets for stamp in _STAMP.findall(path.name)}
        self.stamps = saves | {each.stamp for each in self.entries if each.stamp}
        replaced = set()
        for each in self.entries:
            replaced.update(each.row.fields["replaces"].split())
            if each.code != each.row.fields["entry"]:
                replaced.add(each.row.fields["entry"])  # edited, unlike any copy in another sheet
        for each in self.entries:
            # A save repeats the earlier ones that are not graded yet, in case they were mislaid.
            is_repeat = each.stamp in saves and each.stamp not in each.sheet.name
            is_unedited = each.code == each.row.fields["entry"]
            each.counts = each.code not in replaced and not (is_repeat and is_unedited)

    def rows(self) -> Iterator[Row]:
        """A row that was replaced keeps whatever else it decides, such as an extension."""
        for each in self.entries:
            cells = each.row.fields
            if not each.counts:
                cells.update(score="", comment="", note="")
            if not has_mark(each.row):
                cells["task"] = ""
            if cells["note"] or any(cells[name] for name in DECISIONS):
                yield each.row

    def about(self, names: list[str], places: list[str]) -> list[Entry]:
        """The rows whose student is one of the names, or that of a row in one of the places."""
        spellings = [name.casefold() for name in names if name]
        spellings += filter(None, map(self._student_by_place.get, places))
        return [
            each for name in dict.fromkeys(spellings) for each in self._by_student.get(name, [])
        ]

    @cached_property
    def _student_by_place(self) -> dict[str, str]:
        return {each.row.where: each.row.fields["student"].casefold() for each in self.entries}

    @cached_property
    def _by_student(self) -> dict[str, list[Entry]]:
        by_student: dict[str, list[Entry]] = {}
        for each in self.entries:
            by_student.setdefault(self._student_by_place[each.row.where], []).append(each)
        return by_student


def has_mark(row: Row) -> bool:
    return any(row.fields[name] for name in ("score", "comment", "note"))


def _entry(row: Row, sheet: Path) -> Entry:
    stamp = row.fields["entry"].partition(".")[0]
    origin = stamp or f"{zlib.crc32(sheet.stem.encode(errors='replace')):x}"
    return Entry(row, sheet, stamp, f"{origin}.x{_checksum(row.fields):x}")


def _checksum(cells: dict[str, str]) -> int:
    """As in question.js. It leaves out what a spreadsheet may change unasked."""
    score = cells["score"]
    with suppress(ValueError):
        if score[:1] not in ("+", "-"):
            score = f"{float(score.replace(',', '.')):.15g}"
    text = unicodedata.normalize("NFKC", "|".join([score, *(cells[name] for name in _CHECKED)]))
    return zlib.crc32(re.sub(r"[\s']", "", text).encode(errors="replace"))
