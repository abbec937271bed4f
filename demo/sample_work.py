"""Makes up what a class hands in: files that differ as students' do, and one that is copied."""

import json
from functools import cache
from itertools import pairwise
from random import Random

from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.python_source import PythonSource, assigned_name
from pacgrade.authoring.course.variant_source import Misconception, VariantSource, variant_sources
from pacgrade.classroom.similarity.fingerprints import fingerprints

ALL_RIGHT, WITH_MISCONCEPTIONS, IN_NOTEBOOKS = 3, 8, 4
DRAWS = 200

Statements = dict[str, str]  # a file's top level, by the name that each defines


class Mixer:
    """Writes files that take each task from one of the course's solutions."""

    def __init__(self, textbook: VariantSource, random: Random) -> None:
        self._random, self._tasks = random, textbook.assignment.tasks
        others = [PythonSource(text, "a solution") for text in textbook.whole_alternatives()]
        self._answers = {
            name: [_needed(source, task.names) for source in [textbook.reference, *others]]
            for name, task in self._tasks.items()
        }
        self._in_stub = fingerprints(textbook.stub, window=1).keys()
        self._written: list[set[int]] = []

    def write(self, misconceptions: list[Misconception]) -> str:
        """Of many draws, the one that is least like any earlier file."""
        best = min((self._draw(misconceptions) for _ in range(DRAWS)), key=self._likeness)
        self._written.append(self._own_prints(best))
        texts = sorted(best.values(), key=lambda text: not text.startswith(("import ", "from ")))
        return "\n\n\n".join(texts) + "\n"

    def _draw(self, misconceptions: list[Misconception]) -> Statements:
        statements: Statements = {}
        for task, answers in self._answers.items():
            is_wrong = any(each.task == task for each in misconceptions)  # they edit the reference
            for name, text in (answers[0] if is_wrong else self._random.choice(answers)).items():
                if name in self._tasks[task].names or name not in statements:
                    statements[name] = text
        return statements | {each.target: each.code for each in misconceptions}

    def _own_prints(self, statements: Statements) -> set[int]:
        return set().union(*map(_prints, statements.values())).difference(self._in_stub)

    def _likeness(self, statements: Statements) -> float:
        own = self._own_prints(statements)
        return max((len(own & x) / min(len(own), len(x)) for x in self._written), default=0)


def _needed(source: PythonSource, names: list[str]) -> Statements:
    return {
        getattr(node, "name", "") or assigned_name(node) or source.of(node): source.of(node)
        for node in source.needed_by(["VARIANT", *names])
    }


@cache
def _prints(statement: str) -> set[int]:
    return set(fingerprints(statement))


def in_notebook(assignment: Assignment, released: bytes, text: str) -> str:
    """The released notebook, with each task's code in its cell and the rest in the shared one."""
    notebook, source = json.loads(released), PythonSource(text, "a sample")
    _setup, shared, *cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    moved = []
    for cell, following in pairwise(cells):
        if task := assignment.tasks.get("".join(following["source"]).removeprefix("%check ")):
            nodes = [source.definitions[name] for name in task.names]
            cell["source"] = "\n\n\n".join(map(source.of, nodes))
            moved += nodes
    shared["source"] = source.replaced((node, "") for node in moved)
    return json.dumps(notebook)


def uploads(assignment: Assignment, released: bytes, random: Random) -> list[tuple[str, str]]:
    """Wrong answers, a few popular; right ones, one of them copied; and two non-starters.

    Each is a file's suffix and its text. `released` is the notebook.
    """
    textbook = variant_sources(assignment, 0, "")[0]
    mixer = Mixer(textbook, random)
    misconceptions = random.sample(textbook.misconceptions, len(textbook.misconceptions))
    popularity = [1 / rank for rank in range(1, len(misconceptions) + 1)]
    wrong = [
        mixer.write(random.choices(misconceptions, popularity, k=random.randint(1, 4)))
        for _ in range(WITH_MISCONCEPTIONS)
    ]
    right = [mixer.write([]) for _ in range(ALL_RIGHT)]
    copied = f"# All my own work.\n{right[-1]}"
    unfinished = f"{textbook.stub}\ndef unfinished(:\n"
    scripts = [*right, copied, *wrong[IN_NOTEBOOKS:], textbook.stub, unfinished]
    notebooks = [in_notebook(assignment, released, text) for text in wrong[:IN_NOTEBOOKS]]
    return [(".py", text) for text in scripts] + [(".ipynb", text) for text in notebooks]
