"""When a student's work was due and came, and what that costs."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from functools import cache

from pacgrade.classroom.marks.placement import Placement
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.late_policy import Penalty, Policy

_CHANGE_OF_CLOCKS = timedelta(hours=1)


@dataclass
class Lateness:
    submitted: datetime | None = None
    due: datetime | None = None
    penalty: Penalty = field(default_factory=Penalty)
    flags: list[Flag] = field(default_factory=list)
    grace_minutes: float = 0.0
    zone: tzinfo | None = None


def lateness_of(
    placement: Placement, submitted: datetime | None, policy: Policy, zone: tzinfo | None
) -> Lateness:
    override = placement.override
    due = max(filter(None, [policy.deadline, override.deadline]), default=None)
    lateness = Lateness(submitted, due=due and policy.days_after(due, override.extra_days))
    lateness.grace_minutes, lateness.zone = policy.grace_minutes, zone
    if not lateness.submitted:
        lateness.flags += _without_a_time(placement, policy)
    elif lateness.due:
        lateness.penalty = policy.penalty(lateness.submitted, lateness.due)
        if _depends_on_the_zone(lateness.submitted, lateness.due, policy):
            text = "The penalty depends on whether the clocks changed after the deadline."
            lateness.flags.append(Flag(FlagKind.NO_ZONE, text))
        if (
            override.deadline
            and policy.deadline
            and override.deadline < min(policy.deadline, lateness.submitted)
        ):
            text = "The override's deadline is before the class's, so the class's applies."
            lateness.flags.append(Flag(FlagKind.EARLY_EXTENSION, text))
    return lateness


def _without_a_time(placement: Placement, policy: Policy) -> list[Flag]:
    if not placement.timed_by:
        return []
    origin = placement.timed_by.origin
    if origin.marked_late:
        text = "Canvas marks it late, but gives no time, so nothing was taken off."
        return [Flag(FlagKind.MARKED_LATE, text)]
    # Canvas marks all that is late. With no deadline at all, plain files are someone's trial run.
    is_on_time = origin.system is System.CANVAS
    is_trial = origin.system is System.PLAIN and not policy.deadline
    if not policy.percent_per_day or is_on_time or is_trial:
        return []
    return [Flag(FlagKind.NO_TIME, "No time of handing in is known, so nothing was taken off.")]


def _depends_on_the_zone(submitted: datetime, due: datetime, policy: Policy) -> bool:
    """An offset does not say whether, or when, the clocks change."""
    if policy.zone or not policy.deadline:
        return False
    nearby = [submitted - _CHANGE_OF_CLOCKS, submitted + _CHANGE_OF_CLOCKS]
    if len({policy.penalty(time, due).percent for time in nearby}) == 1:
        return False
    offset = policy.deadline.utcoffset()
    return any(
        submitted.astimezone(zone).utcoffset() != offset
        for zone in _zones_of(policy.deadline, offset)
    )


@cache
def _zones_of(time: datetime, offset: timedelta | None) -> list[tzinfo]:
    from zoneinfo import ZoneInfo, available_timezones

    zones = map(ZoneInfo, available_timezones())
    return [zone for zone in zones if time.astimezone(zone).utcoffset() == offset]
