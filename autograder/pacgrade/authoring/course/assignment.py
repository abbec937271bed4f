"""A course folder, and the assignments in it."""

import copy
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType, SimpleNamespace
from typing import TypeVar

from pacgrade.authoring.course.manifests import (
    AssignmentManifest,
    CourseManifest,
    MisconceptionManifest,
    Name,
    ProofManifest,
    QuestionManifest,
    TaskManifest,
)
from pacgrade.authoring.course.points import divide
from pacgrade.authoring.course.proofs import proof_generators
from pacgrade.authoring.course.reading import read_toml
from pacgrade.kit import Inputs, Variant
from pacgrade.kit.declare import Declared
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.course_code import declared_in, import_path, use_libraries

T = TypeVar("T")
TEXTBOOK = "textbook"
FOLDER = re.compile(r"(\d+)-([a-z][a-z0-9_]*)")


def variant_name(number: int) -> str:
    return f"v{number:02}"


def variant_number(name: str) -> int:
    return int(name.removeprefix("v"))


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        if not (self.root / "course.toml").is_file():
            raise UserError(f"{self.root} has no course.toml. Name the course with --course DIR.")
        self.manifest = read_toml(self.root / "course.toml", CourseManifest)
        self.libraries = [self.root / path for path in self.manifest.libraries]
        for library in self.libraries:
            if not (library / "__init__.py").is_file():
                raise UserError(f"course.toml: libraries: {library} has no __init__.py.")
            if (self.root / "solutions") in library.resolve().parents:
                raise UserError("course.toml: libraries: nothing under solutions/ may ship.")

    def folders(self) -> dict[str, Path]:
        folders: dict[str, Path] = {}
        for path in sorted(self.root.glob("assignments/*")):
            match = FOLDER.fullmatch(path.name)
            if match and (first := folders.setdefault(match[2], path)) != path:
                raise UserError(f"{first} and {path} are both named {match[2]}. Rename one.")
        return folders

    def assignments(self, names: Sequence[str] = ()) -> list["Assignment"]:
        """The named ones, or all."""
        folders = self.folders()
        for name in names:
            if name not in folders:
                raise UserError(f"There is no assignment {name}. There are: {', '.join(folders)}.")
        return [Assignment(self, folders[name]) for name in dict.fromkeys(names or folders)]


