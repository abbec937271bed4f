"""Deep recursion works, and a function that ends its worker costs only its own checks."""

import pickle
import sys

import pytest

from one_task import grade_task
from pacgrade.kit import expect
from pacgrade.runtime.formats.frozen import CaseSet, Task

CHECKS = {
    "f": lambda student, case, _: expect(student.f(case.n) == case.n, "No."),
    "g": lambda student, case, _: expect(student.g(case.n) == case.n, "No."),
}
# Out of memory, Python 3.15 may lose most of the traceback, and with it the depth.
OUT_OF_MEMORY = "reach its base case" if sys.version_info < (3, 15) else "more memory"


@pytest.fixture
def grade(sandbox):
    def run(source, order="f", n=3, seconds=4):
        case_sets = [
            CaseSet(f"set{i}", name, "Title.", i > 1, 1, [pickle.dumps({"n": n})], 1, False)
            for i, name in enumerate(order)
        ]
        task = Task("both", "1.1", ["f", "g"], len(order), seconds, case_sets, {})
        return grade_task(sandbox, task, CHECKS, f"import functools, os, sys, time\n{source}", 400)

    return run


@pytest.mark.parametrize(
    "source",
    [
        "def f(n): return n and 1 + f(n - 1)",
        "@functools.cache\ndef f(n): return n and 1 + f(n - 1)",
        "@functools.cache\ndef f(n): return n and 1 + max(f(k) for k in [n - 1])",
        "sys.setrecursionlimit(2000)\ndef f(n): return n and 1 + f(n - 1)",
    ],
)
def test_deep_recursion_works(grade, source):
    (result,) = grade(source, n=25_000)
    assert result.passed, result.reason


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(n): return f(n)", "RecursionError"),
        ("@functools.cache\ndef f(n): return f(n + 1)", "RecursionError"),
        ("def f(n): return sorted([n], key=f)", "never ends"),
        ("def f(n): return min([n], key=f)", "RecursionError"),
        ("sys.setrecursionlimit(10**9)\ndef f(n): return max(map(f, [n]))", "RecursionError"),
        ("def f(n, path=[]): return f(n, path + [n] * 20)", OUT_OF_MEMORY),
    ],
)
def test_endless_recursion_is_named(grade, source, words):
    assert words in grade(source)[0].reason


@pytest.mark.parametrize("body", ["while True: pass", "os._exit(0)", "time.sleep(99)"])
def test_only_the_checks_that_call_a_stopped_function_fail(grade, body):
    results = grade(f"def f(n):\n {body}\ndef g(n): return n", "fgfg", seconds=0.2)
    assert [each.passed for each in results] == [False, True, False, True]
    assert "Not run, since f was stopped" in results[2].reason


def test_a_function_is_not_blamed_for_the_time_that_another_took(grade):
    source = """
def f(n):
    until = time.process_time() + 0.3
    while time.process_time() < until: pass
    return n
g = f
"""
    assert all(each.passed for each in grade(source, "fg", seconds=0.5))
