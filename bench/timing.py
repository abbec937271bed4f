"""Times whole commands."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
PACGRADE = BIN / "pacgrade"
CORES = len(os.sched_getaffinity(0))
ONE_CORE = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
os.environ["PACGRADE_PYTHON"] = sys.executable
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Python's default, for both sides

Rows = dict[str, str]  # a figure for each measure


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # the most proportional set size that the command's processes held together


def against(theirs: float, ours: float) -> str:
    return f"{ours:.3f} s, {theirs / ours:.1f}x"


def run(*command: object, cwd: Path | None = None, status: int = 0) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if done.returncode != status:
        raise RuntimeError(f"{' '.join(words)} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def once(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def seconds(*command: object, cwd: Path | None = None, repeats: int = 1, status: int = 0) -> float:
    """The median wall time, after one run that fills the disk and bytecode caches if repeated."""
    runs = repeats + (repeats > 1)
    times = [once(lambda: run(*command, cwd=cwd, status=status)) for _ in range(runs)]
    return statistics.median(times[-repeats:])


def usage(*command: object) -> Usage:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        held = 0
        with suppress(psutil.Error):
            for member in [process, *process.children(recursive=True)]:
                with suppress(psutil.Error):
                    held += member.memory_full_info().pss
        peak = max(peak, held)
        time.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return Usage(time.perf_counter() - started, peak / 2**20)
