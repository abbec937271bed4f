"""Names each page as the LMS's bulk upload expects, so that it reaches no other student."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from pacgrade.classroom.intake.enrolment import Address
from pacgrade.classroom.marks.mark import Mark
from pacgrade.lms import brightspace, canvas, moodle
from pacgrade.lms.members import Roster
from pacgrade.lms.uploads import System

TAKE_FEEDBACK = (System.CANVAS, System.MOODLE, System.BRIGHTSPACE)


@dataclass
class Parcel:
    """One file of the zip."""

    name: str
    student: str  # whose page it is
    is_shared: bool = False  # a whole group will see it


class Recipients:
    def __init__(
        self, marks: list[Mark], roster: Roster | None, shared_text: Callable[[str], str]
    ) -> None:
        """`shared_text` gives a student's page without their name."""
        self._marks = [mark for mark in marks if mark.row.is_known]
        self._roster = roster
        self._participants = {each.participant for each in roster.members} - {""} if roster else ()
        self._shared_text = shared_text
        self.system = self._system()
        self.parcels: list[Parcel] = []
        self.without_a_file: list[str] = []  # the LMS has nothing of theirs to attach it to
        self.not_shared: list[str] = []  # their group would see it
        if self.system:
            self._address_all()

    def _system(self) -> System | None:
        systems = {each.upload.origin.system for mark in self._marks for each in mark.row.addresses}
        own = self._roster.system if self._roster else None
        if own is System.MOODLE or (own in TAKE_FEEDBACK and own in systems):
            return own
        return next((each for each in TAKE_FEEDBACK if each in systems), None)

    def _address_of(self, mark: Mark) -> Address | None:
        """Their own latest, and never the upload that an override has given them."""
        own = [each for each in mark.row.addresses if each.upload.origin.system is self.system]
        return max(own, key=_order, default=None)

    def _address_all(self) -> None:
        groups: dict[str, list[Mark]] = {}  # by upload
        others = []
        for mark in self._marks:
            address = self._address_of(mark)
            if address and address.is_groups:
                groups.setdefault(address.upload.key, []).append(mark)
            else:
                others.append((mark, address))
        has_groups = any(mark.row.member.group for mark in self._marks)
        for mark, address in others:
            upload = mark.placement.upload
            if not address and upload and upload.key in groups:  # a teammate, by an override
                groups[upload.key].append(mark)
            elif _is_ready(mark):
                name = _name_of(address) if address else ""
                if not name and self.system is System.MOODLE and not has_groups:
                    name = _by_participant(mark)
                if name:
                    self.parcels.append(Parcel(name, mark.row.student))
                else:
                    self.without_a_file.append(mark.row.student)
        for marks in groups.values():
            self._address_group(marks)
        if self.system is System.MOODLE and groups:
            self.parcels += self._for_older_moodle(list(groups.values()))

    def _address_group(self, marks: list[Mark]) -> None:
        address, ready = self._address_of(marks[0]), list(filter(_is_ready, marks))
        assert address
        students = [mark.row.student for mark in ready]
        name = _name_of(address)
        if not name or self._is_an_outsiders_number(address, marks):
            self.without_a_file += students
            return
        # Where the teammates are unknown, so is whether a remark is about them all.
        is_personal = len(marks) == 1 and not marks[0].row.member.group and _has_remarks(marks[0])
        if len(ready) < len(marks) or is_personal or len(set(map(self._shared_text, students))) > 1:
            self.not_shared += students
            return
        if self.system is not System.CANVAS:
            name = str(PurePosixPath(name).with_suffix(".txt"))
        self.parcels.append(Parcel(name, students[0], is_shared=True))

    def _is_an_outsiders_number(self, address: Address, group: list[Mark]) -> bool:
        """Older versions of Moodle take a group's id for a participant's number."""
        number = address.upload.origin.submitters[0].moodle_number
        is_inside = any(mark.row.member.participant == number for mark in group)
        return number in self._participants and not is_inside

    def _for_older_moodle(self, groups: list[list[Mark]]) -> Iterator[Parcel]:
        """Those know only participants, and newer ones would take the number for a group's id."""
        addresses = [each for marks in groups for each in marks[0].row.addresses]
        group_ids = {each.upload.origin.submitters[0].moodle_number for each in addresses}
        with_ids = {marks[0].row.member.group for marks in groups}
        if not self._roster or any(each.group not in with_ids for each in self._roster.members):
            return
        for mark in (mark for marks in groups for mark in marks if _is_ready(mark)):
            if (name := _by_participant(mark)) and mark.row.member.participant not in group_ids:
                yield Parcel(name, mark.row.student)


def _is_ready(mark: Mark) -> bool:
    """Its page is final. Canvas keeps every file that it is sent, so one is sent only once."""
    return mark.score is not None or mark.override.excused


def _has_remarks(mark: Mark) -> bool:
    return bool(mark.remarks or mark.override.extra_days or mark.override.deadline)


def _order(address: Address) -> tuple[object, ...]:
    upload = address.upload
    return upload.origin.attachment, upload.origin.local_time, upload.file_date


def _name_of(address: Address) -> str:
    origin = address.upload.origin
    if origin.system is System.CANVAS:
        return canvas.feedback_name(origin)
    if origin.system is System.BRIGHTSPACE:
        return brightspace.feedback_name(origin)
    (submitter,) = origin.submitters
    return moodle.feedback_name(submitter.name, submitter.moodle_number)


def _by_participant(mark: Mark) -> str:
    return moodle.feedback_name(mark.row.member.name, mark.row.member.participant)
