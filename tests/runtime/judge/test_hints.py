"""Slips that any task can have get their own words, and look-alikes get no hint."""

import pickle
from fractions import Fraction
from itertools import islice
from types import ModuleType

import pytest

from one_task import grade_task
from pacgrade.kit import Live, as_bit, as_dict, as_fraction, as_int, as_list, expect, expect_exact
from pacgrade.runtime.formats.frozen import CaseSet, Task
from pacgrade.runtime.judge.case_sets import MAX_FAILURES, CaseSetRun
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.links import LocalLink
from pacgrade.runtime.judge.misconceptions import wrong_answers


@pytest.fixture
def grade(sandbox):
    def run(check, source, **misconceptions):
        cases = [pickle.dumps({"n": n}) for n in range(2, 10)]
        case_set = CaseSet("set", "check", "Title.", False, 1, cases, len(cases), True)
        for name, code in misconceptions.items():
            module = ModuleType(name)
            exec(code, vars(module))
            recording = CaseSetRun(Conversation(LocalLink(module, [])), case_set, check, None)
            failures = list(islice(recording.failures(), MAX_FAILURES))
            case_set.wrong_answers[name] = wrong_answers(failures)
        hints = {name: name for name in misconceptions}
        task = Task("f", "1.1", ["f"], 1, 4, [case_set], hints, {"f": "tuple[int, list[int]]"})
        source = f"from fractions import Fraction\n{source}"
        (result,) = grade_task(sandbox, task, {"check": check}, source)
        assert not result.passed and not result.trace, result
        return result

    return run


def square(student, case, _):
    expect_exact(student.f(case.n), case.n**2, "It")


def power(student, case, _):
    expect_exact(student.f(case.n), 3 ** (40 + case.n) + 1, "It")


def parity(student, case, _):
    expect(as_bit(student.f(case.n)) == case.n % 2, "No.")


def count_and_list(student, case, _):
    count, items = as_list(student.f(case.n), length=2)
    expect((as_int(count), as_list(items, as_int, case.n)) == (1, tuple(range(case.n))), "No.")


def thirds(student, case, _):
    expect(as_list(student.f(case.n), as_fraction) == (case.n, Fraction(1, 3)), "No.")


def prefixes(student, case, _):
    expect(student.f(case.n) == tuple(tuple(range(k + 1)) for k in range(case.n)), "No.")


def by_pair(student, case, _):
    as_dict(student.f(case.n), lambda key: as_list(key, as_int, 2), as_int)


def refuses(student, case, _):
    student.f.raises(ValueError, case.n)


def many_squares(student, case, _):
    for k, answer in enumerate(student.f.each((k,) for k in range(4))):
        expect_exact(answer, k * k, "It")


def counter(student, case, _):
    made = student.f()
    expect(made.add() == 1, "No.")


class Listener(Live):
    def tell(self, x):
        self.heard = as_fraction(x)


def tells_a_third(student, case, _):
    listener = Listener()
    student.f(listener)
    expect(listener.heard == Fraction(1, 3), "No.")


GROWING = "def f(n):\n rows, row = [], []\n for k in range(n):\n  row.append(k); rows.append(row)\n"
CLASS_ATTRIBUTE = "class f:\n seen = []\n def add(self): self.seen.append(1); return len(self.seen)"


