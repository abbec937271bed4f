"""The cases keep within the stated inputs and reach their ends, at home and on the server."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from typing import Any

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.findings import Findings
from pacgrade.authoring.gate.trials import Trials
from pacgrade.authoring.packaging.freeze import local_run
from pacgrade.kit import Edge, Range, show
from pacgrade.runtime.formats.frozen import FrozenVariant, Task

Arguments = dict[str, Any]
RELEASED, FRESH, HIDDEN = "the released cases", "the server's public cases", "the hidden cases"


def check_inputs(trials: Trials) -> Findings:
    def of_variant(source: VariantSource, frozen: FrozenVariant) -> list[str]:
        tasks = frozen.tasks if source.inputs else []
        return [f"{source.name}: {each}" for task in tasks for each in _problems(source, task)]

    return Findings([each for problems in trials.on_variants(of_variant) for each in problems])


def _problems(source: VariantSource, task: Task) -> Iterator[str]:
    calls = _calls(source, task)
    for name in task.names:
        has_parameters = bool(inspect.signature(getattr(source.module, name)).parameters)
        if has_parameters and name not in source.proofs and not source.inputs.get(name):
            yield f"{name} does not state its inputs. Add it to inputs.py."
        for stated in source.inputs.get(name, []):
            for where in RELEASED, FRESH, HIDDEN:
                made = calls.get((name, where), [])
                if problem := _problem(stated, made, must_reach=where != FRESH):
                    yield f"{name}: in {where}, {problem}. Mend the cases or inputs.py."


def _problem(stated: Range | Edge, calls: list[Arguments], must_reach: bool) -> str:
    if isinstance(stated, Edge):
        occurs = not must_reach or any(_apply(stated.occurs, calls))
        return "" if occurs else f"no input has {stated.what}"
    values = list(_numbers(list(_apply(stated.measure, calls))))
    if not values:
        return f"{stated.what} never occurs" if must_reach else ""
    least, most = min(values), max(values)
    within = stated.least <= least and most <= stated.most
    reaches = (least, most) == (stated.least, stated.most)
    if reaches or (within and not must_reach):
        return ""
    return (
        f"{stated.what} runs from {show(least)} to {show(most)}, but the statement says from "
        f"{show(stated.least)} to {show(stated.most)}"
    )


def _apply(function: Callable[..., Any], calls: list[Arguments]) -> Iterator[Any]:
    wanted = inspect.signature(function).parameters
    for arguments in calls:
        yield function(*(arguments[name] for name in wanted))


def _numbers(value: Any) -> Iterator[Any]:
    if isinstance(value, Real):
        yield value
    elif value is not None:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _numbers(item)


def _calls(source: VariantSource, task: Task) -> dict[tuple[str, str], list[Arguments]]:
    """The arguments of each call that the checks make, by function and by kind of case."""
    parameters = {
        name: list(inspect.signature(getattr(source.module, name)).parameters)
        for name in task.names
    }
    calls: dict[tuple[str, str], list[Arguments]] = {}
    for case_set in task.case_sets:
        run = local_run(source, source.module, case_set)
        run.conversation.link.allowance = 2**30
        for index in range(len(case_set.cases)):
            run.judge(index)
            where = HIDDEN if case_set.hidden else RELEASED if index < case_set.released else FRESH
            for step in run.conversation.prepared:
                if step.owner is None and step.name in parameters:
                    arguments = dict(zip(parameters[step.name], step.args))
                    calls.setdefault((step.name, where), []).append(arguments)
    return calls
