"""Says why lists of students cannot be joined, where they have no kind of id in common."""

from collections.abc import Iterable
from itertools import combinations

from pacgrade.classroom.people import EMAIL, UNTYPED, Person
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few

_KINDS = {
    EMAIL: "email",
    "number": "student number",
    "canvas": "Canvas id",
    "login": "login",
    "github": "GitHub username",
}


def kinds_of(people: Iterable[Person]) -> set[str]:
    kinds = {kind for person in people for kind in person.ids}
    return kinds - {UNTYPED} | {"number", "canvas"} if UNTYPED in kinds else kinds


def _words(kinds: set[str]) -> list[str]:
    return [text for kind, text in _KINDS.items() if kind in kinds] or ["name"]


def _described(kinds: set[str]) -> str:
    return " and ".join(_words(kinds))


def _remedy(kinds: set[str], other_kinds: set[str]) -> str:
    if not (kinds and other_kinds):
        return "Grade the folder again with a roster that has emails or ids."
    columns = f"{_words(kinds)[0]} and {_words(other_kinds)[0]}"
    return f"Give the gradebook a --roster with each student's {columns}."


def why_not_listed(person: Person, kinds: set[str]) -> str:
    """`kinds` are those of a folder in which no row fits the person."""
    own = kinds_of([person])
    if own and kinds and not own & kinds:
        return (
            f"No row fits this student, who goes by {_described(own)}; its rows go by "
            f"{_described(kinds)}. {_remedy(own, kinds)} If they have left, --remove them."
        )
    return "No row fits this student. Put them on its roster, or --remove them if they have left."


def check_joined(places: dict[str, set[int]], people: list[Person]) -> None:
    """`places` has the people of each list. Lists that share one of them form a group."""
    groups: list[tuple[list[str], set[int]]] = []
    for name, own in places.items():
        linked = [group for group in groups if group[1] & own]
        groups = [group for group in groups if not group[1] & own]
        names = [each for group in linked for each in group[0]]
        if own:
            groups.append(([*names, name], own.union(*(group[1] for group in linked))))
    sides = [(names, kinds_of(people[place] for place in own)) for names, own in groups]
    for (names, kinds), (other_names, other_kinds) in combinations(sides, 2):
        if not kinds & other_kinds:
            one, other = first_few(names), first_few(other_names)
            raise UserError(
                f"{one} and {other} have no email, id, login or name in common, so their students "
                f"cannot be joined. In {one} they go by {_described(kinds)}, and in {other} by "
                f"{_described(other_kinds)}. {_remedy(kinds, other_kinds)}"
            )
