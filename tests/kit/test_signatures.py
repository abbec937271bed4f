"""Stored zips call the kit with today's engine, so a name here may only gain optional arguments."""

import inspect

from pacgrade import kit
from pacgrade.runtime.judge.proxies import Function

FUNCTIONS = {
    "as_bit": "value",
    "as_dict": "value, keys=None, of=None",
    "as_float": "value",
    "as_fraction": "value",
    "as_int": "value",
    "as_items": "value, of=None, length=None",
    "as_list": "value, of=None, length=None",
    "as_set": "value, of=None",
    "awkward_numbers": "rng, count, largest, finest=None",
    "check": "task",
    "expect": "condition, reason, hint=''",
    "expect_close": "answer, expected, what, tolerance=1e-09",
    "expect_exact": "answer, expected, what",
    "figure": "function",
    "hidden": "check, weight=1, at_home=0",
    "ordered_proof": "task",
    "public": "check, weight=1",
    "show": "value, limit=400",
    "sketch": "*checks",
}
TYPES = {"Call", "Case", "Cases", "Live", "Reference", "Student", "Variant", "Wrong"}
TYPES |= {"Edge", "Inputs", "Range", "Stream"}
WAYS_TO_CALL = {
    "__call__": "self, *args",
    "each": "self, argument_lists",
    "later": "self, *args",
    "raises": "self, kind, *args",
}


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return ", ".join(str(each.replace(annotation=each.empty)) for each in found)


def test_the_kit_keeps_its_names_and_signatures():
    functions = set(kit.__all__) - TYPES
    assert {name: parameters(getattr(kit, name)) for name in functions} == FUNCTIONS
    assert set(vars(kit)) >= TYPES
    assert kit.Call._fields == ("name", "args", "answer")


def test_a_check_keeps_its_ways_to_call_the_student():
    assert {name: parameters(getattr(Function, name)) for name in WAYS_TO_CALL} == WAYS_TO_CALL
