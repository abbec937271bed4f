"""Joins the fingerprints that two files share into passages, for a person to compare."""

from collections.abc import Iterable

from pacgrade.classroom.similarity.fingerprints import Lines

Passage = tuple[Lines, Lines]  # where it stands in each file


def passages_of(shared: Iterable[Passage]) -> list[Passage]:
    """Pieces are joined where they touch in both files."""
    pieces = sorted(set(shared))
    passages = pieces[:1]
    for (first, last), (other_first, other_last) in pieces[1:]:
        (start, end), (other_start, other_end) = passages[-1]
        if first <= end + 1 and other_first <= other_end + 1 and other_start <= other_last + 1:
            in_other = min(other_start, other_first), max(other_end, other_last)
            passages[-1] = (start, max(end, last)), in_other
        else:
            passages.append(((first, last), (other_first, other_last)))
    return passages
