"""Boolean formulas: how to read them, write them and compare them.

The literal j is the feature x_j, and -j is its negation. A variant's `key` is 1 if it learns terms
from positive examples, and 0 if it learns clauses from negative ones. Swapping 0 with 1 turns
either theory into the other, so the code is written for terms and `Words` does the swapping.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from pacgrade.kit import Wrong, as_bit, as_dict, as_int, as_items, as_list, as_set, expect, show
from paclab.readers import are_bits

Literals = frozenset[int]
Example = tuple[tuple[int, ...], int]
Rule = tuple[Literals, int]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Words(NamedTuple):
    """Each field is named for what it says when the key is 1."""

    term: str
    clause: str
    positive: str
    negative: str
    yes: str
    no: str
    dnf: str
    cnf: str
    meet: str
    join: str


def words(key: int) -> Words:
    if key:
        return Words("term", "clause", "positive", "negative", "true", "false", "DNF", "CNF", *"∧∨")
    return Words("clause", "term", "negative", "positive", "false", "true", "CNF", "DNF", *"∨∧")


def show_literal(literal: int) -> str:
    sign = "¬" if literal < 0 else ""
    return f"{sign}x{abs(literal)}".translate(_SUBSCRIPTS)


def in_order(literals: Iterable[int]) -> list[int]:
    return sorted(literals, key=lambda literal: (abs(literal), literal < 0))


def show_joined(literals: Collection[int], connective: str) -> str:
    """A term if the connective is ∧, and a clause if it is ∨."""
    if not literals:
        return "the empty term" if connective == "∧" else "the empty clause"
    return f" {connective} ".join(map(show_literal, in_order(literals)))


def keyed_on(x: Iterable[int], key: int) -> Literals:
    """The literals that have the value `key` on this input."""
    return frozenset([j if bit == key else -j for j, bit in enumerate(x, 1)])


def show_input(keyed: Collection[int], key: int) -> str:
    """The input on which just these literals have the value `key`."""
    return f"x = {show(tuple(key if j > 0 else 1 - key for j in in_order(keyed)))}"


def _expect_collection(answer: Any, what: str, wanted: str) -> None:
    if not isinstance(answer, tuple | list | frozenset | set) and answer != {}:
        raise Wrong(f"{what} should be {wanted}, but it is {show(answer, 80)}.")


def as_literals(answer: Any, d: int, what: str = "The answer") -> Literals:
    """`what` names this part of the answer, and starts a sentence."""
    _expect_collection(answer, what, "a set of literals, such as {1, -2}")
    for item in answer:
        if type(item) is not int and not isinstance(item, Real):
            raise Wrong(f"{what} holds {show(item, 80)} where a literal, one int, should be.")
    literals = as_set(answer, as_int)
    expect(
        0 not in literals,
        f"{what} holds 0, which is no literal: they are ±j for j from 1 to {d}.",
        hint="Features are counted from 1, since 0 and -0 could not be told apart.",
    )
    for literal in literals:
        if abs(literal) > d:
            raise Wrong(
                f"{what} holds {show(literal)}, which is no literal: they are ±j for j from 1 "
                f"to {d}."
            )
    return literals


def as_formula(answer: Any, d: int) -> tuple[Literals, ...]:
    _expect_collection(answer, "The formula", "a list of sets of literals")
    return as_items(answer, lambda part: as_literals(part, d, "An item of the formula"))


def as_example(answer: Any, what: str = "Each example") -> Example:
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    if not is_pair or not isinstance(answer[0], tuple | list):
        raise Wrong(
            f"{what} should be a pair (x, label), where x is a tuple of bits, but one is "
            f"{show(answer, 80)}."
        )
    x, label = answer
    if not are_bits(bits := (*x, label)):
        other = next(bit for bit in bits if bit not in (0, 1))
        raise Wrong(f"Bits and labels are 0 or 1, but {show(answer, 80)} has {show(other, 80)}.")
    return tuple(map(int, x)), int(label)


def as_input(answer: Any, d: int) -> tuple[int, ...]:
    if not isinstance(answer, tuple | list) or not are_bits(answer):
        raise Wrong(f"Each input should be a tuple of bits, but one is {show(answer, 80)}.")
    if len(answer) != d:
        raise Wrong(f"Each input needs d = {d} bits, but {show(answer, 80)} has {len(answer)}.")
    return tuple(map(int, answer))


def as_rules(answer: Any, d: int) -> tuple[Rule, ...]:
    """A decision list."""

    def as_rule(rule: Any) -> Rule:
        if not isinstance(rule, tuple | list) or len(rule) != 2:
            raise Wrong(f"Each rule should be a pair (test, label), but one is {show(rule, 80)}.")
        return as_literals(rule[0], d, "The test of a rule"), as_bit(rule[1])

    return as_list(answer, as_rule)


def expect_list_fits(rules: Sequence[Rule], sample: Iterable[Example]) -> None:
    """A default that no example reaches may be left out."""
    for x, label in sample:
        true = keyed_on(x, 1)
        at = next((at for at, (test, _) in enumerate(rules) if test <= true), None)
        if at is None:
            raise Wrong(
                f"No test of your list is true on the example x = {show(x)}.",
                hint="Your list has no default, a last rule whose test is the empty set.",
            )
        test, given = rules[at]
        if given != label:
            raise Wrong(
                f"The example x = {show(x)} has the label {label}. The first test that is true on "
                f"it is {show_joined(test, '∧')}, in rule {at + 1}, whose label is {given}."
            )


def _hint_for_vertices(colouring: Mapping[Any, Any], d: int) -> str:
    keys_may_be_colours = d <= 3
    if colouring.keys() == set(range(d)) and not keys_may_be_colours:
        return "Your vertices are counted from 0. Count from 1."
    if d > 2 and colouring.keys() == set(range(1, d)):
        return f"Only the last vertex, {d}, has no colour."
    return ""


def as_colouring(answer: Any, d: int) -> dict[int, int]:
    """A dict, or the colours in the order of their vertices."""
    if isinstance(answer, tuple | list):
        answer = dict(enumerate(answer, 1))
    if not isinstance(answer, Mapping):
        raise Wrong(
            f"The answer should be a dict {{vertex: colour}}, but it is {show(answer, 80)}."
        )
    if answer.keys() != set(range(1, d + 1)):
        raise Wrong(
            f"The vertices are 1 to {d}, but those with a colour are {show(list(answer), 200)}.",
            hint=_hint_for_vertices(answer, d),
        )
    for vertex, colour in answer.items():
        if colour not in (0, 1, 2):
            raise Wrong(f"Vertex {vertex} has the colour {show(colour)}, which is not 0, 1 or 2.")
    return as_dict(answer, as_int, as_int)


def negated(literals: Iterable[int]) -> Literals:
    return frozenset(-literal for literal in literals)


def has_opposites(literals: Collection[int]) -> bool:
    return any(-literal in literals for literal in literals)


class Solver:
    """Looks for an input on which a CNF is true. Its steps are limited, as the CNF is untrusted."""

    def __init__(self, clauses: Iterable[Literals]) -> None:
        self.clauses = [clause for clause in clauses if not has_opposites(clause)]
        self.steps_left = 5_000_000

    def satisfy(self, given: Literals) -> Literals | None:
        """These literals and enough others to make every clause true, or None if none do."""
        pending = [(given, self.clauses)]
        while pending:
            true, clauses = pending.pop()
            self.steps_left -= len(clauses)
            expect(self.steps_left > 0, "Your formula is too tangled for the grader to compare.")
            false = negated(true)
            undecided = [clause - false for clause in clauses if clause.isdisjoint(true)]
            if not undecided:
                return true
            shortest = min(undecided, key=len)
            choices = in_order(shortest)
            for at, literal in enumerate(choices):
                pending.append((true | {literal} | negated(choices[:at]), undecided))
        return None
