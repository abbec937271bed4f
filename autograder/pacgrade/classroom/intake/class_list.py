"""Gives each student one row, and each upload in the ledger to a row. It never guesses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from pacgrade.classroom.intake.directory import TYPED, Clue, Directory
from pacgrade.classroom.intake.enrolment import Address, Enrolment
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.intake.owners import OwnerFinder, Owners
from pacgrade.lms import blackboard, canvas, plain
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.uploads import Submitter, System
from pacgrade.runtime.errors import UserError


class ClassList:
    def __init__(self, uploads: Iterable[Upload], roster: Roster | None, module: str) -> None:
        members = roster.members if roster else []
        self.rows = [Enrolment(member, is_known=True) for member in members]
        self.has_groups_without_members = False
        self.roster = roster
        self._module = module
        self._directory = Directory(members)
        self._unmatched: dict[object, int] = {}  # places in `rows`
        by_canvas_id = {member.canvas_id: member for member in members if member.canvas_id}
        logins = {member.login.casefold() for member in members}
        self.uploads = [_read_with(upload, by_canvas_id, logins) for upload in uploads]
        self.uploads.sort(key=lambda upload: (upload.import_number, upload.place, upload.key))
        self._place_from_lms(
            [each for each in self.uploads if each.origin.system is not System.PLAIN]
        )
        for upload in self.uploads:
            if upload.origin.system is System.PLAIN:
                self._place_by_label(upload)
        self._tell_non_students(roster.non_students if roster else [])
        self._name_rows()

    def _place_from_lms(self, uploads: list[Upload]) -> None:
        named = [(upload, each) for upload in uploads for each in upload.origin.submitters]
        by_shown_name = System.MOODLE, System.BRIGHTSPACE
        shown_names = {each.name for upload, each in named if upload.origin.system in by_shown_name}
        finder = OwnerFinder(
            [row.member for row in self.rows], self._directory, sorted(shown_names)
        )
        submitters = dict.fromkeys((upload.origin.system, each) for upload, each in named)
        owners = {submitter: finder.owners(*submitter) for submitter in submitters}
        _doubt_shared_names(owners)
        for upload, submitter in named:
            system = upload.origin.system
            found = owners[system, submitter]
            self.has_groups_without_members |= found.lacks_teammates
            for person in found.sure:
                is_named = not found.is_group or found.lacks_teammates
                self._give(person, upload, submitter if is_named else None)
                self.rows[person].addresses.append(Address(upload, found.is_group))
            if not found.sure:
                identity = system, submitter.moodle_number or submitter.label
                person = self._unmatched_row(
                    identity, _as_member(system, submitter), not self.roster, found.possible
                )
                self._give(person, upload, submitter)
                self.rows[person].addresses.append(Address(upload, is_groups=False))

    def _tell_non_students(self, non_students: list[Member]) -> None:
        finder = OwnerFinder(non_students, Directory(non_students), [])
        for row in self.rows:
            for system, submitter in [] if row.is_known or row.could_be else row.named_as:
                for person in finder.owners(system, submitter).sure:
                    row.role = non_students[person].role

    def _place_by_label(self, upload: Upload) -> None:
        (submitter,) = upload.origin.submitters
        label = submitter.label
        fits = self._fitting(label) or self._with_the_ids_of(submitter)
        if len(fits) == 1:
            (person,) = fits
            self._give(person, upload, submitter)
            self._claim_unknown(self.rows[person], upload)
            return
        has_other_names = bool(self.roster) or self.system is not System.PLAIN
        member = Member(email=label.lower() if "@" in label else "")
        if fits or has_other_names or plain.names_nobody(label, self._module):
            # The next file of this name may be somebody else's, so each has a row of its own.
            person = self._unmatched_row((label, upload.code or upload.key), member, False, fits)
            self.rows[person].add(upload, submitter)
        else:
            self._give(self._unmatched_row(label, member, True, fits), upload, submitter)

    def _with_the_ids_of(self, submitter: Submitter) -> set[int]:
        """For a label that was on an earlier roster, and is not on this one."""
        find = self._directory.find
        by_id = find(submitter.student_number, Clue.STUDENT_NUMBER)
        by_id |= find(submitter.canvas_id, Clue.CANVAS_ID)
        return by_id | find(submitter.email, Clue.EMAIL) or find(submitter.name, Clue.NAME)

    def _claim_unknown(self, owner: Enrolment, added: Upload) -> None:
        """Adding an unknown owner's very code by hand says whose that upload was."""
        if not (owner.is_known and added.by_hand and added.code):
            return
        for row in self.rows:
            for upload in [] if row.is_known else list(row.attempts):
                if upload.code == added.code and upload.import_number < added.import_number:
                    row.attempts.remove(upload)
                    owner.add(upload, None)

    def _unmatched_row(
        self, identity: object, member: Member, is_known: bool, could_be: set[int]
    ) -> int:
        if identity not in self._unmatched:
            self._unmatched[identity] = len(self.rows)
            others = [self.rows[person] for person in sorted(could_be)]
            self.rows.append(Enrolment(member, is_known, could_be=others))
            if is_known:
                self._directory.add_member(len(self.rows) - 1, member)
        return self._unmatched[identity]

    def _give(self, person: int, upload: Upload, submitter: Submitter | None) -> None:
        self.rows[person].add(upload, submitter)
        if submitter:
            self._directory.add(person, Clue.LABEL, submitter.label)

    def _fitting(self, text: str) -> set[int]:
        """Rows of unknown owners count only where the text might mean one of them instead."""
        fits = self._directory.find(text, *TYPED)
        known = {person for person in fits if self.rows[person].is_known}
        # An id may be of another kind than the roster's, but an email or a name is what it is.
        return known if known and not text.isdigit() else fits

    @property
    def system(self) -> System:
        systems = {upload.origin.system for upload in self.uploads}
        return next(each for each in System if each in systems or each is System.PLAIN)

    def _name_rows(self) -> None:
        """Names become file names, and some disks ignore letter case."""
        system = self.system
        names = [_name_of(row, system) for row in self.rows]
        taken = {name.casefold() for name in names}
        seen: Counter[str] = Counter()
        known_count = Counter(
            name.casefold() for name, row in zip(names, self.rows) if row.is_known
        )
        for person, (row, name) in enumerate(zip(self.rows, names)):
            row.student = name
            if seen[name.casefold()] or known_count[name.casefold()] > 1:
                number = seen[name.casefold()] + 1
                while f"{name} ({number})".casefold() in taken:
                    number += 1
                row.student = f"{name} ({number})"
                taken.add(row.student.casefold())
            seen[name.casefold()] += 1
            self._directory.add(person, Clue.LABEL, row.student)

    def fitting(self, text: str) -> list[Enrolment]:
        return [self.rows[person] for person in sorted(self._fitting(text))]

    def find(self, text: str, where: str) -> Enrolment:
        """The one student that a person means by this text."""
        fits = self.fitting(text)
        if len(fits) == 1:
            return fits[0]
        if fits:
            names = " or ".join(row.member.email or row.student for row in fits)
            raise UserError(f"{where}: {text} fits several students. Is it {names}?")
        guesses = get_close_matches(text, [row.student for row in self.rows], 1)
        suggestion = f" Is it {guesses[0]}?" if guesses else ""
        raise UserError(f"{where}: there is no student {text!r}.{suggestion}")


