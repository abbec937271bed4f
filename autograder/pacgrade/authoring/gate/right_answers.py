"""The reference and the alternatives get full marks, and the stub none."""

import ast
from collections.abc import Iterator

from pacgrade.authoring.course.python_source import PythonSource, body_of
from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.course.variant_source import VariantSource, variant_sources
from pacgrade.authoring.gate.findings import Findings
from pacgrade.authoring.gate.trials import Trials
from pacgrade.runtime.feedback.wording import explanation
from pacgrade.runtime.formats.frozen import FrozenVariant, Task
from pacgrade.runtime.formats.result import Outcome


def check_right_answers(trials: Trials) -> Findings:
    findings = Findings()
    (textbook,) = variant_sources(trials.assignment, 0, "")
    path = trials.assignment.stub_path
    if not path.exists() or read_text(path) != textbook.stub:
        findings.problems.append(
            f"{path} is not the current stub. Run: pacgrade verify --update-stubs"
        )

    def try_variant(source: VariantSource, frozen: FrozenVariant) -> tuple[list[str], float]:
        rule = _RightAnswers(trials)
        found = rule.problems(source, frozen.judging_every_answer())
        return [f"{source.name}: {problem}" for problem in found], rule.most_time_used

    most_time_used = 0.0
    for problems, time_used in trials.on_variants(try_variant):
        findings.problems += problems
        most_time_used = max(most_time_used, time_used)
    findings.measurements.append(
        f"most of a time limit that a right solution used: {most_time_used:.0%}"
    )
    return findings


class _RightAnswers:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.most_time_used = 0.0

    def problems(self, source: VariantSource, frozen: FrozenVariant) -> Iterator[str]:
        yield from self._failures(frozen, "the reference", source.reference.text, frozen.tasks)
        yield from self._stub(source, frozen)
        yield from self._alternatives(source, frozen)

    def _failures(
        self, frozen: FrozenVariant, name: str, code: str, tasks: list[Task]
    ) -> Iterator[str]:
        result = self.trials.grade(frozen, code, [task.name for task in tasks])
        for task in tasks:
            used = self.trials.cpu_seconds.get(task.name, 0) / task.seconds
            self.most_time_used = max(self.most_time_used, used)
        for task_name, case_sets in result.by_task().items():
            if failed := next((each for each in case_sets if not each.passed), None):
                details = [*result.notes, explanation(failed)[:1500], failed.trace]
                yield (
                    f"{task_name}: {name} fails {failed.name}. Mend it, or the check if it is "
                    "right.\n" + "\n".join(filter(None, details))
                )

    def _stub(self, source: VariantSource, frozen: FrozenVariant) -> Iterator[str]:
        for case_set in self.trials.grade(frozen, source.stub).case_sets:
            if case_set.outcome is not Outcome.NOT_ATTEMPTED:
                yield (
                    f"{case_set.task}: the stub's outcome on {case_set.name} is "
                    f"'{case_set.outcome.value}'. Make every case call the task's own function."
                )

    def _alternatives(self, source: VariantSource, frozen: FrozenVariant) -> Iterator[str]:
        built_differently = set()
        for name, code in source.alternatives().items():
            alternative = PythonSource(code, name)
            defined = alternative.definitions.keys()
            tasks = [task for task in frozen.tasks if set(task.names) <= defined]
            yield from self._failures(frozen, f"the alternative {name}", code, tasks)
            for task in tasks:
                if _shape(alternative, task) != _shape(source.reference, task):
                    built_differently.add(task.name)
        for task in frozen.tasks:
            if not any(case_set.hidden for case_set in task.case_sets):
                yield f"{task.name} has no @hidden cases."
            if task.name not in built_differently and task.name not in source.proofs:
                yield f"{task.name} needs a differently built right solution in alternatives/."


def _shape(code: PythonSource, task: Task) -> list[str]:
    """The task's statements by kind of node, so that renaming is not being built differently."""
    statements = [each for name in task.names for each in body_of(code.definitions[name])]
    return [type(node).__name__ for statement in statements for node in ast.walk(statement)]
