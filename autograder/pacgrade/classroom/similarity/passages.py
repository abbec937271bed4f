"""Joins the fingerprints that two files share into passages, for a person to compare."""

from collections.abc import Iterable
from typing import NamedTuple

from pacgrade.classroom.similarity.fingerprints import Lines


class Passage(NamedTuple):
    """Where it stands in each file."""

    one: Lines
    other: Lines


def passages_of(shared: Iterable[Passage]) -> list[Passage]:
    """Pieces are joined where they touch in both files."""
    passages: list[Passage] = []
    for piece in sorted(shared):
        last = passages[-1] if passages else None
        if last and _touch(last.one, piece.one) and _touch(last.other, piece.other):
            passages[-1] = Passage(_joined(last.one, piece.one), _joined(last.other, piece.other))
        else:
            passages.append(piece)
    return passages


def _touch(one: Lines, other: Lines) -> bool:
    return one[0] <= other[1] + 1 and other[0] <= one[1] + 1


def _joined(one: Lines, other: Lines) -> Lines:
    return min(one[0], other[0]), max(one[1], other[1])
