"""A batch's answers are judged as they come. However that ends, the next case set is unharmed."""

import pickle

import pytest

from one_task import grade_task
from pacgrade.kit import expect
from pacgrade.runtime.formats.frozen import CaseSet, Task
from pacgrade.runtime.formats.result import Outcome

RIGHT = "def f(n): return n\n"


def same(student, case, _):
    expect(student.f(case.n) == case.n, "No.")


def faulty(student, case, _):
    raise KeyError(student.f(case.n))


def asks_again(student, case, _):
    same(student, case, _)
    expect(student.f(-case.n) == -case.n, "No.")


def refused(student, case, _):
    student.f.raises(ValueError, case.n)


def batch(check, numbers):
    cases = [pickle.dumps({"n": n}) for n in numbers]
    calls = [pickle.dumps((0, "f", (n,))) for n in numbers]
    return CaseSet(check, check, "Title.", False, 1, cases, len(cases), False, calls=calls)


@pytest.mark.parametrize(
    ("check", "source", "outcomes"),
    [
        (faulty, RIGHT, [Outcome.GRADER_FAULT, Outcome.PASSED]),
        (asks_again, RIGHT, [Outcome.PASSED, Outcome.PASSED]),
        (same, "def f(n): return n * (n > 20)", [Outcome.WRONG, Outcome.PASSED]),
        (refused, "def f(n): return n if n > 20 else int('')", [Outcome.PASSED, Outcome.PASSED]),
    ],
    ids=["fault", "another call", "failures", "exceptions"],
)
def test_no_reply_is_left_for_the_next_case_set(sandbox, check, source, outcomes):
    case_sets = [batch("first", range(1, 20)), batch("second", range(30, 40))]
    task = Task("f", "1.1", ["f"], 2, 4, case_sets, {})
    results = grade_task(sandbox, task, {"first": check, "second": same}, source)
    assert [each.outcome for each in results] == outcomes
