"""added_cases.toml: cases that `verify --mutate` found, each stored as the way to draw it again."""

import pickle
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import NonNegativeInt

from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.reading import read_toml
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.kit.declare import Declared
from pacgrade.runtime.errors import UserError

_HEADER = """\
# Written by `pacgrade verify --mutate`. Each pair is a draw of that generator and a position in it.
# The case there caught a mutant that the others missed, and joins the released and hidden cases.
"""


class Origin(NamedTuple):
    draw: NonNegativeInt
    position: NonNegativeInt


def added_cases_path(assignment: Assignment) -> Path:
    return assignment.solutions / "added_cases.toml"


def read_origins(assignment: Assignment) -> dict[str, list[Origin]]:
    """By generator."""
    path = added_cases_path(assignment)
    origins = read_toml(path, dict[str, list[Origin]]) if path.exists() else {}
    if unknown := origins.keys() - assignment.generators.keys():
        raise UserError(f"{path}: there is no generator {min(unknown)}. Rename or remove its line.")
    return origins


def add_origins(assignment: Assignment, new: set[tuple[str, Origin]]) -> None:
    origins = read_origins(assignment)
    for generator, origin in new:
        origins.setdefault(generator, []).append(origin)
    lines = [
        f"{generator} = {[list(origin) for origin in sorted(set(origins[generator]))]}\n"
        for generator in sorted(origins)
    ]
    added_cases_path(assignment).write_bytes("".join([_HEADER, *lines]).encode())


def draw_cases(source: VariantSource, generator: Declared, draw: int) -> Iterator[bytes]:
    """All variants and seeds use the same random numbers, so a case keeps its kind among them."""
    rng = Random(f"{source.assignment.name} {generator.name} draw {draw}")
    for case in generator.function(rng, source.variant, source.module):
        yield pickle.dumps(vars(case), protocol=4)


def added_cases(source: VariantSource, check: str) -> list[bytes]:
    cases: list[bytes] = []
    for name, origins in read_origins(source.assignment).items():
        generator = source.assignment.generators[name]
        if generator.about[0] == check:
            for draw, position in origins:
                cases += islice(draw_cases(source, generator, draw), position, position + 1)
    return sorted(cases, key=len)
