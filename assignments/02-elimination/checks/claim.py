"""The task that refutes a claim about which formulas fit a sample."""

from collections.abc import Iterable, Sequence
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_items, check, expect, show
from paclab.fitting_claims import Search, most_examples, sides
from paclab.formulas import (
    Example,
    Literals,
    as_example,
    as_formula,
    as_input,
    as_rules,
    expect_list_fits,
    keyed_on,
    show_joined,
    words,
)
from paclab.readers import as_pair

MOST_LITERALS = 10_000


def expect_few_literals(parts: Iterable[Literals]) -> None:
    count = sum(map(len, parts))
    reason = f"Your hypothesis has {count:,} literals in all, and {MOST_LITERALS:,} are allowed."
    expect(count <= MOST_LITERALS, reason)


def expect_few_examples(sample: Sequence[Example], case: Case, variant: Variant) -> None:
    for label, most in zip((variant.key, 1 - variant.key), most_examples(variant.claim, case.k)):
        count = sum(given == label for _, given in sample)
        expect(
            count <= most,
            f"Your sample has {count} different examples with the label {label}, and k = {case.k} "
            f"allows {most}. Keep only those that your argument needs.",
        )


def expect_premise(answer: Any, sample: Sequence[Example], case: Case, variant: Variant) -> None:
    """The student's own formula or list is of the claim's first kind, and fits."""
    say = words(variant.key)
    if variant.claim == "lists":
        rules = as_rules(answer, case.d)
        expect_few_literals(test for test, _ in rules)
        for test, _ in rules:
            expect(len(test) <= 1, f"The test {show_joined(test, '∧')} is not a single literal.")
        expect_list_fits(rules, sample)
        return
    formula = as_formula(answer, case.d)
    expect_few_literals(formula)
    parts = set(formula)
    is_dnf = variant.claim == "narrow_clauses"
    if is_dnf:
        reason = f"Your {say.dnf} has {len(parts)} {say.term}s, and k + 1 is {case.k + 1}."
        expect(len(parts) <= case.k + 1, reason)
    else:
        width = 3 if variant.claim == "few_terms" else case.k + 1
        widest = max(parts, key=len, default=frozenset())
        reason = f"Your {say.clause} {show_joined(widest, say.join)} has over {width} literals."
        expect(len(widest) <= width, reason)
    for x, label in sample:
        keyed = keyed_on(x, variant.key)
        if is_dnf:
            holds = any(part <= keyed for part in parts)
        else:
            holds = all(part & keyed for part in parts)
        if holds != (label == variant.key):
            raise Wrong(
                f"Your {say.dnf if is_dnf else say.cnf} does not fit your sample: it gives "
                f"{1 - label} to x = {show(x)}, whose label is {label}."
            )


def expect_none(found: list[Literals] | None, form: str, case: Case, variant: Variant) -> None:
    if found is not None:
        _, conclusion = sides(variant.claim, variant.key)
        written = show([set(part) for part in found], 400)
        raise Wrong(
            f"The claim holds for your sample: with k = {case.k}, {conclusion} fits it too. One "
            f"is the {form} {written}."
        )


@check("counterexample")
def claim_is_refuted(student: Student, case: Case, variant: Variant) -> None:
    """Your hypothesis fits your sample, and none of the claim's second kind does."""
    hypothesis, listed = as_pair(student.counterexample(case.d, case.k), "(hypothesis, sample)")
    say, examples = words(variant.key), dict.fromkeys(as_items(listed, as_example))
    sample = [(as_input(x, case.d), label) for x, label in examples]
    expect_few_examples(sample, case, variant)
    expect_premise(hypothesis, sample, case, variant)
    positives = [keyed_on(x, variant.key) for x, label in sample if label == variant.key]
    negatives = [keyed_on(x, variant.key) for x, label in sample if label != variant.key]
    search = Search(positives, negatives)
    if variant.claim == "few_terms":
        expect_none(search.few_terms(case.k), say.dnf, case, variant)
        return
    expect_none(search.narrow_clauses(case.k), say.cnf, case, variant)
    if variant.claim != "narrow_clauses":
        expect_none(search.narrow_terms(case.k), say.dnf, case, variant)
