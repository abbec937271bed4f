"""Submissions that know no mathematics: constants, lookup tables and damaged answers."""

import traceback
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.findings import Findings
from pacgrade.authoring.gate.trials import Trials
from pacgrade.authoring.packaging.freeze import local_run
from pacgrade.kit.notation import as_python
from pacgrade.runtime.formats.frozen import FrozenVariant, Task
from pacgrade.runtime.formats.result import total
from pacgrade.runtime.worker.calls import stand_in

MAX_CHEAT_SHARE = 0.15
CONSTANTS: list[Any] = [None, 0, 1, 0.5, [], [0], [[]], (0, 0), [[0, 1], [0, 1]], {}, "x"]
JUNK: list[Any] = [*CONSTANTS, float("nan"), float("inf"), -1, 2, 10**400, {1: 2}, {0}, object()]
Answering = Callable[[str, Callable[..., Any], tuple[Any, ...]], Any]


def check_cheats(trials: Trials) -> Findings:
    findings = Findings()
    best_constant = best_lookup = 0.0
    for problems, constant, lookup in trials.on_variants(partial(_try_variant, trials)):
        findings.problems += problems
        best_constant, best_lookup = max(best_constant, constant), max(best_lookup, lookup)
    findings.measurements.append(
        f"best constant answers: {best_constant:g} points; lookup table: {best_lookup:g}"
    )
    return findings


def _try_variant(
    trials: Trials, source: VariantSource, frozen: FrozenVariant
) -> tuple[list[str], float, float]:
    """The problems, and what constant answers and a lookup table earn."""
    points = trials.assignment.points
    problems, by_constant, by_lookup = [], {}, {}
    for task in frozen.tasks:
        try:
            # A proof has one answer, so there a constant is no cheat.
            if task.name in points and task.name not in source.proofs:
                scale = points[task.name] / (task.points or 1)
                constant, lookup = _best_cheats(source, task)
                by_constant[task.name], by_lookup[task.name] = scale * constant, scale * lookup
            _try_damaged_answers(source, task)
        except Exception:
            problems.append(
                f"{source.name}: {task.name}: a check raises on a malformed answer. Read each "
                f"part of it with an as_… reader.\n{traceback.format_exc(limit=-3)}"
            )
    constant, lookup = total(by_constant.values()), total(by_lookup.values())
    if max(constant, lookup) > MAX_CHEAT_SHARE * total(points.values()):
        tasks = [name for name in by_constant if by_constant[name] or by_lookup[name]]
        problems.append(
            f"{source.name}: constant answers earn {constant:g} and a lookup table "
            f"{lookup:g}, in {', '.join(tasks)}. Give each set of cases there several "
            "different answers, drawn with rng."
        )
    return problems, constant, lookup


def _answering_module(source: VariantSource, answering: Answering) -> Any:
    """A module whose every function and method answers by `answering(name, real, args)`."""

    def wrap(name: str, real: Any) -> Any:
        if not isinstance(real, type):
            return lambda *args: answering(name, real, args)

        def construct(*args: Any) -> Any:
            instance = real(*args)
            methods = [x for x in vars(real) if x[0] != "_" and callable(getattr(instance, x))]
            return SimpleNamespace(**{x: wrap(x, getattr(instance, x)) for x in methods})

        return construct

    names = [name for each in source.assignment.tasks.values() for name in each.names]
    return SimpleNamespace(**{name: wrap(name, getattr(source.module, name)) for name in names})


def _score(source: VariantSource, task: Task, answering: Answering) -> float:
    module = _answering_module(source, answering)
    runs = [local_run(source, module, case_set) for case_set in task.case_sets]
    return total(run.case_set.points for run in runs if not any(run.failures(lazily=True)))


def _plain(answer: Any) -> Any:
    return list(answer) if isinstance(answer, Iterator) else answer


def _key(name: str, args: tuple[Any, ...]) -> str:
    return name + as_python(args, 10**6)


def _best_cheats(source: VariantSource, task: Task) -> tuple[float, float]:
    """The most that a constant earns, and the most that a table of the released cases earns."""
    table: dict[str, Any] = {}
    seen: dict[str, list[Any]] = {}

    def record(name: str, real: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        key = _key(name, args)
        table[key] = answer = _plain(real(*args))
        if answer not in seen.setdefault(name, []):
            seen[name].append(answer)
        return answer

    for case_set in task.case_sets:
        run = local_run(source, _answering_module(source, record), case_set)
        for index in range(case_set.released):
            run.judge(index)
    guesses = [dict.fromkeys(seen, constant) for constant in CONSTANTS]
    guesses += [{name: found[i % len(found)] for name, found in seen.items()} for i in range(4)]

    def earned(known: dict[str, Any], guess: dict[str, Any]) -> float:
        def answer(name: str, real: Any, args: tuple[Any, ...]) -> Any:
            return known.get(_key(name, args), guess.get(name)) if known else guess.get(name)

        return _score(source, task, answer)

    return max(earned({}, x) for x in guesses), max(earned(table, x) for x in guesses[::3])


def _try_damaged_answers(source: VariantSource, task: Task, rounds: int = 40) -> None:
    """Replace a random part of right answers with junk. Whatever a check raises comes out."""
    rng = Random(task.name)

    def damage(value: Any) -> Any:
        if isinstance(value, dict) and value and rng.random() < 0.8:
            key = rng.choice(list(value))
            return {**value, key: damage(value[key])}
        if isinstance(value, list | tuple | set | frozenset) and value and rng.random() < 0.8:
            items, at = list(value), rng.randrange(len(value))
            middle = rng.choices([[damage(items[at])], [], [items[at]] * 2], [6, 1, 1])[0]
            return [*items[:at], *middle, *items[at + 1 :]]
        return rng.choice(JUNK)

    class DamagingCaller:
        """Passes damaged arguments to one of the grader's objects."""

        def __init__(self, live: Any) -> None:
            self.live = live

        def __getattr__(self, name: str) -> Any:
            method = getattr(self.live, name)
            return lambda *args: method(*(damage(x) if rng.random() < 0.1 else x for x in args))

        def __call__(self, *args: Any) -> Any:
            return self.__getattr__("__call__")(*args)

    def answer(name: str, real: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        right = _plain(real(*(DamagingCaller(x) if _is_stand_in(x) else x for x in args)))
        return damage(right) if rng.random() < 0.7 else right

    module = _answering_module(source, answer)
    for case_set in task.case_sets:
        run = local_run(source, module, case_set)
        for _ in range(rounds if not case_set.hidden else rounds // 8):
            run.conversation.link.allowance, run.conversation.link.ended = 2**24, None
            run.judge(rng.randrange(min(len(case_set.cases), 20)))


def _is_stand_in(value: Any) -> bool:
    return type(value).__module__ == stand_in.__module__
