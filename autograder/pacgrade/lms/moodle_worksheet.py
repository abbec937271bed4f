"""Moodle's grading worksheet. All its words are translated, so it is read by its shape:

Identifier, [Full name, Email address, ...], Status, [3 dates], [Group], [Marker], Grade,
Maximum grade or Scale, [Marking workflow state], Grade can be changed, Last modified (submission),
[Online text], Last modified (grade), [Feedback comments]
"""

import re
from collections import Counter
from dataclasses import replace

from pacgrade.lms import gradebook
from pacgrade.lms.gradebook import Assignment, Gradebook
from pacgrade.lms.grids import Grid
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.tables import ROWS_ABOVE_HEADER, Header, Table, bare
from pacgrade.lms.uploads import System

_IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<number>\d+)")
_PARTICIPANT = re.compile(r"part[ie]cip|teilnehm|deelnem|участник", re.IGNORECASE)
_MIN_WORD = 4  # with nothing else to go by, ab1 is somebody's login
_TIME = re.compile(r"(?=.*\d\d?(?:[:.]| ?h ?|[时時시] ?)\d\d).*(?<!\d)\d{4}(?!\d)")
_NEVER = "-"
_IN_ENGLISH = {
    "grade": "grade",
    "maximum": "maximumgrade",
    "changeable": "gradecanbechanged",
    "graded_time": "lastmodifiedgrade",
    "due": "duedate",
}
# Headings of optional columns, which their places alone may not tell apart.
_STATUS = re.compile(r"stat(us|ut|o)|esta(do|t)|tila|stav|stan|durum|статус|состояние|状态|狀態")
_GROUP = re.compile(r"gr(ou|oe|u)p+[aeo]?|ryhmä|skupina|csoport|груп+а|小组|群組|グループ|그룹")
_ID_NUMBER = re.compile(r"idn(um+er|úmero)|matri[ck].*|n[uú]m[eé]ro(de|d)?id.*|codiceid.*")
_LOCKED = {"no", "nein", "non", "nee", "não", "nej", "nei", "ei", "nie", "ne", "нет", "否"}


def participant_number(identifier: str) -> str:
    found = _IDENTIFIER.fullmatch(identifier)
    return found["number"] if found else ""


def is_worksheet(table: Table) -> bool:
    found = (_IDENTIFIER.fullmatch(row.fields["identifier"]) for row in table.rows)
    is_whole = "graded_time" in table.fields
    return any(each and (is_whole or len(each["word"]) >= _MIN_WORD) for each in found)


def find_header(grid: Grid, by_name: Header) -> Header | None:
    if "identifier" in by_name.columns:
        headings = [bare(cell) for cell in grid[by_name.row]]
        named = {name: headings.index(x) for name, x in _IN_ENGLISH.items() if x in headings}
        if "grade" in named:
            return by_name.with_columns(by_name.row, named)
    firsts = [_IDENTIFIER.fullmatch(row[0].strip()) if row else None for row in grid]
    for index, header in enumerate(grid[:ROWS_ABOVE_HEADER]):
        if firsts[index] or len(header) < 2 or not all(cell.strip() for cell in header[:2]):
            continue
        rows = [row for first, row in zip(firsts[index:], grid[index:]) if first]
        if not rows:
            break
        cells = [
            [row[at].strip() if at < len(row) else "" for row in rows] for at in range(len(header))
        ]
        if grading := _grading_columns(cells):
            return by_name.with_columns(index, _student_columns(header, cells, grading) | grading)
        if _PARTICIPANT.match(cells[0][0]) and "identifier" not in by_name.columns:  # cut down
            return by_name.with_columns(index, _student_columns(header, cells, {}))
        break
    return None


def _grading_columns(cells: list[list[str]]) -> dict[str, int]:
    """From Grade on, found by the two times. `cells` are by column."""
    times = [at for at, column in enumerate(cells) if _are_times(column)]
    if len(times) < 2 or times[-2] < 5 or times[-1] - times[-2] > 3:
        return {}
    columns = {"changeable": times[-2] - 1, "moodle_time": times[-2], "graded_time": times[-1]}
    maximum = times[-2] - 2  # unless that is the scale, or the workflow's state
    follows_numbers = _is_maximum(cells[maximum - 1]) and _are_grades(cells[maximum - 2])
    if maximum > 3 and follows_numbers and not re.search(r"\d", "".join(cells[maximum])):
        columns["workflow"], maximum = maximum, maximum - 1
    if _is_maximum(cells[maximum]):
        columns["maximum"] = maximum
    return columns | {"grade": maximum - 1}


