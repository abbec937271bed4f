"""The independently computed values, and the textbook references to compare with them."""

import importlib.util
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CASES = json.loads((ROOT / "tests/known_values.json").read_text())["cases"]


def known(kind):
    """Run a test as `test(given, expected)` on each known case of this kind."""
    cases = [pytest.param(c["input"], c["output"], id=c["id"]) for c in CASES if c["kind"] == kind]
    assert cases, kind
    return pytest.mark.parametrize(("given", "expected"), cases)


def exact(value):
    """Rationals as Fractions and lists as tuples, at any depth. Not for bit strings."""
    if isinstance(value, str) and re.fullmatch(r"-?\d+(/\d+)?", value):
        return Fraction(value)
    if isinstance(value, dict):
        return {key: exact(item) for key, item in value.items()}
    return tuple(map(exact, value)) if isinstance(value, list) else value


def reference(name, **constants):
    """A new module each time, with these constants in the place of its own."""
    (path,) = ROOT.glob(f"solutions/*-{name}/reference.py")
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    vars(module).update(constants)
    return module
