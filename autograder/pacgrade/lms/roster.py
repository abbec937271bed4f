"""Who is in the class, from an LMS's list or a home-made one."""

import re
from dataclasses import replace
from pathlib import Path

from pacgrade.lms import blackboard, brightspace, canvas, github_classroom, moodle_worksheet
from pacgrade.lms.grids import Grid
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.tables import Header, Row, Table, bare, read_tables
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError

_HEADINGS = {
    "id": "id sid studentid idnumber studentnumber studentno userid orgdefinedid",
    "name": "name fullname studentname student",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "email": "email emailaddress studentemail mail",
    "sis_id": "sisuserid",
    "canvas_id": "canvasid canvasuserid",
    "login": "sisloginid loginid login username netid",
    "github": "githubusername githubuser githublogin github",
    "identifier": "identifier rosteridentifier",
    "section": "section sections",
    "group": "group groupname team",
    "role": "role roles",
    "moodle_status": "status",
    "moodle_time": "lastmodifiedsubmission",
}
_EXPECTED = "A roster needs a column headed Email, ID or Name."
_STAFF = re.compile(
    r"\b(ta|reader|grader|staff|tutor|admin|manager)\b"
    r"|instructor|teach|professor|lecturer|assistant|observer|designer|studentview"
)
_TEST_STUDENT = re.compile(r"teststudent|studenttest|zzdemozzstudent|.+previewuser")
_EMAIL = re.compile(r"[^\s<>:,;@]+@[^\s<>,;@]+")


def read_roster(path: Path) -> Roster:
    """The students once each, in the file's order, from every sheet that has the same columns."""
    tables = read_tables(path, _HEADINGS, _EXPECTED, _header_of_an_lms).tables
    fullest = max(tables, key=lambda table: len(table.fields))
    rows = [row for table in tables if table.fields == fullest.fields for row in table.rows]
    system = _system_of(fullest)
    roster = Roster([], [], system, fullest.written, fullest.headings, {}, fullest.assumed_encoding)
    seen: dict[tuple[str, str], tuple[Member, str]] = {}
    for row in rows:
        if bare(canvas.POINTS_POSSIBLE) in map(bare, row.cells.values()):
            roster.points_possible = row.written
        elif (member := _member(row, system)) and member.role:
            roster.non_students.append(member)
        elif member and _is_new(member, row.where, seen):
            roster.members.append(member)
    if not roster.members:
        raise UserError(f"{path} lists no student. {_EXPECTED}")
    if system is System.MOODLE:
        roster.members = moodle_worksheet.with_statuses(roster)
    return roster


def _header_of_an_lms(grid: Grid, by_name: Header) -> Header:
    """These two translate their headings, but keep the order of their columns."""
    return (
        moodle_worksheet.find_header(grid, by_name)
        or blackboard.find_header(grid, by_name)
        or by_name
    )


def _system_of(table: Table) -> System:
    if canvas.is_gradebook(table):
        return System.CANVAS
    if blackboard.is_gradebook(table):
        return System.BLACKBOARD
    if brightspace.is_gradebook(table):
        return System.BRIGHTSPACE
    if {"identifier", "github"} <= table.fields:
        return System.GITHUB
    return System.MOODLE if moodle_worksheet.is_worksheet(table) else System.PLAIN


def _is_new(member: Member, where: str, seen: dict[tuple[str, str], tuple[Member, str]]) -> bool:
    """A student in two sections is listed twice."""
    ids = {"id": member.id, "email": member.email, "identifier": member.identifier}
    keys = [(kind, value) for kind, value in ids.items() if value]
    repeated = [key for key in keys if key in seen]
    for kind, value in repeated:
        other, there = seen[kind, value]
        if (other.id, other.email, other.name) != (member.id, member.email, member.name):
            raise UserError(f"{where}: the {kind} {value} is also someone else's ({there}).")
    if not repeated:
        seen.update(dict.fromkeys(keys, (member, where)))
    return not repeated


def _member(row: Row, system: System) -> Member | None:
    if system is System.BRIGHTSPACE:
        row = brightspace.without_markers(row)
    fields = row.fields
    name = f"{fields['first']} {fields['last']}".strip()
    if fields["name"] and not (fields["first"] and fields["last"]):
        name = fields["name"]
    called = {bare(text) for text in (name, fields["id"], fields["email"], fields["identifier"])}
    if "total" in called:
        return None
    role = fields["role"] if _STAFF.search(fields["role"].lower()) else ""
    if any(map(_TEST_STUDENT.fullmatch, [*called, bare(fields["login"])])):
        role = "test student"
    number, canvas_id = _id(row, "id") or _id(row, "sis_id"), _id(row, "canvas_id")
    if system is System.CANVAS:
        number, canvas_id = _id(row, "sis_id"), _id(row, "id")
    email = _email(row, must_be_clear=not role)
    others = [fields["login"], fields["github"], fields["identifier"]]
    if not bare("".join([number, canvas_id, name, email, *others])):
        return None
    member = Member(
        name=name,
        email=email,
        student_number=number,
        canvas_id=canvas_id,
        login=fields["login"],
        github=fields["github"].removeprefix("@"),
        identifier=fields["identifier"],
        section=fields["section"],
        group=fields["group"],
        role=role,
        cells=row.cells,
        written=row.written,
    )
    if system is System.MOODLE:
        return replace(
            member,
            participant=moodle_worksheet.participant_number(member.identifier),
            moodle_status=fields["moodle_status"],
            moodle_time=fields["moodle_time"],
        )
    return github_classroom.identified(member) if system is System.GITHUB else member


def _email(row: Row, must_be_clear: bool) -> str:
    login = row.fields["login"]
    written = row.fields["email"] or (login if "@" in login else "")
    addresses = _EMAIL.findall(written.lower())
    if len(addresses) == 1:
        return str(addresses[0])
    if must_be_clear and bare(written) not in ("", "na", "none", "null"):
        raise UserError(f"{row.where}: {written} is not one email address.")
    return ""


def _id(row: Row, field_name: str) -> str:
    written = row.fields[field_name]
    if re.fullmatch(r"\d[.,]\d+E\+\d+", written, re.IGNORECASE):
        raise UserError(
            f"{row.where}: a spreadsheet has rounded the id to {written}. "
            "Use the file as downloaded."
        )
    return re.sub(r"^(\d+)\.0$", r"\1", written)
