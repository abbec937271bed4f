"""Fills handout.md and key.md, and reads the TeX of all that a handout or a key shows."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.questions import WrittenQuestion
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.tex import Notation
from pacgrade.runtime.errors import UserError


def fill_tasks(
    source: VariantSource,
    filename: str,
    section: Callable[[str, str], str],
    figure: Callable[[str], str],
) -> str:
    """Fills handout.md or key.md. `section(task, text)` stands for each task's block."""
    assignment = source.assignment
    path = _path_of(assignment, filename)
    mentioned = set()

    def task(name: str, caller: Callable[[], str]) -> str:
        if name not in assignment.manifest.tasks:
            raise UserError(f"{path}: there is no task {name}.")
        mentioned.add(name)
        return section(name, caller()) if name in assignment.tasks else ""

    def known_figure(name: str) -> str:
        if name not in assignment.pictures:
            raise UserError(f"{path}: there is no figure {name}.")
        return figure(name)

    values = {**source.values, "task": task, "figure": known_figure}
    text = templating.render_file(path, values, assignment.course.root)
    for missing in assignment.tasks.keys() - mentioned if filename == "handout.md" else []:
        raise UserError(f'{path} needs a <% call task("{missing}") %> block.')
    return text


class Texts:
    """Makes each text plain Markdown. The handout's macros and labels hold in those after it."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._notation = assignment, Notation()

    def plain(self, text: str, filename: str) -> str:
        assignment = self._assignment
        path, handout = _path_of(assignment, filename), _path_of(assignment, "handout.md")
        files = []
        for each in path, handout:  # the fault may be in a macro of the handout
            files += [each, *templating.included_files(each, assignment.course.root)]
        return self._notation.plain(text, [*files, assignment.solutions / "variants.py"])

    def copy(self) -> "Texts":
        texts = Texts(self._assignment)
        texts._notation = deepcopy(self._notation)
        return texts

    def question(self, question: WrittenQuestion) -> WrittenQuestion:
        plain = partial(self.plain, filename="questions.toml")
        return replace(
            question,
            title=plain(question.title),
            prompt=plain(question.prompt),
            answer=plain(question.answer),
            rubric=[(points, plain(text)) for points, text in question.rubric],
            mistakes=list(map(plain, question.mistakes)),
        )


@dataclass(frozen=True)
class Handout:
    """All in plain Markdown."""

    text: str  # handout.md, with a comment where each heading, stub and figure belongs
    policy: str
    questions: list[WrittenQuestion]
    texts: Texts  # knowing their macros and labels; read further texts with a copy


@lru_cache(maxsize=1)  # the page, the notebook, the key and the zip ask in turn
def read_handout(source: VariantSource) -> Handout:
    def section(name: str, text: str) -> str:
        return f"\n<!-- task {name} -->\n\n{text}\n\n<!-- stub {name} -->\n\n"

    texts = Texts(source.assignment)
    text = fill_tasks(source, "handout.md", section, lambda name: f"\n<!-- figure {name} -->\n")
    return Handout(
        text=texts.plain(text, "handout.md"),
        policy=texts.plain(source.assignment.course.manifest.policy, "course.toml"),
        questions=list(map(texts.question, source.questions)),
        texts=texts,
    )


def _path_of(assignment: Assignment, filename: str) -> Path:
    folders = {"handout.md": assignment.folder, "course.toml": assignment.course.root}
    return folders.get(filename, assignment.solutions) / filename
