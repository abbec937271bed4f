"""The process that holds one submission, and forks a worker for each of its tasks.

It compiles the submission but never runs it, so its limits and what it says can be trusted.
"""

import gc
import os
import pickle
import signal
import socket
import sys
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.jobs import Readiness, SubmissionJob
from pacgrade.runtime.worker.limits import address_space, limit_cpu, may_allocate, set_hard_limits
from pacgrade.runtime.worker.process import Worker
from pacgrade.runtime.worker.program import Program, Unreadable
from pacgrade.runtime.worker.rules import Importer

if TYPE_CHECKING:
    from pacgrade.runtime.isolation.confinement import Confinement

COMPILE_SECONDS = 15


class Supervisor:
    def __init__(self, descriptor: int, confinement: "Confinement | None") -> None:
        self.control = socket.socket(fileno=descriptor)
        self.channel = wire.Channel(descriptor, descriptor)
        self.confinement = confinement
        self.worker = 0

    def run(self) -> NoReturn:
        try:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(1, 2)
            signal.setitimer(signal.ITIMER_PROF, COMPILE_SECONDS)  # unhandled, so it kills
            self._tell(self._prepare(pickle.loads(self.channel.receive()[1]))._asdict())
            signal.setitimer(signal.ITIMER_PROF, 0)
            while True:
                command, descriptors, _, _ = socket.recv_fds(self.control, 1, 1)
                ending = self._end_worker()
                if not command:
                    break
                self._tell(self._start_worker(descriptors[0]) if descriptors else ending)
        except Exception:
            self._tell({"error": traceback.format_exc()})
        finally:
            self._end_worker()
            os._exit(0)

    def _tell(self, message: dict[str, Any]) -> None:
        self.channel.send(wire.ANSWER, wire.encode(message))

    def _prepare(self, job: SubmissionJob) -> Readiness:
        set_hard_limits(CORE=0, FSIZE=0, NOFILE=64)
        memory = address_space() + job.megabytes * 2**20
        if sys.platform == "linux":
            set_hard_limits(AS=memory)
        readiness = self._confine(job.secrets)._replace(has_its_memory=may_allocate(memory))
        try:
            self.program = Program(job.module, job.filename, job.source)
        except Unreadable as error:
            return readiness._replace(unreadable=str(error).encode(errors="replace").decode())
        self.importer = Importer(job.helpers, job.packages)
        for filename in job.helpers:
            module = filename.removesuffix(".py").rpartition("/")[2]
            if module.encode(errors="replace") in job.source:
                with suppress(Exception):  # compiled once here; a worker's import reports errors
                    self.importer.code_of(filename)
        gc.freeze()
        return readiness

    def _confine(self, secrets: list[str]) -> Readiness:
        confinement = self.confinement
        if not confinement:
            return Readiness()
        confinement.enter()
        exposed = [index for index, path in enumerate(secrets) if confinement.can_read(path)]
        return Readiness(
            layers=tuple(confinement.layers),
            exposed=tuple(exposed),
            can_read_python=all(map(confinement.can_read, confinement.code_folders)),
        )

    def _start_worker(self, descriptor: int) -> dict[str, Any]:
        self.worker = os.fork()
        if not self.worker:
            self.control.close()
            channel = wire.Channel(descriptor, descriptor)
            Worker(channel, self.program, self.importer).run(self._seal)
        os.close(descriptor)
        return {"pid": self.worker}

    def _seal(self, cpu_seconds: int) -> None:
        limit_cpu(cpu_seconds)
        if self.confinement:
            self.confinement.seal()

    def _end_worker(self) -> dict[str, Any]:
        if not self.worker:
            return {}
        worker, self.worker = self.worker, 0
        os.kill(worker, signal.SIGKILL)
        _, status, usage = os.wait4(worker, 0)
        return {"code": os.waitstatus_to_exitcode(status), "cpu": usage.ru_utime + usage.ru_stime}
