"""Gives each time in the overrides to the attempt that it was given for."""

from datetime import datetime

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.attempts import choose_attempt
from pacgrade.classroom.marks.overrides import Decision, GivenTime
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.runtime.errors import UserError

_FACT = "times from staff"
_NO_ATTEMPT = ""


class StaffTimes:
    def __init__(self, store: Store, placements: list[Placement], names: UploadNames) -> None:
        self._names = names
        # By student, then by upload: the times whose rows did not say which attempt they were for.
        self._remembered: dict[str, dict[str, str]] = store.facts.get(_FACT, {})
        self._conflicts: list[str] = []
        self._times = {each.row.student: self._assign(each) for each in placements}
        if self._conflicts:
            raise UserError("\n".join(self._conflicts))
        store.facts.put(_FACT, {name: times for name, times in self._remembered.items() if times})

    def of(self, placement: Placement) -> datetime | None:
        times = self._times.get(placement.row.student, {})
        return times.get(placement.timed_by.key if placement.timed_by else _NO_ATTEMPT)

    def _assign(self, placement: Placement) -> dict[str, datetime]:
        """By upload."""
        student, override = placement.row.student, placement.override
        before = self._remembered.pop(student, {})
        if not override.times:
            return {}
        uploads = {each.key: each for each in placement.row.attempts}
        before = {key: time for key, time in before.items() if key in uploads}
        if placement.upload and placement.upload.by_hand:  # it has the time of a file it replaces
            before = {key: time for key, time in before.items() if not uploads[key].by_hand}
        counted = placement.timed_by.key if placement.timed_by else _NO_ATTEMPT
        given: dict[str, GivenTime] = {}
        for each in override.times:
            key = _upload_timed(each, placement, before) or counted
            first = given.setdefault(key, each)
            if first.time != each.time:
                self._conflicts.append(_conflict(student, each.decision, first.decision))
        if counted in given and given[counted].attempt:
            override.decided_after.pop("submitted", None)  # no doubt is left about what it is for
        times = {key: each.time for key, each in given.items()}
        unnamed = {key: each.time.isoformat() for key, each in given.items() if not each.attempt}
        latest = choose_attempt(placement.row.attempts).timed_by
        for key, text in before.items():
            time = datetime.fromisoformat(text)
            # An earlier attempt's stays when its row is corrected for a later one.
            if key not in given and uploads[key] != latest and time not in times.values():
                times[key], unnamed[key] = time, text
                value = f"{time.isoformat(' ')} for {self._names.of(uploads[key])}"
                override.decisions.append(Decision("submitted", value, "", "an earlier run", ""))
        self._remembered[student] = unnamed
        return times


def _upload_timed(given: GivenTime, placement: Placement, before: dict[str, str]) -> str:
    """Its key, or "" for the attempt that counts now."""
    if given.attempt:
        return "" if given.attempt == placement.upload == placement.attempt else given.attempt.key
    if given.is_of_submission:
        return ""
    # By the clock, so that a corrected zone does not make it a new time.
    clock = given.time.replace(tzinfo=None)
    for key, text in before.items():
        time = datetime.fromisoformat(text)
        if time == given.time or time.replace(tzinfo=None) == clock:
            return key
    return ""


def _conflict(student: str, decision: Decision, first: Decision) -> str:
    return (
        f"{decision.where} gives {student} another submitted than {first.where}: "
        f"{decision.value}, not {first.value}. Keep one, or say in a column headed attempt "
        "which attempt each is for."
    )
