"""Blackboard: its download of assignment files, and its Grade Center's file."""

import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace

from pacgrade.lms import gradebook
from pacgrade.lms.gradebook import Assignment, Gradebook
from pacgrade.lms.grids import Grid
from pacgrade.lms.listing import Level, mostly_named
from pacgrade.lms.members import Roster
from pacgrade.lms.tables import ROWS_ABOVE_HEADER, Header, Table, bare
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text
from pacgrade.runtime.submission.entries import Entry

# ASSIGNMENT_USERNAME_attempt_TIME, with the word in any language.
_ATTEMPT = re.compile(r"(?P<start>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})")
_FILE = re.compile(rf"(?P<attempt>{_ATTEMPT.pattern})(?:_(?P<file>[^/]+)|\.txt)")
_RECEIPT_NAME = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<username>[^()\n]+)\)\s*$", re.MULTILINE)
_RECEIPT_BYTES = 1000
# Quiz 3 [Total Pts: 10 Score] |664617. A calculated column has "up to" before its number.
_HEADING = re.compile(
    r"(?P<title>.*?)\s*\[(?P<label>[^\[\]:]+):\s*(?P<up_to>[^\d\[\]]*)(?P<points>\d[\d.,]*)"
    r"\s*(?P<display>[^\[\]]*)\]\s*\|\s*\d+\s*"
)
_SHOWN_AS_POINTS = {"", "score", "points", "puntuación", "pontuação", "punteggio", "punktzahl"}
_FEEDBACK = {"gradingnotes", "notesformat", "feedbacktolearner", "feedbackformat"}


def is_download(level: Level) -> bool:
    return mostly_named(level, _FILE)


def take_uploads(level: Level) -> Iterator[Found]:
    """One for each attempt. Removes them from `level`."""
    files: dict[str, list[Entry]] = {}
    receipts: dict[str, tuple[str, str]] = {}  # by ASSIGNMENT_USERNAME
    for found in list(filter(None, map(_FILE.fullmatch, level))):
        entry, entries = level.pop(found.string)[0], files.setdefault(found["attempt"], [])
        if found["file"]:
            entries.append(entry._replace(path=found["file"]))
        elif person := _read_receipt(entry, found["start"]):
            receipts[found["start"]] = person
    starts = [_parts(attempt)["start"] for attempt in files]
    # Both may hold underscores. Without a receipt, the assignment is what all names share.
    titles = [start.removesuffix(username) for start, (_, username) in receipts.items()]
    shared = os.path.commonprefix(titles + starts)  # noqa: RUF071, these are no paths
    for (attempt, entries), start in zip(files.items(), starts):
        guess = start[(shared.rfind("_") if "_" in shared else start.find("_")) + 1 :]
        name, username = map(as_text, receipts.get(start, ("", guess)))
        time = "{}-{}-{} {}:{}:{}".format(*_parts(attempt)["time"].split("-"))
        submitter = Submitter(username, name, login=username)
        origin = Origin(System.BLACKBOARD, as_text(attempt), (submitter,), local_time=time)
        yield Found(origin, entries)


def _parts(attempt: str) -> re.Match[str]:
    found = _ATTEMPT.fullmatch(attempt)
    assert found
    return found


def _read_receipt(entry: Entry, start: str) -> tuple[str, str] | None:
    """The name and the username. Only the first line counts, since a student writes later ones."""
    if not entry.is_regular:
        return None
    try:
        with entry.open() as stream:
            text = stream.read(_RECEIPT_BYTES).decode(errors="replace")
    except (OSError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None
    found = _RECEIPT_NAME.match(text)
    is_theirs = found and start.endswith(f"_{found['username']}")
    return (found["name"], found["username"]) if found and is_theirs else None


def with_whole_username(origin: Origin, logins: Collection[str]) -> Origin:
    """With no receipt, ann_lee may have been cut to lee. `logins` are in lower case."""
    (submitter,) = origin.submitters
    if submitter.name:
        return origin
    words = _parts(origin.place)["start"].split("_")
    for username in ("_".join(words[first:]) for first in range(1, len(words))):
        if len(username) > len(submitter.login) and username.casefold() in logins:
            return replace(origin, submitters=(Submitter(username, login=username),))
    return origin


def title_of(origin: Origin) -> str:
    """The assignment's, which is also its column's."""
    return _parts(origin.place)["start"].removesuffix(f"_{origin.submitters[0].login}")


def is_gradebook(table: Table) -> bool:
    return "login" in table.fields and any(map(_HEADING.fullmatch, table.header))


def find_header(grid: Grid, by_name: Header) -> Header | None:
    """Of a file that is not in English."""
    for index, row in enumerate([] if "login" in by_name.columns else grid[:ROWS_ABOVE_HEADER]):
        graded = [column for column, cell in enumerate(row) if _HEADING.fullmatch(cell)]
        if graded and graded[0] >= 3:
            columns = {"last": 0, "first": 1, "login": 2}
            fourth = [cell for below in grid[index + 1 :] for cell in below[3:4]]
            holds_times = any(re.search(r"\d[:/]\d", cell) for cell in fourth)
            if graded[0] > 3 and not holds_times:
                columns["id"] = 3
            return by_name.with_columns(index, columns)
    return None


def find_gradebook(roster: Roster, assignment: Assignment) -> Gradebook:
    graded = {each.string: each for each in map(_HEADING.fullmatch, roster.header) if each}
    titles = {heading: each["title"] for heading, each in graded.items() if not each["up_to"]}
    column = gradebook.find_column(titles, assignment, System.BLACKBOARD)
    first_graded = roster.header.index(next(iter(graded)))
    header = [
        heading
        for place, heading in enumerate(roster.header)
        if (place < first_graded and bare(heading) not in _FEEDBACK)
        or heading in (column, *roster.headings.values())
    ]
    book = Gradebook(
        system=System.BLACKBOARD,
        header=header,
        column=column,
        keys=[roster.headings["login"]],
        quotes_every_cell=True,
    )
    if not column:
        missing = gradebook.no_column(list(titles.values()), assignment, book.system)
        book.notice = f"{missing}. Name it with --column."
        return book
    points, display = graded[column]["points"], graded[column]["display"].strip()
    is_english = bare(graded[column]["label"]) == "totalpts"
    if is_english:
        points = re.sub(r",(?=\d{3}\b)", "", points)
    cells = (member.written.get(heading, "") for member in roster.members for heading in graded)
    book.decimal_mark = gradebook.decimal_mark_of([points, *cells])
    if display.casefold() not in _SHOWN_AS_POINTS:
        book.notice = f"{titles[column]} is shown as {display}. Set its primary display to Score."
    elif not is_english and re.search(r"[.,]\d{3}$", points):
        book.notice = f"Its {points} points could be thousands. Download it again in English."
    elif not (points_possible := gradebook.read_number(points)):
        book.notice = f"{titles[column]} is out of 0 points. Give it some, and download it again."
    else:
        book.points = points_possible
        if not is_english and not book.decimal_mark:
            book.notice = "Blackboard's file shows no decimal mark, so a point is used. Check one."
    return book
