"""Where Moodle's worksheet and its download may not be of the same attempt, or deadline."""

from collections.abc import Iterator

from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.placement import Placement
from pacgrade.lms import moodle, moodle_worksheet
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind


def worksheet_doubts(
    placement: Placement, lateness: Lateness, first_times: dict[str, str]
) -> Iterator[Flag]:
    """`first_times` has the time that a worksheet first gave each upload, and may gain one."""
    upload, member, override = placement.timed_by, placement.row.member, placement.override
    if not upload or upload.origin.system is not System.MOODLE:
        return
    if moodle.is_not_handed_in(member):
        yield Flag(FlagKind.DRAFT, f"Moodle's worksheet says: {member.moodle_status}.")
    if lateness.submitted and not override.submitted:
        time = lateness.submitted.replace(tzinfo=None).isoformat(" ")
        if (first := first_times.setdefault(upload.key, time)) != time:
            text = f"Moodle's worksheet now has the time {time}, not {first}, but no new file came."
            yield Flag(FlagKind.STALE_DOWNLOAD, text)
    is_extended_here = override.deadline or override.extra_days
    is_extended_there = moodle_worksheet.has_extension(member)
    if lateness.penalty.percent and is_extended_there and not is_extended_here:
        yield Flag(FlagKind.EXTENDED_IN_LMS, f"Moodle's worksheet says: {member.moodle_status}.")
