"""Digests of all that a result depends on, so that a regrade reruns only what changed."""

import ast
import importlib.util
import os
import sys
from functools import cache, cached_property
from pathlib import Path

from pacgrade.classroom.digests import digest, digest_of_files
from pacgrade.classroom.intake import ledger
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.course_code import files_of
from pacgrade.runtime.formats.engine_files import shipped_paths

# The inputs that all tasks share, and what it means when one differs.
CAUSES = {
    "submission": "the submission changed",
    "variant": "the variant changed",
    "engine": "the engine changed",
}
NOT_JUDGED = ""  # stands for the digest of a task that the grader failed on


@cache
def engine_digest() -> str:
    """Of all the code between an upload in the ledger and its result."""
    running = sorted(Path(__file__).parent.glob("*.py"))
    return digest_of_files([*shipped_paths(), Path(ledger.__file__), *running])


class ResultInputs:
    def __init__(self, bundle: Bundle, confined: bool) -> None:
        self._bundle = bundle
        packages = [_installed_at(name) for name in bundle.index.packages]
        self._engine = digest(engine_digest(), sys.version, packages, confined)
        self._tasks: dict[str, dict[str, str]] = {}

    def shared(self, upload: Upload, emails: list[str]) -> dict[str, str]:
        """One for each of `CAUSES`."""
        index = self._bundle.index
        choice: object = index.variants[0]
        if index.variant_by_email:
            assigned = [index.variant_by_email.get(email) for email in emails]
            choice = assigned, upload.declared_variant in index.variants
        return {"submission": upload.key, "variant": digest(choice), "engine": self._engine}

    def tasks(self, variant: str) -> dict[str, str]:
        """One for each task."""
        frozen = self._bundle.frozen(variant)
        if frozen.name not in self._tasks:
            common_code, code_by_check = self._check_code
            # Every field but these, so that a new one is covered without a change here.
            not_judged_by = {"tasks", "title", "show_hidden", "variant"}
            fields = {
                name: value for name, value in vars(frozen).items() if name not in not_judged_by
            }
            common = digest(common_code, sorted(self._bundle.library_files.items()), repr(fields))
            self._tasks[frozen.name] = {
                task.name: digest(
                    common,
                    {**vars(task), "case_sets": [vars(each) for each in task.case_sets]},
                    [code_by_check.get(each.check) for each in task.case_sets],
                )
                for task in frozen.tasks
            }
        return self._tasks[frozen.name]

    @cached_property
    def _check_code(self) -> tuple[list[str], dict[str, str]]:
        """The code that any task may run, and that of each check which no other code names."""
        tasks = self._bundle.frozen().tasks
        checks = {case_set.check for task in tasks for case_set in task.case_sets}
        trees = [ast.parse(path.read_bytes()) for path in files_of(self._bundle.data, "checks")]
        private_checks = checks - {name for tree in trees for name in _names_in(tree)}
        common, by_check = [], {}
        for statement in [statement for tree in trees for statement in tree.body]:
            if isinstance(statement, ast.FunctionDef) and statement.name in private_checks:
                by_check[statement.name] = ast.dump(statement)
            else:
                common.append(ast.dump(statement))
        return common, by_check


def _names_in(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
                names.add(name)
    return names


def _installed_at(package: str) -> float | None:
    """It changes with each install, and is far quicker to learn than the version."""
    spec = importlib.util.find_spec(package)
    return os.stat(spec.origin).st_mtime if spec and spec.origin else None
