"""Each task has misconceptions, which the checks catch and which get their own hints."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacgrade.authoring.course.variant_source import Misconception, VariantSource
from pacgrade.authoring.gate.findings import Findings, share
from pacgrade.authoring.gate.trials import Trials
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import Result

MIN_MISCONCEPTIONS = 3
MIN_PUBLIC_CATCH = 2 / 3
MIN_OWN_HINT = 0.9


class _Attempt(NamedTuple):
    misconception: Misconception
    is_caught_at_home: bool
    given: str  # the misconception whose hint it gets there


def check_misconceptions(trials: Trials) -> Findings:
    findings, attempts = Findings(), []
    for problems, of_variant in trials.on_variants(partial(_try_variant, trials)):
        findings.problems += problems
        attempts += of_variant
    caught = [each for each in attempts if each.is_caught_at_home]
    others = [
        f"{each.misconception.full_name} (gets {each.given or 'none'})"
        for each in caught
        if each.given != each.misconception.name
    ]
    with_own_hint = len(caught) - len(others)
    if len(caught) < MIN_PUBLIC_CATCH * len(attempts):
        findings.problems.append(
            "Public checks catch under two thirds of the misconceptions. Add public cases."
        )
    if with_own_hint < MIN_OWN_HINT * len(caught):
        findings.problems.append(
            f"Add public cases that tell these from others: {', '.join(dict.fromkeys(others))}."
        )
    findings.measurements = [
        f"misconceptions that public checks catch: {share(len(caught), len(attempts))}",
        f"of those, given their own hint: {share(with_own_hint, len(caught))}",
    ]
    return findings


def _try_variant(
    trials: Trials, source: VariantSource, frozen: FrozenVariant
) -> tuple[list[str], list[_Attempt]]:
    problems = [
        f"{task.name} has {len(task.hints)} misconception(s). "
        f"Give it {MIN_MISCONCEPTIONS} in misconceptions.toml."
        for task in frozen.tasks
        if len(task.hints) < MIN_MISCONCEPTIONS and task.name not in source.proofs
    ]
    attempts = []
    for misconception in source.misconceptions:
        result = trials.grade(frozen, _submission(source, misconception), [misconception.task])
        problems += _problems(frozen, misconception, result)
        catcher = _caught_at_home_by(frozen, misconception)
        given = next((x.misconception for x in result.case_sets if x.name == catcher), "")
        attempts.append(_Attempt(misconception, bool(catcher), given))
    return [f"{source.name}: {each}" for each in problems], attempts


def _submission(source: VariantSource, misconception: Misconception) -> str:
    """Only what the task can reach, since compiling the rest would take as long as the trial."""
    reference = source.reference
    names = [*source.assignment.tasks[misconception.task].names, misconception.target]
    names += re.findall(r"\w+", misconception.code)
    replaced = reference.definitions[misconception.target]
    return "\n\n".join(
        misconception.code if node is replaced else reference.of(node)
        for node in reference.needed_by(names)
    )


def _problems(frozen: FrozenVariant, misconception: Misconception, result: Result) -> Iterator[str]:
    name = misconception.full_name
    failing = [case_set for case_set in result.case_sets if not case_set.passed]
    # A slip in a helper may truly be another function's misconception too.
    is_in_a_helper = all(misconception.target not in task.names for task in frozen.tasks)
    for case_set in failing:
        if case_set.trace or "NameError" in case_set.reason:
            cause = case_set.trace or case_set.reason
            yield f"{name} breaks on {case_set.name}. Mend it.\n{cause}"
        if case_set.misconception not in ("", misconception.name) and not is_in_a_helper:
            yield (
                f"{name} gets the hint of {case_set.misconception} on {case_set.name}. "
                "Add a case there that tells them apart."
            )
    if not any(case_set.hidden for case_set in failing):
        yield f"{name} passes every hidden check. Add a hidden case that it gets wrong."


def _caught_at_home_by(frozen: FrozenVariant, misconception: Misconception) -> str:
    """The first case set in which the misconception fails a released case, or ""."""
    task = next(task for task in frozen.tasks if task.name == misconception.task)
    for case_set in task.case_sets:
        failed_cases = case_set.wrong_answers.get(misconception.name, {})
        if any(index < case_set.released for index in failed_cases):
            return case_set.name
    return ""
