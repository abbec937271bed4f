"""Times a class's attempts, under one policy and with what earlier worksheets said."""

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.marks.lateness import Lateness, lateness_of, lateness_of_earlier
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.worksheet_doubts import worksheet_doubts
from pacgrade.classroom.settings import Settings
from pacgrade.runtime.errors import UserError

_FACT = "worksheet times"


class Timing:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._policy, self._zone = settings.policy, settings.zone
        self._store = store
        self._first_times = store.facts.get(_FACT, {})

    def of(self, placement: Placement, is_latest: bool = True) -> Lateness:
        timed = lateness_of if is_latest else lateness_of_earlier
        lateness = timed(placement, self._policy, self._zone)
        lateness.flags += worksheet_doubts(placement, lateness, self._first_times)
        return lateness

    def of_class(self, placements: list[Placement]) -> dict[str, Lateness]:
        """By student."""
        lateness = {placement.row.student: self.of(placement) for placement in placements}
        self._store.facts.put(_FACT, self._first_times)
        has_times = any(each.submitted for each in lateness.values())
        if self._policy.percent_per_day and not self._policy.deadline and has_times:
            raise UserError(
                "There is a late penalty but no deadline. Pass --deadline, or --late-percent 0."
            )
        return lateness
