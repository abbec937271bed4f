"""Sends a check's calls to one worker, and reads the replies."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.plain_data import Handle
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.judge.links import Link
from pacgrade.runtime.judge.live_objects import LiveObjects
from pacgrade.runtime.judge.no_answer import NoAnswer, NotRun
from pacgrade.runtime.judge.proxies import Remote
from pacgrade.runtime.judge.steps import Reply, Step


class Batch:
    """Replies that are read as they are wanted, so that one is judged while the next is made."""

    def __init__(self, replies: Iterable[Reply] = ()) -> None:
        self._unread = iter(replies)
        self.waiting: deque[Reply] = deque()

    def take(self) -> Reply | None:
        return self.waiting.popleft() if self.waiting else next(self._unread, None)

    def finish(self) -> None:
        """Read the rest. Until then, the worker can take no other call."""
        self.waiting += self._unread


class Conversation:
    """All that the judge and one worker say to each other."""

    def __init__(self, link: Link, stopped: Mapping[str, Outcome] | None = None) -> None:
        """`stopped` has the functions that ended earlier workers, and are not called again."""
        self.link = link
        self.stopped = stopped or {}
        self.called: set[str] = set()
        self.steps: list[Step] = []
        self.prepared: list[Step] = []  # every call of the case, shown or not
        self.received = self.calls_sent = 0
        self.live_objects = LiveObjects(self._read_callback)
        self.batch = Batch()
        self._queued: list[Step] = []
        self._ready: tuple[bytes, Reply] | None = None

    def begin_case(self, ready: tuple[bytes, Reply] | None = None) -> None:
        """`ready` is the case's first call with its reply, if a batch has already made it."""
        self.steps, self._queued, self._ready = [], [], ready
        self.prepared = []
        self.live_objects.reset()

    def end_case(self) -> None:
        if self._queued:
            self.call(self._queued.pop())

    def will_call(self, name: str) -> None:
        if name in self.stopped:
            raise NotRun(name, self.stopped[name])
        self.called.add(name)

    def prepare(self, owner: "Remote | None", name: str, args: tuple[Any, ...]) -> Step:
        if owner is None:
            self.will_call(name)
        step = Step(owner, name, args)
        self.prepared.append(step)
        if self._ready and not self.steps:
            step.request, step.reply = self._ready
        else:
            target = 0 if owner is None else owner._number
            step.request = self.live_objects.pack((target, name, args))
        return step

    def later(self, step: Step) -> None:
        self._queued.append(step)

    def call(self, step: Step) -> Any:
        for _ in self.call_all([step]):
            pass
        return step.answer

    def call_all(self, steps: list[Step]) -> Iterator[Any]:
        """Each step's answer. The transcript keeps only the one being judged, and its lead-up."""
        queued, self._queued = self._queued, []
        everything = queued + steps
        if everything and not everything[0].reply:
            replies = self.exchange([step.request for step in everything])
            for step, reply in zip(everything, replies):
                step.reply = reply
        for step in queued:
            self._take_answer(step)
        lead_up = len(self.steps)
        for step in steps:
            del self.steps[lead_up:]
            self._take_answer(step)
            yield step.answer

    def _take_answer(self, step: Step) -> None:
        assert step.reply, "a batch ends early only after an error"
        self.steps += [step, *step.reply.asked]
        if step.reply.error:
            raise step.reply.error
        step.answer, step.returned = self._decode(step.reply.payload), True

    def exchange(self, calls: list[bytes]) -> list[Reply]:
        """A reply to each call, or to those up to the failure that ended the batch."""
        self.batch.finish()
        return list(self._replies(calls))

    def begin_batch(self, calls: list[bytes]) -> None:
        """Like `exchange`, but the replies are then taken from `batch`."""
        self.batch = Batch(self._replies(calls))

    def _replies(self, calls: list[bytes]) -> Iterator[Reply]:
        self.calls_sent += len(calls)
        if self.link.ended:
            yield Reply(wire.RAISED, b"", "", self.link.ended)
            return
        left, printed, may_stop = len(calls), "", False
        try:
            for kind, payload in self.link.exchange(calls, self.live_objects.answer):
                if kind == wire.PRINTED and not printed:
                    printed = printable(payload.decode(errors="replace")) or " "
                    continue
                if kind == wire.STOPPED and may_stop:
                    return
                reply = self._read_reply(kind, payload, printed)
                yield reply
                left, printed, may_stop = left - 1, "", bool(reply.error)
                if not left or self.link.ended:
                    return
        except (NoAnswer, wire.Garbled) as error:
            self.link.ended = _ending(error, len(calls))
            yield self._reply(wire.RAISED, b"", printed, self.link.ended)

    def _read_reply(self, kind: int, payload: bytes, printed: str) -> Reply:
        if kind not in (wire.ANSWER, wire.LISTED, wire.RAISED):
            raise wire.Garbled
        failure = NoAnswer.from_error(payload) if kind == wire.RAISED else None
        self._count_received(len(payload))
        if failure and failure.outcome is Outcome.OVER_TIME:
            self.link.ended = failure
        return self._reply(kind, payload, printed, failure)

    def _reply(self, kind: int, payload: bytes, printed: str, failure: NoAnswer | None) -> Reply:
        verdict, asked = self.live_objects.take() if self.live_objects.lives else (None, ())
        return Reply(kind, payload, printed, verdict or failure, asked)

    def _read_callback(self, request: bytes) -> Any:
        self._count_received(len(request))
        return self._decode(request)

    def _count_received(self, size: int) -> None:
        self.received += size
        self.link.allowance -= size
        if self.link.allowance < 0:
            raise wire.TooLarge

    def _decode(self, payload: bytes) -> Any:
        try:
            return wire.decode(payload, self._remote)
        except wire.Garbled as error:
            raise NoAnswer.from_garbled(error) from None

    def _remote(self, handle: Handle) -> "Remote":
        return Remote(self, handle.number, handle.kind[:40])


def _ending(error: Exception, batch_size: int) -> NoAnswer:
    if isinstance(error, wire.Garbled):
        return NoAnswer.from_garbled(error)
    assert isinstance(error, NoAnswer)
    call = f"This call, or one of the next {wire.BULK}," if batch_size > wire.BULK else "It"
    return NoAnswer(error.outcome, f"{call} {error}.")
