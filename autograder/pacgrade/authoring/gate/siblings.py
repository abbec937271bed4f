"""The answer to one variant does not earn much on another."""

import ast
from statistics import fmean

from pacgrade.authoring.course.python_source import Definition, body_of
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.findings import Findings
from pacgrade.authoring.gate.trials import Trials
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import total

MAX_SHARE = 0.75
MAX_MEAN_SHARE = 0.60
MIN_VARIANTS_FOR_A_MEAN = 5


def check_siblings(trials: Trials) -> Findings:
    findings, scorer = Findings(), _Scorer(trials)
    points, scores = total(trials.assignment.points.values()), []
    for (source, _), by_sibling in zip(trials.variants, trials.on_variants(scorer.by_sibling)):
        for sibling, earned in by_sibling.items():
            scores.append(total(earned.values()))
            if scores[-1] > MAX_SHARE * points:
                findings.problems.append(
                    f"{sibling}'s reference scores {scores[-1]:g} on {source.name}, in "
                    f"{', '.join(filter(earned.get, earned))}. Make more of those vary."
                )
    if not scores:
        return findings
    mean = round(fmean(scores), 1)
    if len(trials.variants) >= MIN_VARIANTS_FOR_A_MEAN and mean > MAX_MEAN_SHARE * points:
        findings.problems.append(
            f"References score {mean:g} on other variants, on average. Make more tasks vary."
        )
    findings.measurements.append(f"score on a sibling variant: best {max(scores):g}, mean {mean:g}")
    return findings


class _Scorer:
    """Most variants share the code of most tasks, so each such code is tried on a variant once."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._code = {
            (source.name, task): _code_of(source, task)
            for source, _ in trials.variants
            for task in trials.assignment.tasks
        }

    def by_sibling(
        self, source: VariantSource, frozen: FrozenVariant
    ) -> dict[str, dict[str, float]]:
        """What each other variant's reference earns on this one, by task."""
        points, earned = self._trials.assignment.points, {}
        shares = {(task, self._code[source.name, task]): 1.0 for task in points}
        for sibling, _ in self._trials.variants:
            if sibling is source:
                continue
            keys = {task: (task, self._code[sibling.name, task]) for task in points}
            if untried := [task for task in points if keys[task] not in shares]:
                code = sibling.reference.text.replace(f'"{sibling.name}"', f'"{source.name}"')
                for task, case_sets in self._trials.grade(frozen, code, untried).by_task().items():
                    possible = sum(each.max_score for each in case_sets)
                    shares[keys[task]] = sum(each.score for each in case_sets) / (possible or 1)
            earned[sibling.name] = {task: points[task] * shares[keys[task]] for task in points}
        return earned


def _code_of(source: VariantSource, task: str) -> str:
    """All that the task's answer depends on, less the statements, which vary in any case."""
    nodes: list[ast.AST] = []
    for node in source.reference.needed_by(source.assignment.tasks[task].names):
        nodes += body_of(node) if isinstance(node, Definition) else [node]
        if isinstance(node, ast.FunctionDef):
            nodes.append(node.args)
    return "\n".join(map(ast.dump, nodes))
