"""Keeps the warm process, and refuses to go on where it cannot hide the secrets."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.jobs import Readiness, SubmissionJob
from pacgrade.runtime.isolation.interpreters import ForkServer, Interpreter, start_interpreter
from pacgrade.runtime.isolation.launchers import (
    ForkingLauncher,
    Launcher,
    SpawningLauncher,
)
from pacgrade.runtime.submission.compiled import all_imports, reachable
from pacgrade.runtime.submission.submission import Submission

# Imported before the fork if the submission imports them, rather than once for every task.
_WORTH_PRELOADING = [
    "bisect", "cmath", "copy", "dataclasses", "heapq", "inspect", "json", "logging", "numpy.random",
    "pathlib", "statistics",
]  # fmt: skip


class Sandbox:
    """Starts workers. `secrets` are the paths that they must not read; None is no confinement."""

    def __init__(
        self,
        packages: Sequence[str],
        secrets: Sequence[Path] | None,
        started: Interpreter | None = None,
    ) -> None:
        """`started` is from an earlier `start_interpreter` with the same settings."""
        self.packages = list(packages)
        self.confined = secrets is not None
        self.secrets = [str(path.resolve()) for path in secrets or []]
        if self.confined and sys.platform != "linux":
            raise UserError(_unsafe("Confinement needs Linux (on Windows, use WSL 2)"))
        # A package slows every fork, so submissions that import none have their own fork server.
        self._fork_servers: dict[bool, ForkServer] = {}
        self._spare = started or start_interpreter(packages, self.confined)
        self._can_fork = isinstance(self._spare, ForkServer)

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for interpreter in filter(None, [self._spare, *self._fork_servers.values()]):
            interpreter.close()

    def _take_spare(self) -> Any:
        spare, self._spare = self._spare, None
        return spare

    def _fork_server(self, has_packages: bool) -> ForkServer:
        fork_server = self._fork_servers.get(has_packages)
        if not fork_server or fork_server.process.poll() is not None:
            fork_server = self._take_spare() or ForkServer(self.packages, self.confined)
            self._fork_servers[has_packages] = fork_server
        return fork_server

    def launcher(
        self, module: str, submission: Submission, libraries: dict[str, bytes], megabytes: int
    ) -> Launcher:
        helpers = reachable(submission.source, submission.helpers | libraries)
        imported = all_imports(submission.source, helpers)
        job = SubmissionJob(
            module=module,
            filename=submission.filename,
            source=submission.source,
            helpers=helpers,
            megabytes=megabytes,
            packages=self.packages,
            secrets=self.secrets,
            preload=[name for name in [*self.packages, *_WORTH_PRELOADING] if name in imported],
        )
        if not self._can_fork:
            return SpawningLauncher(job, self._take_spare())
        fork_server = self._fork_server(has_packages=not imported.isdisjoint(self.packages))
        launcher = ForkingLauncher(fork_server.control, job)
        if self.confined and (danger := self._danger(launcher.readiness)):
            launcher.close()
            raise UserError(_unsafe(danger))
        return launcher

    def _danger(self, readiness: Readiness) -> str:
        if not {"user", "landlock"} & set(readiness.layers):
            return "This kernel has no Landlock (Linux 5.13 or later), so run the grader as root"
        if not readiness.can_read_python:
            return (
                f"This kernel has no Landlock, and other users cannot read {sys.base_prefix} or "
                f"{sys.prefix}. Install Python and pacgrade outside root's home folder"
            )
        if exposed := ", ".join(self.secrets[index] for index in readiness.exposed):
            if "landlock" in readiness.layers:
                return f"Student code could read {exposed}. Move it out of Python's own folders"
            return f"Student code could read {exposed}. Close it to others with chmod go-rwx"
        return ""


def _unsafe(cause: str) -> str:
    return (
        f"Student code cannot be confined here. {cause}. "
        "To grade files that you trust without confinement, pass --unconfined."
    )
