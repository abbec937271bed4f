"""Dropping a task leaves nothing that speaks of it or calls it."""

import ast
import re
from collections.abc import Iterator

from pacgrade.authoring.course.assignment import Assignment
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.findings import Findings
from pacgrade.authoring.gate.trials import Trials
from pacgrade.authoring.handout.key import key_texts
from pacgrade.authoring.handout.sources import fill_tasks
from pacgrade.authoring.packaging.freeze import local_run
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant

_ADVICE = 'Put that between <% if has("{}") %> and <% endif %>.'


def check_tailoring(trials: Trials) -> Findings:
    assignment = trials.assignment
    bank = list(assignment.manifest.tasks)
    choices = [list(assignment.tasks), *([each for each in bank if each != task] for task in bank)]
    problems: list[str] = []
    for source, frozen in trials.variants[:2]:
        problems += _foreign_calls(source, frozen)
        for tasks in filter(None, choices):
            try:
                problems += _mentions(assignment.with_tasks(tasks), source)
            except UserError as error:
                problems.append(str(error))
    return Findings(list(dict.fromkeys(problems)))


def _foreign_calls(source: VariantSource, frozen: FrozenVariant) -> Iterator[str]:
    for task in frozen.tasks:
        for case_set in task.case_sets:
            run = local_run(source, source.module, case_set)
            run.judge(0)
            called = {step.name for step in run.conversation.prepared if step.owner is None}
            for name in sorted(called - set(task.names)):
                yield f"{case_set.check} calls {name}, which is not a function of {task.name}."


def _mentions(tailored: Assignment, whole: VariantSource) -> Iterator[str]:
    source = VariantSource(tailored, whole.name, whole.variant, whole.seed)
    key_texts(source)  # it may name a dropped task, but it must still fill
    texts = {
        "handout.md": fill_tasks(
            source, "handout.md", lambda _, text: text, lambda name: tailored.pictures[name].title
        ),
        "a docstring": source.stub,
        "a hint": "\n".join(each.hint for each in source.misconceptions),
        "a written question": "\n".join(each.prompt for each in source.questions),
    }
    in_use = _names_in_use(source.stub)
    for task, manifest in tailored.manifest.tasks.items():
        if task in tailored.tasks:
            continue
        patterns = [
            rf"[Tt]asks? (?:[\d.]+(?:,| and| or) )*{re.escape(tailored.task_number(task))}\b"
        ]
        for name in {task, *manifest.names} - in_use:
            # A plain word, such as "growth", is a function's name only where it is set as code.
            patterns.append(rf"\b{name}\b" if "_" in name else rf"`{name}[`(]|>>> {name}\(")
        for where, text in texts.items():
            if found := re.search("|".join(patterns), text):
                yield f"Without {task}, {where} still says {found[0]}. {_ADVICE.format(task)}"


def _names_in_use(stub: str) -> set[str]:
    """A parameter or a method may be called as another task is."""
    names = set()
    for node in ast.walk(ast.parse(stub)):
        match node:
            case ast.arg(arg=name) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
    return names
