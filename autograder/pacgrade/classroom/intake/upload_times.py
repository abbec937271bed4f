"""When the LMS says that an upload was handed in."""

from datetime import datetime, tzinfo

from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.lms.times import read_time
from pacgrade.lms.translated_times import read_translated
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.iso_time import parse_time


def time_from_lms(upload: Upload, row: Enrolment, zone: tzinfo | None) -> datetime | None:
    """`zone` is for a time that names none. None if there is no time, or no sure reading of it."""
    written = upload.origin.local_time
    if upload.origin.system is System.MOODLE:
        # The worksheet has the time of the latest attempt alone.
        from_moodle = [each for each in row.attempts if each.origin.system is System.MOODLE]
        if any(each.file_date > upload.file_date for each in from_moodle):
            return None
        translated = read_translated(row.member.moodle_time)
        written = translated.isoformat(" ") if translated else row.member.moodle_time
    if not written:
        return parse_time(upload.origin.submitted)
    try:
        return read_time(written, zone, upload.place)
    except UserError:
        return None  # flagged, if it matters
