"""Values as text: in the course's notation for reading, or as Python for pasting."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

_READABLE_BITS = 200
_LONGEST_INT_BITS = 10_000  # Python refuses to print ints much longer than this


def show(value: Any, limit: int = 400) -> str:
    """The value for a reader (3/4 for a Fraction), cut to about `limit` characters."""
    return _join(_pieces(value, python=False), limit)


def as_python(value: Any, limit: int) -> str:
    """The value as a Python expression, cut to about `limit` characters."""
    return _join(_pieces(value, python=True), limit)


def has_python_form(value: Any) -> bool:
    """Whether `as_python` gives code that needs no more names than Fraction and numpy."""
    if isinstance(value, Mapping):
        return all(map(has_python_form, value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(has_python_form, value))
    if _is_numpy(value):
        return value.dtype.char not in "gG" and has_python_form(value.tolist())  # no long doubles
    return value is None or type(value) in (bool, int, float, Fraction, str, bytes, range)


def _is_numpy(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def _numpy_pieces(value: Any, python: bool) -> Iterator[str]:
    items = _pieces(value.tolist(), python)
    if not python:
        yield from items
        return
    yield "numpy.array("
    yield from items
    yield f", dtype={str(value.dtype)!r})"
    if not value.ndim:
        yield "[()]"
    elif not value.size:
        yield f".reshape({value.shape})"


def _join(pieces: Iterator[str], limit: int) -> str:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > limit:
            return text[:limit] + "…"
    return text


def _pieces(value: Any, python: bool) -> Iterator[str]:
    if type(value) is int and value.bit_length() <= _READABLE_BITS:  # by far the most common
        yield str(value)
    elif _is_numpy(value) and type(value.tolist()) is not type(value):
        yield from _numpy_pieces(value, python)
    elif python and isinstance(value, float) and not math.isfinite(value):
        yield f"float('{value}')"
    elif isinstance(value, int) and value.bit_length() > _LONGEST_INT_BITS:
        yield hex(value) if python else f"<a number of {value.bit_length()} bits>"
    elif isinstance(value, int) and value.bit_length() > _READABLE_BITS and not python:
        digits = str(value)
        yield f"{digits[:12]}…{digits[-12:]} ({len(digits.lstrip('-'))} digits)"
    elif isinstance(value, Fraction):
        opening, bar, closing = ("Fraction(", ", ", ")") if python else ("", "/", "")
        yield opening
        yield from _pieces(value.numerator, python)
        if value.denominator != 1:
            yield bar
            yield from _pieces(value.denominator, python)
        yield closing
    elif isinstance(value, Mapping):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            if index:
                yield ", "
            yield from _pieces(key, python)
            yield ": "
            yield from _pieces(item, python)
        yield "}"
    elif isinstance(value, list | tuple | set | frozenset):
        opening, closing = _brackets(value, python)
        items = value if isinstance(value, list | tuple) else sorted(value, key=_set_order)
        yield opening
        for index, item in enumerate(items):
            if index:
                yield ", "
            yield from _pieces(item, python)
        yield closing
    else:
        yield repr(value)


def _set_order(item: Any) -> tuple[Any, str]:
    return (item, "") if isinstance(item, int | Fraction) else (0, show(item))


def _brackets(value: Any, python: bool) -> tuple[str, str]:
    if isinstance(value, list):
        return "[", "]"
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    if python and not value:
        return f"{type(value).__name__}(", ")"
    return ("frozenset({", "})") if python and isinstance(value, frozenset) else ("{", "}")
