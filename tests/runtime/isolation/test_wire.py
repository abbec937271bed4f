"""Values survive the trip, and no bytes from a worker crash or hang the judge."""

import json
import struct
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from http import HTTPStatus

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.autograder_zip import open_autograder
from pacgrade.runtime.formats.result import Status
from pacgrade.runtime.judge.grader import Grader
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.worker.calls import Caller
from pacgrade.runtime.worker.error_text import Unsendable

scalars = st.one_of(
    st.none(), st.booleans(), st.integers(-(10**40), 10**40), st.fractions(), st.text(),
    st.floats(allow_nan=False),
)  # fmt: skip
values = st.recursive(
    scalars | st.binary(),
    lambda x: st.lists(x).map(tuple) | st.frozensets(x),
    max_leaves=12,
)
tags = st.sampled_from(["int", "bytes", "set", "dict", "ratio", "object", "other"])
tagged = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.floats() | st.sampled_from(["", "ff", "x"]),
    lambda x: st.lists(x, max_size=3) | st.dictionaries(tags, x, max_size=2),
    max_leaves=6,
)
payloads = st.binary(max_size=40) | tagged.map(lambda value: json.dumps(value).encode())


@given(values | st.dictionaries(values, values, max_size=3))
@example({1: 0, "1": 1, (1,): float("inf")})
def test_plain_data_survives(value):
    decoded = wire.decode(wire.encode(value))
    assert decoded == value and isinstance(decoded, type(value))


def test_numbers_too_long_to_print_survive():
    numbers = -(7**9000), Fraction(7**9000, 3**9000)
    assert wire.decode(wire.encode(numbers)) == numbers


@given(st.lists(st.integers(-2000, 2000) | st.text(max_size=2), unique=True), st.randoms())
def test_the_order_of_a_set_or_dict_does_not_reach_the_bytes(items, random):
    shuffled = random.sample(items, len(items))
    for kind in set, dict.fromkeys:
        assert wire.encode(kind(items)) == wire.encode(kind(shuffled))


@settings(max_examples=500)
@given(payloads)
def test_any_bytes_are_data_or_garbled(payload):
    with suppress(wire.Garbled):
        hash(wire.decode(payload))  # hashable, so nothing in it can be changed


BOMBS = {
    "deep": b"[" * 100_000 + b"]" * 100_000,
    "just too deep": b"[" * 101 + b"]" * 101,
    "deep sets": b'{"set":[' * 101 + b"]}" * 101,
    "zero denominator": b'{"ratio":[1,0]}',
    "exponent": b'{"ratio":["1e999999999",null]}',
    "half a pair": b'{"dict":[1]}',
    "an object where none is expected": b'{"object":[0,"module"]}',
}


@pytest.mark.parametrize("name", BOMBS)
def test_bombs_are_refused(name):
    with pytest.raises(wire.Garbled):
        wire.decode(BOMBS[name])


@pytest.mark.parametrize(
    ("answer", "arrives"),
    [
        (Decimal("0.3"), Fraction(3, 10)),
        (Decimal("inf"), float("inf")),
        (HTTPStatus.OK, 200),
        (Status.GRADED, "graded"),
        (Counter("aab"), {"a": 2, "b": 1}),
        (range(2), (0, 1)),
    ],
)
def test_other_types_arrive_plain(answer, arrives):
    assert wire.decode(Caller(None, [], None).encode(answer)) == arrives


def test_an_answer_that_holds_itself_or_is_complex_is_refused():
    loop = []
    loop += [loop, loop]
    for answer, words in (loop, "holds itself"), ((-1) ** 0.5, "not a real number"):
        with pytest.raises(Unsendable, match=words):
            Caller(None, [], None).encode(answer)


@pytest.fixture(scope="module")
def grader(built):
    with open_autograder(built / "autograder.zip") as bundle, Grader(bundle, []) as opened:
        yield opened


frames = st.builds(
    lambda kind, payload: struct.pack("<BI", kind, len(payload)) + payload,
    st.integers(wire.LOADING, wire.CALLBACK + 1),
    payloads,
)
BABBLER = """
import os, sys
def babble(*args):
    frame = sys._getframe()
    while "channel" not in getattr(frame.f_locals.get("self"), "__dict__", ()):
        frame = frame.f_back
    os.write(frame.f_locals["self"].channel._writing, {noise!r})
    os._exit(0)
tightest_fit = predict = exact_risk = strips = survival = error_curve = babble
{top_level}
"""


@settings(max_examples=40)
@given(st.lists(frames | st.binary(max_size=8), max_size=6).map(b"".join), st.booleans())
def test_any_bytes_from_a_worker_give_a_result(grader, noise, at_top_level):
    source = BABBLER.format(noise=noise, top_level="babble()" * at_top_level)
    result = grader.grade(Submission("rectangles.py", source.encode()))
    assert (result.status, result.score) == (Status.GRADED, 0), [x.trace for x in result.case_sets]
    assert not any("AttributeError" in line.reason for line in result.case_sets)
