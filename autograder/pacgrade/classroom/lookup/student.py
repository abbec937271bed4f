"""The staff view of the student whom a person names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from pacgrade.classroom.folder.store import Store, read_store
from pacgrade.classroom.intake.directory import TYPED, Clue, Directory
from pacgrade.classroom.lookup.earlier_formats import EarlierFolder
from pacgrade.classroom.pages.staff_record import StaffRecord
from pacgrade.classroom.pages.staff_view import StaffView, StaffViews, StudentName
from pacgrade.lms.names import name_words
from pacgrade.lms.roster import Member
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few


@dataclass
class Found:
    title: str
    view: StaffView
    is_partial: bool  # an earlier pacgrade wrote the folder, and kept less


@dataclass
class _Entry:
    person: StudentName
    member: Member
    labels: list[str]


def look_up(out: Path, text: str) -> Found:
    with read_store(out) as store:
        title = store.facts.get("title") or store.facts.get("assignment")
        earlier = None if store.views.names() else EarlierFolder(out, store)
        record_of: Callable[[str], StaffRecord]
        record_of = earlier.record if earlier else partial(_stored_record, store)
        entries, owners = [], []
        for record in map(record_of, earlier.students if earlier else store.views.names()):
            entries.append(
                _Entry(StudentName(record.student, record.name), record.member, record.labels)
            )
            if record.counted:
                owners.append((record.counted.key, entries[-1].person))
        student = _one_fitting(entries, " ".join(text.split()))
        views = StaffViews(store, owners, earlier.contents if earlier else None)
        return Found(title, views.of(record_of(student)), is_partial=bool(earlier))


def _stored_record(store: Store, student: str) -> StaffRecord:
    return StaffRecord.from_stored(store.views.get(student))


def _one_fitting(entries: list[_Entry], text: str) -> str:
    """Since nothing is changed, part of a name will do where it fits only one."""
    exact = [entry for entry in entries if entry.person.student == text]
    fits = exact or _fitting_whole(entries, text) or list(_fitting_in_part(entries, text))
    if len(fits) == 1:
        return fits[0].person.student
    if fits:
        listed = first_few([_described(entry.person) for entry in fits], 10)
        raise UserError(f"{text} fits several students: {listed}.")
    names = {name: entry.person for entry in entries for name in entry.person}
    guesses = get_close_matches(text, names, 1)
    suggestion = f" Is it {_described(names[guesses[0]])}?" if guesses else ""
    raise UserError(f"There is no student {text!r}.{suggestion}")


def _fitting_whole(entries: list[_Entry], text: str) -> list[_Entry]:
    directory = Directory(entry.member for entry in entries)
    for place, entry in enumerate(entries):
        for label in entry.person.student, *entry.labels:
            directory.add(place, Clue.LABEL, label)
    return [entries[place] for place in sorted(directory.find(text, *TYPED))]


def _fitting_in_part(entries: Iterable[_Entry], text: str) -> Iterator[_Entry]:
    words = set(name_words(text))
    return (entry for entry in entries if words and words <= set(name_words(entry.person.name)))


def _described(person: StudentName) -> str:
    return person.student if person.student == person.name else f"{person.student} ({person.name})"
