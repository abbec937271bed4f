"""Canvas: its download of submissions, its gradebook, and the upload of comment files."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pacgrade.lms import gradebook
from pacgrade.lms.gradebook import Assignment, Gradebook
from pacgrade.lms.listing import Level, mostly_named
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.names import name_words, run_together
from pacgrade.lms.tables import Table, bare
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text

POINTS_POSSIBLE = "Points Possible"
# The attachments that feedback can stand in for, best first.
FEEDBACK_SUFFIXES = (".py", ".txt", ".md", ".ipynb", ".zip")
_STUDENT_COLUMNS = (
    "Student,LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section"
)
_IMPORTABLE = re.compile(
    r"(Student|LastName,FirstName),ID,"
    r"(SIS Login ID,|SIS User ID,SIS Login ID,(Integration ID,)?(Root Account,)?)?Section"
)
_HEADING = re.compile(r"(?P<title>.*?) ?[(（]\d+[)）]\s*")
_AFTER_NAME = (
    r"_(?:(?P<late>LATE|late)_)?(?P<user>\d+|(?<=anon_)[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?:text|link)\.html)"
)
_FILE = re.compile(rf"(?:(?P<anonymous_late>LATE)_)?(?P<name>anon(?=_)|.+?){_AFTER_NAME}")
# A group's name may end with a number, as in team_1_4101_7001_rectangles.py.
_NUMBERED_GROUPS_FILE = re.compile(rf"(?P<name>.+?_\d+){_AFTER_NAME}")


def is_download(level: Level) -> bool:
    return mostly_named(level, _FILE)


def take_uploads(level: Level) -> Iterator[Found]:
    """Removes them from `level`."""
    # Whichever way a name is read, all of one upload's files agree up to the first number.
    by_upload: dict[str, list[str]] = {}
    for name in level:
        if found := _FILE.fullmatch(name):
            numbered = _NUMBERED_GROUPS_FILE.fullmatch(name)
            is_late_group = numbered and numbered["name"] == found["name"]
            start = found["name"] if is_late_group else f"{found['name']}_{found['user']}"
            by_upload.setdefault(start, []).append(name)
    for names in by_upload.values():
        names.sort(key=lambda name: origin_of(name).attachment, reverse=True)
        entries = {}
        for name in names:
            path = _name_as_uploaded(name)
            if path in entries:  # an earlier attempt's, left in the same folder
                path = name
            entries[path] = level.pop(name)[0]._replace(path=path)
        origin = replace(origin_of(names[0]), code_attachment=_best_for_feedback(names))
        yield Found(origin, list(entries.values()))


def _best_for_feedback(names: list[str]) -> str:
    fitting = (
        name for suffix in FEEDBACK_SUFFIXES for name in names if name.lower().endswith(suffix)
    )
    return as_text(next(fitting, ""))


def feedback_name(origin: Origin) -> str:
    """Canvas takes the first two numbers for the user and the attachment, whose name it shows.

    It is "" if there is no attachment under whose name feedback could be opened.
    """
    name, owner = origin.code_attachment or _best_for_feedback([origin.place]), origin.submitters[0]
    if name.startswith(owner.name) and any(map(str.isdigit, owner.name.split("_"))):
        return f"group{owner.name.replace('_', '')}{name.removeprefix(owner.name)}"
    return name


def _name_as_uploaded(name: str) -> str:
    """A file that is handed in again comes as name-1.py."""
    found = _FILE.fullmatch(name)
    assert found
    uploaded = re.sub(r"^\d+_", "", found["file"] or "text.html")
    return re.sub(r"-\d+((?:\.\w+)+)$", r"\1", uploaded)


def origin_of(place: str, members: dict[str, Member] | None = None) -> Origin:
    """`members`, by Canvas id, decide between the two ways to read a name with three numbers."""
    found, numbered = _FILE.fullmatch(place), _NUMBERED_GROUPS_FILE.fullmatch(place)
    assert found
    is_late = bool(found["late"] or found["anonymous_late"])
    if numbered and _is_numbered_group(found, numbered, members or {}):
        found = numbered
    submitter = Submitter(found["user"], as_text(found["name"]), canvas_id=found["user"])
    origin = Origin(System.CANVAS, as_text(place), (submitter,))
    return replace(origin, attachment=int(found["attachment"] or 0), marked_late=is_late)


def _is_numbered_group(
    plain: re.Match[str], numbered: re.Match[str], members: dict[str, Member]
) -> bool:
    if numbered["name"] != f"{plain['name']}_{plain['user']}":
        return False
    member = members.get(plain["user"])
    if member and is_own_name(plain["name"], member.name):
        return False
    if member or numbered["user"] in members:
        return numbered["user"] in members
    return len(plain["user"]) <= 2 < len(numbered["user"]) <= len(numbered["attachment"] or "")


def is_own_name(in_download: str, name: str) -> bool:
    """Rather than that of the person's group."""
    letters = "".join(name_words(in_download))
    return letters in run_together(name) or all(word in letters for word in name_words(name))


