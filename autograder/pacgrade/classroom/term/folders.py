"""Reads a graded folder for the gradebook. It needs no zip, and changes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from pacgrade.classroom.folder.store import FORMAT, Store, read_store
from pacgrade.classroom.folder.written import GRADES
from pacgrade.classroom.marks.override_files import digests_of, own_paths
from pacgrade.classroom.marks.summary import FolderSummary, LateAttempt, Standing
from pacgrade.classroom.migration import earlier_grades
from pacgrade.classroom.people import UNTYPED, Person
from pacgrade.classroom.term.common_ids import kinds_of
from pacgrade.classroom.term.former_members import former_owners
from pacgrade.lms.roster import Member
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.result import total
from pacgrade.runtime.formats.text import first_few


@dataclass
class Folder:
    name: str  # of its column
    path: Path
    summary: FolderSummary
    is_earlier: bool  # graded by an earlier pacgrade
    former_owners: dict[str, Person] = field(default_factory=dict)  # by an ownerless row's label

    @cached_property
    def id_kinds(self) -> set[str]:
        return kinds_of(each.person for each in self.summary.standings if each.is_known)


def read_folders(paths: list[Path]) -> list[Folder]:
    """In the order of their deadlines, and otherwise as given."""
    places = [path.resolve() for path in paths]
    for place, count in Counter(places).items():
        if count > 1:
            raise UserError(f"{place} is named twice.")
    folders = [_read(name, path) for name, path in zip(_names(places), paths)]
    dated = [each for each in folders if each.summary.deadline]
    dated.sort(key=lambda each: datetime.fromisoformat(each.summary.deadline))
    return [dated.pop(0) if each.summary.deadline else each for each in folders]


def _names(places: list[Path]) -> list[str]:
    """Each folder's own name; or, for hw1/graded and hw2/graded, as much as tells them apart."""
    parts = [place.parts for place in places]
    while len(parts) > 1 and len({each[-1:] for each in parts}) == 1:
        parts = [each[:-1] for each in parts]
    depth = 1
    while len({each[-depth:] for each in parts}) < len(parts):
        depth += 1
    return ["/".join(each[-depth:]) for each in parts]


def _read(name: str, path: Path) -> Folder:
    with read_store(path) as store:
        if store.stored_format < FORMAT:
            return Folder(name, path, _earlier_summary(path, store), is_earlier=True)
        summary = FolderSummary.load(store, path)
        owners = former_owners(store, summary)
    _check_up_to_date(path, summary.override_files)
    return Folder(name, path, summary, is_earlier=False, former_owners=owners)


def _check_up_to_date(out: Path, as_read: dict[str, str]) -> None:
    # The folder may have come from another machine, without the files outside it.
    named = [out / name for name in as_read if (out / name).is_file()]
    now = digests_of(out, [*own_paths(out), *named])
    names = now.keys() | {name for name in as_read if not Path(name).is_absolute()}
    if changed := sorted(name for name in names if now.get(name) != as_read.get(name)):
        raise UserError(
            f"{first_few(changed)} changed after the last run into {out}. "
            "Run pacgrade grade on that folder first."
        )


def _earlier_summary(out: Path, store: Store) -> FolderSummary:
    """Who and how it went are in grades.csv, and the numbers as last reported in the store."""
    summary = FolderSummary(assignment=store.facts.get("assignment"), standings=[])
    rows, rates = earlier_grades(out), []
    if set(store.marks.names()) - {row["student"] for row in rows}:
        raise _not_as_written(out)
    for row in rows:
        reported = store.marks.get(row["student"])
        try:
            standing = _earlier_standing(row, reported)
        except ValueError:
            raise _not_as_written(out) from None
        if standing.status != "pending" and (not reported or reported["score"] != standing.score):
            raise _not_as_written(out)
        summary.standings.append(standing)
        rates += [
            reported["late"] / each.days
            for each in standing.late_attempts
            if reported["late"] < 100
        ]
    options = store.facts.get("options", {})
    summary.percent_per_day = round(rates[0], 6) if rates else options.get("percent_per_day", 0)
    if dues := [row["due"] for row in rows if row["due"]]:
        summary.deadline = min(dues)
    for standing in summary.standings:
        if standing.late_attempts and not summary.percent_per_day:
            standing.late_attempts = []
            standing.flags.append("The late policy is not stored. Run pacgrade grade again.")
    return summary


def _earlier_standing(row: dict[str, str], reported: dict[str, Any] | None) -> Standing:
    person = Person.of_member(Member(row["name"], row["email"]), row["student"])
    if row["id"]:
        person.shown_id, person.ids[UNTYPED] = row["id"], row["id"].lstrip("0").casefold()
    score = float(row["score"]) if row["score"] else None
    standing = Standing(person, row["status"], score, float(row["max_score"]))
    standing.flags = [row["flags"]] if row["flags"] else []
    if reported and reported["late"] and score is not None:
        set_total = reported["total"]
        if set_total is None or isinstance(set_total, str):  # as text, it has a sign
            points = total((reported["earned"] | reported["by_hand"]).values())
            standing.late_attempts = [LateAttempt(points, int(row["late_days"]))]
            standing.adjustment = float(set_total or 0)
    return standing


def _not_as_written(out: Path) -> UserError:
    return UserError(
        f"{out / GRADES} is not as the last finished run left it. Run pacgrade grade again."
    )
