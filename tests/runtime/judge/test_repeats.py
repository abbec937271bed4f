"""A case that an earlier case set of its check has passed is not worth its time again."""

import pickle

import pytest

from one_task import grade_task
from pacgrade.kit import expect
from pacgrade.runtime.formats.frozen import CaseSet, Task

PUBLIC, HIDDEN = (1, 2, 3), (2, 3, 4)


def case_set(check, numbers, is_batched):
    cases = [pickle.dumps({"n": n}) for n in numbers]
    made = CaseSet(str(numbers), check, "Title.", numbers == HIDDEN, 1, cases, 0, False)
    if is_batched:
        made.calls = [pickle.dumps((0, "same", (n,))) for n in numbers]
    return made


@pytest.fixture(params=[False, True], ids=["singly", "batched"])
def grade(request, sandbox):
    def run(source, hidden_check="first"):
        judged = []

        def check(student, case, variant):
            judged.append(case.n)
            expect(student.same(case.n) == case.n, "No.")

        named = ("first", PUBLIC), (hidden_check, HIDDEN)
        case_sets = [case_set(name, numbers, request.param) for name, numbers in named]
        task = Task("same", "1.1", ["same"], 2, 1, case_sets, {})
        results = grade_task(sandbox, task, {"first": check, "second": check}, source)
        return [each.passed for each in results], judged

    return run


def test_only_the_smallest_passed_case_runs_again(grade):
    assert grade("def same(n): return n") == ([True, True], [1, 2, 3, 2, 4])


def test_another_check_runs_them_all(grade):
    assert grade("def same(n): return n", "second") == ([True, True], [*PUBLIC, *HIDDEN])


@pytest.mark.parametrize(
    ("source", "passes"),
    [
        ("def same(n): return n * (n != 3)", [False, False]),
        ("def same(n): return n * (n != 4)", [True, False]),
        ("left = {1, 2, 3, 4}\ndef same(n): return left.remove(n) or n", [True, False]),
    ],
)
def test_a_wrong_answer_still_costs_every_case_set_that_has_its_case(grade, source, passes):
    assert grade(source)[0] == passes
