"""What a download says about each upload in it."""

import unicodedata
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.formats.upgrade import upgrade
from pacgrade.runtime.submission.entries import Entry


class System(str, Enum):
    GRADESCOPE = "Gradescope"
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GITHUB = "GitHub Classroom"
    PLAIN = "plain"  # files that a person has named


@dataclass(frozen=True)
class Submitter:
    """The clues to one owner of an upload. Each kind of id has its own field."""

    label: str  # what grades.csv calls them
    name: str = ""
    email: str = ""
    student_number: str = ""
    canvas_id: str = ""
    moodle_number: str = ""  # a participant's number, or a group's id
    login: str = ""  # in the download's own system, where it may also be a group's name


@dataclass(frozen=True)
class Origin:
    system: System
    place: str  # where to find it in the download
    submitters: tuple[Submitter, ...]
    submitted: str = ""  # an ISO time with its zone
    preferred_to: str = ""  # the time of a later attempt that the student set aside for this one
    attachment: int = 0  # Canvas's number for the newest file, which rises with each attempt
    marked_late: bool = False
    local_time: str = ""  # of handing in, where the download gives no zone
    code_attachment: str = ""  # Canvas's name for the file that best takes feedback in its place

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Origin":
        fields = upgrade(cls, stored)
        fields["system"] = System(fields["system"])
        fields["submitters"] = tuple(
            Submitter(**upgrade(Submitter, each)) for each in fields["submitters"]
        )
        return cls(**fields)


class Found(NamedTuple):
    origin: Origin
    entries: list[Entry]


def as_text(name: str) -> str:
    """A name from a download, safe to print, and spelt the same on every system."""
    return unicodedata.normalize("NFC", printable(name))
