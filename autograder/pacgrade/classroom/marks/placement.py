"""Applies the overrides to whose upload counts, and says what is still in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pacgrade.classroom.intake.attempts import Choice, choice_of, choose_attempt, is_later
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.overrides import Override, Overrides
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind


@dataclass
class Placement:
    """A row with its overrides, and the upload that it is marked on."""

    row: Enrolment
    override: Override
    upload: Upload | None = None
    timed_by: Upload | None = None
    is_ambiguous: bool = False
    flags: list[Flag] = field(default_factory=list)
    answered: list[Flag] = field(default_factory=list)  # by naming the submission
    explanations: list[str] = field(default_factory=list)  # for the student: why this upload
    later_documents: Upload | None = None  # the attempt that counts, if it left the code as it was
    given_attempts: list[Upload] = field(default_factory=list)  # of the override's `submission`
    earlier_answers: dict[str, Upload] = field(default_factory=dict)  # by question

    @property
    def attempts(self) -> list[Upload]:
        return [*self.row.attempts, *self.given_attempts]

    @property
    def answer_uploads(self) -> list[Upload]:
        """Those whose written answers count for every question."""
        counted, own = self.upload, self.row.attempts
        candidates = [self.later_documents, counted, self.timed_by]
        if counted:
            # A later attempt's answers would come without its lateness, unless staff chose so.
            candidates += [
                each
                for each in own
                if each.code == counted.code
                if self.override.submission or not is_later(each, counted)
            ]
        uploads = [each for each in candidates if each and each.documents][:1]
        return uploads + [each for each in own if each.is_only_documents]

    @property
    def attempt(self) -> Upload | None:
        return self.later_documents or self.upload

    def take(self, choice: Choice) -> None:
        self.upload, self.timed_by = choice.upload, choice.timed_by
        self.later_documents = choice.later_documents


def placements_of(class_list: ClassList, overrides: Overrides, has_roster: bool) -> list[Placement]:
    return _Placer(class_list, overrides, has_roster).placements()


def group_doubts(upload: Upload, row: Enrolment, names: UploadNames) -> Iterator[Flag]:
    """Gradescope lets a group's members change after it has handed in."""
    submitted = upload.origin.submitted
    same_attempt = [each for each in names.find(upload.place) if each.origin.submitted == submitted]
    if submitted and any(each not in row.attempts for each in same_attempt):
        text = f"One export has this student in the group of {upload.place}, and one not."
        yield Flag(FlagKind.GROUP_CHANGED, text)


def documents_doubts(choice: Choice, names: UploadNames) -> Iterator[Flag]:
    if choice.upload and (later := choice.later_documents):
        text = f"{names.of(later)} has no code, so that of {names.of(choice.upload)} is graded"
        if later.documents:
            text += ", with the later one's written answers and lateness"
        yield Flag(FlagKind.WHICH_ATTEMPT, f"{text}.")


