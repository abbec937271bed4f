"""Does once, at build time, all the work of grading that does not depend on a submission."""

import pickle
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Any

from pacgrade.authoring.course.points import divide
from pacgrade.authoring.course.variant_source import Misconception, VariantSource
from pacgrade.authoring.packaging.added_cases import added_cases
from pacgrade.kit.declare import Declared
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.frozen import CaseSet, FrozenVariant, Question, Task
from pacgrade.runtime.judge import transcript
from pacgrade.runtime.judge.case_sets import MAX_FAILURES, CaseSetRun, digest
from pacgrade.runtime.judge.conversation import Conversation
from pacgrade.runtime.judge.links import LocalLink
from pacgrade.runtime.judge.misconceptions import wrong_answers


def freeze(source: VariantSource) -> FrozenVariant:
    assignment = source.assignment
    manifest = assignment.manifest
    return FrozenVariant(
        assignment=assignment.name,
        title=manifest.title,
        name=source.name,
        parameters=vars(source.variant),
        packages=assignment.course.manifest.packages,
        megabytes=manifest.megabytes,
        show_hidden=manifest.show_hidden,
        tasks=[_freeze_task(source, name) for name in assignment.tasks],
        seed_digest=source.seed_digest,
        diagnose=manifest.diagnose,
        questions=[
            Question(each.name, each.number, each.points)
            for each in source.questions
            if each.points
        ],
    )


def _freeze_task(source: VariantSource, name: str) -> Task:
    assignment = source.assignment
    manifest = assignment.tasks[name]
    points = assignment.points[name]
    has_hidden_cases = bool(_generators(source, name, "hidden"))
    public_points = (
        round(points * assignment.manifest.public_share, 2) if has_hidden_cases else points
    )
    case_sets = _freeze_case_sets(source, name, "public", public_points)
    if has_hidden_cases:
        case_sets += _freeze_case_sets(source, name, "hidden", points - public_points)
    misconceptions = [each for each in source.misconceptions if each.task == name]
    for misconception in misconceptions:
        with _time_limit(manifest.seconds, f"The misconception {misconception.full_name}"):
            _record_wrong_answers(source, misconception, case_sets)
    return Task(
        name=name,
        number=assignment.task_number(name),
        names=manifest.names,
        points=points,
        seconds=manifest.seconds,
        case_sets=case_sets,
        hints={misconception.name: misconception.hint for misconception in misconceptions},
        return_types=source.return_types(manifest.names),
    )


def _generators(source: VariantSource, task: str, kind: str) -> list[Declared]:
    assignment = source.assignment
    checks = [check.name for check in assignment.checks.values() if check.about == (task,)]
    return [
        generator
        for generator in assignment.generators.values()
        if generator.kind == kind and generator.about[0] in checks
    ]


def _freeze_case_sets(source: VariantSource, task: str, kind: str, points: float) -> list[CaseSet]:
    """The task's "public" or "hidden" case sets, which share these points."""
    assignment = source.assignment
    generators = _generators(source, task, kind)
    if not generators:
        raise UserError(f"{assignment.manifest_path}: tasks.{task} has no @{kind} cases.")
    shares = divide(points, [generator.weight for generator in generators])
    return [_freeze_case_set(source, each, share) for each, share in zip(generators, shares)]


def generate(source: VariantSource, generator: Declared, purpose: str) -> list[bytes]:
    """The generator's cases, smallest first. Each purpose gets its own random numbers."""
    key = f"{source.assignment.name} {source.seed} {source.name} {generator.name} {purpose}"
    cases = generator.function(Random(key), source.variant, source.module)
    pickled = dict.fromkeys(pickle.dumps(vars(case), protocol=4) for case in cases)
    if not pickled:
        raise UserError(f"{source.assignment.solutions}: {generator.name} yields no case.")
    return sorted(pickled, key=len)


