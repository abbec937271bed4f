"""Starts the interpreters that workers run in.

It imports little, so that a command can start one first, and import the rest meanwhile.
"""

import importlib.util
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

import pacgrade

_REPEATABLE = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONPYCACHEPREFIX")


def start_python(
    module: str, args: Sequence[str], confined: bool, likely: Sequence[str] = (), **streams: Any
) -> Any:
    """Runs the module's `main`. `likely` are packages to import first."""
    # This very engine, whose folder then leaves the path: in a release it holds student files.
    engine = os.path.dirname(pacgrade.__path__[0])
    path = [entry for entry in sys.path if os.path.isabs(entry)]
    code = (
        f"import sys; sys.path[:] = [{engine!a}]; import pacgrade; sys.path[:] = {path!a}; "
        f"from pacgrade.runtime.worker.preloading import preload; preload({list(likely)!a}); "
        f"from {module} import main; main()"
    )
    inherited = {name: value for name, value in os.environ.items() if name in _PASSED_ON}
    return subprocess.Popen(
        [sys.executable, "-c", code, *args],
        env={**(inherited if confined else os.environ), **_REPEATABLE},
        **streams,
    )


class ForkServer:
    def __init__(self, packages: Sequence[str], confined: bool, likely: Sequence[str] = ()) -> None:
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = start_python(
                "pacgrade.runtime.isolation.fork_server",
                [str(theirs.fileno()), "confined" if confined else "free", *packages],
                confined,
                likely,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )

    def close(self) -> None:
        self.control.close()
        self.process.wait()


class SpawnedWorker:
    """Where there is no fork. It waits for a submission on its stdin."""

    def __init__(self, likely: Sequence[str] = ()) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = start_python("pacgrade.runtime.worker.process", [], False, likely, **pipes)

    def close(self) -> None:
        with self.process:
            self.process.kill()


Interpreter = ForkServer | SpawnedWorker


def start_interpreter(
    packages: Sequence[str], confined: bool, likely: Sequence[str] = ()
) -> Interpreter | None:
    if sys.platform == "emscripten":  # a browser has no processes
        return None
    can_fork = hasattr(os, "fork") and importlib.util.find_spec("resource")
    return ForkServer(packages, confined, likely) if can_fork else SpawnedWorker(likely)
