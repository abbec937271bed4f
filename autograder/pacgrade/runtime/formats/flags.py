"""What staff are asked to look at. Code goes by a flag's kind, and people by its text."""

from dataclasses import dataclass
from enum import Enum
from typing import Any


class FlagKind(str, Enum):
    GRADER_FAULT = "grader fault"
    NOT_GRADED = "not graded"
    UNREADABLE = "unreadable"
    NEWER_PYTHON = "newer Python"
    BROKEN_CELL = "broken cell"
    STUB = "stub"
    SEVERAL_FILES = "several files"
    TOP_LEVEL = "top level"
    VARIANT_UNASSIGNED = "variant unassigned"
    VARIANT_MISMATCH = "variant mismatch"
    OTHER_TASKS = "other tasks"
    NO_TIME = "no time"
    MARKED_LATE = "marked late"
    NO_ZONE = "no zone"
    EARLY_EXTENSION = "early extension"
    NO_OWNER = "no owner"
    MAY_BE_THEIRS = "may be theirs"
    NO_FILE = "no file"
    GROUP_CHANGED = "group changed"
    WHICH_ATTEMPT = "which attempt"
    STALE_DOWNLOAD = "stale download"
    EXTENDED_IN_LMS = "extended in the LMS"
    DRAFT = "draft"
    OVERRIDE_IN_DOUBT = "override in doubt"
    EXCUSED_IN_LMS = "excused in the LMS"
    OTHER = "other"  # format 1 stored only the text


@dataclass(frozen=True)
class Flag:
    kind: FlagKind
    text: str

    @classmethod
    def from_stored(cls, stored: dict[str, Any] | str) -> "Flag":
        if isinstance(stored, str):
            return cls(FlagKind.OTHER, stored)
        return cls(FlagKind(stored["kind"]), stored["text"])
