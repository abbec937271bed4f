"""Plain data as JSON: all that the judge will read of what a worker sends.

A sequence is an array. Any other type that JSON lacks is an object with one key, which names it.
Equal values of like types give equal bytes, so a digest can recognise an answer.
"""

import json
import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

MAX_DEPTH = 100
_MAX_DECIMAL_BITS = 2000  # Python may refuse a longer int in decimal, where it is also slow

_SMALL = [str(number) for number in range(1024)]
_SCALARS = frozenset([type(None), bool, int, float, str])
_fraction = lru_cache(maxsize=1024)(Fraction)  # slow to make, and answers repeat them


class Garbled(Exception):
    """A worker sent something that is not plain data."""


class TooDeep(Exception):
    pass


class Handle(NamedTuple):
    """Stands for an object that stays in the worker."""

    number: int
    kind: str


class FrozenDict(dict[Any, Any]):
    """Can be an item of a set, like all else that is decoded."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def _refuse(*_: Any) -> NoReturn:
    raise Garbled


def encode(value: Any, simplify: Callable[[Any], Any] = _refuse) -> bytes:
    """`simplify` turns a value of any other type into plain data, or into a `Handle`."""
    return _text(value, simplify, MAX_DEPTH).encode()


def _text(value: Any, simplify: Callable[[Any], Any], depth: int) -> str:
    kind = type(value)
    if kind is tuple or kind is list:
        return f"[{','.join(_texts(value, simplify, depth - 1))}]"
    if kind is int:
        return _int_text(value)
    if kind is Fraction:
        above, below = value.as_integer_ratio()
        return f'{{"ratio":[{_int_text(above)},{_int_text(below)}]}}'
    if kind is float and math.isfinite(value):
        return repr(value)
    if kind is bool:
        return "true" if value else "false"
    if kind in _SCALARS:
        return json.dumps(value)
    if kind is bytes:
        return f'{{"bytes":"{value.hex()}"}}'
    if kind is Handle:
        return f'{{"object":{json.dumps(value)}}}'
    if kind is dict:
        keys = _texts(value, simplify, depth - 1)
        pairs = sorted(zip(map(len, keys), keys, _texts(value.values(), simplify, depth - 1)))
        return '{"dict":[' + ",".join([f"{key},{item}" for _, key, item in pairs]) + "]}"
    if kind is set or kind is frozenset:
        items = sorted(_texts(value, simplify, depth - 1))
        items.sort(key=len)  # so that 2 comes before 10
        return '{"set":[' + ",".join(items) + "]}"
    return _text(simplify(value), simplify, depth)


def _int_text(number: int) -> str:
    return f"{number}" if number.bit_length() <= _MAX_DECIMAL_BITS else f'{{"int":"{number:x}"}}'


def _texts(items: Any, simplify: Callable[[Any], Any], depth: int) -> list[str]:
    if depth < 0:
        raise TooDeep
    # Most of what is sent is small ints, and a call for each would double the time.
    return [
        _SMALL[item] if type(item) is int and 0 <= item < 1024 else _text(item, simplify, depth)
        for item in items
    ]


def decode(payload: bytes, resolve: Callable[[Handle], Any] = _refuse) -> Any:
    """Sequences come back as tuples, and sets as frozensets."""
    try:
        return _value(json.loads(payload.decode("ascii")), resolve, MAX_DEPTH)
    except Exception:
        raise Garbled from None


def _value(node: Any, resolve: Callable[[Handle], Any], depth: int) -> Any:
    if type(node) is list:
        return _values(node, resolve, depth)
    if type(node) is not dict:
        return node
    ((kind, content),) = node.items()
    if kind == "ratio":
        above, below = content
        if type(above) is int and type(below) is int:
            return _fraction(above, below)
        return Fraction(_int(above), _int(below))
    if kind == "int":
        return int(content, 16)
    if kind == "bytes":
        return bytes.fromhex(content)
    if kind == "set":
        return frozenset(_values(content, resolve, depth))
    if kind == "dict":
        items = _values(content, resolve, depth)
        return FrozenDict(zip(items[::2], items[1::2], strict=True))
    number, name = content
    if kind == "object" and type(number) is int and name.isidentifier():
        return resolve(Handle(number, name))
    raise Garbled


def _values(nodes: Any, resolve: Callable[[Handle], Any], depth: int) -> tuple[Any, ...]:
    if type(nodes) is not list or not depth:
        raise Garbled
    if _SCALARS.issuperset(map(type, nodes)):
        return tuple(nodes)
    return tuple([_value(node, resolve, depth - 1) for node in nodes])


def _int(node: Any) -> int:
    return node if type(node) is int else int(node["int"], 16)
