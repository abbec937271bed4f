"""The folder that both zips carry: frozen variants, the checks and the course's libraries."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pacgrade.kit.declare import Declared
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.course_code import declared_in, use_libraries
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.upgrade import upgrade

FORMAT = 3
DATA = "checks"  # the folder of a bundle that holds all but the engine and the libraries
IN_AUTOGRADER = "files/pacgrade_bundle"


@dataclass
class Index:
    """What index.json says of the whole bundle."""

    assignment: str
    variants: list[str]
    libraries: list[str]
    packages: list[str]
    late: dict[str, Any] | None
    variant_by_email: dict[str, str] = field(default_factory=dict)
    email_by_id: dict[str, str] = field(default_factory=dict)  # for an LMS that gives no email
    format: int = FORMAT


class Bundle:
    """An unpacked release, or the unpacked `IN_AUTOGRADER` folder of an autograder.zip."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.data = root / DATA
        stored = json.loads((self.data / "index.json").read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(
                f"This zip has format {stored['format']}, and this pacgrade reads up to "
                f"{FORMAT}. Upgrade pacgrade."
            )
        self.index = Index(**upgrade(Index, stored))
        self.assignment = self.index.assignment
        self.variants = self.index.variants
        self._frozen: dict[str, FrozenVariant] = {}

    def frozen(self, variant: str = "") -> FrozenVariant:
        """That variant, or else the first. All have the same title, tasks and points."""
        variant = variant or self.variants[0]
        if variant not in self._frozen:
            stored = (self.data / variant / "cases.pickle").read_bytes()
            frozen = FrozenVariant.from_bytes(stored)
            if self.index.format < 3:  # its digests are of CBOR, where "0" is the number -17
                frozen = frozen.judging_every_answer()
            self._frozen[variant] = frozen
        return self._frozen[variant]

    def source(self, variant: str, role: str) -> bytes:
        """The variant's "stub" or "reference". A release has neither."""
        return (self.data / variant / f"{role}.txt").read_bytes()

    def declared(self, module: str) -> dict[str, Declared]:
        use_libraries([self.root / name for name in self.index.libraries])
        return declared_in(self.data, module)

    @cached_property
    def checks(self) -> dict[str, Callable[..., None]]:
        return {name: check.function for name, check in self.declared("checks").items()}

    @cached_property
    def checked_tasks(self) -> set[str]:
        """Those that the checks are about, dropped or not."""
        return {task for check in self.declared("checks").values() for task in check.about}

    @cached_property
    def library_files(self) -> dict[str, bytes]:
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for name in self.index.libraries
            for path in (self.root / name).rglob("*.py")
        }
