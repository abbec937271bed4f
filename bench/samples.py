"""One assignment as it is built, and the work that students might hand in for it."""

import ast
import json
import zipfile
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random

from timing import ONE_CORE, PACGRADE, ROOT, seconds

from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.python_source import PythonSource
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.runtime.submission.notebook import SETUP


class Samples:
    def __init__(self, assignment: Assignment, folder: Path) -> None:
        self.name, self.tasks, self.folder = assignment.name, assignment.tasks, folder
        (self._textbook,) = variant_sources(assignment, 0, "")
        self.right = [self._textbook.reference.text, *self._textbook.whole_alternatives()]
        self.first_build_seconds = self.build()
        self.autograder = folder / self.name / "textbook/autograder.zip"
        self.release = self.autograder.with_name("student.zip")

    def build(self, *options: object) -> float:
        where = "--course", ROOT, "--out", self.folder
        return seconds(*ONE_CORE, PACGRADE, "build", self.name, *where, *options)

    @cached_property
    def buggy(self) -> list[str]:
        """For each task that has misconceptions, the reference with the first of them."""
        first = {each.task: each for each in reversed(self._textbook.misconceptions)}
        return [self._textbook.source_with(each) for each in first.values()]

    @property
    def hanging(self) -> str:
        name = next(iter(self.tasks.values())).names[0]
        return f"{self.right[0]}\n\ndef {name}(*args):\n    while True:\n        pass\n"

    def mixed(self, size: int, hanging_share: float) -> list[str]:
        """A third have a bug, that share never ends, and the rest are right."""
        work = [
            *islice(cycle(self.buggy), size // 3),
            *[self.hanging] * round(hanging_share * size),
        ]
        work += islice(cycle(self.right), size - len(work))
        return Random(0).sample(work, size)

    @cached_property
    def _released_notebook(self) -> bytes:
        with zipfile.ZipFile(self.release) as archive:
            return archive.read(f"{self.name}.ipynb")

    def notebook(self, code: str) -> str:
        """The released one, with each task's code in its cell and all else in the shared cell."""
        notebook, source = json.loads(self._released_notebook), PythonSource(code, self.name)
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        shared, *own = [cell for cell in cells if _is_the_students("".join(cell["source"]))]
        moved: list[ast.AST] = []
        for cell, task in zip(own, self.tasks.values(), strict=True):
            definitions = [source.definitions[name] for name in task.names]
            cell["source"] = "\n\n\n".join(map(source.of, definitions))
            moved += definitions
        shared["source"] = source.replaced((node, "") for node in moved)
        return json.dumps(notebook, indent=1)


def _is_the_students(cell: str) -> bool:
    return SETUP not in cell and not cell.startswith("%check")
