"""A row of grades.csv, before it has a mark."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pacgrade.classroom.intake.ledger import Upload
from pacgrade.lms.members import Member
from pacgrade.lms.uploads import Submitter, System
from pacgrade.runtime.formats.bundle import Index


class Address(NamedTuple):
    """An upload that the LMS itself holds under a student, so that feedback on it reaches them."""

    upload: Upload
    is_groups: bool


@dataclass(eq=False)
class Enrolment:
    member: Member  # from the roster, or else as far as the uploads say
    is_known: bool  # false if a person must say whose uploads these are
    student: str = ""  # the row's name, which no other has
    attempts: list[Upload] = field(default_factory=list)
    named_as: list[tuple[System, Submitter]] = field(default_factory=list)  # in those attempts
    could_be: list["Enrolment"] = field(default_factory=list)  # if it is not known
    role: str = ""  # if it is not known because the roster has its owner as no student
    addresses: list[Address] = field(default_factory=list)

    def add(self, upload: Upload, submitter: Submitter | None) -> None:
        """`submitter` is None where the upload does not name this student, but their group."""
        if upload not in self.attempts:
            self.attempts.append(upload)
        if submitter and (upload.origin.system, submitter) not in self.named_as:
            self.named_as.append((upload.origin.system, submitter))

    @property
    def labels(self) -> list[str]:
        """What the uploads call this student, with an LMS's names first."""
        order = list(System)
        ranked = sorted((order.index(system), each.label) for system, each in self.named_as)
        return [label for _, label in ranked]

    @property
    def emails(self) -> list[str]:
        """All under which a zip's roster may have this student."""
        typed = [self.member.email, *(each.email for _, each in self.named_as), self.member.id]
        return [text.lower() for text in [*typed, self.student] if text]

    def email_in(self, index: Index) -> str:
        """The one under which a zip has a variant for this student."""
        listed = [email for email in self.emails if email in index.variant_by_email]
        listed += filter(None, map(index.email_by_id.get, self.member.typed_ids))
        return listed[0] if listed else self.member.email

    @property
    def canvas_id(self) -> str:
        in_downloads = (submitter.canvas_id for _, submitter in self.named_as)
        return self.member.canvas_id or max(in_downloads, default="")
