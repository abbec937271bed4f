"""The tasks that reduce graph colouring to proper learning."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_items,
    check,
    expect,
    ordered_proof,
    show,
)
from paclab.formulas import (
    Literals,
    as_colouring,
    as_example,
    as_formula,
    negated,
    show_input,
    show_joined,
    words,
)
from paclab.proper_learners import MockLearner, Request

ROUNDING = Fraction(1, 10**9)
TIE_HINT = "Risk at most ε includes risk exactly ε. One wrong example must cost more than ε."


def keyed_by(part: tuple[int, ...], d: int) -> Literals:
    """At the input of this vertex or edge."""
    return frozenset(range(1, d + 1)).difference(part) | negated(part)


@check("graph_to_sample")
def sample_encodes_the_graph(student: Student, case: Case, variant: Variant) -> None:
    """There is one example for each vertex and for each edge, and no other."""
    sample = Counter(as_items(student.graph_to_sample(case.d, case.edges), as_example))
    for x, _ in sample:
        if len(x) != case.d:
            raise Wrong(f"Each input needs d = {case.d} bits, but {show(x)} has {len(x)}.")
    for (x, label), part in zip(case.sample, case.parts):
        if (x, label) not in sample:
            swapped = (x, 1 - label) in sample
            raise Wrong(
                f"{name_part(part).capitalize()} gives x = {show(x)}, labelled {label}. "
                + (f"You label it {1 - label}." if swapped else "Your sample lacks it.")
            )
        if (times := sample[x, label]) > 1:
            raise Wrong(f"{name_part(part).capitalize()} gives one example, but you list {times}.")
    for extra in sorted(sample.keys() - set(case.sample)):
        raise Wrong(f"The example {show(extra)} comes from no vertex and no edge of this graph.")


def name_part(part: tuple[int, ...]) -> str:
    return f"vertex {part[0]}" if len(part) == 1 else f"the edge {part}"


@check("witness_maps")
def formula_fits_the_graph(student: Student, case: Case, variant: Variant) -> None:
    """The formula fits the sample of every graph that the colouring suits."""
    terms, say = as_formula(student.to_formula(case.d, case.colouring), case.d), words(variant.key)
    expect(len(terms) <= 3, f"The formula has {len(terms)} {say.term}s, and three are allowed.")
    for part in case.parts:
        keyed = keyed_by(part, case.d)
        holding = [term for term in terms if term <= keyed]
        if len(part) == 1 and not holding:
            raise Wrong(
                f"Vertex {part[0]} needs the label {variant.key} at "
                f"{show_input(keyed, variant.key)}, but all your {say.term}s are {say.no} there."
            )
        if len(part) == 2 and holding:
            raise Wrong(
                f"Vertices {part[0]} and {part[1]} differ in colour, so they may be joined. That "
                f"edge needs the label {1 - variant.key} at {show_input(keyed, variant.key)}, "
                f"but {show_joined(holding[0], say.meet)} is {say.yes} there."
            )


@check("witness_maps")
def colouring_is_proper(student: Student, case: Case, variant: Variant) -> None:
    """The colouring is proper for every graph whose sample the formula fits."""
    colouring = as_colouring(student.to_colouring(case.d, case.formula), case.d)
    for i, j in case.edges:
        if colouring[i] == colouring[j]:
            raise Wrong(
                f"Vertices {i} and {j} both have the colour {colouring[i]}. They may be joined, "
                f"since the formula gives the input of the edge {(i, j)} the label "
                f"{1 - variant.key}."
            )


def hint_for_total(masses: Collection[Fraction | int], n: int) -> str:
    if len(masses) < n and all(-ROUNDING < mass * n - 1 < ROUNDING for mass in masses):
        return (
            f"Each example in your distribution has probability 1/{n}, but it holds only "
            f"{len(masses)}. Every example needs some mass, and a dict holds a repeated one once."
        )
    if sum(masses) == n or set(masses) == {1}:
        return "Those are counts of examples, not yet probabilities."
    return ""


def expect_distribution(request: Request, case: Case) -> None:
    """It adds up to 1, and gives each example of the sample some probability."""
    masses, examples = request.distribution, set(case.sample)
    for example, mass in masses.items():
        if example not in examples:
            raise Wrong(f"The distribution has {show(example)}, which is no example of the sample.")
        expect(mass >= 0, "The distribution has a negative probability.")
    for example in case.sample:
        if not masses.get(example):
            raise Wrong(
                f"The example {show(example)} has probability 0.",
                hint="The learner may err freely where the distribution has no mass, so every "
                "example needs some, whatever its label.",
            )
    total = sum(masses.values())
    if not -ROUNDING < total - 1 < ROUNDING:
        raise Wrong(
            f"The distribution's probabilities add up to {show(total)}, not 1.",
            hint=hint_for_total(masses.values(), len(case.sample)),
        )


def expect_binding(request: Request, case: Case) -> None:
    """A learner that keeps its promise on this request must fit the sample often enough."""
    masses, eps, delta = request
    lightest = min(case.sample, key=masses.__getitem__)
    if eps >= masses[lightest]:
        is_tie = eps - masses[lightest] < ROUNDING
        raise Wrong(
            f"The example {show(lightest)} has probability {show(masses[lightest])}, and ε is "
            f"{show(eps)}. A learner may get that example wrong and still have risk at most ε.",
            hint=TIE_HINT if is_tie else "",
        )
    least = Fraction(1, 10 * len(case.sample))
    expect(eps > least - ROUNDING, f"ε = {show(eps)} is below 1 / (10 n) = {least}.")
    expect(delta > 0, "δ must be above 0: no learner is sure to succeed.")
    expect(
        delta <= Fraction(1, 2),
        f"The learner may fail with probability δ = {show(delta)}. That is above 1/2.",
        hint="None is the answer whenever the learner fails, so δ is what bounds its probability.",
    )


def hint_for_rejection(case: Case, variant: Variant) -> str:
    say = words(variant.key)
    if len(case.reply) < 2:
        return ""
    return (
        f"You reject a formula of several {say.term}s that fits. It is {say.yes} on an input as "
        f"soon as one {say.term} is, whatever the others are."
    )


@check("decide")
def learner_is_pressed_and_checked(student: Student, case: Case, variant: Variant) -> None:
    """The learner is left no room for an error, and its answer is checked."""
    learner, say = MockLearner(case.reply), words(variant.key)
    answer = student.decide(learner, case.sample)
    if learner.request is None:
        raise Wrong("It never calls the learner. Call it once, whatever the sample.")
    expect_distribution(learner.request, case)
    expect_binding(learner.request, case)
    if answer is None:
        reason = "The learner's formula labels every example rightly, so it is the answer."
        expect(case.mislabelled, reason, hint=hint_for_rejection(case, variant))
        return
    is_the_reply = set(as_formula(answer, case.d)) == set(map(frozenset, case.reply))
    if case.mislabelled:
        x, label = case.mislabelled
        kind = say.positive if label == variant.key else say.negative
        hint = (
            f"You returned a formula that errs on a {kind} example. The learner may fail, so its "
            "formula counts only if it gives every example the right label."
        )
        raise Wrong(
            f"The learner's formula gives {1 - label} to the example "
            f"x = {show(x)}, whose label is {label}. So the answer is None.",
            hint=hint if is_the_reply else "",
        )
    expect(is_the_reply, "The learner's formula fits the sample, so return it unchanged.")


hardness_is_proved = ordered_proof("hardness_proof")