def is_gradebook(table: Table) -> bool:
    names = set(map(bare, table.header))
    has_sis_ids = bool(names & {"sisuserid", "sisloginid"})
    return "id" in names and (has_sis_ids or {"student", "section"} <= names)


def find_gradebook(roster: Roster | None, assignment: Assignment) -> Gradebook:
    """Canvas, unlike the others, can be sent a file that it did not make, and a new column."""
    book = Gradebook(
        system=System.CANVAS,
        header=["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
        points=assignment.points,
        keys=["ID", "SIS User ID", "SIS Login ID", "Student"],
        cells_of=_student_cells,
        can_excuse=True,
    )
    if roster and roster.system is System.CANVAS:
        _find_in_export(book, roster, assignment)
    elif assignment.column:
        book.column = assignment.column
        book.notice = f"canvas.csv is out of {book.points:g}. To scale it, use Canvas's gradebook."
    else:
        # Canvas would put these scores unscaled into any column that had just the title.
        book.column = f"{assignment.titles[0]}, out of {book.points:g}"
    points = gradebook.write_number(book.points, book.decimal_mark) if book.points else ""
    book.first_rows = [{book.header[0]: POINTS_POSSIBLE, book.column: points}]
    book.header = [*book.header, book.column]
    return book


def _find_in_export(book: Gradebook, roster: Roster, assignment: Assignment) -> None:
    own = {bare(heading): heading for heading in roster.header}
    kept = [each for each in _STUDENT_COLUMNS.split(",") if bare(each) in own]
    # Canvas knows its columns by their places, so an edited file gets the usual ones instead.
    if _IMPORTABLE.fullmatch(",".join(kept)):
        book.header = kept
        book.cells_of = lambda member: (
            {each: member.written.get(own[bare(each)], "") for each in kept}
            | {"ID": member.canvas_id}
        )
    found = filter(None, map(_HEADING.fullmatch, roster.header))
    titles = {each.string: each["title"] for each in found}
    book.decimal_mark = gradebook.decimal_mark_of(roster.points_possible.values())
    book.column = gradebook.find_column(titles, assignment, book.system)
    if not book.column:
        book.column = assignment.column or assignment.titles[0]
        missing = gradebook.no_column(list(titles.values()), assignment, book.system)
        book.notice = f"{missing}, so canvas.csv adds one. To fill another, pass --column."
        return
    book.points = gradebook.read_number(roster.points_possible.get(book.column, "")) or None
    if book.points is None:
        book.notice = (
            f"The roster gives no {POINTS_POSSIBLE} for {book.column}. "
            "Use Canvas's gradebook as it was exported."
        )


def _student_cells(member: Member) -> dict[str, str]:
    return {
        "Student": member.name,
        "ID": member.canvas_id,
        "SIS User ID": member.student_number,
        "SIS Login ID": member.login or member.email,
        "Section": member.section,
    }
