"""Who has left the class: those whom staff removed, and those whom the roster no longer lists."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.directory import TYPED, Clue, Directory
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.people import People, Person, rows_of
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.text import first_few

LAST_ROSTER = "last roster"
_FORMER, _REMOVED = "former members", "removed"
_WHO = (
    "name",
    "email",
    "student_number",
    "canvas_id",
    "login",
    "github",
    "identifier",
    "participant",
    "group",
)


def stored_member(member: Member) -> dict[str, Any]:
    """Who they are, without what the LMS says of their work."""
    return {name: value for name in _WHO if (value := getattr(member, name))}


@dataclass
class _Removal:
    student: str
    member: dict[str, Any]
    is_known: bool
    labels: list[str]
    uploads: list[str]  # the keys of their attempts at the time

    @property
    def person(self) -> Person:
        return Person.of_member(Member(**self.member), self.student)

    def covers_unknown(self, row: Enrolment) -> bool:
        """The next plain file of the same name may be somebody else's."""
        from_lms = [each.label for system, each in row.named_as if system is not System.PLAIN]
        is_same_file = all(each.key in self.uploads for each in row.attempts)
        labels = row.labels if is_same_file else from_lms
        return not row.is_known and any(label in self.labels for label in labels)


class Membership:
    def __init__(self, store: Store, roster: Roster | None) -> None:
        self._store = store
        self._roster = roster
        self._removals = [_Removal(**each) for each in store.facts.get(_REMOVED, [])]
        # Each with whether a newcomer might be the same person, under another email or spelling.
        self._former: list[tuple[dict[str, Any], bool]] = store.facts.get(_FORMER, [])
        if roster:
            self._compare_with_last_roster([stored_member(each) for each in roster.members])

    def _compare_with_last_roster(self, members: list[dict[str, Any]]) -> None:
        last = self._store.facts.get(LAST_ROSTER, [])
        if last == members:
            return
        before, now = People(map(_person, last)), People(map(_person, members))
        newcomers = People(each for each in now.people if before.find(each) is None)
        for member, person in zip(last, before.people):
            is_doubtful = newcomers.resembling(person) if person.ids else newcomers.people
            self._former.append((member, bool(is_doubtful)))
        self._former = [each for each in self._former if now.find(_person(each[0])) is None]
        self._store.facts.put(_FORMER, self._former)
        self._store.facts.put(LAST_ROSTER, members)

    def roster(self, with_former: bool = False) -> Roster | None:
        """With the removed, so that their uploads and overrides are never taken for another's."""
        others = [each.member for each in self._removals if each.is_known and each.member]
        if with_former:
            others += [member for member, _ in self._former]
        if not (self._roster and others):
            return self._roster
        members = list(self._roster.members)
        listed = People(map(Person.of_member, members))
        for member in others:
            if listed.find(_person(member)) is None:
                listed.add(_person(member))
                members.append(Member(**member))
        return replace(self._roster, members=members)

    def remove(self, row: Enrolment) -> None:
        uploads = [each.key for each in row.attempts]
        removal = _Removal(
            row.student, stored_member(row.member), row.is_known, row.labels, uploads
        )
        others = [each for each in self._removals if each.person != removal.person]
        self._save([*others, removal])

    def restore(self, row: Enrolment, rows: list[Enrolment]) -> None:
        theirs = [removal for each, removal in self._matches(rows) if each is row]
        self._save([each for each in self._removals if each not in theirs])

    def _save(self, removals: list[_Removal]) -> None:
        self._removals = removals
        self._store.facts.put(_REMOVED, list(map(asdict, removals)))

    def _matches(self, rows: list[Enrolment]) -> Iterator[tuple[Enrolment, _Removal]]:
        known = [each for each in self._removals if each.is_known]
        found = rows_of([each.person for each in known], [row for row in rows if row.is_known])
        yield from ((row, removal) for row, removal in zip(found, known) if row)
        for row in rows:
            if not row.is_known:
                yield from ((row, each) for each in self._removals if each.covers_unknown(row))

    def removed_among(self, rows: list[Enrolment]) -> set[Enrolment]:
        return {row for row, _ in self._matches(rows)}

    @property
    def removed_people(self) -> list[Person]:
        return [each.person for each in self._removals if each.is_known]

    def has_left(self, text: str) -> bool:
        """For a text that names nobody in the class."""
        return bool(self._those_who_left.find(text, *TYPED))

    @cached_property
    def _those_who_left(self) -> Directory:
        directory = Directory(
            Member(**member) for member, is_doubtful in self._former if not is_doubtful
        )
        for removal in self._removals:
            directory.add_member(0, Member(**removal.member))
            for label in removal.student, *removal.labels:
                directory.add(0, Clue.LABEL, label)
        return directory

    def notices(self, rows: list[Enrolment]) -> Iterator[str]:
        if self._removals:
            yield f"Removed: {first_few([each.student for each in self._removals], 20)}."
        for row, removal in self._matches(rows):
            if any(each.key not in removal.uploads for each in row.attempts):
                yield f"More work has come for {row.student}. If they are back, use --restore."


def _person(member: dict[str, Any]) -> Person:
    return Person.of_member(Member(**member))
