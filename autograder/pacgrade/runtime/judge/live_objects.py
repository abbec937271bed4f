"""Answers a submission's calls on the `Live` objects that a check has passed to it."""

import io
import pickle
from collections.abc import Callable
from typing import Any

from pacgrade.kit import Live, Stream, Wrong
from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.judge.no_answer import NoAnswer
from pacgrade.runtime.judge.steps import Step

MAX_CALLBACKS = 100_000
ITEMS_AHEAD = 16  # of a `Stream`. Few, since student code could look at them without asking


class LiveObjects:
    def __init__(self, read: Callable[[bytes], Any]) -> None:
        self._read = read
        self.reset()

    def reset(self) -> None:
        self.lives: list[Live] = []
        self._asked: list[Step] = []
        self._verdict: Exception | None = None
        self._callbacks = 0

    def take(self) -> tuple[Exception | None, list[Step]]:
        """What ended the game, if anything did, and the calls since the last time."""
        taken = self._verdict, self._asked
        self._verdict, self._asked = None, []
        return taken

    def pack(self, value: Any) -> bytes:
        try:
            return pickle.dumps(value, protocol=4)
        except Live.StaysWithJudge:
            buffer = io.BytesIO()
            _LivePickler(buffer, self.lives).dump(value)
            return buffer.getvalue()

    def answer(self, request: bytes) -> bytes | None:
        self._callbacks += 1
        if self._callbacks > 2 * MAX_CALLBACKS:
            raise wire.Garbled
        try:
            if not self._verdict:
                return self.pack(self._call_live(request))
        except Exception as verdict:
            self._verdict = verdict
        return None

    def _call_live(self, request: bytes) -> Any:
        if self._callbacks > MAX_CALLBACKS:
            raise Wrong(f"It called the grader's object more than {MAX_CALLBACKS:,} times.")
        try:
            number, method, args, keywords, *served = self._read(request)
            live, args, keywords = self.lives[number], tuple(args), dict(keywords)
            if method not in live._methods():
                raise wire.Garbled
        except wire.TooLarge:
            raise Wrong(
                "It asked the grader's object far more than a right answer needs."
            ) from None
        except (wire.Garbled, TypeError, ValueError, IndexError):
            raise NoAnswer.from_garbled(wire.Garbled()) from None
        if not isinstance(live, Stream) or method != "__call__":
            return self._step(live, method, args, keywords)
        self._callbacks += len(served)
        for size in served:
            self._step(live, method, (size,), {})
        return self._step(live, method, args, keywords), live._upcoming(ITEMS_AHEAD)

    def _step(self, live: Live, method: str, args: Any, keywords: dict[str, Any]) -> Any:
        step = Step(live, method, (*args, *keywords.values()))
        self._asked.append(step)
        try:
            step.answer, step.returned = getattr(live, method)(*args, **keywords), True
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise Wrong(f"The arguments do not fit: {printable(str(error))}.") from None
        return step.answer


class _LivePickler(pickle.Pickler):
    def __init__(self, buffer: io.BytesIO, lives: list[Live]) -> None:
        super().__init__(buffer, protocol=4)
        self.lives = lives

    def reducer_override(self, value: Any) -> Any:
        from pacgrade.runtime.worker.calls import stand_in

        if not isinstance(value, Live):
            return NotImplemented
        self.lives.append(value)
        number, kind = len(self.lives) - 1, type(value).__name__
        return stand_in, (number, kind, value._methods(), isinstance(value, Stream))
