"""Finds the commonest uses of what Python's standard library gained after 3.10."""

import re
from collections.abc import Iterator

# By the version that brought them: a module's new names.
_NEW_NAMES = {
    (3, 11): {
        "import": "tomllib",
        "math": "cbrt exp2",
        "typing": "Self Never assert_never LiteralString",
        "enum": "StrEnum",
        "operator": "call",
    },
    (3, 12): {
        "itertools": "batched",
        "math": "sumprod",
        "typing": "override",
        "random": "binomialvariate",
    },
    (3, 13): {"math": "fma", "typing": "TypeIs", "copy": "replace"},
    (3, 14): {"Fraction": "from_number", "heapq": "heappush_max heappop_max heapify_max"},
}


def newer_names(source: bytes, than: tuple[int, int]) -> Iterator[tuple[int, str]]:
    """The line and the name of each use of something that this Python lacks."""
    patterns = [
        re.compile(rf"\b{module}\b(?:\.|\s.*\b)({names.replace(' ', '|')})\b")
        for version, modules in _NEW_NAMES.items()
        if version > than
        for module, names in modules.items()
        if module.encode() in source and any(name.encode() in source for name in names.split())
    ]
    for number, line in enumerate(source.decode(errors="replace").splitlines(), 1):
        for pattern in patterns:
            if found := pattern.search(line.partition("#")[0]):
                yield number, found[1]
