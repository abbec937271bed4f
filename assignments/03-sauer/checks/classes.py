"""Checks of the steps of Sauer's lemma, on classes given as labelings."""

from collections.abc import Collection, Sequence
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_int, check, expect, expect_exact, show
from paclab.labelings import (
    Labeling,
    as_class,
    as_collection,
    as_rows,
    as_subset,
    first_difference,
    missing_pattern,
    patterns,
    show_indices,
    show_row,
)
from paclab.readers import as_pair


def expect_shattered(H: Sequence[Labeling], indices: Sequence[int], hint: str = "") -> None:
    if (pattern := missing_pattern(H, indices)) is not None:
        raise Wrong(
            f"H does not shatter {show_indices(indices)}: "
            f"no labeling has {show_row(pattern)} there.",
            hint,
        )


@check("vc_dimension")
def witness_is_a_largest_shattered_set(student: Student, case: Case, variant: Variant) -> None:
    """The class shatters the v points given, and no larger set."""
    v, witness = as_pair(student.vc_dimension(case.H), "(v, points)")
    try:
        v = as_int(v)
    except Wrong:
        raise Wrong(f"The dimension comes first, a whole number, not {show(v, 80)}.") from None
    if not case.H:
        expect_exact(v, -1, "The empty class shatters no set at all, so its VC dimension")
        if witness is not None and as_collection(witness, "The witness", "None"):
            raise Wrong("The empty class has no witness: None.")
        return
    if v < len(case.largest):
        raise Wrong(
            f"H shatters {show_indices(case.largest)}, so its VC dimension is at least "
            f"{len(case.largest)}.",
            low_dimension_hint(case.H, v, witness),
        )
    if witness is None and v == 0:
        raise Wrong(
            "The witness should be a tuple of points' numbers, not None.",
            "A class with a labeling shatters the empty set, (). Only the empty class has None.",
        )
    indices = as_subset(witness, len(case.H[0]), "The witness")
    expect(len(indices) == v, f"To prove v = {show(v)}, give that many points, not {len(indices)}.")
    ways = len(patterns(case.H, indices))
    hint = f"H shows {ways} different pattern(s) there. Shattering takes all 2^{v} = {2**v}."
    if v == len(case.largest):
        hint = f"Your v is right, but not your witness. {hint}"
    expect_shattered(case.H, indices, hint)


def low_dimension_hint(H: list[Labeling], v: int, witness: Any) -> str:
    m = len(H[0])
    if v == -1:
        return "Only the empty class has dimension -1. Even one labeling shatters the empty set."
    try:
        indices = as_subset(witness, m)
    except Wrong:
        return ""
    if missing_pattern(H, indices) is not None:
        return ""
    if len(indices) > v:
        return (
            f"H shatters your witness, but its size is {len(indices)}, and you say v = {show(v)}."
        )
    others = [i for i in range(m) if i not in indices]
    if all(missing_pattern(H, (*indices, i)) is not None for i in others):
        return "No point can join your set, yet another set is larger. Try every set of each size."
    if len(others) == 1 and m > 1:
        return "You stop one short of all the points. The whole set may be shattered too."
    return ""


@check("sauer_split")
def split_follows_the_definition(student: Student, case: Case, variant: Variant) -> None:
    """Every shorter labeling is in H1, and those that extend both ways are in H2."""
    halves = as_pair(student.sauer_split(case.H), "(H1, H2)")
    for name, half, expected in zip(("H1", "H2"), halves, (case.H1, case.H2)):
        if not case.H:
            rows_given = as_collection(half, name, "a set of labelings")
            expect(not rows_given, f"H is empty, so {name} is empty too.")
            continue
        rows = as_class(half, len(case.H[0]) - 1, name)
        if (row := first_difference(rows, expected)) is not None:
            ways = ["neither label", "just one label", "both labels"]
            raise Wrong(
                f"The pivot is point {len(case.H[0]) - 1}. In H the shorter labeling "
                f"{show_row(row)} occurs with {ways[(row in case.H1) + (row in case.H2)]} there, "
                f"so it {'does not belong' if row in rows else 'belongs'} in {name}."
            )


