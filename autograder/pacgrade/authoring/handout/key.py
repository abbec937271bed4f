"""The staff's key to a variant: statements, model answers, rubrics and common mistakes."""

import ast
import re
from functools import lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pacgrade.authoring.course.python_source import Definition, PythonSource, docstring_of
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.frame import fill_page, numbered_heading, task_heading_html
from pacgrade.authoring.handout.parts import task_heading
from pacgrade.authoring.handout.sources import fill_tasks, read_handout
from pacgrade.authoring.handout.statement import Statements, step_to_html
from pacgrade.runtime.formats.frozen import FrozenVariant

_TASK_BLOCK = re.compile(r"<!-- task (\w+) -->\n(.*?)<!-- end -->", re.DOTALL)


def render_key(source: VariantSource, frozen: FrozenVariant) -> str:
    statements = Statements(source)
    introduction, reasoning = key_texts(source)
    tasks = [
        {
            "frozen": task,
            "heading": task_heading_html(task_heading(source, task.name)),
            "statement": statements.of(task.name),
            "reasoning": reasoning.get(task.name, ""),
            "code": "<span>\n</span>".join(
                map(_highlighted, _model_answer(source.reference, task.names))
            ),
            "proof": source.proofs.get(task.name),
        }
        for task in frozen.tasks
    ]
    return fill_page(
        "key.html",
        f"Key: {frozen.title}",
        assignment=source.assignment,
        frozen=frozen,
        introduction=introduction,
        conventions=statements.conventions(),
        tasks=tasks,
        questions=read_handout(source).questions,
        numbered_heading=numbered_heading,
        step=step_to_html,
    )


def key_texts(source: VariantSource) -> tuple[str, dict[str, str]]:
    """What key.md, if there is one, says outside its tasks' blocks, and in each."""

    def section(name: str, text: str) -> str:
        return f"\n<!-- task {name} -->\n{text}\n<!-- end -->\n"

    if not (source.assignment.solutions / "key.md").exists():
        return "", {}
    texts = read_handout(source).texts.copy()
    text = texts.plain(fill_tasks(source, "key.md", section, lambda name: ""), "key.md")
    return _TASK_BLOCK.sub("", text), dict(_TASK_BLOCK.findall(text))


@lru_cache(maxsize=512)  # by statement, since tasks and variants share most
def _highlighted(code: str) -> str:
    lines = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines(keepends=True)
    return "".join(f"<span>{line}</span>" for line in lines)


def _model_answer(reference: PythonSource, names: list[str]) -> list[str]:
    """The task's definitions without their statements, with all that they use."""
    parts = []
    for node in reference.needed_by(names):
        text = reference.of(node)
        is_task = isinstance(node, Definition) and node.name in names
        if is_task and (docstring := docstring_of(node)):
            text = text.replace(f"{reference.of(docstring)}\n    ", "", 1)
        if not isinstance(node, ast.Import | ast.ImportFrom):
            parts.append(text)
    return parts
