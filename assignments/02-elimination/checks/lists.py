"""The tasks about decision lists."""

from pacgrade.kit import Case, Student, Variant, Wrong, as_fraction, as_int, check, expect, show
from paclab.formulas import as_rules, expect_list_fits, show_joined


@check("learn_list")
def list_fits_if_any_does(student: Student, case: Case, variant: Variant) -> None:
    """The list has allowed tests and fits the sample, and is None only if no list does."""
    answer = student.learn_list(case.d, case.sample)
    if answer is None:
        if case.witness is not None:
            raise Wrong(f"But {show(case.witness, 400)} labels every example rightly.")
        return
    rules = as_rules(answer, case.d)
    for test, _ in rules:
        if len(test) > variant.test_width:
            written = show_joined(test, "∧")
            raise Wrong(f"The test {written} has more than {variant.test_width} literal(s).")
        if variant.monotone_tests and min(test, default=1) < 0:
            written = show_joined(test, "∧")
            raise Wrong(f"The test {written} has a negated literal, which is not allowed.")
    try:
        expect_list_fits(rules, case.sample)
    except Wrong as error:
        if case.witness is None:
            raise Wrong(f"{error} No list with the allowed tests fits this sample.") from None
        raise


@check("list_sizes")
def lists_are_counted_as_written(student: Student, case: Case, variant: Variant) -> None:
    """Each list with no test twice is counted once."""
    count = as_int(student.count_lists(case.d))
    advice = " Write the lists out: there are few." if case.count < 30 else ""
    expect(count >= case.count, f"There are more lists than that for d = {case.d}.{advice}")
    expect(count <= case.count, f"There are fewer lists than that for d = {case.d}.{advice}")


@check("list_sizes")
def size_is_what_occam_asks_for(student: Student, case: Case, variant: Variant) -> None:
    """n meets Occam's bound for the lists, and n - 1 does not."""
    answer = student.list_sample_size(case.d, case.eps, case.delta)
    expect(
        not case.n - 1 < as_fraction(answer) < case.n,
        f"{show(answer)} is not a whole number.",
        hint="Your answer lies between the right n and n - 1. It has not been rounded up.",
    )
    n = as_int(answer)
    expect(n >= case.n, f"{show(n)} is below the bound.")
    expect(n <= case.n, "A smaller n meets the bound too.")