def _released_cases(source: VariantSource, public: Declared) -> list[bytes]:
    """The public generator's own, then some of each hidden kind for the check, and those added."""
    like_hidden: list[bytes] = []
    for generator in source.assignment.generators.values():
        if generator.at_home and generator.about == public.about:
            like_hidden += _spread(generate(source, generator, "release"), generator.at_home)
    like_hidden += added_cases(source, public.about[0])
    return list(dict.fromkeys(generate(source, public, "release") + sorted(like_hidden, key=len)))


def _spread(cases: list[bytes], count: int) -> list[bytes]:
    """The last, and others at even steps back to the first."""
    last = len(cases) - 1
    return [cases[last - last * step // max(count - 1, 1)] for step in range(count)]


def _first_hidden(source: VariantSource, check: str) -> Declared | None:
    generators = source.assignment.generators.values()
    return next((x for x in generators if x.kind == "hidden" and x.about[0] == check), None)


def _freeze_case_set(source: VariantSource, generator: Declared, points: float) -> CaseSet:
    assignment, hidden = source.assignment, generator.kind == "hidden"
    check = assignment.checks[generator.about[0]]
    named_after = generator if hidden else check
    if not named_after.title:
        raise UserError(f"{named_after.name} needs a docstring for its title.")
    released = [] if hidden else _released_cases(source, generator)
    on_the_server = generate(source, generator, "server")
    if generator is _first_hidden(source, check.name):
        on_the_server += added_cases(source, check.name)
    case_set = CaseSet(
        name=named_after.name,
        check=check.name,
        title=named_after.title,
        hidden=hidden,
        points=points,
        cases=list(dict.fromkeys(released + on_the_server)),
        released=len(released),
        has_sketch=any(check.name in picture.about for picture in assignment.pictures.values()),
    )
    _record_reference(source, case_set)
    return case_set


def local_run(source: VariantSource, module: Any, case_set: CaseSet) -> CaseSetRun:
    """A run of the case set on trusted code, in this process."""
    link = LocalLink(module, [str(source.assignment.reference_path)])
    link.caller.lets_through += (_OutOfTime,)
    check = source.assignment.checks[case_set.check].function
    return CaseSetRun(Conversation(link), case_set, check, source.variant)


def _record_reference(source: VariantSource, case_set: CaseSet) -> None:
    run = local_run(source, source.module, case_set)
    conversation = run.conversation
    conversation.link.allowance = 2**30
    calls, digests = [], []
    for index in range(len(case_set.cases)):
        sent = conversation.calls_sent
        if failure := run.judge(index):
            raise UserError(
                f"{source.assignment.name} {source.name}: the reference fails {case_set.name}.\n"
                f"{transcript.tell(failure.steps)}\n{failure.error}"
            )
        if conversation.calls_sent == sent:
            raise UserError(
                f"{case_set.check} passes a case of {case_set.name} without calling the student."
            )
        if conversation.calls_sent == sent + 1 and not conversation.live_objects.lives:
            (step,) = conversation.steps
            assert step.reply
            calls.append(step.request)
            digests.append(digest(step.reply.payload) if step.reply.kind != wire.RAISED else b"")
    case_set.answer_bytes = conversation.received
    if len(calls) == len(case_set.cases):
        case_set.calls, case_set.passing_digests = calls, digests


def _record_wrong_answers(
    source: VariantSource, misconception: Misconception, case_sets: list[CaseSet]
) -> None:
    """On each case set up to the first on which a student would see them."""
    module = source.load(misconception)
    for case_set in case_sets:
        run = local_run(source, module, case_set)
        if failures := list(islice(run.failures(lazily=True), MAX_FAILURES)):
            case_set.wrong_answers[misconception.name] = wrong_answers(failures)
            if case_set.hidden or failures[0].index < case_set.released:
                return


class _OutOfTime(BaseException):
    pass


@contextmanager
def _time_limit(seconds: float, what: str) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _OutOfTime

    if not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    except _OutOfTime:
        raise UserError(f"{what} does not finish in {seconds:g} s. Make it fail sooner.") from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
