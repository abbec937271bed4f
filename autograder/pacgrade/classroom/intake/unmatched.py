"""Stops a run in which nobody on the roster has any work, and says why that may be."""

from collections.abc import Collection

from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.importing import MIN_CLASS_SIZE, Imported
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few

_OTHER_CLASS = "Is it this class's roster?"


def check_matched(class_list: ClassList, imported: Imported | None, owned: Collection[str]) -> None:
    """`owned` are the keys of the uploads that count for a known student, by an override too."""
    roster = class_list.roster
    uploads = [each for each in class_list.uploads if not each.by_hand]
    if imported:
        uploads = [each for each in uploads if each.key in imported.keys]
    keys = {upload.key for upload in uploads}
    rows = [row for row in class_list.rows if any(each.key in keys for each in row.attempts)]
    if not roster or not rows or not keys.isdisjoint(owned):
        return
    if any(row.is_known or row.role for row in rows):
        return
    # One newcomer, or two namesakes, are only flagged. But a first, lone folder may hold a class.
    is_newcomer = len(rows) == 1 and (owned or uploads[0].origin.system is not System.PLAIN)
    if is_newcomer or (len(rows) < MIN_CLASS_SIZE and any(row.could_be for row in rows)):
        return
    names = first_few([upload.place for upload in uploads], 2)
    people = first_few([_described(member) for member in roster.members[:3]], 3)
    raise UserError(
        f"Nobody on the roster matches a submission ({len(uploads):,} found), so "
        f"nothing was graded or changed. {_cause(uploads, roster)} The submissions have names "
        f"such as {names}. The roster starts with {people}."
    )


def _described(member: Member) -> str:
    clues = [member.name, member.id, member.login, member.github, member.email, member.identifier]
    return " / ".join(dict.fromkeys(filter(None, clues)))


def _cause(uploads: list[Upload], roster: Roster) -> str:
    system = uploads[0].origin.system
    names = {each.name for upload in uploads for each in upload.origin.submitters}

    def has(field: str) -> bool:
        return any(getattr(member, field) for member in roster.members)

    if system is System.PLAIN:
        return (
            "They are not laid out as any LMS's download, so each file or folder must be named "
            "with a student's email, id, login or full name. Pass the download as it came."
        )
    if system is System.CANVAS and names == {"anon"}:
        return "Canvas made this download anonymous. Turn that off, and download it again."
    if system is System.CANVAS and not has("canvas_id"):
        return "Canvas names them by its own ids. Use its exported gradebook as the roster."
    if system is System.MOODLE and roster.system is not System.MOODLE:
        return "Blind marking and groups need the grading worksheet, as downloaded, for a roster."
    if system is System.MOODLE:
        return "Participant numbers differ for each assignment. Is it this one's worksheet?"
    if system is System.BLACKBOARD and not has("login"):
        return "Blackboard names them by username. Use the Grade Center's download as the roster."
    if system is System.BRIGHTSPACE and not has("name"):
        return "Brightspace gives only names. Export the grades with Last Name and First Name."
    if system is System.GITHUB and not has("github"):
        return "GitHub Classroom gives only usernames. The roster needs a column github_username."
    if system is not System.GRADESCOPE and not has("group"):
        return f"{_OTHER_CLASS} If they are groups, it needs a column Group."
    return _OTHER_CLASS
