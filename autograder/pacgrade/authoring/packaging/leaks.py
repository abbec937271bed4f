"""Looks through what is about to reach students for anything that must not."""

import ast
import html
import pickletools
import re
from collections.abc import Iterator
from pathlib import Path

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.python_source import PythonSource, body_of
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.packaging.notebook import notebook_contents
from pacgrade.authoring.packaging.zips import Files
from pacgrade.runtime.formats.bundle import DATA
from pacgrade.runtime.formats.course_code import files_of
from pacgrade.runtime.formats.frozen import FrozenVariant

# So many characters of a solution, white space aside, do not turn up elsewhere by chance.
TELLING_RUN = 70
TELLING_BODY = 20
TELLING_CASE = 40  # bytes

_MAY_SHIP = re.compile(
    r"README\.md|answers\.md|handout\.html|pytest\.ini|requirements\.txt|[\w/]+\.py|\w+\.ipynb"
    rf"|{DATA}/(index\.json|\w+/cases\.pickle)"
)


def stray_files(assignment: Assignment) -> Iterator[str]:
    """Anyone may be shown the folders scanned here, so only known kinds of file belong in them."""
    folder = assignment.folder
    known = {assignment.manifest_path, assignment.stub_path, folder / "handout.md"}
    known |= {*files_of(folder, "checks"), *files_of(folder, "figures")}
    known |= set(templating.included_files(folder / "handout.md", assignment.course.root))
    known |= {path for library in assignment.course.libraries for path in library.rglob("*.py")}
    for root in folder, *assignment.course.libraries:
        for path in sorted(root.rglob("*")):
            if path.is_symlink():
                yield f"{path} is a link, and could ship anything. Remove it."
            elif path.is_file() and path not in known and not _is_harmless(path):
                yield f"{path} is a stray file where students may look. Move or delete it."


def _is_harmless(path: Path) -> bool:
    source = path.parent.with_name(path.name.partition(".")[0] + ".py")
    is_cache = path.parent.name == "__pycache__" and (
        source.exists() or source.with_suffix("").is_dir()
    )
    return is_cache or path.name in (".DS_Store", "Thumbs.db")


def leaks(variant_source: VariantSource, frozen: FrozenVariant, release: Files) -> Iterator[str]:
    """`frozen` is the whole one; `release` is what the built student.zip holds."""
    assignment = variant_source.assignment
    for name in release:
        if not _MAY_SHIP.fullmatch(name):
            yield f"student.zip holds the stray file {name}."
    release = _with_notebooks_opened(release)
    texts = {
        name: html.unescape(data.decode()) if name.endswith(".html") else data.decode()
        for name, data in release.items()
        if "pacgrade/" not in name and not name.endswith(".pickle")
    }
    if assignment.stub_path.exists():
        texts[str(assignment.stub_path)] = assignment.stub_path.read_text("utf-8", "replace")
    yield from reference_code_in(variant_source, texts)
    yield from _server_cases(frozen, release)


def reference_code_in(variant_source: VariantSource, texts: dict[str, str]) -> Iterator[str]:
    fragments = list(_solution_fragments(variant_source))
    for name, text in texts.items():
        squeezed = _squeeze(text)
        for function, fragment in fragments:
            if (at := squeezed.find(fragment)) >= 0:
                yield (
                    f"{name}, line {_line_at(text, at)} would ship the reference's code for "
                    f"{function}. Remove it, or have the case carry the value."
                )


def _with_notebooks_opened(release: Files) -> Files:
    files = {name: data for name, data in release.items() if not name.endswith(".ipynb")}
    for name in release.keys() - files.keys():
        for inner, data in notebook_contents(release[name]).items():
            if files.get(inner) != data:
                files[f"{name}/{inner}"] = data
    return files


def _server_cases(frozen: FrozenVariant, release: Files) -> Iterator[str]:
    pickles = [data for name, data in release.items() if name.endswith(".pickle")]
    shipped = {value for data in pickles for _, value, _ in pickletools.genops(data)}
    for task in frozen.tasks:
        released = {case for each in task.case_sets for case in each.cases[: each.released]}
        for case_set in task.case_sets:
            secret = set(case_set.cases) - released
            if any(len(case) > TELLING_CASE and case in shipped for case in secret):
                yield f"student.zip holds a case of {case_set.name} that belongs on the server."


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _line_at(text: str, position: int) -> int:
    for number, line in enumerate(text.split("\n"), 1):
        position -= len(_squeeze(line))
        if position < 0:
            return number
    return 1


def _solution_fragments(variant_source: VariantSource) -> Iterator[tuple[str, str]]:
    """Of each function that is not in the stub whole: its body, and each long run of statements."""
    source = variant_source.reference
    for name, definition in source.definitions.items():
        if source.of(definition) in variant_source.stub:
            continue
        for function in ast.walk(definition):
            if isinstance(function, ast.FunctionDef):
                for fragment in _telling_fragments(source, function):
                    yield name, fragment


def _telling_fragments(source: PythonSource, function: ast.FunctionDef) -> Iterator[str]:
    parts = [_squeeze(source.of(statement)) for statement in body_of(function)]
    whole = "".join(parts)
    if TELLING_BODY <= len(whole) < TELLING_RUN:
        yield whole
    for start in range(len(parts)):
        run = ""
        for part in parts[start:]:
            run += part
            if len(run) >= TELLING_RUN:
                yield run
                break
