"""GitHub Classroom: the repositories that `gh classroom clone` fetches, and its roster."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pacgrade.lms.listing import Level, mostly_named
from pacgrade.lms.members import Member
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text

# The folder may have been zipped, or numbered as a second copy.
_FOLDER = re.compile(r"(?P<slug>.+)-submissions(?:[\W_]*\d*\)?)(?:\.zip)?/?")


def is_download(level: Level, folder: str) -> bool:
    """Only the folder's name says where the assignment's slug ends and a username starts."""
    return bool(_FOLDER.fullmatch(folder)) and mostly_named(level, _repository(folder))


def _repository(folder: str) -> re.Pattern[str]:
    slug = _FOLDER.sub(r"\g<slug>", folder)
    return re.compile(rf"{re.escape(slug)}-(?P<owner>.+)/")


def take_uploads(level: Level, folder: str) -> Iterator[Found]:
    """Removes them from `level`."""
    for found in list(filter(None, map(_repository(folder).fullmatch, level))):
        owner = as_text(found["owner"])  # a username, or a team's name
        origin = Origin(System.GITHUB, as_text(found.string), (Submitter(owner, login=owner),))
        yield Found(origin, level.pop(found.string))


def identified(member: Member) -> Member:
    """The identifier is whatever the teacher typed. `name` is only the student's GitHub profile."""
    identifier = member.identifier
    if re.fullmatch(r"[^\s@]+@[^\s@]+", identifier):
        return replace(member, email=member.email or identifier.lower())
    if " " in identifier:
        return replace(member, name=identifier)
    return replace(member, student_number=member.student_number or identifier)
