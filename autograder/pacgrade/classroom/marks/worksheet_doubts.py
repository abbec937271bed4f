"""Where Moodle's worksheet says that an upload is a draft, or has another deadline or time."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.staff_flags import NEW_WORKSHEET, AdvisedFlag
from pacgrade.lms import moodle_worksheet
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.late_policy import Policy


def worksheet_doubts(placement: Placement, lateness: Lateness) -> Iterator[Flag]:
    upload, member, override = placement.timed_by, placement.row.member, placement.override
    if not upload or upload.origin.system is not System.MOODLE:
        return
    if member.is_submitted is False:  # Moodle's download holds drafts too
        yield Flag(FlagKind.DRAFT, f"Moodle's worksheet says: {member.moodle_status}.")
    is_extended_here = override.deadline or override.extra_days
    is_extended_there = moodle_worksheet.has_extension(member)
    if lateness.penalty.percent and is_extended_there and not is_extended_here:
        yield Flag(FlagKind.EXTENDED_IN_LMS, f"Moodle's worksheet says: {member.moodle_status}.")


def date_doubts(file_date: datetime, lateness: Lateness, policy: Policy) -> Iterator[Flag]:
    """For a file that may be of another attempt than the worksheet's time."""
    time, due = lateness.submitted, lateness.due
    assert time
    changes_penalty = due and policy.penalty(file_date, due).percent != lateness.penalty.percent
    if file_date > time and changes_penalty:
        text = (
            "Moodle's worksheet is older than this file, so its time may be an earlier attempt's."
        )
        yield AdvisedFlag(FlagKind.NO_TIME, text, NEW_WORKSHEET)
    elif file_date < time and (changes_penalty or time - file_date > timedelta(days=1)):
        text = "This file is older than its time in Moodle's worksheet, so a later one may exist."
        yield Flag(FlagKind.STALE_DOWNLOAD, text)
