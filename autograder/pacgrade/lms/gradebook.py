"""Fills the scores into an LMS's own file. Each system's module says where they go.

An LMS takes every cell that it is sent for the newest word on it: an empty one may clear a grade,
and one copied from the download may undo a change made since. So the file has only the rows with a
score, and only the columns that say whose they are. Whatever it leaves out stays as it is.
"""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from pacgrade.lms.members import Member
from pacgrade.lms.tables import bare, inert
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few

EXCUSED = "EX"
_NUMBER = re.compile(r"(\d[\d.,' \u00a0\u202f]*?)(?:([.,])(\d+))?")
_NUMBERED = re.compile(r"^(hw|homework|assignment|problemset|pset|ps)\d+")  # before a title


class Assignment(NamedTuple):
    """Ours, to be found among the LMS's columns."""

    titles: list[str]  # the first is the one to show
    points: float
    column: str  # as --column names it, or ""


@dataclass(kw_only=True)
class Gradebook:
    system: System
    header: list[str]  # of the file to write
    column: str = ""  # the heading under which the scores go
    points: float | None = None  # what the LMS marks it out of. Without it, no score is sent
    notice: str = ""  # why there are no points, or what else staff should know
    decimal_mark: str = ""  # "" if the LMS's file shows none
    keys: list[str] = field(default_factory=list)  # the LMS finds a student by any of these
    first_rows: list[dict[str, str]] = field(default_factory=list)
    cells_of: Callable[[Member], dict[str, str]] = lambda member: member.written
    is_locked: Callable[[Member], bool] = lambda member: False
    can_excuse: bool = False
    can_exceed: bool = True  # if not, the LMS would skip a score above its maximum
    quotes_every_cell: bool = False

    def grade_of(self, member: Member) -> str:
        """As it was when the file was downloaded."""
        return member.written.get(self.column, "").strip() if self.column else ""


@dataclass
class Filled:
    """The file, and the students of whom there is something to say."""

    data: bytes = b""
    sent: int = 0
    replaced: list[str] = field(default_factory=list)  # had another grade in the LMS
    above_maximum: list[str] = field(default_factory=list)
    not_excused: list[str] = field(default_factory=list)
    unreachable: list[str] = field(default_factory=list)


def fill(book: Gradebook, scores: dict[str, tuple[Member, float | str]], out_of: float) -> Filled:
    """`scores` are by the student's name in grades.csv. Each is a number, or EXCUSED."""
    filled, rows = Filled(), list(book.first_rows)
    for student, (member, score) in scores.items():
        cells = book.cells_of(member)
        if book.points is None:
            break
        if book.is_locked(member) or not any(cells.get(key, "").strip("# ") for key in book.keys):
            filled.unreachable.append(student)
            continue
        if isinstance(score, str) and not book.can_excuse:
            filled.not_excused.append(student)
            continue
        if isinstance(score, str):
            grade = score
        else:
            if score > out_of:
                filled.above_maximum.append(student)
            scaled = round(score * book.points / (out_of or 1), 2)
            if score <= out_of or not book.can_exceed:
                scaled = min(scaled, book.points)  # rounding, too, may carry it past
            grade = write_number(scaled, book.decimal_mark)
        if (before := book.grade_of(member)) and _differ(before, grade):
            filled.replaced.append(student)
        rows.append(cells | {book.column: grade})
        filled.sent += 1
    filled.data = _to_csv(book, rows)
    return filled


def _differ(before: str, grade: str) -> bool:
    """Words such as "Needs Grading" are no grade to lose."""
    if before.upper() == EXCUSED:
        return grade != EXCUSED
    return read_number(before) not in (None, read_number(grade))


def _to_csv(book: Gradebook, rows: list[dict[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(
        text, quoting=csv.QUOTE_ALL if book.quotes_every_cell else csv.QUOTE_MINIMAL
    )
    writer.writerow(book.header)
    for row in rows:
        cells = [row.get(heading, "") for heading in book.header]
        writer.writerow(cell if cell == "-" else inert(cell) for cell in cells)  # Moodle's "never"
    return text.getvalue().encode(errors="replace")


def find_column(titles: dict[str, str], assignment: Assignment, system: System) -> str:
    """The assignment's heading, or "". `titles` are those of the graded columns, by heading."""
    names = set(map(bare, [assignment.column] if assignment.column else assignment.titles))
    found = [each for each, title in titles.items() if names & {bare(title), bare(each)}]
    if not found and not assignment.column:
        found = [each for each, title in titles.items() if _NUMBERED.sub("", bare(title)) in names]
    if len(found) > 1:
        raise UserError(
            f"{system.value} has the columns {' and '.join(found)}. Pass one as --column."
        )
    return found[0] if found else ""


def no_column(titles: Collection[str], assignment: Assignment, system: System) -> str:
    """The start of a notice, with the likeliest columns first."""
    wanted = assignment.column or assignment.titles[0]
    likeliest = get_close_matches(wanted, titles, len(titles) or 1, cutoff=0)
    has = f" (it has {first_few(likeliest)})" if titles else ""
    return f"{system.value} has no column {wanted}{has}"


def read_number(text: str) -> float | None:
    """The last point or comma is the decimal mark."""
    found = _NUMBER.fullmatch(text.strip())
    return float(f"{re.sub('[^0-9]', '', found[1])}.{found[3] or 0}") if found else None


def decimal_mark_of(cells: Iterable[str]) -> str:
    """That of the first number which shows one. Three digits after it may be thousands."""
    for found in filter(None, (_NUMBER.fullmatch(cell.strip()) for cell in cells)):
        if found[2] and len(found[3]) != 3:
            return found[2]
    return ""


def write_number(number: float, decimal_mark: str) -> str:
    """Where the mark is unknown, a whole number goes without one."""
    text = f"{number:.5f}".rstrip("0")
    if not decimal_mark:
        return text.rstrip(".")
    whole, decimals = text.split(".")
    return f"{whole}{decimal_mark}{decimals:0<2}"