def _student_columns(
    header: list[str], cells: list[list[str]], grading: dict[str, int]
) -> dict[str, int]:
    """Those before Grade."""
    end = grading.get("grade", len(header))
    headings = [bare(cell) for cell in header[:end]]
    status = _status_column(headings, cells)
    columns = {"identifier": 0} if status == 1 else {"identifier": 0, "name": 1}  # blind, or not
    for at in range(1, end):
        if at == status:
            columns["moodle_status"] = at
        elif _GROUP.fullmatch(headings[at]):
            columns["group"] = at
        elif _ID_NUMBER.fullmatch(headings[at]):
            columns["id"] = at
        elif at > 1 and any(cells[at]) and all("@" in cell for cell in cells[at] if cell):
            columns["email"] = at
    if status and grading:
        after = status + 1
        if end - after >= 3:
            columns["due"], after = after + 1, after + 3
        # With a workflow, a lone column may be the marker's.
        if end - after >= (2 if "workflow" in grading else 1):
            columns.setdefault("group", after)
    return columns


def _are_times(column: list[str]) -> bool:
    return any(column) and all(cell in ("", _NEVER) or _TIME.match(cell) for cell in column)


def _are_grades(column: list[str]) -> bool:
    return all(gradebook.read_number(cell) is not None for cell in column if cell)


def _is_maximum(column: list[str]) -> bool:
    return len(set(column)) == 1 and bool(gradebook.read_number(column[0]))


def _status_column(headings: list[str], cells: list[list[str]]) -> int | None:
    """A status has its remarks after dashes, and is never empty."""
    places = range(1, len(headings))
    named = [at for at in places if _STATUS.fullmatch(headings[at])]
    dashed = [at for at in places if all(cells[at]) and any(" -" in x for x in cells[at])]
    is_last = all(cells[places[-1]]) and (len(places) == 1 or "@" in "".join(cells[places[-2]]))
    return next(iter(named + dashed), places[-1] if is_last else None)


def with_statuses(roster: Roster) -> list[Member]:
    """In another language, what most of those with a time have is "Submitted for grading"."""
    timed = [_state(each) for each in roster.members if _TIME.match(each.moodle_time)]
    usual = _commonest([state for state in timed if not _is_draft(state)])
    due = roster.headings.get("due", "")
    usual_due = _commonest([each.written.get(due, "") for each in roster.members])
    members = []
    for member in roster.members:
        status = member.moodle_status
        has_own_due = bool(due) and member.written.get(due, "") != usual_due
        if has_own_due:
            status += f" - {due}: {member.written.get(due)}"
        is_submitted = _is_submitted(_state(member), usual)
        members.append(
            replace(
                member, moodle_status=status, is_submitted=is_submitted, has_own_due=has_own_due
            )
        )
    return members


def _commonest(texts: list[str]) -> str:
    return Counter(texts).most_common(1)[0][0] if texts else ""


def _state(member: Member) -> str:
    return member.moodle_status.partition(" -")[0].strip().casefold()


def _is_draft(state: str) -> bool:
    """Each translation of "Draft (not submitted)" that was seen keeps the brackets."""
    return state.endswith((")", "）"))


def _is_submitted(state: str, usual: str) -> bool | None:
    if state.startswith("submitted"):
        return True
    if state.startswith(("draft", "reopened", "no submission")) or _is_draft(state):
        return False
    return state == usual if state and usual else None


def has_extension(member: Member) -> bool:
    """Nothing else puts a date in the status."""
    status = member.moodle_status
    return member.has_own_due or "extension" in status.lower() or bool(_TIME.match(status))


def find_gradebook(roster: Roster, assignment: Assignment) -> Gradebook:
    """A worksheet is of one assignment, so there is no column to choose."""
    headings = roster.headings
    # Feedback columns come last. Moodle would take their old text for new.
    last = max(map(roster.header.index, headings.values()))
    header = [each for each in roster.header[: last + 1] if bare(each) != "feedbackcomments"]
    changeable = headings.get("changeable")
    book = Gradebook(
        system=System.MOODLE,
        header=header,
        keys=[headings["identifier"]],
        is_locked=lambda member: bare(member.written.get(changeable or "?", "")) in _LOCKED,
        can_exceed=False,
    )
    if not {"grade", "graded_time"} <= headings.keys():
        book.notice = "The worksheet lacks columns that Moodle needs. Use it as downloaded."
        return book
    book.column = headings["grade"]
    maxima = {each.written.get(headings.get("maximum", "?"), "") for each in roster.members} - {""}
    book.points = gradebook.read_number(min(maxima)) if len(maxima) == 1 else None
    book.decimal_mark = gradebook.decimal_mark_of([*maxima, *map(book.grade_of, roster.members)])
    if not book.points:
        book.points = None
        book.notice = "The worksheet has no one maximum grade. In Moodle, set the type to Point."
    return book
