"""Where Moodle's worksheet says that an upload is a draft, or has another deadline."""

from collections.abc import Iterator

from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.placement import Placement
from pacgrade.lms import moodle, moodle_worksheet
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind


def worksheet_doubts(placement: Placement, lateness: Lateness) -> Iterator[Flag]:
    upload, member, override = placement.timed_by, placement.row.member, placement.override
    if not upload or upload.origin.system is not System.MOODLE:
        return
    if moodle.is_not_handed_in(member):
        yield Flag(FlagKind.DRAFT, f"Moodle's worksheet says: {member.moodle_status}.")
    is_extended_here = override.deadline or override.extra_days
    is_extended_there = moodle_worksheet.has_extension(member)
    if lateness.penalty.percent and is_extended_there and not is_extended_here:
        yield Flag(FlagKind.EXTENDED_IN_LMS, f"Moodle's worksheet says: {member.moodle_status}.")
