"""Recognises a student again: under another roster, or in another graded folder."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.lms.members import Member
from pacgrade.lms.names import name_words, names_agree

EMAIL = "email"
UNTYPED = "id"  # an earlier grades.csv does not say whether its id is Canvas's or a student number
_NUMBERS = UNTYPED, "number", "canvas"


@dataclass
class Person:
    label: str  # STUDENT, in the folder that this comes from
    name: str = ""
    shown_id: str = ""
    ids: dict[str, str] = field(default_factory=dict)  # by kind, with the email among them

    @classmethod
    def of_member(cls, member: Member, label: str = "") -> "Person":
        ids = dict(each.split(" ", 1) for each in member.typed_ids)
        if member.email:
            ids = {kind: value for kind, value in ids.items() if value != member.email.lower()}
            ids[EMAIL] = member.email.lower()
        return cls(label or member.identifier, member.name, member.id, ids)

    @classmethod
    def of(cls, row: Enrolment) -> "Person":
        return cls.of_member(row.member, row.student)

    @property
    def email(self) -> str:
        return self.ids.get(EMAIL, "")

    @property
    def spellings(self) -> set[str]:
        """All by which a file could be named after them."""
        texts = [*self.ids.values(), self.email.partition("@")[0], self.label]
        return {_plain(text) for text in texts if text} | ({_plain(self.name)} - {""})


def likeness(one: Person, other: Person) -> int:
    """0 unless they are the same person, and otherwise higher for more clues that fit."""
    fits = {kind: one.ids[kind] == other.ids[kind] for kind in one.ids.keys() & other.ids.keys()}
    if UNTYPED in one.ids or UNTYPED in other.ids:
        mine, theirs = ({each.ids.get(kind) for kind in _NUMBERS} - {None} for each in (one, other))
        if mine and theirs:
            fits[UNTYPED] = bool(mine & theirs)
    if not fits:
        return int(_share_a_name(one, other))
    fitting = sum(fits.values())
    if not fitting:
        return 0
    against = len(fits) - fitting
    if names_agree(one.name, other.name):
        fitting += 1
    elif one.name and other.name and not fits.get(EMAIL):  # an email outweighs a nickname
        against += 1
    return 1 + fitting - against if fitting > against else 0


def _share_a_name(one: Person, other: Person) -> bool:
    if one.name and other.name:
        return name_words(one.name) == name_words(other.name)  # Wei Li is not Li Wei
    for bare, full in (one, other), (other, one):
        if not (bare.name or bare.ids) and _plain(bare.label) in full.spellings:
            return True
    return False


def _plain(text: str) -> str:
    if text.isdigit():
        return text.lstrip("0") or "0"
    return text.casefold() if "@" in text else " ".join(sorted(name_words(text)))


class People:
    """Each has the number of their place. Finding one takes no longer in a larger class."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: list[Person] = []
        self._by_spelling: dict[str, set[int]] = {}
        for person in people:
            self.add(person)

    def add(self, person: Person) -> int:
        self.people.append(person)
        self.learn(len(self.people) - 1, person)
        return len(self.people) - 1

    def learn(self, place: int, more: Person) -> None:
        """What is known already stays."""
        known = self.people[place]
        ids = more.ids | known.ids
        if ids.keys() & set(_NUMBERS[1:]) and ids.get(UNTYPED) in map(ids.get, _NUMBERS[1:]):
            ids.pop(UNTYPED, None)
        self.people[place] = Person(
            known.label or more.label, known.name or more.name, known.shown_id or more.shown_id, ids
        )
        for spelling in more.spellings:
            self._by_spelling.setdefault(spelling, set()).add(place)

    def resembling(self, person: Person) -> set[int]:
        """Those with any clue in common, whatever the other clues say."""
        return set().union(*(self._by_spelling.get(each, ()) for each in person.spellings))

    def find(self, person: Person) -> int | None:
        """None if nobody is this person, or if several could be."""
        alike = {place: likeness(person, self.people[place]) for place in self.resembling(person)}
        most = max(alike.values(), default=0)
        best = [place for place, strength in alike.items() if strength == most > 0]
        if len(best) > 1:
            best = [place for place in best if self.people[place] == person]
        return best[0] if len(best) == 1 else None


def rows_of(people: list[Person], rows: list[Enrolment]) -> list[Enrolment | None]:
    """The row of each."""
    in_rows = People(map(Person.of, rows) if people else [])
    return [None if place is None else rows[place] for place in map(in_rows.find, people)]
