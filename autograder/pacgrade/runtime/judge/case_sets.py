"""Runs one case set of a task: its check, on each of its cases."""

import pickle
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from pacgrade.kit import Case, Variant, Wrong
from pacgrade.runtime.formats.frozen import CaseSet
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.judge.conversation import Batch, Conversation
from pacgrade.runtime.judge.no_answer import NoAnswer
from pacgrade.runtime.judge.proxies import Submitted
from pacgrade.runtime.judge.steps import Reply, Step

MAX_FAILURES = 6  # the first is shown; the rest help to recognise a misconception

# How large a case set's answers may be, given the reference's. This bounds the judge's own work.
BASE_ALLOWANCE, ALLOWANCE_FACTOR = 2**19, 20
JUDGE_SECONDS = 10
_clock = getattr(time, "thread_time", time.process_time)  # a browser has no threads


@dataclass
class Failure:
    index: int
    case: Case
    steps: list[Step]
    error: Wrong | NoAnswer
    prepared: list[Step] = field(default_factory=list)  # every call of the case, shown or not

    @property
    def outcome(self) -> Outcome:
        return self.error.outcome if isinstance(self.error, NoAnswer) else Outcome.WRONG

    @property
    def is_costly(self) -> bool:
        return isinstance(self.error, NoAnswer) and self.error.is_costly


def digest(payload: bytes) -> bytes:
    return blake2b(payload, digest_size=16).digest()


class CaseSetRun:
    def __init__(
        self,
        conversation: Conversation,
        case_set: CaseSet,
        check: Callable[..., None],
        variant: Variant,
    ) -> None:
        self.conversation = conversation
        self.case_set = case_set
        self.check = check
        self.variant = variant
        self.student = Submitted(conversation)
        self.printed = ""
        conversation.link.allowance = BASE_ALLOWANCE + ALLOWANCE_FACTOR * case_set.answer_bytes

    def failures(self, lazily: bool = False, passed: Collection[bytes] = ()) -> Iterator[Failure]:
        """The failing cases, smallest first. `lazily` is for a link that can drop a batch unread.

        If a released case fails, only those count, so that home and server give one hint.
        `passed` are the cases on which the submission has passed this check already.
        """
        indices = self._worth_running(passed)
        deadline = _clock() + JUDGE_SECONDS
        link, batch = self.conversation.link, self._begin_batch(indices)
        fails_at_home = False
        for done, index in enumerate(indices):
            is_released = index < self.case_set.released
            if fails_at_home and not is_released:
                return
            if reply := batch.take():
                self.printed = self.printed or reply.printed
                if self._is_known_to_pass(index, reply):
                    continue
            failure = self.judge(index, reply)
            if done % 16 == 0 and _clock() > deadline:
                slow = NoAnswer(Outcome.OVER_TIME, "Its answers take the grader too long to check.")
                failure = Failure(index, self.case(index), self.conversation.steps, slow)
                link.ended = slow
            if failure:
                if not lazily:
                    batch.finish()
                yield failure
                fails_at_home = is_released
                unanswered = link.ended and not batch.waiting
                if unanswered or failure.is_costly or failure.outcome is Outcome.NOT_ATTEMPTED:
                    return

    def run_one(self, index: int) -> Failure | None:
        reply = None
        if self.case_set.passing_digests:
            (reply,) = self.conversation.exchange([self.case_set.calls[index]])
            if self._is_known_to_pass(index, reply):
                return None
        return self.judge(index, reply)

    def _begin_batch(self, indices: list[int]) -> Batch:
        """It is empty unless each case is one call."""
        self.conversation.begin_case()
        if self.case_set.calls:
            calls = [self.case_set.calls[index] for index in indices]
            self.conversation.will_call(pickle.loads(calls[0])[1])
            self.conversation.begin_batch(calls)
        return self.conversation.batch

    def _worth_running(self, passed: Collection[bytes]) -> list[int]:
        """One case is repeated, for the answer that is right only the first time."""
        cases = self.case_set.cases
        repeated = next((case for case in cases if case in passed), None)
        return [i for i, case in enumerate(cases) if case is repeated or case not in passed]

    def _is_known_to_pass(self, index: int, reply: Reply) -> bool:
        """The check passed these very bytes at build time, and it is deterministic."""
        known = self.case_set.passing_digests
        return bool(known) and not reply.error and digest(reply.payload) == known[index]

    def case(self, index: int) -> Case:
        return Case(**pickle.loads(self.case_set.cases[index]))

    def judge(self, index: int, reply: Reply | None = None) -> Failure | None:
        case = self.case(index)
        self.conversation.begin_case((self.case_set.calls[index], reply) if reply else None)
        try:
            self.check(self.student, case, self.variant)
            self.conversation.end_case()
        except (Wrong, NoAnswer) as error:
            return Failure(index, case, self.conversation.steps, error, self.conversation.prepared)
        return None
