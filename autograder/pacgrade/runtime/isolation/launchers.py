"""The two ways to start a submission's workers: by forking, or as new interpreters."""

import os
import pickle
import signal
import socket
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.jobs import Readiness, SubmissionJob
from pacgrade.runtime.isolation.interpreters import SpawnedWorker


class SandboxFailure(Exception):
    """The grader's own processes failed, or something outside ended a worker."""


class Launcher(ABC):
    """Holds one submission, and runs one worker at a time."""

    readiness: Readiness
    pid: int

    @abstractmethod
    def start(self) -> wire.Channel: ...

    @abstractmethod
    def kill(self) -> None: ...

    @abstractmethod
    def finish(self, is_idle: bool) -> tuple[int, float]:
        """End the task. Returns the worker's exit code (minus the signal) and its CPU seconds."""

    @abstractmethod
    def close(self) -> None: ...


class ForkingLauncher(Launcher):
    def __init__(self, fork_server: socket.socket, job: SubmissionJob) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:  # open until it has arrived, or macOS may drop it on the way
            preload = " ".join(job.preload) + " "  # an empty message would not be sent
            socket.send_fds(fork_server, [preload.encode()], [theirs.fileno()])
            fork_server.recv(1)
        self._channel = wire.Channel(self._control.fileno(), self._control.fileno())
        self._channel.send(wire.SETTINGS, pickle.dumps(job))
        self.readiness = Readiness(**self._hear())

    def _hear(self) -> dict[str, Any]:
        try:
            message = dict(wire.decode(self._channel.receive()[1]))
        except EOFError:
            message = {"error": "The submission's supervisor ended."}
        if "error" in message:
            self.close()
            raise SandboxFailure(message["error"])
        return message

    def start(self) -> wire.Channel:
        self._worker, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [b"+"], [theirs.fileno()])
            self.pid = self._hear()["pid"]
        return wire.Channel(self._worker.fileno(), self._worker.fileno())

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)

    def finish(self, is_idle: bool) -> tuple[int, float]:
        with self._worker:
            self._control.sendall(b"-")
            ending = self._hear()
        return ending["code"], ending["cpu"]

    def close(self) -> None:
        self._control.close()


class SpawningLauncher(Launcher):
    """An interpreter is slow to start, so one that ends a task in good order does the next too."""

    def __init__(self, job: SubmissionJob, spare: SpawnedWorker | None) -> None:
        from pacgrade.runtime.worker.program import Program, Unreadable

        self._job = job
        self._channel: wire.Channel | None = self._brief(spare or SpawnedWorker())
        self._has_served = False
        self.readiness = Readiness()
        try:
            Program(job.module, job.filename, job.source)  # while the worker does the same
        except Unreadable as error:
            self.readiness = Readiness(unreadable=str(error))

    def _brief(self, worker: SpawnedWorker) -> wire.Channel:
        self._worker, self.pid = worker, worker.process.pid
        channel = wire.Channel(worker.process.stdout.fileno(), worker.process.stdin.fileno())
        channel.send(wire.SETTINGS, pickle.dumps(self._job))
        return channel

    def start(self) -> wire.Channel:
        if not self._channel:
            self._channel = self._brief(SpawnedWorker())
        elif self._has_served:
            self._channel.queue(wire.ABORT)  # ends the task before
        self._has_served = True
        return self._channel

    def kill(self) -> None:
        self._worker.process.kill()

    def finish(self, is_idle: bool) -> tuple[int, float]:
        if is_idle:
            return 0, 0.0
        self._channel = None
        self._worker.close()
        return self._worker.process.returncode, 0.0

    def close(self) -> None:
        if self._channel:
            self.finish(is_idle=False)
