"""What both zips carry: the runtime, the libraries, the checks and pinned requirements."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.assignment import Assignment, Course
from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.packaging.zips import Files
from pacgrade.runtime.formats.bundle import DATA, Index
from pacgrade.runtime.formats.course_code import files_of
from pacgrade.runtime.formats.engine_files import PACKAGE, shipped_paths
from pacgrade.runtime.formats.frozen import FrozenVariant

TEMPLATES = Path(__file__).parent / "templates"
INDEX = f"{DATA}/index.json"


def fill(template: str, **values: Any) -> bytes:
    path = TEMPLATES / template
    return templating.render(read_text(path), values, path).encode()


def _read(paths: Iterable[Path], base: Path, prefix: str = "") -> Files:
    return {prefix + path.relative_to(base).as_posix(): read_text(path).encode() for path in paths}


@cache
def _engine_files() -> Files:
    return _read(shipped_paths(), PACKAGE.parent)


def bundle_files(
    assignment: Assignment, frozen_variants: list[FrozenVariant], modules: list[str]
) -> Files:
    """`modules` are those of the assignment's own that go along, such as "checks"."""
    libraries, late = assignment.course.libraries, assignment.manifest.late
    files = dict(_engine_files())
    for frozen in frozen_variants:
        files[f"{DATA}/{frozen.name}/cases.pickle"] = frozen.to_bytes()
    for library in libraries:
        files |= _read(library.rglob("*.py"), library.parent)
    for module in modules:
        files |= _read(files_of(assignment.folder, module), assignment.folder, f"{DATA}/")
    index = Index(
        assignment=assignment.name,
        variants=[frozen.name for frozen in frozen_variants],
        libraries=[library.name for library in libraries],
        packages=assignment.course.manifest.packages,
        late=late.model_dump(mode="json") if late else None,
    )
    files[INDEX] = index_file(index)
    return files


def index_file(index: Index) -> bytes:
    return json.dumps(asdict(index), indent=1, sort_keys=True).encode()


def requirements(course: Course, needed: Iterable[str]) -> bytes:
    """The course's packages and those needed, pinned as in the course's constraints.txt."""
    pins = _pins(course.root / "constraints.txt")
    lines = []
    for wanted in [*course.manifest.packages, *needed]:
        lines += pins.get(canonicalize_name(Requirement(wanted).name), [wanted])
    return "".join(f"{line}\n" for line in dict.fromkeys(lines)).encode()


def _pins(path: Path) -> dict[str, list[str]]:
    """The file's lines by package. One package may have a line for each Python."""
    pins: dict[str, list[str]] = {}
    for line in read_text(path).splitlines() if path.exists() else []:
        pin = line.partition("#")[0].strip()
        try:
            pins.setdefault(canonicalize_name(Requirement(pin).name), []).append(pin)
        except InvalidRequirement:
            continue  # a blank line, or one of pip's options
    return pins