@check("lift")
def rows_shatter_the_lifted_set(student: Student, case: Case, variant: Variant) -> None:
    """The set T is S with the pivot, and the labelings come from H and label T in every way."""
    m = len(case.H[0])
    j = m - 1
    T, rows = as_pair(student.lift(case.H, case.H2, case.S), "(T, chosen)")
    given = as_collection(T, "T", "a tuple of points' numbers")
    try:
        if (T := as_subset(given, m, "T")) != case.T:
            raise Wrong(
                f"The pivot is point {j}. Together with the points of S, "
                f"it makes T = {show_indices(case.T)}, not {show_indices(T)}."
            )
    except Wrong as wrong:
        wrong.hint = lifted_set_hint(given, case, j)
        raise
    rows = as_rows(rows, m, "The second part")
    if strangers := set(rows).difference(case.H):
        raise Wrong(f"The labeling {show_row(min(strangers))} is not in H.")
    if (pattern := missing_pattern(rows, T)) is not None:
        raise Wrong(
            f"None of your labelings has {show_row(pattern)} on T = {show_indices(T)}.",
            missing_rows_hint(rows, T, j),
        )
    expect(
        len(rows) == 2 ** len(T),
        f"There are {2 ** len(T)} ways to label T, but you gave {len(rows)} labelings.",
        "Some of your labelings agree on T. Keep just one for each way to label it.",
    )


def lifted_set_hint(given: Collection[Any], case: Case, j: int) -> str:
    extra = [i for i in given if i not in case.T]
    missing = [i for i in case.T if i not in given]
    if missing == [j] and len(given) == len(case.S) and not extra:
        return "Only the pivot is missing. It is the point that makes T larger than S."
    if missing == [j] and len(extra) == 1 and isinstance(extra[0], int):
        return f"You have {show(extra[0])} where the pivot belongs. It is point {j}."
    return ""


def missing_rows_hint(rows: Sequence[Labeling], T: Sequence[int], j: int) -> str:
    if len({row[j] for row in rows}) == 1:
        return "All your labelings agree at the pivot. It must be labelled both ways too."
    if len(rows) == 2 ** len(T):
        return "You have enough labelings, but some agree on T. Choose them by their labels there."
    return ""


@check("shattered_sets")
def sets_are_shattered_and_enough(student: Student, case: Case, variant: Variant) -> None:
    """Each set is shattered and given once, and they are at least as many as the labelings."""
    answer = as_collection(student.shattered_sets(case.H), "The answer", "a set of tuples")
    rows = list(set(case.H))
    if not rows:
        expect(not answer, "The empty class shatters nothing, not even the empty set.")
        return
    m = len(rows[0])
    sets = sorted((as_subset(each, m, "Each set") for each in answer), key=len)
    hint = ""
    if m > 1 and len(set(sets)) == 2**m:
        hint = "You gave every subset. In the proof, the pivot joins only sets that H2 shatters."
    seen = set()
    for indices in sets:
        if indices in seen:
            raise Wrong(f"The set {show_indices(indices)} is given more than once.")
        expect_shattered(rows, indices, hint)
        seen.add(indices)
    if len(seen) < len(rows):
        raise Wrong(
            f"|H| = {len(rows)}, so H shatters at least that many sets. You gave {len(seen)}.",
            too_few_sets_hint(seen, rows),
        )


def too_few_sets_hint(sets: set[tuple[int, ...]], rows: list[Labeling]) -> str:
    if () not in sets:
        return "The empty set is missing. Any class with a labeling shatters it, even on no points."
    for S in sorted(sets):
        for k in range(len(S)):
            if (subset := S[:k] + S[k + 1 :]) not in sets:
                return (
                    f"You have {show_indices(S)} but not {show_indices(subset)}. "
                    "Subsets of a shattered set are shattered too, and count."
                )
    return ""
