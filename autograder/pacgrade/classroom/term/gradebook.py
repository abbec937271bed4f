"""One run of `pacgrade gradebook`."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder import store
from pacgrade.classroom.handback.workbook import to_workbook
from pacgrade.classroom.people import Person
from pacgrade.classroom.term.folders import Folder, read_folders
from pacgrade.classroom.term.joining import Joined, Student, join
from pacgrade.classroom.term.totals import Rules, Totals, totals_of
from pacgrade.lms.roster import read_roster
from pacgrade.lms.tables import to_csv
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.formats.text import counted, first_few


@dataclass(kw_only=True)
class Request:
    folders: tuple[Path, ...]
    out: Path
    roster: Path | None = None
    weights: tuple[str, ...] = ()  # each NAME=N
    drop_lowest: int = 0
    never_drop: tuple[str, ...] = ()
    slip_days: int = 0


@dataclass
class Gradebook:
    totals: list[tuple[str, Totals]]  # with each student's name
    notices: list[str]


def write_gradebook(request: Request) -> Gradebook:
    _check_out(request.out)
    folders = read_folders(list(request.folders))
    rules = _rules(request, folders)
    joined = join(folders, read_roster(request.roster) if request.roster else None)
    if not any(each.standings and each.is_known for each in joined.students):
        raise UserError("No student is left. Is the roster this class's?")
    totals = [(each, totals_of(each, folders, rules)) for each in joined.students]
    headings = {folder.name: _heading(folder) for folder in folders}
    rows = [_row(student, own, headings, rules) for student, own in totals]
    is_workbook = request.out.suffix.lower() == ".xlsx"
    _write(request.out, to_workbook(rows) if is_workbook else to_csv(rows))
    named = [(_name(student.person), own) for student, own in totals]
    return Gradebook(named, list(_notices(folders, rules, joined)))


def _check_out(out: Path) -> None:
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f"--out: {out} must end in .csv or .xlsx.")
    for folder in out.resolve().parents[:2]:
        if (folder / store.FILE).exists():
            raise UserError(f"--out: {out} is inside a graded folder. Put it beside them.")
    if out.exists() and digest(out.read_bytes()) not in _digests_written(out):
        raise UserError(
            f"{out}: pacgrade did not write this, or it was edited since. Move or delete it, or "
            "choose another --out."
        )


def _record_of(out: Path) -> Path:
    return out.with_name(f".{out.name}.pacgrade")


def _digests_written(out: Path) -> list[str]:
    return _record_of(out).read_text().split() if _record_of(out).exists() else []


def _write(out: Path, data: bytes) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that after a kill either the old bytes or the new are known as ours.
    old = [digest(out.read_bytes())] if out.exists() else []
    write_whole(_record_of(out), " ".join([*old, digest(data)]).encode())
    write_whole(out, data)


def _rules(request: Request, folders: list[Folder]) -> Rules:
    weights: dict[str, float] = {}
    for text in request.weights:
        name, _, number = text.rpartition("=")
        try:
            weight = float(number.removesuffix("%"))
        except ValueError:
            weight = math.nan
        if not (name and 0 <= weight <= 1e9):
            raise UserError(f"--weight: write {text} as NAME=N, such as {folders[0].name}=2.")
        if weights.setdefault(_folder_named(name, folders, "--weight"), weight) != weight:
            raise UserError(f"--weight: {name} has two weights. Keep one.")
    # With weights such as 20 and 30, a forgotten one would hardly count, and nobody would see it.
    if weights and (lacking := [each.name for each in folders if each.name not in weights]):
        raise UserError(
            f"--weight: give one for each folder. There is none for {first_few(lacking)}."
        )
    weights = weights or {each.name: 1.0 for each in folders}
    counting = sum(weight > 0 for weight in weights.values())
    if not counting:
        raise UserError("--weight: all are 0, so nothing would count.")
    if request.drop_lowest >= counting:
        raise UserError(f"--drop-lowest {request.drop_lowest} would leave none of {counting}.")
    return Rules(
        weights=weights,
        drop_lowest=request.drop_lowest,
        never_dropped={_folder_named(each, folders, "--never-drop") for each in request.never_drop},
        slip_days=request.slip_days,
    )


def _folder_named(text: str, folders: list[Folder], option: str) -> str:
    """By its column, its path or its assignment."""
    place = Path(text).resolve()
    fits = [each for each in folders if text == each.name or place == each.path.resolve()]
    fits = fits or [each for each in folders if text == each.summary.assignment]
    if len(fits) != 1:
        names = ", ".join(each.name for each in folders)
        raise UserError(f"{option}: {text} is not one of the folders. There are: {names}.")
    return fits[0].name


def _heading(folder: Folder) -> str:
    most = Counter(each.max_score for each in folder.summary.standings).most_common(1)
    return f"{folder.name} (of {most[0][0]:g})"


def _row(
    student: Student, totals: Totals, headings: dict[str, str], rules: Rules
) -> dict[str, object]:
    person, spent = student.person, totals.slip_days
    return {
        "student": person.email or person.shown_id or person.label or person.name,
        "name": person.name,
        "id": person.shown_id,
        "email": person.email,
        "term_percent": totals.percent,
        **{heading: totals.scores.get(name) for name, heading in headings.items()},
        "missing": "; ".join(totals.missing),
        "dropped": "; ".join(totals.dropped),
        "slip_days_spent": "; ".join(f"{name}: {days}" for name, days in spent.items()),
        "slip_days_left": rules.slip_days - sum(spent.values()),
        "flags": " ".join(totals.flags),
    }


def _name(person: Person) -> str:
    return person.email or person.label or person.name or person.shown_id


def _notices(folders: list[Folder], rules: Rules, joined: Joined) -> Iterator[str]:
    whole = sum(rules.weights.values())
    shares = [f"{each.name} {100 * rules.weights[each.name] / whole:.3g}%" for each in folders]
    yield f"Weights: {', '.join(shares)}."
    if rules.slip_days:
        order = ", ".join(each.name for each in folders)
        yield f"Each student has {counted(rules.slip_days, 'slip day')}, spent in order: {order}."
    if rules.drop_lowest:
        kept = (
            f", but never {', '.join(sorted(rules.never_dropped))}" if rules.never_dropped else ""
        )
        yield f"Dropped for each student: the lowest {rules.drop_lowest}{kept}."
    for assignment, count in Counter(each.summary.assignment for each in folders).items():
        if count > 1:
            yield f"{count} folders hold {assignment}. Each counts as an assignment of its own."
    if earlier := [each.name for each in folders if each.is_earlier]:
        yield (
            f"An earlier pacgrade graded {', '.join(earlier)}. Overrides added since its last run "
            "count only after pacgrade grade."
        )
    for people, why in (joined.removed, "removed"), (joined.not_on_roster, "not on the roster"):
        if people:
            yield f"Left out, as {why}: {first_few(list(map(_name, people)), 20)}."
    if joined.ownerless:
        uploads = [
            f"{each.person.label} ({name})" for each in joined.ownerless for name in each.standings
        ]
        yield (
            f"Left out, as uploads of nobody on the roster: {first_few(uploads, 20)}. If one is a "
            "student's, give it to them in its folder."
        )
