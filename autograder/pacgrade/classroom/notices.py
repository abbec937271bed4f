"""What a run's grades rest on. The terminal and the report both say it."""

from collections.abc import Iterator

from pacgrade.classroom.intake.importing import Imported
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.settings import Settings
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.text import counted, first_few


def import_notices(imported: Imported, placements: list[Placement]) -> Iterator[str]:
    source = "" if imported.system is System.PLAIN else f" from a {imported.system.value} export"
    yield f"Read {counted(len(imported.keys), 'submission')}{source}."
    if imported.ignored:
        yield f"Not taken for submissions: {first_few(imported.ignored)}."
    outdone = [
        placement.row.student
        for placement in placements
        if placement.attempt and placement.attempt.key not in imported.keys
        if any(
            attempt.key in imported.keys and not attempt.is_only_documents
            for attempt in placement.row.attempts
        )
    ]
    if outdone:
        yield f"A later attempt, or a file from staff, still counts for {first_few(outdone)}."


def settings_notices(settings: Settings) -> Iterator[str]:
    roster, policy = settings.roster, settings.policy
    if roster and settings.roster_path:
        yield f"Roster: {settings.roster_path.name}, {counted(len(roster.members), 'student')}."
        if roster.assumed_encoding:
            yield (
                f"It is not UTF-8, and was read as {roster.assumed_encoding}. If names look wrong, "
                "save it as CSV UTF-8."
            )
    if settings.override_paths:
        yield f"More overrides: {', '.join(path.name for path in settings.override_paths)}."
    if policy.percent_per_day:
        deadline = policy.deadline.isoformat(" ") if policy.deadline else "the deadline"
        grace = f" and {policy.grace_minutes:g} minutes of grace" if policy.grace_minutes else ""
        cap = f", at most {policy.max_percent:g}%" if policy.max_percent < 100 else ""
        yield f"Late: {policy.percent_per_day:g}% a day after {deadline}{grace}{cap}."
