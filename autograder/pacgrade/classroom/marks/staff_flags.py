"""A flag as staff see it: with what to do, a code to settle it by, and whether they have."""

from dataclasses import dataclass

from pacgrade.classroom.digests import digest
from pacgrade.runtime.formats.flags import Flag, FlagKind

_ADD_BY_HAND = "To grade another file, add it with --student."
_GIVE_A_TIME = "Give the time in the submitted column."
NEW_WORKSHEET = "Download the worksheet again, or give the time in the submitted column."
_NAME_IT = "Name the one that counts in the submission column."
_ADVICE = {
    FlagKind.GRADER_FAULT: "The trace is in results/. The next run tries again.",
    FlagKind.NOT_GRADED: _ADD_BY_HAND,
    FlagKind.UNREADABLE: _ADD_BY_HAND,
    FlagKind.STUB: _ADD_BY_HAND,
    FlagKind.SEVERAL_FILES: _ADD_BY_HAND,
    FlagKind.TOP_LEVEL: _ADD_BY_HAND,
    FlagKind.NEWER_PYTHON: "Grade with a newer Python, or set the score.",
    FlagKind.VARIANT_UNASSIGNED: "Check that this is the variant they were given.",
    FlagKind.VARIANT_MISMATCH: (
        "Check which download they were given. To accept their work, grade again with that "
        "variant's own zip and --student."
    ),
    FlagKind.OTHER_TASKS: "Check that this zip was built with the download they were given.",
    FlagKind.NO_TIME: _GIVE_A_TIME,
    FlagKind.MARKED_LATE: _GIVE_A_TIME,
    FlagKind.NO_ZONE: "Pass --timezone.",
    FlagKind.EARLY_EXTENSION: "Correct or remove the override.",
    FlagKind.NO_OWNER: (
        "Give it to its owner in the submission column, or add it with --student. "
        "If they have left, use --remove."
    ),
    FlagKind.MAY_BE_THEIRS: "If so, name it in the submission column.",
    FlagKind.NO_FILE: "If there is work, name it in the submission column, or download again.",
    FlagKind.GROUP_CHANGED: "If they have left the group, set their score or their submission.",
    FlagKind.WHICH_ATTEMPT: _NAME_IT,
    FlagKind.DRAFT: "Download the worksheet again, or set the score if this does not count.",
    FlagKind.STALE_DOWNLOAD: "Download the submissions again.",
    FlagKind.EXTENDED_IN_LMS: "Give the extension in the deadline column.",
    FlagKind.OVERRIDE_IN_DOUBT: "Correct or remove the override.",
    FlagKind.EXCUSED_IN_LMS: "To keep that, give the score EX.",
}
# No digits or vowels, so that a spreadsheet leaves a code alone and it spells no word.
_CODE_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")
_CODE_LENGTH = 4


@dataclass(frozen=True)
class AdvisedFlag(Flag):
    advice: str  # in place of its kind's. It may name a row, so it is no part of the code


@dataclass(frozen=True)
class StaffFlag:
    flag: Flag
    code: str
    is_settled: bool

    @property
    def advice(self) -> str:
        if isinstance(self.flag, AdvisedFlag):
            return self.flag.advice
        return _ADVICE.get(self.flag.kind, "")

    @property
    def text(self) -> str:
        if self.is_settled:
            return self.flag.text
        return " ".join(filter(None, [self.flag.text, self.advice, f"[{self.code}]"]))


def code_of(flag: Flag, uploads: list[str]) -> str:
    """It changes with the student's uploads, so that settling a flag does not cover later ones."""
    return as_code(digest(flag.kind.value, flag.text, sorted(uploads)))


def as_code(hex_digest: str) -> str:
    return hex_digest[:_CODE_LENGTH].translate(_CODE_LETTERS)
