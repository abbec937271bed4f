"""Limits on a worker's CPU time and memory."""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

LOAD_SECONDS = 2.0
QUICK_STATEMENT_SECONDS = 0.2


class Alarm:
    """Calls `ring(frame)` once the process has used so much more CPU time."""

    def __init__(self) -> None:
        self._deadline = math.inf
        self._ring: Callable[[FrameType | None], None] = print
        self._thread = threading.get_ident()
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self._on_signal)
        else:
            threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float, ring: Callable[[FrameType | None], None]) -> None:
        """The frame will be that of the thread which calls this."""
        self._thread = threading.get_ident()
        self._ring, self._deadline = ring, time.process_time() + seconds
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _on_signal(self, _number: int, frame: FrameType | None) -> None:
        is_this_thread = self._thread == threading.get_ident()
        self._ring(frame if is_this_thread else sys._current_frames()[self._thread])

    def _watch(self) -> None:
        while time.process_time() < self._deadline:
            time.sleep(0.05)
        self._ring(sys._current_frames()[self._thread])


def address_space() -> int:
    """The bytes that this process has mapped, or a generous guess."""
    try:
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 2**28


def may_allocate(size: int) -> bool:
    """Whether the limits that this process has leave it so many bytes."""
    import resource

    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return all(limit == resource.RLIM_INFINITY or limit >= size for limit in limits)


def limit_cpu(seconds: int) -> None:
    """SIGXCPU comes first, and says why. Under load, the time reported would be too low to."""
    import resource

    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 2))


def set_hard_limits(**limits: int) -> None:
    """Limits by their RLIMIT names, which student code cannot raise again."""
    import resource

    for name, value in limits.items():
        with suppress(ValueError):  # the machine's own limit is lower still
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))
