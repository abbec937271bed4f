"""Times a class's attempts under one policy: by staff's word, or else by the LMS's."""

from datetime import datetime

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.lateness import Lateness, lateness_of
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.staff_flags import AdvisedFlag
from pacgrade.classroom.marks.staff_times import StaffTimes
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.classroom.marks.worksheet_doubts import date_doubts, worksheet_doubts
from pacgrade.classroom.marks.worksheet_times import WorksheetTime, WorksheetTimes
from pacgrade.classroom.settings import Settings
from pacgrade.lms.times import read_time
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.iso_time import parse_time

_NEED_A_TIME = FlagKind.NO_TIME, FlagKind.MARKED_LATE


class Timing:
    def __init__(
        self, settings: Settings, store: Store, placements: list[Placement], names: UploadNames
    ) -> None:
        self._policy, self._zone = settings.policy, settings.zone
        self._placements = placements
        self._names = names
        self._from_staff = StaffTimes(store, placements, names)
        self._worksheets = WorksheetTimes(store, self._zone, settings.roster_path)

    def of(self, placement: Placement, is_latest: bool = True) -> Lateness:
        in_worksheet = self._worksheets.of(placement)
        from_staff = self._from_staff.of(placement)
        submitted = from_staff or in_worksheet.time or self._in_download(placement.timed_by)
        lateness = lateness_of(placement, submitted, self._policy, self._zone)
        if not from_staff:
            lateness.flags += self._doubts_of_time(in_worksheet, lateness, is_latest)
        lateness.flags += worksheet_doubts(placement, lateness)
        if placement.timed_by and (not is_latest or placement.override.times):
            lateness.flags = [self._naming(placement.timed_by, flag) for flag in lateness.flags]
        return lateness

    def of_class(self) -> dict[str, Lateness]:
        """By student."""
        lateness = {placement.row.student: self.of(placement) for placement in self._placements}
        self._worksheets.save()
        has_times = any(each.submitted for each in lateness.values())
        if self._policy.percent_per_day and not self._policy.deadline and has_times:
            raise UserError(
                "There is a late penalty but no deadline. Pass --deadline, or --late-percent 0."
            )
        return lateness

    def _doubts_of_time(
        self, in_worksheet: WorksheetTime, lateness: Lateness, is_latest: bool
    ) -> list[Flag]:
        doubt, file_date = in_worksheet.doubt, in_worksheet.file_date
        # An earlier attempt that is on time by a later one's time is on time by its own.
        could_be_late = self._policy.percent_per_day if is_latest else lateness.penalty.percent
        if doubt and (could_be_late or doubt.kind not in _NEED_A_TIME):
            return [doubt]
        return list(date_doubts(file_date, lateness, self._policy)) if file_date else []

    def _in_download(self, upload: Upload | None) -> datetime | None:
        if not upload:
            return None
        if not upload.origin.local_time:
            return parse_time(upload.origin.submitted)
        try:
            return read_time(upload.origin.local_time, self._zone, upload.place)
        except UserError:
            return None  # flagged, if it matters

    def _naming(self, upload: Upload, flag: Flag) -> Flag:
        """Where a time alone might be taken for another attempt's."""
        if flag.kind not in _NEED_A_TIME:
            return flag
        name = self._names.of(upload)
        advice = f"Give the time in the submitted column, with {name} in a column headed attempt."
        return AdvisedFlag(flag.kind, flag.text, advice)
