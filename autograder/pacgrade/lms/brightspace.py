"""Brightspace (D2L): its download of submissions, its grades' export, and feedback files."""

import re
from collections.abc import Iterator

from pacgrade.lms import gradebook
from pacgrade.lms.gradebook import Assignment, Gradebook
from pacgrade.lms.listing import Level, mostly_named
from pacgrade.lms.members import Roster
from pacgrade.lms.tables import Row, Table, bare
from pacgrade.lms.translated_times import read_translated
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text
from pacgrade.runtime.submission.entries import Entry

# 13394-80551 - First Last - Mar 29, 2018 1205 PM, and then a slash or " - FILE".
_NO_DASH = r"(?:(?!- )[^/])*?"
_ENTRY = re.compile(
    r"(?P<attempt>(?P<user>\d+)-\d+ - (?P<who>.+?) ?- "
    rf"(?P<time>{_NO_DASH}20\d\d\D{_NO_DASH}\d\d{_NO_DASH}))(?:/| - (?P<file>.+))"
)
_INDEX = "index.html"
_HEADING = re.compile(r"(?P<title>.+?) Points Grade\s*(?:<(?P<about>.*)>)?\s*", re.IGNORECASE)
_END_OF_LINE = "End-of-Line Indicator"


def is_download(level: Level) -> bool:
    return mostly_named(level, _ENTRY)


def take_uploads(level: Level) -> Iterator[Found]:
    """One for each attempt. Removes them from `level`."""
    level.pop(_INDEX, None)
    by_attempt: dict[str, list[re.Match[str]]] = {}
    for found in filter(None, map(_ENTRY.fullmatch, level)):
        by_attempt.setdefault(found["attempt"], []).append(found)
    for attempt, matches in by_attempt.items():
        entries: list[Entry] = []
        for found in matches:
            own = level.pop(found.string)
            entries += own if found.string.endswith("/") else [own[0]._replace(path=found["file"])]
        first = matches[0]
        # A group's name, or on some sites an id, may stand before the person's.
        before, _, name = as_text(first["who"]).rpartition(" - ")
        submitter = Submitter(f"{before or name}_{first['user']}", name, login=before)
        place = as_text(attempt if first["file"] else f"{attempt}/")
        time = _time(first["time"])
        yield Found(Origin(System.BRIGHTSPACE, place, (submitter,), local_time=time), entries)


def _time(written: str) -> str:
    """A file's name cannot hold the colon."""
    written = re.sub(r"(20\d\d\D.*?)\b(\d\d?)(\d\d)(\D*)$", r"\1\2:\3\4", written)
    if re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", written):
        return f"{written}:00"
    time = read_translated(written)
    return time.isoformat(" ") if time else ""


def feedback_name(origin: Origin) -> str:
    """Brightspace goes by the two numbers at the start."""
    separator = "" if origin.place.endswith("/") else " - "
    return f"{origin.place}{separator}feedback.html"


def is_gradebook(table: Table) -> bool:
    is_marked = bare(_END_OF_LINE) in map(bare, table.header)
    has_key = bool({"id", "login"} & table.fields)
    return has_key and (is_marked or any(map(_HEADING.fullmatch, table.header)))


def without_markers(row: Row) -> Row:
    """It puts # before an id, so that a spreadsheet keeps the zeros."""
    ids = {name: row.fields[name].removeprefix("#") for name in ("id", "login")}
    return row._replace(fields=row.fields | ids)


def find_gradebook(roster: Roster, assignment: Assignment) -> Gradebook:
    graded = {each.string: each for each in map(_HEADING.fullmatch, roster.header) if each}
    titles = {heading: each["title"] for heading, each in graded.items()}
    column = gradebook.find_column(titles, assignment, System.BRIGHTSPACE)
    kept = [each for each in roster.header if each in (column, *roster.headings.values()) and each]
    book = Gradebook(
        system=System.BRIGHTSPACE,
        header=[*kept, _END_OF_LINE],
        column=column,
        keys=[roster.headings[name] for name in ("id", "login") if name in roster.headings],
        cells_of=lambda member: member.written | {_END_OF_LINE: "#"},
    )
    if not column:
        missing = gradebook.no_column(list(titles.values()), assignment, book.system)
        book.notice = f"{missing}. Export it as a Points grade, or name it with --column."
        return book
    maximum = re.search(r"MaxPoints: ?([\d.,]+)", graded[column]["about"] or "", re.IGNORECASE)
    book.points = (gradebook.read_number(maximum[1]) or None) if maximum else None
    cells = (member.written.get(heading, "") for member in roster.members for heading in graded)
    book.decimal_mark = gradebook.decimal_mark_of([maximum[1] if maximum else "", *cells])
    if book.points is None:
        book.notice = f"The heading of {titles[column]} has no MaxPoints. Use the file as exported."
    return book
