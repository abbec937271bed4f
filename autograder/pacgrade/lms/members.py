"""A roster, and the people on it."""

from dataclasses import dataclass, field

from pacgrade.lms.uploads import System


@dataclass(frozen=True)
class Member:
    name: str = ""
    email: str = ""
    student_number: str = ""
    canvas_id: str = ""
    login: str = ""
    github: str = ""  # a username there
    identifier: str = ""  # Moodle's "Participant 123", or whatever GitHub Classroom was told
    participant: str = ""  # Moodle's number for this student in this assignment
    section: str = ""
    group: str = ""
    role: str = ""  # only of one who is not a student
    moodle_status: str = ""
    moodle_time: str = ""  # of handing in, as the worksheet has it
    is_submitted: bool | None = None  # by the worksheet, if it can be told
    has_own_due: bool = False  # the worksheet gives another due date than for most
    cells: dict[str, str] = field(default_factory=dict, compare=False)  # by heading
    written: dict[str, str] = field(default_factory=dict, compare=False)  # both as in the file

    @property
    def id(self) -> str:
        """The one to show."""
        return self.canvas_id or self.student_number

    @property
    def typed_ids(self) -> list[str]:
        """Each with its kind, so that one is never taken for another."""
        ids = {
            "number": self.student_number.lstrip("0"),
            "canvas": self.canvas_id,
            "login": self.login,
            "github": self.github,
        }
        return [f"{kind} {value.casefold()}" for kind, value in ids.items() if value]


@dataclass
class Roster:
    members: list[Member]
    non_students: list[Member]
    system: System  # whose own file it is
    header: list[str]  # as in the file, like every heading here
    headings: dict[str, str]  # by field
    points_possible: dict[str, str]  # by heading, in Canvas's gradebook
    assumed_encoding: str
