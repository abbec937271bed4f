"""Under `--attempt best`: which of a student's attempts earns most after its penalty."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pacgrade.classroom.intake.attempts import choice_of
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.lateness import Lateness
from pacgrade.classroom.marks.mark import Mark, make_mark
from pacgrade.classroom.marks.placement import Placement, documents_doubts, group_doubts
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.lms.uploads import System
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import Result

_OF_ONE_ATTEMPT = FlagKind.WHICH_ATTEMPT, FlagKind.GROUP_CHANGED


@dataclass
class Candidate:
    """The student's placement if this attempt counted."""

    upload: Upload
    placement: Placement
    lateness: Lateness
    is_latest: bool
    answers: dict[str, str]  # by question: a code for the written answer

    @property
    def attempt(self) -> Upload:
        return self.placement.later_documents or self.upload


def placements_to_compare(placement: Placement, names: UploadNames) -> list[Placement]:
    """One for each attempt; none if there is no choice, or staff have made it."""
    attempts = [each for each in placement.row.attempts if not each.is_only_documents]
    is_plain = {each.origin.system is System.PLAIN for each in attempts}
    from_staff = len(is_plain) > 1 or any(each.by_hand for each in attempts)
    if len(attempts) < 2 or from_staff or placement.override.submission:
        return []
    common = [flag for flag in placement.flags if flag.kind not in _OF_ONE_ATTEMPT]
    compared = []
    for upload in attempts:
        choice = choice_of(upload, attempts)
        own = [*documents_doubts(choice, names), *group_doubts(upload, placement.row, names)]
        compared.append(replace(placement, is_ambiguous=False, flags=[*common, *own]))
        compared[-1].take(choice)
    return compared


@dataclass(kw_only=True)
class BestAttempts:
    candidates: dict[str, list[Candidate]]  # by student
    lateness: dict[str, Lateness]  # by student, of the attempt that counts
    result_of: Callable[[str], Result | None]
    frozen: FrozenVariant
    names: UploadNames

    def choose(self, placement: Placement) -> None:
        """Changes the placement, and its entry in `lateness`."""
        student = placement.row.student
        if student not in self.candidates:
            return
        marked = self.marked(student)
        # The best cannot be told until all have a result, so the row shows one that has none.
        unfinished = [each for each, _ in marked if not self._is_finished(each)]
        best, mark = max(marked, key=_rank)
        chosen = unfinished[0] if unfinished else best
        vars(placement).update(vars(chosen.placement))
        self.lateness[student] = chosen.lateness
        if not unfinished:
            placement.flags = [*placement.flags, *self._doubts(best, mark, marked)]
            why = f"Of your {len(marked)} attempts, this one earns the most after any late penalty."
            placement.explanations = [why, *placement.explanations]

    def marked(self, student: str) -> list[tuple[Candidate, Mark]]:
        marked = []
        for each in self.candidates.get(student, []):
            result = self.result_of(each.upload.key)
            marked.append((each, make_mark(each.placement, result, each.lateness, self.frozen, "")))
        return marked

    def _is_finished(self, candidate: Candidate) -> bool:
        result = self.result_of(candidate.upload.key)
        return result is not None and not result.unfinished_tasks

    def _doubts(
        self, best: Candidate, best_mark: Mark, marked: list[tuple[Candidate, Mark]]
    ) -> Iterator[Flag]:
        """The checks choose, since staff gave their points with one attempt before them."""
        for other, mark in marked:
            if mark.after_penalty > best_mark.after_penalty:
                why = "would earn more with the points that staff gave"
            elif other.is_latest and other.answers != best.answers:
                why = "is the latest, and has other written answers"
            else:
                continue
            best_name, other_name = self.names.of(best.attempt), self.names.of(other.attempt)
            text = f"{best_name} does best on the checks, but {other_name} {why}."
            yield Flag(FlagKind.WHICH_ATTEMPT, text)


def _rank(marked: tuple[Candidate, Mark]) -> tuple[float, float, bool, bool, str]:
    candidate, mark = marked
    penalty, is_sure = candidate.lateness.penalty, not candidate.lateness.flags
    score = penalty.apply(mark.raw_score or 0.0)
    return score, -penalty.percent, is_sure, candidate.is_latest, candidate.attempt.key
