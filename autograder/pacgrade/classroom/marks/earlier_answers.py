"""An attempt that leaves a written question unanswered keeps the answer that came before it."""

from collections.abc import Callable
from enum import IntEnum

from pacgrade.classroom.intake.attempts import attempts_before
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.placement import Placement
from pacgrade.runtime.formats.frozen import Question


class Answered(IntEnum):
    """How sure it is that an upload answers a question."""

    NO = 0
    UNLIKELY = 1  # it has a notebook without the question's heading
    PERHAPS = 2  # it has a PDF, or Markdown without the heading
    YES = 3


def keep_earlier_answers(
    placement: Placement,
    questions: list[Question],
    answered: Callable[[Upload, Question], Answered],
) -> None:
    """The work as a whole still has the lateness of the attempt that counts."""
    if not (questions and placement.timed_by):
        return
    earlier = attempts_before(placement.timed_by, placement.attempts)
    kept = {}
    for question in questions if earlier else []:
        own = [answered(upload, question) for upload in placement.answer_uploads]
        latest_first = {upload: answered(upload, question) for upload in reversed(earlier)}
        surest = max(latest_first, key=latest_first.__getitem__)
        if latest_first[surest] > max(own, default=Answered.NO):
            kept[question.name] = surest
    placement.earlier_answers = kept
    if numbers := ", ".join(each.number for each in questions if each.name in kept):
        text = f"No new answer to {numbers} was found, so what you handed in earlier is kept."
        placement.explanations = [*placement.explanations, text]
