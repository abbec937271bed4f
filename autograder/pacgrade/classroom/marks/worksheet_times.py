"""Moodle's worksheet times only the latest attempt, so the folder remembers what each one said.

Only dates tie a worksheet to a download. A file in the download is dated when it was downloaded or,
in an older Moodle, when it was handed in.
"""

from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import NamedTuple

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.staff_flags import NEW_WORKSHEET, AdvisedFlag
from pacgrade.lms.times import read_time
from pacgrade.lms.translated_times import read_translated
from pacgrade.lms.uploads import System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.flags import Flag, FlagKind

_FACT = "times in worksheets"
_FIRST_TIMES = "worksheet times"  # by upload; all that earlier releases kept
_CONFIRMED = "confirmed times"
_TOGETHER = timedelta(hours=1)  # dates so close are taken to be of one attempt
_NO_DATE = timedelta(days=365)  # an archiver may give all files a fixed date


class _Seen(NamedTuple):
    time: str  # as on the clock, unless the worksheet gave an offset
    upload: str  # the key of the latest attempt when a worksheet first had that time


class WorksheetTime(NamedTuple):
    time: datetime | None = None
    doubt: Flag | None = None
    file_date: datetime | None = None  # only if it leaves open that the time is another attempt's


class WorksheetTimes:
    def __init__(self, store: Store, zone: tzinfo | None, worksheet: Path | None) -> None:
        self._store = store
        self._zone = zone
        self._seen: dict[str, list[list[str]]] = store.facts.get(_FACT, {})  # by student
        self._first_times: dict[str, str] = store.facts.get(_FIRST_TIMES, {})
        self._saved = worksheet.stat().st_mtime if worksheet else 0.0
        # Each time, with an upload that was the latest and no newer than that worksheet.
        from_earlier_release = [pair for seen in self._seen.values() for pair in seen]
        from_earlier_release += [[time, key] for key, time in self._first_times.items()]
        confirmed = store.facts.get(_CONFIRMED, from_earlier_release)
        self._confirmed = {_Seen(time, key) for time, key in confirmed}

    def save(self) -> None:
        self._store.facts.put(_FACT, {name: seen for name, seen in self._seen.items() if seen})
        self._store.facts.put(_CONFIRMED, sorted(self._confirmed))

    def of(self, placement: Placement) -> WorksheetTime:
        """Of the attempt that times the placement. Takes note of the present worksheet's time."""
        uploads = filter(None, [*placement.row.attempts, placement.timed_by])
        attempts = [each for each in dict.fromkeys(uploads) if each.origin.system is System.MOODLE]
        if not attempts:
            return WorksheetTime()
        attempts.sort(key=lambda each: (each.file_date, each.import_number))
        written = placement.row.member.moodle_time
        present = _tidy(written)
        seen = self._note(placement.row.student, attempts, present)
        self._confirm(attempts[-1], present)
        upload = placement.timed_by
        is_unreadable = not present and any(map(str.isdigit, written))
        if not seen or not upload or upload not in attempts:
            return WorksheetTime()
        if is_unreadable and upload == attempts[-1]:
            return WorksheetTime()
        if _is_one_each(seen, attempts):
            text, doubt = sorted(each.time for each in seen)[attempts.index(upload)], None
        else:
            text, doubt = _by_arrival(upload, attempts, seen, present or seen[-1].time)
        try:
            time = read_time(text, self._zone, "")
        except UserError:
            return WorksheetTime()  # flagged, if it matters
        return WorksheetTime(time, doubt, self._date_in_doubt(upload, text, time))

    def _date_of(self, upload: Upload) -> datetime | None:
        try:
            year, month, day, hour, minute, _ = upload.file_date
            return datetime(year, month, day, hour, minute, tzinfo=self._zone).astimezone()
        except ValueError:
            return None

    def _confirm(self, latest: Upload, present: str) -> None:
        date = self._date_of(latest)
        if present and date and (date - _TOGETHER).timestamp() <= self._saved:
            self._confirmed.add(_Seen(present, latest.key))

    def _date_in_doubt(self, upload: Upload, text: str, time: datetime) -> datetime | None:
        date = self._date_of(upload)
        if not date or abs(date - time) > _NO_DATE:
            return None
        is_before = date < time - _TOGETHER
        may_be_after = date > time + _TOGETHER and (text, upload.key) not in self._confirmed
        return date if is_before or may_be_after else None

    def _note(self, student: str, attempts: list[Upload], present: str) -> list[_Seen]:
        keys = [each.key for each in attempts]
        first_times = [[self._first_times[key], key] for key in keys if key in self._first_times]
        uploads: dict[str, str] = {}
        for time, key in [*self._seen.get(student, first_times), [present, keys[-1]]]:
            if time and key in keys:
                uploads.setdefault(time, key)
        self._seen[student] = [[time, key] for time, key in uploads.items()]
        return [_Seen(time, key) for time, key in uploads.items()]


def _tidy(written: str) -> str:
    """It is "" if there is no sure reading."""
    if translated := read_translated(written):
        return translated.isoformat(" ")
    try:
        # Only a time with an offset of its own is the same moment in any zone.
        in_utc, in_other = (read_time(written, zone, "") for zone in (timezone.utc, timezone.max))
    except UserError:
        return ""
    return (in_utc if in_utc == in_other else in_utc.replace(tzinfo=None)).isoformat(" ")


def _is_one_each(seen: list[_Seen], attempts: list[Upload]) -> bool:
    """If so, both are in the same order, however downloads and worksheets were imported."""
    keys = [each.key for each in attempts]
    places = [keys.index(each.upload) for each in seen]
    has_gone_back = places != sorted(places)  # to a file that was handed in before
    are_dated = len({each.file_date for each in attempts}) == len(attempts)
    return len(seen) == len(attempts) and are_dated and not has_gone_back


def _by_arrival(
    upload: Upload, attempts: list[Upload], seen: list[_Seen], present: str
) -> tuple[str, Flag | None]:
    """A download or a worksheet is missing, so a time goes with the attempt that it came with."""
    *earlier, latest = attempts
    since = max((at + 1 for at, each in enumerate(seen) if each.upload != latest.key), default=0)
    own = [each.time for each in seen[since:]]
    time = present if present in own or not own else own[-1]
    doubt = None
    if own and own[0] != time:
        text = f"Moodle's worksheet now has the time {time}, not {own[0]}, but no new file came."
        doubt = Flag(FlagKind.STALE_DOWNLOAD, text)
    times = {each: [x.time for x in seen if x.upload == each.key] for each in earlier}
    sharers = [each for each in earlier if times[each][:1] == [time] and _differ(each, latest)]
    if sharers and upload in (latest, *sharers):
        text = f"Moodle's worksheet has the time {time} for two different uploads."
        doubt = AdvisedFlag(FlagKind.NO_TIME, text, NEW_WORKSHEET)
    if upload == latest:
        return time, doubt
    possible = [each for each in times[upload] if each != time] or times[upload]
    return possible[0] if len(possible) == 1 else "", doubt


def _differ(earlier: Upload, latest: Upload) -> bool:
    """One attempt has two entries if it was downloaded in two layouts, or kept by format 1."""
    is_renamed = earlier.place != latest.place or earlier.from_format_1
    return earlier.code != latest.code or not is_renamed
