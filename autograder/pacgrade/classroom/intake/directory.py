"""Looks people up by one kind of clue or several, however it was typed."""

from collections.abc import Iterable
from enum import Enum, auto

from pacgrade.lms.members import Member
from pacgrade.lms.names import name_words, run_together


class Clue(Enum):
    EMAIL = auto()
    STUDENT_NUMBER = auto()
    CANVAS_ID = auto()
    PARTICIPANT = auto()
    LOGIN = auto()
    GITHUB = auto()
    LABEL = auto()
    NAME = auto()
    NAME_IN_ANY_ORDER = auto()
    NAME_RUN_TOGETHER = auto()
    GROUP = auto()


# What a person may type for a student, without saying which it is.
TYPED = (
    Clue.EMAIL,
    Clue.STUDENT_NUMBER,
    Clue.CANVAS_ID,
    Clue.LOGIN,
    Clue.GITHUB,
    Clue.LABEL,
    Clue.NAME_IN_ANY_ORDER,
)


class Directory:
    """Each person is a number, which is the caller's to choose."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self._exact: dict[tuple[Clue, str], set[int]] = {}
        self._loose: dict[tuple[Clue, str], set[int]] = {}
        for person, member in enumerate(members):
            self.add_member(person, member)

    def add_member(self, person: int, member: Member) -> None:
        clues = [
            (Clue.EMAIL, member.email),
            (Clue.STUDENT_NUMBER, member.student_number),
            (Clue.CANVAS_ID, member.canvas_id),
            (Clue.PARTICIPANT, member.participant),
            (Clue.LOGIN, member.login),
            (Clue.LOGIN, member.email.partition("@")[0]),
            (Clue.GITHUB, member.github),
            (Clue.LABEL, member.identifier),
            (Clue.NAME, member.name),
            (Clue.NAME_IN_ANY_ORDER, member.name),
            *((Clue.NAME_RUN_TOGETHER, letters) for letters in run_together(member.name)),
            (Clue.GROUP, member.group),
        ]
        for clue, text in clues:
            self.add(person, clue, text)

    def add(self, person: int, clue: Clue, text: str) -> None:
        if text:
            self._exact.setdefault((clue, text.casefold()), set()).add(person)
            self._loose.setdefault((clue, _loosely(clue, text)), set()).add(person)

    def find(self, text: str, *clues: Clue) -> set[int]:
        """All who fit. Those who fit to the letter come before any other."""
        found: set[int] = set()
        for clue in clues:
            found |= self._exact.get((clue, text.casefold()), set())
        return found or self.find_loosely(text, *clues)

    def find_loosely(self, text: str, *clues: Clue) -> set[int]:
        found: set[int] = set()
        for clue in clues:
            if loose := _loosely(clue, text):
                found |= self._loose.get((clue, loose), set())
        return found


def _loosely(clue: Clue, text: str) -> str:
    if clue is Clue.NAME:
        return " ".join(name_words(text))
    if clue is Clue.NAME_IN_ANY_ORDER:
        return " ".join(sorted(name_words(text)))
    if clue in (Clue.NAME_RUN_TOGETHER, Clue.GROUP):
        return "".join(name_words(text))
    return text.lstrip("0") if text.isdigit() else text.casefold()  # Excel drops zeros
