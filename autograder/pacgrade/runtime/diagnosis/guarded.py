"""Runs a child that tries edits, and starts another where an edit ended it."""

import math
import pickle
import subprocess
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pacgrade.kit import Variant
from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.isolation.interpreters import start_python
from pacgrade.runtime.submission.compiled import all_imports, reachable
from pacgrade.runtime.submission.submission import Submission

MAX_MESSAGE = 2**20


@dataclass
class EditJob:
    bundle: str
    module: str
    filename: str
    source: bytes
    helpers: dict[str, bytes]
    packages: list[str]
    preload: list[str]
    megabytes: int
    variant: Variant
    request: Any  # what the child's own module needs
    stuck_seconds: float = 0.3  # on the clock, for one case
    tried: list[str] = field(default_factory=list)  # keys of edits; it grows as the child works
    is_finished: bool = False

    @classmethod
    def about(
        cls, bundle: Bundle, frozen: FrozenVariant, submission: Submission, request: Any
    ) -> "EditJob":
        helpers = reachable(submission.source, submission.helpers)
        imported = all_imports(submission.source, helpers)
        return cls(
            bundle=str(bundle.root.resolve()),
            module=frozen.assignment,
            filename=submission.filename,
            source=submission.source,
            helpers=helpers,
            packages=frozen.packages,
            preload=[name for name in frozen.packages if name in imported],
            megabytes=frozen.megabytes,
            variant=frozen.variant,
            request=request,
        )


def messages(module: str, job: EditJob, seconds: float = math.inf) -> Iterator[Any]:
    """What that module's `main` tells, until it is finished or so many seconds have passed."""
    deadline = time.monotonic() + seconds
    while not job.is_finished and (left := deadline - time.monotonic()) > 0:
        tried = len(job.tried)
        yield from _messages_of_one_child(module, job, min(left, threading.TIMEOUT_MAX))
        if len(job.tried) == tried:
            return  # no edit is to blame, so another child would end in the same way


def _messages_of_one_child(module: str, job: EditJob, seconds: float) -> Iterator[Any]:
    pipe = subprocess.PIPE
    process = start_python(module, [], False, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    timer = threading.Timer(seconds, process.kill)
    with process:
        try:
            timer.start()
            channel = wire.Channel(process.stdout.fileno(), process.stdin.fileno())
            channel.send(wire.SETTINGS, pickle.dumps(job))
            while not job.is_finished:
                kind, payload = channel.receive(MAX_MESSAGE)
                job.is_finished = kind == wire.STOPPED
                if kind == wire.LOADING:
                    job.tried.append(payload.decode(errors="replace"))
                elif kind == wire.ANSWER:
                    yield wire.decode(payload)
        except (EOFError, wire.Garbled):
            return
        finally:
            timer.cancel()
            process.kill()
