"""Finds each student's row in each folder."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pacgrade.classroom.marks.summary import Standing
from pacgrade.classroom.people import People, Person, likeness
from pacgrade.classroom.term.common_ids import check_joined, kinds_of
from pacgrade.classroom.term.folders import Folder
from pacgrade.lms.roster import Roster


@dataclass
class Student:
    person: Person
    standings: dict[str, Standing] = field(default_factory=dict)  # by folder
    is_known: bool = True  # false for an upload whose owner is unknown
    flags: list[str] = field(default_factory=list)


@dataclass
class Joined:
    students: list[Student]
    removed: list[Person]
    not_on_roster: list[Person]
    ownerless: list[Student]  # the uploads that a roster leaves out


def join(folders: list[Folder], roster: Roster | None) -> Joined:
    """With a roster, only its members are students."""
    members = roster.members if roster else []
    people = People(map(Person.of_member, members))
    rows: dict[int, dict[str, Standing]] = {place: {} for place in range(len(members))}
    for folder in _in_joining_order(folders, kinds_of(people.people)):
        known = [each for each in folder.summary.standings if each.is_known]
        for standing, place in zip(known, _places(known, people)):
            if place is None:
                place = people.add(standing.person)
            people.learn(place, standing.person)
            rows.setdefault(place, {})[folder.name] = standing
    lists = {each.name: {at for at in rows if each.name in rows[at]} for each in folders}
    check_joined(lists | {"the roster": set(range(len(members)))}, people.people)
    # One who was removed may be on no list any more, and still have uploads in other folders.
    for person in (each for folder in folders for each in folder.summary.removed):
        if people.find(person) is None:
            rows[people.add(person)] = {}
    students = [Student(person, rows[place]) for place, person in enumerate(people.people)]
    removed = _removed(folders, people, students)
    unlisted = set(range(len(members), len(students))) - removed if roster else set()
    left_out = removed | unlisted
    strangers = _place_unknown(folders, people, students, left_out)
    kept = [each for place, each in enumerate(students) if place not in left_out]
    kept.sort(key=lambda each: (each.person.name or each.person.label).casefold())
    return Joined(
        students=kept if roster else kept + strangers,
        removed=[students[place].person for place in sorted(removed)],
        not_on_roster=[students[place].person for place in sorted(unlisted)],
        ownerless=strangers if roster else [],
    )


def _in_joining_order(folders: list[Folder], kinds: set[str]) -> Iterator[Folder]:
    """The fullest first, so that a bare name or login has every clue to be matched to.

    One with no kind of id that is known so far waits, since another may link it.
    """
    waiting = sorted(folders, key=_clues_per_student, reverse=True)
    while waiting:
        folder = waiting.pop(
            next((at for at, each in enumerate(waiting) if each.id_kinds & kinds), 0)
        )
        kinds = kinds | folder.id_kinds
        yield folder


def _clues_per_student(folder: Folder) -> float:
    people = [each.person for each in folder.summary.standings]
    return sum(len(each.ids) + bool(each.name) for each in people) / max(1, len(people))


def _places(standings: list[Standing], people: People) -> list[int | None]:
    """Two rows of one folder are two people, so the one who fits better keeps the place."""
    places = [people.find(each.person) for each in standings]
    claims = [
        (place, 0 if place is None else likeness(each.person, people.people[place]))
        for each, place in zip(standings, places)
    ]
    strongest = dict(sorted(claims, key=lambda claim: claim[1]))
    counts = Counter(claims)
    return [
        place if strongest[place] == strength and counts[place, strength] == 1 else None
        for place, strength in claims
    ]


def _removed(folders: list[Folder], people: People, students: list[Student]) -> set[int]:
    """Removal from one folder is removal from the course, unless a later one has a score."""
    removed = set()
    for index, folder in enumerate(folders):
        for place in {people.find(each) for each in folder.summary.removed} - {None}:
            assert place is not None
            student = students[place]
            later = [student.standings.get(each.name) for each in folders[index + 1 :]]
            if any(each and each.score is not None for each in later):
                text = f"Removed from {folder.name}, but has later work. Remove them there too."
                student.flags.append(f"{text} If they are back, use --restore.")
            else:
                removed.add(place)
    return removed


def _place_unknown(
    folders: list[Folder], people: People, students: list[Student], left_out: set[int]
) -> list[Student]:
    """Someone who is not on one roster may be on another. Returns rows for the rest."""
    strangers = []
    for folder in folders:
        unknown = [each for each in folder.summary.standings if not each.is_known]
        for standing, place in zip(unknown, _places(unknown, people)):
            if former := folder.former_owners.get(standing.person.label):
                place = people.find(former)
            if place in left_out:
                continue
            has_ids = (former or standing.person).ids
            if place is not None and has_ids and folder.name not in students[place].standings:
                students[place].standings[folder.name] = standing
            else:
                strangers.append(Student(standing.person, {folder.name: standing}, is_known=False))
    return strangers