@pytest.mark.parametrize(
    ("check", "source", "words"),
    [
        (thirds, "def f(n): return n, 1 / 3", "A float crept in"),
        (thirds, "def f(n): return n, Fraction(1 / 3)", "A float crept in"),
        (power, "def f(n): return int(3 ** (40 + n) / 1) + 0", "A float crept in"),
        (tells_a_third, "def f(listener): listener.tell(1 / 3)", "A float crept in"),
        (square, "def f(n): print(n * n)", "It prints"),
        (prefixes, "def f(n): print(n)", "It prints"),
        (square, "def f(n): n * n", "no `return`"),
        (square, "def f(n):\n print(n)\n if n != 4: return n * n", "On this input it returns no"),
        (refuses, "def f(n): return ValueError('no')", "raise ValueError"),
        (refuses, "def f(n): return ValueError", "raise ValueError"),
        (square, "def f(n): return n * n - 1", "the answer 1 greater"),
        (square, "def f(n): return -n * n", "the answer negated"),
        (parity, "def f(n): return n % 2 == 0", "into 1 - x"),
        (count_and_list, "def f(n): return 1, range(1, n + 1)", "item [1] of the answer 1 less"),
        (count_and_list, "def f(n): return 1, range(n)[::-1]", "[1] of the answer in reverse"),
        (count_and_list, "def f(n): return range(n), 1", "items [0] and [1] of the answer swapped"),
        (count_and_list, "def f(n): return 1, range(n - 1)", "one item too few"),
        (count_and_list, "def f(n): return 1, n", "f returns tuple[int, list[int]]"),
        (prefixes, GROWING + " return rows", "stored in several places"),
        (square, "def f(n, memo={}): return memo.setdefault(0, n * n)", "earlier calls"),
        (many_squares, "def f(n, memo={}): return memo.setdefault(0, n * n)", "earlier calls"),
        (counter, CLASS_ATTRIBUTE, "earlier calls"),
    ],
)
def test_a_slip_is_named(grade, check, source, words):
    assert words in grade(check, source).hint


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (thirds, "def f(n): return n, 1 / 7"),
        (square, "def f(n): return n * n + (n in (4, 6, 9))"),
        (square, "def f(n): return n * n + n"),
        (parity, "def f(n): return 0"),
        (prefixes, "def f(n): row = [5]; return [row] * n"),
    ],
)
def test_what_only_looks_like_a_slip_gets_no_hint(grade, check, source):
    assert grade(check, source).hint == ""


def test_a_large_number_that_is_off_by_one_is_not_blamed_on_a_float(grade):
    assert "off by one" in grade(power, "def f(n): return 3 ** (40 + n)").hint


@pytest.mark.parametrize(
    ("check", "answer", "reason"),
    [
        (count_and_list, "None", "The answer should be a list or tuple, but it is None."),
        (count_and_list, "1, 1", "Item [1] of the answer should be a list or tuple, but it is 1."),
        (count_and_list, "1, [0, (2, 3)]", "Item [1][1] of the answer should be a finite number"),
        (count_and_list, "1, [0]", "Item [1] of the answer should have 2 item(s), but it has 1"),
        (by_pair, "{(1, 1): 1, 1: 1}", "The key 1 of the answer should be a list or tuple"),
    ],
)
def test_the_misshapen_part_is_named_and_no_picture_is_offered(grade, check, answer, reason):
    result = grade(check, f"def f(n): return {answer}")
    assert result.reason.startswith(reason) and not result.has_picture


def test_a_misconception_comes_before_a_general_slip(grade):
    source = "def f(n): return n * n - 1"
    assert grade(square, source, short=source).hint == "short"


@pytest.mark.parametrize(
    ("check", "answer", "known"),
    [
        (square, "n * n + 5 * (n < 6)", "n * n + 5 * (n < 8)"),
        (square, "n * n + 5 * (n < 6) + 2 * (n == 5)", "n * n + 5 * (n < 6)"),
        (square, "[][n]", "()[n + 1]"),
        (parity, "n % 2 if n != 5 else 0", "n % 2 if n % 5 else 0"),
    ],
)
def test_a_look_alike_is_not_taken_for_a_misconception(grade, check, answer, known):
    assert grade(check, f"def f(n): return {answer}", known=f"def f(n): return {known}").hint == ""


def test_answers_that_two_misconceptions_share_name_neither(grade):
    source = "def f(n): return n"
    assert grade(square, source, one=source, other=source).hint == ""


def test_state_comes_before_a_misconception(grade):
    result = grade(square, "def f(n, m={}): return m.setdefault(0, n * n)", four="f = lambda n: 4")
    assert "earlier calls" in result.hint and not result.misconception
