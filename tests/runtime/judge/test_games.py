"""Checks that talk to the student's objects, and students that talk to the grader's."""

import pickle

import pytest

from one_task import grade_task
from pacgrade.kit import Live, Stream, as_bit, as_int, expect
from pacgrade.runtime.formats.frozen import CaseSet, Task
from pacgrade.runtime.formats.result import Outcome


@pytest.fixture
def play(sandbox):
    def run(check, source):
        cases = [pickle.dumps({"n": n}) for n in (2, 3)]
        case_set = CaseSet("set", "check", "Title.", False, 1, cases, 2, False)
        task = Task("game", "1.1", ["game"], 1, 1, [case_set], {})
        return grade_task(sandbox, task, {"check": check}, source)[0]

    return run


class Opponent(Live):
    def __init__(self, rounds):
        self.rounds, self.seen = rounds, []

    def predict(self, x):
        expect(len(self.seen) < self.rounds, "Too many rounds.")
        self.seen.append(as_int(x))
        return x % 2


def against_opponent(student, case, variant):
    opponent = Opponent(case.n)
    student.adversary(opponent, case.n)
    expect(opponent.seen == list(range(case.n)), "Wrong questions.")


def against_learner(student, case, variant):
    learner = student.Echo(case.n)
    for label in (1, 0, 1):
        learner.update.later(label)
        expect(as_bit(learner.predict()) == label, "It forgot.")


ECHO = """
class Echo:
    def __init__(self, n): pass
    def update(self, y): self.y = y
    def predict(self): return {}
"""


@pytest.mark.parametrize(
    ("body", "outcome", "words"),
    [
        ("[o.predict(i) for i in range(n)]", Outcome.PASSED, ""),
        ("[o.predict(x=i) for i in range(n)]", Outcome.PASSED, ""),
        ("[o.predict(i) for i in range(n + 1)]", Outcome.WRONG, "Too many rounds"),
        ("o.predict('a')", Outcome.WRONG, "Argument 1 to predict should be a finite number"),
        ("o.predict(1, 2)", Outcome.WRONG, "arguments do not fit"),
        ("o.seen.extend(range(n))", Outcome.CRASHED, "AttributeError"),
        ("o.predict(0); __import__('os')._exit(0)", Outcome.CRASHED, "exit code 0"),
        ("while 1:\n  try: o.predict(0)\n  except BaseException: pass", Outcome.WRONG, "Too many"),
    ],
)
def test_an_adversary_reaches_only_the_methods(play, body, outcome, words):
    line = play(against_opponent, f"def adversary(o, n):\n {body}\n")
    assert line.outcome is outcome, line
    assert words in line.reason


def test_a_lost_game_is_told_and_can_be_pasted(play):
    line = play(against_opponent, "def adversary(o, n): o.predict(7)")
    assert (
        line.call
        == "adversary(Opponent(2), 2) returned None\n  it called Opponent.predict(7) and got 1"
    )
    assert line.paste.endswith("\nadversary(Opponent(2), 2)")


class Counting(Stream):
    def __init__(self):
        self.given = self.trips = 0

    def __call__(self, n):
        self.given += as_int(n)
        expect(self.given <= 100, "Over the budget.")
        return list(range(self.given - n, self.given))

    def _upcoming(self, count):
        self.trips += 1
        return list(range(self.given, self.given + count))


def against_stream(student, case, variant):
    stream = Counting()
    taken = student.take(stream)
    expect(taken == tuple(range(stream.given)), f"It was given {stream.given}.")
    expect(stream.trips < 10, "Too many trips.")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return [s(1)[0] for _ in range(100)]", ""),
        ("return (s(1)[0] for _ in range(30))", ""),
        ("return s(1) + s(3) + s(0) + s(n=2) + s(40) + s(16) + s(1) + s(2)", ""),
        ("return [s(1)[0] for _ in range(101)]", "Over the budget."),
        ("return s(99) + s(2)", "Over the budget."),
        ("return [s(1)[0] for _ in range(5)][:-1]", "It was given 5."),
    ],
)
def test_a_stream_counts_every_item_in_few_trips(play, body, reason):
    line = play(against_stream, f"def take(s): {body}")
    assert (line.passed, line.reason) == (not reason, reason)


def test_a_crash_leaves_no_call_of_a_stream_to_the_next_case(play):
    def check(student, case, variant):
        against_stream(student, case, variant)
        student.crash.raises(KeyError, Counting())

    assert play(check, "def crash(s): s(1), s(1), {}[0]\ndef take(s): return s(2)").passed


def test_a_learner_keeps_its_state(play):
    assert play(against_learner, ECHO.format("self.y")).passed
    line = play(against_learner, ECHO.format("1"))
    assert line.call.splitlines()[-2:] == ["my_echo.update(0)", "my_echo.predict() returned 1"]
    assert "my_echo = Echo(2)" in line.paste


def test_each_names_the_failing_call_and_copies_its_arguments(play):
    def check(student, case, variant):
        shared = [1, 2]
        for k, answer in enumerate(student.f.each((shared, k) for k in range(500))):
            expect(answer == 2 + k, "No.")

    assert play(check, "def f(xs, k): return xs.pop() + k").passed
    assert play(check, "def f(xs, k): return 2 + k % 300").call == "f([1, 2], 300) returned 2"
    assert (
        "ZeroDivisionError" in play(check, "def f(xs, k): return 2 + k + 0 * (1 // (k < 9))").reason
    )


@pytest.mark.parametrize(
    ("body", "passes"), [("raise UnicodeError", True), ("raise KeyError", False), ("pass", False)]
)
def test_raises_wants_that_class(play, body, passes):
    line = play(lambda student, *_: student.f.raises(ValueError), f"def f(): {body}")
    assert line.passed is passes
    assert passes or "should raise ValueError" in line.reason