class Assignment:
    def __init__(self, course: Course, folder: Path) -> None:
        self.course, self.folder = course, folder
        number, _, self.name = folder.name.partition("-")
        self.number = int(number)
        self.solutions = course.root / "solutions" / folder.name
        self.manifest_path = folder / "assignment.toml"
        self.manifest = read_toml(self.manifest_path, AssignmentManifest)
        for name, task in self.manifest.tasks.items():
            task.names = task.names or [name]
        self.tasks: dict[str, TaskManifest] = {
            name: task for name, task in self.manifest.tasks.items() if not task.drop
        }
        if not self.tasks:
            raise UserError(f"{self.manifest_path}: tasks: every task is dropped.")
        self.stub_path = folder / f"{self.name}.py"
        self.reference_path = self.solutions / "reference.py"

    def with_tasks(self, names: Sequence[str]) -> "Assignment":
        """As if all the other tasks, and only those, were dropped."""
        _ = self.generators, self.pictures, self.variation, self.inputs  # loaded once for both
        tailored = copy.copy(self)
        tailored.tasks = {name: task for name, task in self.manifest.tasks.items() if name in names}
        return tailored

    @property
    def points(self) -> dict[str, float]:
        """Of each task that is not dropped, rescaled if the manifest has a total."""
        points = [task.points for task in self.tasks.values()]
        if self.manifest.total and any(points):
            points = divide(self.manifest.total, points)
        return dict(zip(self.tasks, points))

    def task_number(self, task: str) -> str:
        """Dropped tasks keep their place, so that numbers in a syllabus stay true."""
        return f"{self.number}.{list(self.manifest.tasks).index(task) + 1}"

    def _declared(self, folder: Path, module: str) -> dict[str, Declared]:
        use_libraries(self.course.libraries)
        return declared_in(folder, module)

    @cached_property
    def checks(self) -> dict[str, Declared]:
        checks = self._declared(self.folder, "checks")
        for check in checks.values():
            if check.about[0] not in self.manifest.tasks:
                raise UserError(
                    f"{self.manifest_path}: tasks.{check.about[0]} is missing, though the check "
                    f"{check.name} needs it. To leave a task out, give it drop = true."
                )
        return checks

    @cached_property
    def generators(self) -> dict[str, Declared]:
        generators = self._declared(self.solutions, "cases")
        for task in self.proofs:
            check = f"{task}_is_valid"
            if check not in self.checks:
                raise UserError(
                    f'{self.folder}: add to its checks: proof = ordered_proof("{task}")'
                )
            generators |= {each.name: each for each in proof_generators(task, check)}
        for generator in generators.values():
            self._expect_checks(generator, self.solutions)
        public = [each.about[0] for each in generators.values() if each.kind == "public"]
        for check in self.checks:
            if public.count(check) != 1:
                raise UserError(f'{self.solutions}: give the check one @public("{check}").')
        return generators

    @cached_property
    def pictures(self) -> dict[str, Declared]:
        pictures = self._declared(self.folder, "figures")
        for picture in pictures.values():
            self._expect_checks(picture, self.folder)
        return pictures

    def _expect_checks(self, declared: Declared, folder: Path) -> None:
        for name in declared.about:
            if name not in self.checks:
                raise UserError(f"{folder}: {declared.name} is for {name}, which is not a check.")

    @cached_property
    def misconceptions(self) -> dict[str, dict[str, MisconceptionManifest]]:
        return self._by_task("misconceptions.toml", dict[str, dict[str, MisconceptionManifest]])

    @cached_property
    def proofs(self) -> dict[str, ProofManifest]:
        return self._by_task("proofs.toml", dict[str, ProofManifest])

    def _by_task(self, filename: str, shape: type[dict[str, T]]) -> dict[str, T]:
        path = self.solutions / filename
        found = read_toml(path, shape) if path.exists() else {}
        if unknown := found.keys() - self.manifest.tasks.keys():
            raise UserError(f"{path}: {min(unknown)}: there is no such task.")
        return found

    @cached_property
    def questions(self) -> dict[str, QuestionManifest]:
        path = self.solutions / "questions.toml"
        found = read_toml(path, dict[Name, QuestionManifest]) if path.exists() else {}
        if taken := found.keys() & {"total", *self.manifest.tasks}:
            raise UserError(f"{path}: {min(taken)}: a question needs a name of its own.")
        if self.manifest.written_points and not found:
            raise UserError(f"{self.manifest_path}: written_points: {path} has no question.")
        return found

    @cached_property
    def variation(self) -> ModuleType | SimpleNamespace:
        path = self.solutions / "variants.py"
        if not path.exists():
            return SimpleNamespace(TEXTBOOK=Variant(), variants=lambda rng: [])
        use_libraries(self.course.libraries)
        return import_path(f"_variants_{self.name}", path)

    @cached_property
    def inputs(self) -> Callable[[Variant], Inputs]:
        """What inputs.py, if there is one, says that the checks pass to each function."""
        path = self.solutions / "inputs.py"
        if not path.exists():
            return lambda variant: {}
        use_libraries(self.course.libraries)
        return import_path(f"_inputs_{self.name}", path).inputs

    def seed_digest(self, seed: str) -> str:
        return sha256(f"{self.name} {seed}".encode()).hexdigest()[:6]

    def all_variants(self, seed: str) -> list[Variant]:
        return list(self.variation.variants(Random(f"{self.name} {seed}")))

    def variants(self, count: int, seed: str) -> dict[str, Variant]:
        """The first `count` variants of the seed by name; for 0, the textbook."""
        if not count:
            return {TEXTBOOK: self.variation.TEXTBOOK}
        available = self.all_variants(seed)
        if count > len(available):
            raise UserError(
                f"{self.name} has only {len(available)} variants that can be told apart, and you "
                f"asked for {count}. Ask for fewer: with --roster, students share them."
            )
        return {variant_name(number): each for number, each in enumerate(available[:count], 1)}
