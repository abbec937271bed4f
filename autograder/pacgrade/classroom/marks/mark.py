"""A student's mark: the result, then overrides of tasks, the late penalty, and of the total."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.overrides import TOTAL, Override
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.staff_flags import StaffFlag, code_of
from pacgrade.lms import gradebook
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.frozen import FrozenVariant, Question
from pacgrade.runtime.formats.result import Result, total

MISSING, AMBIGUOUS, PENDING, EXCUSED = "missing", "ambiguous", "pending", "excused"
UNMARKED = "unmarked"  # only written questions are left

# What a final score set by hand does not answer.
_OUTLAST_A_TOTAL = {FlagKind.NO_OWNER, FlagKind.OVERRIDE_IN_DOUBT, FlagKind.EXCUSED_IN_LMS}
_SMALL_SHARE = 0.1  # a total below this share of what was earned may have lost its plus sign


@dataclass
class Mark:
    placement: Placement
    lateness: Lateness
    status: str
    max_score: float
    questions: list[Question]
    variant: str = ""
    earned: dict[str, float] = field(default_factory=dict)  # by task, as the checks found
    raw_score: float | None = None
    score: float | None = None  # None is no grade, which is not 0
    flags: list[StaffFlag] = field(default_factory=list)

    @property
    def row(self) -> Enrolment:
        return self.placement.row

    @property
    def override(self) -> Override:
        return self.placement.override

    @property
    def by_hand(self) -> dict[str, float]:
        tasks = self.override.tasks.items()
        return {task: points.applied_to(self.earned.get(task, 0.0)) for task, points in tasks}

    @property
    def tasks(self) -> dict[str, float]:
        return self.earned | self.by_hand

    @property
    def before_penalty(self) -> float:
        return total(self.tasks.values())

    @property
    def after_penalty(self) -> float:
        return self.lateness.penalty.apply(self.before_penalty)

    @property
    def unmarked(self) -> list[str]:
        """The numbers of the written questions that nobody has marked."""
        return [each.number for each in self.questions if each.name not in self.override.tasks]

    @property
    def open_flags(self) -> list[str]:
        return [flag.text for flag in self.flags if not flag.is_settled]

    @property
    def settled_flags(self) -> list[str]:
        return [flag.text for flag in self.flags if flag.is_settled]

    @property
    def explanations(self) -> list[str]:
        return self.placement.explanations

    @property
    def remarks(self) -> list[str]:
        """What tells the student why the score is not the sum of the checks."""
        set_total = self.override.total
        if self.override.excused:
            return ["You are excused from this assignment."]
        if set_total and not set_total.is_relative:
            return [f"The staff set the total to {set_total.value:g}."]
        written = {question.name for question in self.questions}
        remarks = [
            f"The staff set {task} to {score:g}."
            for task, score in self.by_hand.items()
            if task not in written
        ]
        if self.status == UNMARKED:
            remarks.append(f"The staff have not yet marked {', '.join(self.unmarked)}.")
        remarks += self.lateness.penalty.remarks
        if set_total:
            remarks.append(f"The staff changed the total by {set_total.value:+g}.")
        return remarks


def make_mark(
    placement: Placement,
    result: Result | None,
    lateness: Lateness,
    frozen: FrozenVariant,
    in_canvas: str,
) -> Mark:
    """`result` is None until the upload has run. `in_canvas` is the student's cell there."""
    override = placement.override
    status = PENDING if placement.upload else AMBIGUOUS if placement.is_ambiguous else MISSING
    mark = Mark(placement, lateness, status, frozen.all_points, frozen.questions)
    is_complete = status == MISSING and bool(override.tasks or override.total)
    if result:
        mark.status, mark.variant = result.status.value, result.variant
        mark.max_score, mark.raw_score = (
            total([result.max_score, frozen.written_points]),
            result.score,
        )
        for task, case_sets in result.by_task().items():
            mark.earned[task] = total(case_set.score for case_set in case_sets)
        set_outright = {task for task, points in override.tasks.items() if not points.is_relative}
        is_complete = set_outright.issuperset(result.unfinished_tasks)
    from_tasks = mark.after_penalty
    if override.excused:
        mark.status = EXCUSED
    elif override.total and (is_complete or override.is_final):
        mark.score = override.total.applied_to(from_tasks)
    elif is_complete:
        mark.score = from_tasks
    if mark.score is not None and mark.unmarked and not override.is_final:
        mark.status, mark.score = UNMARKED, None

    raised = [*placement.flags, *(result.flags if result else []), *lateness.flags]
    for text in _doubts_of_overrides(mark, from_tasks):
        raised.append(Flag(FlagKind.OVERRIDE_IN_DOUBT, text))
    if in_canvas.upper() == gradebook.EXCUSED and mark.score is not None:
        raised.append(Flag(FlagKind.EXCUSED_IN_LMS, "Canvas has this student as excused."))
    uploads = [each.key for each in filter(None, [placement.upload, *placement.row.attempts])]
    for flag in raised:
        code = code_of(flag, uploads)
        is_answered = override.is_final and flag.kind not in _OUTLAST_A_TOTAL
        is_answered |= flag.kind is FlagKind.GRADER_FAULT and is_complete
        mark.flags.append(StaffFlag(flag, code, is_answered or code in override.settled))
    mark.flags += [StaffFlag(flag, "", is_settled=True) for flag in placement.answered]
    return mark


def _doubts_of_overrides(mark: Mark, from_tasks: float) -> Iterator[str]:
    """An override stays until staff change it, but it may have been made for another file."""
    upload, override = mark.placement.upload, mark.override
    if not upload or mark.raw_score is None:
        return
    decisions = override.decided_after.items()
    outdated = [what for what, last_import in decisions if last_import < upload.import_number]
    # A mark that names the answer it was given for holds for as long as that answer does.
    for task in sorted((override.tasks.keys() - override.marked_answers.keys()) & set(outdated)):
        earns = f", which earns {mark.earned[task]:g} there" if task in mark.earned else ""
        yield f"The score for {task} was set before this file came{earns}."
    if "submitted" in outdated and not upload.by_hand:
        yield "The time of handing in was given before this file came."
    if not override.total:
        return
    value, is_relative = override.total
    if TOTAL in outdated and (is_relative or from_tasks > value):
        yield f"The total was set before this file came, which earns {from_tasks:g}."
    elif not is_relative and 0 < value <= _SMALL_SHARE * from_tasks:
        yield f"The total is set to {value:g}. If +{value:g} was meant, the sign has been lost."
