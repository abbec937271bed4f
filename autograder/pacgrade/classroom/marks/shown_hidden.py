"""The students to whom staff have given their hidden failures. The folder remembers them."""

from dataclasses import asdict

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.people import Person, rows_of

_FACT = "shown hidden"


def shown_to(store: Store, rows: list[Enrolment]) -> list[Enrolment]:
    return [row for row in rows_of(_people(store), rows) if row]


def set_shown(store: Store, rows: list[Enrolment], named: Enrolment, is_shown: bool) -> None:
    people = _people(store)
    people = [each for each, row in zip(people, rows_of(people, rows)) if row is not named]
    if is_shown:
        people.append(Person.of(named))
    store.facts.put(_FACT, list(map(asdict, people)))


def _people(store: Store) -> list[Person]:
    return [Person(**each) for each in store.facts.get(_FACT, [])]
