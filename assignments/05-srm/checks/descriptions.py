"""Checks of description length: the choice that it makes, and a code that achieves it."""

from itertools import combinations, pairwise, zip_longest
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, check, expect, expect_close, show
from paclab.readers import as_bits

from .accounts import counted
from .answers import as_numbers, reading
from .choosing import expect_least


@check("mdl_choice")
def description_length_chooses(student: Student, case: Case, variant: Variant) -> None:
    """No k has a smaller bound on its risk, and the bound is the one that its length earns."""
    answer = student.mdl_choice(case.errors, case.n, case.N, case.delta)
    chosen, bound = as_numbers(answer, "The answer", "k", "bound")
    k = expect_least(chosen, case.bounds, 0, "k", "bound")
    expect_close(
        bound, case.bounds[k], f"Your k = {k} is right. With b = {case.bits[k]}, its bound"
    )


def spelled(labels: Any) -> str:
    return "".join(map(str, labels))


def read_codeword(answer: Any, k: int, allowed: int) -> str:
    if not isinstance(answer, str) or set(answer) - {"0", "1"}:
        raise Wrong(f'A codeword is a string of "0" and "1", but this is {show(answer, 80)}.')
    if len(answer) > allowed:
        raise Wrong(
            f"This labeling has k = {k}, and its codeword may have {counted(allowed, 'bit')}. "
            f"Yours has {len(answer)}."
        )
    return answer


def expect_no_prefix(codewords: list[str], labelings: list[list[int]]) -> None:
    """In dictionary order, a word that starts any other starts the next."""
    for (word, labels), (longer, others) in pairwise(sorted(zip(codewords, labelings))):
        if longer.startswith(word):
            raise Wrong(
                f'The labeling {spelled(labels)} has the codeword "{word}", and {spelled(others)} '
                f'has "{longer}". A reader of the second would stop at the first.'
            )


def expect_far_apart(codewords: list[str]) -> None:
    """For labelings drawn independently from over 2^100.

    Few words are within two bits of a given one, so a fixed code fails with a chance below 2^-70.
    """
    for word, other in combinations(codewords, 2):
        expect(
            sum(a != b for a, b in zip_longest(word, other)) > 2,
            "Unrelated labelings got almost the same codeword, as if they were numbered in the "
            "order of the calls. A codeword must depend on its labeling alone.",
        )


@check("prefix_code")
def code_is_short_and_readable(student: Student, case: Case, variant: Variant) -> None:
    """Codewords are short enough, none starts another, and each decodes whatever follows it."""
    answers = student.encode.each([(labels,) for labels in case.labelings])
    codewords = [read_codeword(x, k, allowed) for (k, allowed), x in zip(case.budgets, answers)]
    expect_no_prefix(codewords, case.labelings)
    if case.unrelated:
        expect_far_apart(codewords)
    trials = [
        (labels, word, tail)
        for tail in case.tails
        for labels, word in zip(case.labelings, codewords)
    ]
    answers = student.decode.each([(word + tail, case.N) for _, word, tail in trials])
    for (labels, word, _), answer in zip(trials, answers):
        with reading("The answer", f"a list of {counted(case.N, 'label')}"):
            decoded = as_bits(answer, case.N)
        if list(decoded) != labels:
            raise Wrong(
                f'These bits start with "{word}", which is your codeword for {spelled(labels)}. '
                f"You decoded {spelled(decoded)}."
            )
