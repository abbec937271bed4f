"""The late policy, for Gradescope and `pacgrade grade` alike. It never reads the clock."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Any

from pacgrade.runtime.formats.iso_time import parse_time
from pacgrade.runtime.formats.text import counted


@dataclass(frozen=True)
class Penalty:
    days: int = 0
    percent: float = 0.0
    is_capped: bool = False  # the days alone would cost more

    def apply(self, score: float) -> float:
        return round(score * (100 - self.percent) / 100, 2)

    @property
    def remarks(self) -> list[str]:
        """For the student. They name no score, which may still be hidden."""
        if not self.percent:
            return []
        days = counted(self.days, "day")
        cap = ", which is the most that lateness costs" if self.is_capped else ""
        return [f"Late by {days}: {self.percent:g}% of the score is taken off{cap}."]


@dataclass(frozen=True)
class Policy:
    percent_per_day: float = 0.0
    deadline: datetime | None = None
    grace_minutes: float = 0.0
    zone: tzinfo | None = None  # the course's; without it, days have the due date's own offset
    max_percent: float = 100.0

    @classmethod
    def from_json(cls, late: dict[str, Any]) -> "Policy":
        zone = None
        if late.get("timezone"):
            from zoneinfo import ZoneInfo

            zone = ZoneInfo(late["timezone"])
        return cls(
            percent_per_day=late.get("percent_per_day", 0),
            deadline=parse_time(late.get("deadline")),
            grace_minutes=late.get("grace_minutes", 0),
            zone=zone,
            max_percent=late.get("max_percent", 100.0),
        )

    def days_after(self, due: datetime, days: float) -> datetime:
        """The same time on the clock, so many calendar days on."""
        if not days:
            return due
        later = due.astimezone(self.zone or due.tzinfo) + timedelta(days=days)
        return with_fixed_offset(later)

    def penalty(self, submitted: datetime, due: datetime) -> Penalty:
        """Each calendar day begun after the due time and its grace period counts."""
        effective = submitted - timedelta(minutes=self.grace_minutes)
        days = max(0, (effective - due).days - 1)  # a change of clocks moves it by one at most
        while effective > self.days_after(due, days):
            days += 1
        return self.penalty_for(days)

    def penalty_for(self, days: int) -> Penalty:
        percent = min(100.0, round(days * self.percent_per_day, 6))
        return Penalty(days, min(percent, self.max_percent), percent > self.max_percent)


def with_fixed_offset(time: datetime) -> datetime:
    """Only then is a difference of two times the time that passed."""
    return time.replace(tzinfo=timezone(time.utcoffset() or timedelta()))


def on_gradescope(late: dict[str, Any], metadata: dict[str, Any]) -> Penalty | None:
    """None if the metadata lacks the times. A group has the latest of its members' due dates."""

    def due_date(holder: dict[str, Any]) -> datetime | None:
        return parse_time((holder.get("assignment") or {}).get("due_date"))

    policy, common = Policy.from_json(late), due_date(metadata)
    due_dates = []
    for user in metadata.get("users") or [{}]:
        own = due_date(user)
        due_dates.append(own if own and own != common else policy.deadline or common)
    due = max(filter(None, due_dates), default=None)
    submitted = parse_time(metadata.get("created_at"))
    return policy.penalty(submitted, due) if submitted and due else None
