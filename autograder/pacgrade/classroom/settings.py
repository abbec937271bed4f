"""The options that decide grades. A graded folder remembers them, so a rerun cannot lose one."""

from dataclasses import dataclass, replace
from datetime import tzinfo
from pathlib import Path
from typing import Any

from pacgrade.classroom.folder.store import Store
from pacgrade.lms.roster import Roster, read_roster
from pacgrade.lms.times import check_zone, read_time
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.late_policy import Policy

_LATE_OPTIONS = "deadline", "percent_per_day", "max_percent", "grace_minutes", "timezone"
_REMEMBERED = *_LATE_OPTIONS, "canvas_column", "attempt"


@dataclass
class GivenSettings:
    """As on the command line. What is left out keeps its earlier value."""

    roster: Path | None = None
    overrides: tuple[Path, ...] = ()
    forget_overrides: tuple[Path, ...] = ()
    deadline: str | None = None
    percent_per_day: float | None = None
    max_percent: float | None = None
    grace_minutes: float | None = None
    timezone: str | None = None
    canvas_column: str | None = None
    attempt: str | None = None


@dataclass
class Settings:
    roster: Roster | None
    roster_path: Path | None
    override_paths: list[Path]
    policy: Policy
    canvas_column: str
    best_attempt: bool = False  # counts, and not the latest

    @property
    def zone(self) -> tzinfo | None:
        """Of a time that names none."""
        deadline = self.policy.deadline
        return self.policy.zone or (deadline.tzinfo if deadline else None)

    @property
    def paths(self) -> list[Path]:
        return [*filter(None, [self.roster_path]), *self.override_paths]


def load_settings(given: GivenSettings, bundle: Bundle, store: Store) -> Settings:
    options = store.facts.get("options", {})
    for name in _REMEMBERED:
        if getattr(given, name) is not None:
            options[name] = getattr(given, name)
    if given.timezone is not None:
        check_zone(given.timezone)
    if given.roster:
        options["roster"] = str(given.roster.absolute())
    roster_path = Path(options["roster"]) if "roster" in options else None
    if roster_path and not roster_path.is_file():
        raise UserError(f"An earlier run used {roster_path}, which is gone. Pass --roster again.")
    override_paths = _override_paths([Path(each) for each in options.get("overrides", [])], given)
    options["overrides"] = list(map(str, override_paths))
    store.facts.put("options", options)
    return Settings(
        roster=read_roster(roster_path) if roster_path else None,
        roster_path=roster_path,
        override_paths=override_paths,
        policy=_policy(bundle.index.late or {}, options),
        canvas_column=options.get("canvas_column", ""),
        best_attempt=options.get("attempt") == "best",
    )


def _override_paths(earlier: list[Path], given: GivenSettings) -> list[Path]:
    """Each file applies from the run that names it until one that forgets it."""
    paths = [path.resolve() for path in earlier]
    for path in given.forget_overrides:
        if path.resolve() not in paths:
            raise UserError(f"--forget-overrides: no run into this folder has used {path}.")
        paths.remove(path.resolve())
    added = [path.resolve() for path in given.overrides]
    moved = {path.name for path in added}
    paths = [path for path in paths if path.is_file() or path.name not in moved]
    for path in paths:
        if not path.is_file():
            raise UserError(
                f"An earlier run used {path}, which is gone. Pass --overrides with its new place, "
                f"or drop its decisions with --forget-overrides {path}."
            )
    return list(dict.fromkeys(paths + added))


def _policy(in_zip: dict[str, Any], options: dict[str, Any]) -> Policy:
    late = in_zip | options
    if "deadline" in options and "percent_per_day" not in late:
        raise UserError("--deadline needs --late-percent, since the assignment has no [late].")
    policy = Policy.from_json(late)
    if "deadline" not in options:
        return policy
    # Read again in each run, so that it follows a corrected zone.
    return replace(policy, deadline=read_time(options["deadline"], policy.zone, "--deadline"))