class _Placer:
    def __init__(self, class_list: ClassList, overrides: Overrides, has_roster: bool) -> None:
        self._class_list = class_list
        self._overrides = overrides
        self._has_roster = has_roster
        self._name = overrides.names.of
        self._choices = {row: choose_attempt(row.attempts) for row in class_list.rows}
        self._holders: dict[str, list[Enrolment]] = {}
        for row in class_list.rows:
            for upload in row.attempts:
                self._holders.setdefault(upload.key, []).append(row)

    def placements(self) -> list[Placement]:
        placements = {row: self._placement(row) for row in self._class_list.rows}
        for row in self._now_owned(list(placements.values())):
            del placements[row]
        unknown = [placement for row, placement in placements.items() if not row.is_known]
        # Alone in a folder without a roster, a file cannot be mistaken for somebody else's.
        if self._has_roster or len(placements) > 1:
            for placement in unknown:
                self._flag_unknown(placement, placements)
        return sorted(placements.values(), key=lambda placement: placement.row.student.casefold())

    def _now_owned(self, placements: list[Placement]) -> Iterator[Enrolment]:
        """The rows of unknown owners whose upload staff have since given to a student."""
        given = {each.upload.key for each in placements if each.upload and each.override.submission}
        for placement in placements:
            row, upload = placement.row, placement.upload
            is_owned = not row.attempts or (upload and upload.key in given)
            if is_owned and not row.is_known and row not in self._overrides.by_row:
                yield row

    def _placement(self, row: Enrolment) -> Placement:
        override, choice = self._overrides.of(row), self._choices[row]
        placement = Placement(row, override)
        placement.take(choice)
        placement.is_ambiguous = bool(choice.rivals) and not choice.upload
        doubts = [*self._doubts_of_attempt(choice), *self._doubts_of_handing_in(row, choice)]
        if not override.submission:
            placement.flags = doubts
            return placement
        placement.answered = doubts
        if isinstance(override.submission, Enrolment):
            theirs = self._choices[override.submission]
            placement.take(theirs)
            placement.flags += self._doubts_of_attempt(theirs)
            placement.given_attempts = override.submission.attempts
            others = row.attempts
        else:
            named = override.submission
            placement.given_attempts = self._holders[named.key][0].attempts
            placement.take(choice_of(named, placement.given_attempts))
            if not placement.later_documents:
                placement.timed_by = self._timing_of(named, row)
            others = placement.attempts
        placement.is_ambiguous = not placement.upload
        if placement.upload:
            self._compare_with_attempts(placement, placement.upload, others)
        return placement

    def _timing_of(self, upload: Upload, row: Enrolment) -> Upload | None:
        """A file from staff has the lateness of the attempts that it replaces."""
        if upload.origin.system is not System.PLAIN:
            return upload
        attempts = [*row.attempts, *self._holders[upload.key][0].attempts]
        from_lms = [each for each in attempts if each.origin.system is not System.PLAIN]
        return choose_attempt([*from_lms, upload]).timed_by or upload

    def _compare_with_attempts(
        self, placement: Placement, upload: Upload, attempts: list[Upload]
    ) -> None:
        decided_after = placement.override.decided_after["submission"]
        unused = [each for each in attempts if each != placement.later_documents]
        others = {each.key: each for each in unused if each.code != upload.code}.values()
        newer = [
            each for each in others if each.import_number > max(decided_after, upload.import_number)
        ]
        if newer:
            text = f"An override gives {self._name(upload)}, but {self._names(newer)} came since."
            placement.flags.append(Flag(FlagKind.OVERRIDE_IN_DOUBT, text))
        elif own := [each for each in others if each in placement.row.attempts]:
            text = f"An override gives {self._name(upload)}, not {self._names(own)}."
            placement.answered.append(Flag(FlagKind.WHICH_ATTEMPT, text))

    def _names(self, uploads: list[Upload] | tuple[Upload, ...]) -> str:
        return " and ".join(sorted(map(self._name, uploads)))

    def _doubts_of_attempt(self, choice: Choice) -> Iterator[Flag]:
        yield from documents_doubts(choice, self._overrides.names)
        if not choice.rivals:
            return
        rivals = self._names(choice.rivals)
        if choice.upload:
            text = f"Graded {self._name(choice.upload)}, not {rivals}, as {choice.why_unsure}."
        else:
            text = f"{rivals} differ, and {choice.why_unsure}."
        yield Flag(FlagKind.WHICH_ATTEMPT, text)

    def _doubts_of_handing_in(self, row: Enrolment, choice: Choice) -> Iterator[Flag]:
        upload = choice.upload
        if not row.attempts and self._class_list.has_groups_without_members:
            system = self._class_list.system.value
            text = f"{system} gives a group's file to one member only, and this student has none."
            yield Flag(FlagKind.NO_FILE, text)
        elif not row.attempts and row.member.is_submitted:
            yield Flag(
                FlagKind.NO_FILE, "Moodle's worksheet has a submission, but no download did."
            )
        if upload and (corrections := self._teammates_corrections(upload)):
            text = (
                f"Staff added {self._names(corrections)} for a teammate, and it may be the group's."
            )
            yield Flag(FlagKind.MAY_BE_THEIRS, text)
        if upload:
            yield from group_doubts(upload, row, self._overrides.names)

    def _teammates_corrections(self, upload: Upload) -> list[Upload]:
        counted = filter(None, (self._choices[row].upload for row in self._holders[upload.key]))
        return [each for each in counted if each.by_hand and each.code != upload.code]

    def _flag_unknown(self, placement: Placement, placements: dict[Enrolment, Placement]) -> None:
        if role := placement.row.role:
            text = f"The roster has its owner as {role}, so the LMS gets no grade for it."
            placement.flags.append(Flag(FlagKind.OTHER, text))
            return
        could_be = [row for row in placement.row.could_be if row in placements]
        if could_be:
            names = " or ".join(row.member.email or row.student for row in could_be)
            text = f"Could be {names}."
        else:
            text = (
                "Not on the roster." if self._has_roster else "Its name does not say whose it is."
            )
        placement.flags.append(Flag(FlagKind.NO_OWNER, text))
        for row in could_be:
            text = f"{self._names(placement.row.attempts)} may be this student's."
            other = placements[row]
            flags = other.answered if other.override.submission else other.flags
            flags.append(Flag(FlagKind.MAY_BE_THEIRS, text))
