"""Recognises a misconception by its wrong answers, without having its code."""

from fractions import Fraction
from hashlib import blake2b
from typing import Any

from pacgrade.kit import show
from pacgrade.runtime.formats.frozen import CaseSet, WrongAnswers
from pacgrade.runtime.judge.case_sets import Failure
from pacgrade.runtime.judge.no_answer import NoAnswer

HALF = 6  # a digest is this many bytes that ignore order, then as many that heed it
_COMMON_ERRORS = {
    "AttributeError", "IndexError", "KeyError", "NameError", "TypeError", "UnboundLocalError",
    "ValueError", "ZeroDivisionError",
}  # fmt: skip


def wrong_answers(failures: list[Failure]) -> WrongAnswers:
    return {failure.index: _digest(failure) for failure in failures}


def recognise(failures: list[Failure], case_set: CaseSet) -> str:
    """The one misconception that fails just these cases, with just these answers; or ""."""
    if not failures or not case_set.wrong_answers or _could_be_anything(failures):
        return ""
    seen = wrong_answers(failures)
    alike = [
        name
        for name, known in case_set.wrong_answers.items()
        if _in_any_order(known) == _in_any_order(seen)
    ]
    if len(alike) > 1:
        alike = [name for name in alike if case_set.wrong_answers[name] == seen]
    return alike[0] if len(alike) == 1 else ""


def _in_any_order(answers: WrongAnswers) -> WrongAnswers:
    return {index: digest[:HALF] for index, digest in answers.items()}


def _could_be_anything(failures: list[Failure]) -> bool:
    """Whether unrelated bugs would fail alike, because the failures say so little."""
    is_alone = len(failures) == 1
    failing_share = len(failures) / (failures[-1].index + 1)
    if all(map(_raised_a_common_error, failures)):
        return is_alone or failing_share == 1
    says_one_bit = any(all(_only_says(each, bit) for each in failures) for bit in (0, 1))
    return says_one_bit and (is_alone or failing_share > 1 / 2)


def _only_says(failure: Failure, bit: int) -> bool:
    return [step.answer for step in failure.steps] == [bit]


def _raised_a_common_error(failure: Failure) -> bool:
    error = failure.error
    return isinstance(error, NoAnswer) and not _COMMON_ERRORS.isdisjoint(error.kinds[:1])


def _digest(failure: Failure) -> bytes:
    said = [step.said for step in failure.steps]
    raised = failure.error.kinds[:1] if isinstance(failure.error, NoAnswer) else ()
    digest = b""
    for ordered in False, True:
        text = repr((raised, [_text(value, ordered) for value in said]))
        digest += blake2b(text.encode(), digest_size=HALF).digest()
    return digest


def _text(value: Any, ordered: bool) -> str:
    """The same for equal values in any container or type of number."""
    if type(value) is int and abs(value) < 10**10:  # the most common, and as a float would show
        return str(value)
    if isinstance(value, dict):
        value = frozenset(value.items())
    if isinstance(value, (tuple, frozenset)):
        items = [_text(item, ordered) for item in value]
        if not (ordered and isinstance(value, tuple)):
            items.sort()
        return f"({','.join(items)})"
    if isinstance(value, int | float | Fraction):
        try:
            return f"{float(value) + 0.0:.10g}"  # adding 0.0 turns -0.0 into 0.0
        except OverflowError:
            return show(value)
    return repr(value) if value is None or isinstance(value, str) else "object"
