"""The two ways to reach student code: in a worker process, or in this one."""

import pickle
import signal
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.jobs import TaskJob
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.isolation.launchers import Launcher, SandboxFailure
from pacgrade.runtime.isolation.watchdog import Watchdog
from pacgrade.runtime.judge.no_answer import NoAnswer, decode_error
from pacgrade.runtime.worker.limits import LOAD_SECONDS

# Answers a student's call of a `Live` object; None ends the game.
Answerer = Callable[[bytes], bytes | None]

MAX_LOAD_FRAME = 50_000
MAX_LOAD_FRAMES = 100_000

# Confined code can send no signal, so these come from a person or from the machine.
_FROM_OUTSIDE = {"SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"}
_OVER_TIME = {wire.EXIT_OVER_TIME, -getattr(signal, "SIGXCPU", 24)}  # Windows has no such name


class Link:
    allowance = 0  # how many more bytes of answers will be read
    ended: NoAnswer | None = None  # why no further call can be made

    @property
    def lets_through(self) -> tuple[type[BaseException], ...]:
        """Exceptions that are no one's failure, such as a debugger's quit."""
        return ()

    def exchange(self, calls: list[bytes], answer: Answerer) -> Iterator[wire.Frame]:
        """The frames that the calls give. The caller stops at the last reply."""
        raise NotImplementedError


class LocalLink(Link):
    """For trusted code, and for a student's debugger. Values still cross the wire's format."""

    def __init__(self, module: Any, files: Collection[str]) -> None:
        from pacgrade.runtime.worker.calls import Caller

        self.caller = Caller(module, files, lambda request: None)
        self.caller.lets_through = (KeyboardInterrupt,)

    @property
    def lets_through(self) -> tuple[type[BaseException], ...]:
        return self.caller.lets_through

    def exchange(self, calls: list[bytes], answer: Answerer) -> Iterator[wire.Frame]:
        self.caller.ask = answer
        return self.caller.perform(calls)


class LoadingLink(Link):
    """To a copy of the submission that is loaded afresh, and lasts for one task."""

    cpu_seconds = 0.0
    loading_line = 0

    def load(self, job: TaskJob) -> tuple[tuple[str, ...], str]:
        """Run the file's top level. Returns notes on skipped lines, and what it printed."""
        raise NotImplementedError

    def close(self) -> int:
        raise NotImplementedError


class WorkerLink(LoadingLink):
    def __init__(self, launcher: Launcher, watchdog: Watchdog, seconds: float) -> None:
        self._launcher, self._watchdog, self._seconds = launcher, watchdog, seconds
        self._channel = launcher.start()
        self._running = True
        self._is_serving = False

    def load(self, job: TaskJob) -> tuple[tuple[str, ...], str]:
        self._watchdog.allow(LOAD_SECONDS)
        self._channel.send(wire.SETTINGS, pickle.dumps(job))
        printed = ""
        try:
            for _ in range(MAX_LOAD_FRAMES):
                kind, payload = self._receive(MAX_LOAD_FRAME)
                if kind == wire.LOADED:
                    self._watchdog.allow(self._seconds)
                    self._is_serving = True
                    return decode_error(payload)[2], printed
                if kind == wire.PRINTED:
                    printed = printable(payload.decode(errors="replace"))
                elif type(line := wire.decode(payload)) is int and 0 <= line < 2**31:
                    self.loading_line = line
            raise wire.Garbled
        except wire.Garbled:
            self.close()
            raise NoAnswer(Outcome.CRASHED, "wrote to the grader's own channel") from None

    def exchange(self, calls: list[bytes], answer: Answerer) -> Iterator[wire.Frame]:
        self._send(wire.CALLS, pickle.dumps(calls))
        while True:
            kind, payload = self._receive(max(self.allowance, 0) + wire.MAX_PRINTED)
            if kind != wire.CALLBACK:
                yield kind, payload
            elif (reply := answer(payload)) is None:
                self._send(wire.ABORT, b"")
            else:
                self._send(wire.RESUME, reply)

    def _send(self, kind: int, payload: bytes) -> None:
        self._watchdog.waiting = True
        self._channel.send(kind, payload)
        self._watchdog.waiting = False

    def _receive(self, limit: int) -> wire.Frame:
        self._watchdog.waiting = True
        try:
            return self._channel.receive(limit)
        except EOFError:
            raise self._cause_of_death() from None
        finally:
            self._watchdog.waiting = False

    def _cause_of_death(self) -> NoAnswer:
        self._is_serving = False
        code = self.close()
        if self._watchdog.fired:
            return NoAnswer(Outcome.OVER_TIME, "kept the grader waiting until its time ran out")
        if code in _OVER_TIME or self.cpu_seconds > self._seconds + LOAD_SECONDS:
            return NoAnswer(Outcome.OVER_TIME, "ran until its CPU time was used up")
        if code == wire.EXIT_OVER_MEMORY:
            return NoAnswer(Outcome.OVER_MEMORY, "used up the memory that a task may have")
        cause = f"exit code {code}, as os._exit() does"
        with suppress(ValueError):
            name = signal.Signals(-code).name
            if name in _FROM_OUTSIDE:
                raise SandboxFailure(f"Something outside the grader ended a worker with {name}.")
            cause = f"the signal {name}"
            if name == "SIGSEGV":  # a few built-ins, such as sorted, take kilobytes of stack a call
                cause += ", as a recursion that never ends can"
        return NoAnswer(Outcome.CRASHED, f"ended the whole process with {cause}")

    def close(self) -> int:
        if not self._running:
            return 0
        self._running = False
        self._watchdog.rest()
        code, self.cpu_seconds = self._launcher.finish(self._is_serving and not self.ended)
        return code
