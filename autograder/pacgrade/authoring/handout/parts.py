"""The handout as a list of parts, from which its page and its notebook are both made.

All Markdown here is plain: its only TeX is $…$ and $$…$$, with the macros expanded.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.manifests import LateManifest
from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.figures import Figure, drawn_figure
from pacgrade.authoring.handout.sources import read_handout
from pacgrade.runtime.formats.frozen import FrozenVariant

__all__ = ["Figure", "Part", "Question", "Stub", "TaskHeading", "Text", "Title", "handout_parts"]

TEMPLATES = Path(__file__).parent / "templates"
_MARK = re.compile(r"^ *<!-- (task|stub|figure) (\w+) -->$", re.MULTILINE)
_SOURCES = re.compile(r"^(?=## Sources)", re.MULTILINE)


@dataclass
class Text:
    markdown: str


@dataclass
class Title(Text):
    course: str  # with the assignment's number and the variant
    due: str


@dataclass
class TaskHeading(Text):
    task: str
    number: str
    about: str


@dataclass
class Stub:
    """Where a task's definitions belong: after its heading and its text."""

    task: str


@dataclass
class Question:
    name: str
    number: str
    title: str
    points: float  # 0 for an exercise that is not graded
    prompt: str

    @property
    def markdown(self) -> str:
        points = f"*{self.points:g} points*\n\n" if self.points else ""
        return f"### {self.number} {self.title}\n\n{points}{self.prompt}"


Part = Text | Figure | Stub | Question


def handout_parts(source: VariantSource, frozen: FrozenVariant) -> list[Part]:
    """It says nothing of how to start, check or hand in, which depends on the file."""
    assignment, handout = source.assignment, read_handout(source)
    text, *sources = _SOURCES.split(handout.text, maxsplit=1)
    asked = [
        Question(each.name, each.number, each.title, each.points, each.prompt)
        for each in handout.questions
    ]
    path = TEMPLATES / "closing.md"
    values = {"assignment": assignment, "frozen": frozen, "questions": asked}
    closing = templating.render(read_text(path), values | {"policy": handout.policy}, path)
    parts = [_title(source, frozen), *_split(source, text)]
    if asked:
        parts += [Text(_about_questions(frozen)), *asked]
    return [*parts, Text(closing.strip()), *_split(source, "".join(sources))]


def _split(source: VariantSource, text: str) -> list[Part]:
    parts: list[Part] = []
    first, *rest = _MARK.split(text)
    parts.append(Text(first.strip("\n")))
    for kind, name, after in zip(rest[::3], rest[1::3], rest[2::3]):
        if kind == "task":
            parts.append(task_heading(source, name))
        elif kind == "stub":
            parts.append(Stub(name))
        else:
            parts.append(drawn_figure(source, name))
        parts.append(Text(after.strip("\n")))
    return [part for part in parts if not isinstance(part, Text) or part.markdown.strip()]


def task_heading(source: VariantSource, name: str) -> TaskHeading:
    assignment = source.assignment
    task, number = assignment.tasks[name], assignment.task_number(name)
    level = "stretch" if task.stretch else "core"
    about = f"{assignment.points[name]:g} points, {task.kind}, {level}"
    return TaskHeading(f"### {number} `{name}`\n\n*{about}*", name, number, about)


def _about_questions(frozen: FrozenVariant) -> str:
    if frozen.questions:
        return "## Written questions\n\nThe staff mark these. Hand in your answers with your code."
    return (
        "## Written questions\n\nThese are exercises: they are not graded, and no program could "
        "check them. Try them once your code passes."
    )


def _title(source: VariantSource, frozen: FrozenVariant) -> Title:
    assignment = source.assignment
    course = f"{assignment.course.manifest.title} · Assignment {assignment.number}"
    if frozen.name != "textbook":
        course += f" · variant {frozen.name}"
    due = _due(assignment.manifest.late)
    return Title(f"# {frozen.title}\n\n{course}\n\n{due}", course, due)


def _due(late: LateManifest | None) -> str:
    date = due_date(late)
    due = f"Due on {date}." if date else "The staff announce the due date."
    return f"{due} {late_rule(late)}".strip()


def due_date(late: LateManifest | None) -> str:
    if not late or not late.deadline:
        return ""
    time = late.deadline.astimezone(late.timezone) if late.timezone else late.deadline
    zone = f"{late.timezone} time" if late.timezone else f"{time:%Z}"
    return f"{time:%A}, {time.day} {time:%B %Y}, at {time:%H:%M} ({zone})"


def late_rule(late: LateManifest | None) -> str:
    if not late or not late.percent_per_day:
        return ""
    grace = f", after {late.grace_minutes:g} minutes of grace," if late.grace_minutes else ""
    cap = f", up to {late.max_percent:g}% in all" if late.max_percent < 100 else ""
    return f"Each late day begun{grace} costs {late.percent_per_day:g}% of your score{cap}."
