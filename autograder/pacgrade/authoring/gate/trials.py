"""Grades trial submissions with the autograder's own bundle and sandbox."""

import os
import tempfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TypeVar

from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.variant_source import VariantSource, variant_sources
from pacgrade.authoring.packaging.cores import on_all_cores
from pacgrade.authoring.packaging.destination import write_files
from pacgrade.authoring.packaging.freeze import freeze
from pacgrade.authoring.packaging.pipeline import build
from pacgrade.authoring.packaging.shipped import bundle_files
from pacgrade.runtime.formats.bundle import IN_AUTOGRADER, Bundle
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import Result
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.submission.submission import Submission

T = TypeVar("T")


class Trials:
    """The submissions are the instructor's own, so they run limited but not confined."""

    def __init__(self, assignment: Assignment, variant_count: int, seed: str) -> None:
        self.assignment = assignment
        # With the dropped tasks too, so that any of them can be brought back.
        whole = assignment.with_tasks(list(assignment.manifest.tasks))
        self.variants = _freeze_variants(whole, variant_count, seed)
        self._folder = tempfile.TemporaryDirectory()
        root = Path(self._folder.name, IN_AUTOGRADER)
        write_files(root, bundle_files(whole, [frozen for _, frozen in self.variants], ["checks"]))
        self.bundle = Bundle(root)
        self.sandbox = Sandbox(self.bundle.index.packages, None)
        self.cpu_seconds: dict[str, float] = {}  # of the last trial, by task

    def __enter__(self) -> "Trials":
        return self

    def __exit__(self, *_: object) -> None:
        self.sandbox.close()
        self._folder.cleanup()

    def on_variants(self, work: Callable[[VariantSource, FrozenVariant], T]) -> Iterator[T]:
        """On all cores, so `work` must return all that it finds."""
        parent = os.getpid()

        def on_one(variant: tuple[VariantSource, FrozenVariant]) -> T:
            if os.getpid() == parent:
                return work(*variant)
            with Sandbox(self.bundle.index.packages, None) as self.sandbox:
                return work(*variant)

        return on_all_cores(on_one, self.variants)

    def grade(
        self, frozen: FrozenVariant, code: str, only: Collection[str] | None = None
    ) -> Result:
        submission = Submission(f"{frozen.assignment}.py", code.encode())
        session = Session(self.sandbox, self.bundle, frozen, submission)
        self.cpu_seconds = session.cpu_seconds
        return session.run(only)


def _freeze_variants(
    assignment: Assignment, count: int, seed: str
) -> list[tuple[VariantSource, FrozenVariant]]:
    """The textbook, then up to `count` variants."""
    sources = variant_sources(assignment, 0, seed)
    if count := min(count, len(assignment.all_variants(seed))):
        sources += variant_sources(assignment, count, seed)
    # Variants differ in no file but the stub and the handout, so only two are scanned for leaks.
    scanned = [(source, build(source).frozen) for source in sources[:2]]
    return scanned + list(zip(sources[2:], on_all_cores(freeze, sources[2:])))