def _read_with(upload: Upload, by_canvas_id: dict[str, Member], logins: set[str]) -> Upload:
    """Some names in a download can be read in two ways, and the roster tells which."""
    origin = upload.origin
    if origin.system is System.CANVAS:
        reading = canvas.origin_of(upload.place, by_canvas_id)
        return replace(upload, origin=replace(reading, code_attachment=origin.code_attachment))
    if origin.system is System.BLACKBOARD:
        return replace(upload, origin=blackboard.with_whole_username(origin, logins))
    return upload


def _as_member(system: System, submitter: Submitter) -> Member:
    return Member(
        name=submitter.name,
        email=submitter.email,
        student_number=submitter.student_number,
        canvas_id=submitter.canvas_id,
        login=submitter.login if system is System.BLACKBOARD else "",
        github=submitter.login if system is System.GITHUB else "",
    )


def _doubt_shared_names(owners: dict[tuple[System, Submitter], Owners]) -> None:
    """If two people in an LMS fit one member, a name is not enough to say which is them."""
    claimants: dict[tuple[System, int], set[str]] = {}
    for (system, submitter), found in owners.items():
        for person in found.sure:
            claimants.setdefault((system, person), set()).add(submitter.label)
    for (system, _), found in owners.items():
        if found.by_name_alone and any(len(claimants[system, each]) > 1 for each in found.sure):
            found.sure, found.possible = set(), found.sure


def _name_of(row: Enrolment, system: System) -> str:
    """What the uploads call the student; or else what their LMS would, if the roster says."""
    member = row.member
    only_from_staff = all(named_by is System.PLAIN for named_by, _ in row.named_as)
    is_unclear = only_from_staff and (system is not System.PLAIN or len(set(row.labels)) != 1)
    preferred = {
        System.GRADESCOPE: member.email,
        System.MOODLE: member.name,
        System.BLACKBOARD: member.login,
        System.BRIGHTSPACE: member.name,
        System.GITHUB: member.github,
    }.get(system)
    choices = [preferred, member.id, member.email, member.login, member.name, member.identifier]
    choices.append(member.github)
    from_roster = next(filter(None, choices), "")
    return from_roster if is_unclear and from_roster else row.labels[0]
