"""Brings a graded folder of an earlier format up to date, within the run's first transaction."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from pacgrade.classroom.folder.store import JsonTable, Store
from pacgrade.classroom.folder.written import CANVAS, CHANGES, GRADES, REPORT, WrittenFiles
from pacgrade.classroom.intake.ledger import Ledger, Upload, key_of
from pacgrade.classroom.marks.membership import LAST_ROSTER, stored_member
from pacgrade.lms.members import Member
from pacgrade.lms.tables import bare, read_tables
from pacgrade.lms.uploads import Origin, Submitter, System
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.submission.upload import Contents

_ID_FIELDS = {
    System.GRADESCOPE: "student_number",
    System.CANVAS: "canvas_id",
    System.MOODLE: "moodle_number",
}


def migrate(out: Path, store: Store, ledger: Ledger, written: WrittenFiles) -> None:
    if store.stored_format == 1:
        _from_format_1(store, ledger, written)
    if store.stored_format in (1, 2) and "roster" in store.facts.get("options", {}):
        # The roster's file may have changed since, and who has left is told by the difference.
        with suppress(UserError, FileNotFoundError):
            members = [Member(row["name"], row["email"], row["id"]) for row in earlier_grades(out)]
            store.facts.put(LAST_ROSTER, list(filter(None, map(stored_member, members))))


def earlier_grades(out: Path) -> list[dict[str, str]]:
    """The rows of grades.csv, in the columns that every format has had."""
    columns = "student", "name", "id", "email", "status", "score", "max_score", "late_days", "due"
    headings = {column: bare(column) for column in [*columns, "flags"]}
    (table, *_), _ = read_tables(out / GRADES, headings, "Run pacgrade grade again.")
    return [row.fields for row in table.rows]


def _from_format_1(store: Store, ledger: Ledger, written: WrittenFiles) -> None:
    old = {
        name: JsonTable(store.database, name) for name in ("uploads", "sources", "stamps", "files")
    }
    stored = [old["uploads"].get(name) for name in old["uploads"].names()]
    # `left` was 0 for the last run's uploads, and otherwise higher for those seen later.
    last_import = 1 + max((each["left"] for each in stored), default=0)
    for each in stored:
        old_key = each["key"]
        origin, contents = (
            origin_in_format_1(each),
            contents_in_format_1(old["sources"].get(old_key)),
        )
        key = key_of(origin, contents, by_hand=False)
        upload = Upload(key, origin, each["left"] or last_import, from_format_1=True)
        ledger.add(ledger.described(upload, contents), contents)
        if result := store.results.get(old_key):
            store.results.put(key, result)
            store.result_inputs.put(key, old["stamps"].get(old_key))
        store.forget(old_key)
    for student in store.marks.names():
        mark = store.marks.get(student)
        mark["inputs"] = mark.pop("stamp")
        store.marks.put(student, mark)
    for name in [GRADES, CANVAS, CHANGES, REPORT, *old["files"].names()]:
        written.adopt(name)
    store.facts.put("options", _options(store.facts.get("options", {})))
    store.facts.remove("metadata")
    for name in old:
        store.database.execute(f"DROP TABLE {name}")


def origin_in_format_1(stored: dict[str, Any]) -> Origin:
    system = System(stored["layout"])
    submitters = []
    for person in stored["people"]:
        ids = {_ID_FIELDS[system]: person["id"]} if system in _ID_FIELDS else {}
        submitters.append(Submitter(person["label"], person["name"], person["email"], **ids))
    return Origin(
        system=system,
        place=stored["place"],
        submitters=tuple(submitters),
        submitted=stored["submitted"],
        marked_late=stored["marked_late"],
    )


def contents_in_format_1(stored: dict[str, Any]) -> Contents:
    if "refused" in stored:
        return Contents(refusal=stored["refused"])
    path = stored["path"]
    folder = path[: path.rfind("/") + 1]
    texts = {folder + name: text for name, text in stored["helpers"].items()}
    texts[path] = stored["source"]
    return Contents({name: text.encode("latin-1") for name, text in texts.items()})


def _options(options: dict[str, Any]) -> dict[str, Any]:
    if "overrides" in options:
        options["overrides"] = [options["overrides"]]
    if "deadline" in options and "timezone" in options:
        # It was stored with an offset. Without one, it moves if the zone is corrected.
        deadline = datetime.fromisoformat(options["deadline"])
        on_the_clock = deadline.replace(tzinfo=None)
        if ZoneInfo(options["timezone"]).utcoffset(on_the_clock) == deadline.utcoffset():
            options["deadline"] = on_the_clock.isoformat()
    return options
