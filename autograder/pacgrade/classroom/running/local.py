"""Runs jobs on this machine. The judge is plain Python, so each core gets a process."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from pathlib import Path

from pacgrade.classroom.running.jobs import Finished, Job
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.judge.grader import Grader

JOBS_AHEAD = 4  # for each process; more would only put the class in memory

_grader: Grader  # in a process of the pool


def run_here(
    bundle: Bundle, secrets: list[Path] | None, jobs: Iterator[Job], processes: int
) -> Generator[Finished, None, None]:
    if processes == 1 or sys.platform != "linux":
        with Grader(bundle, secrets) as grader:
            yield from (job.run(grader) for job in jobs)
        return
    _ = bundle.checks  # imported once, for all the processes to share
    gc.freeze()  # or each one's collections would copy every inherited page
    # A process that dies ends its whole pool. Alone, a job shows whether it was the cause.
    while interrupted := (yield from _run_pool(bundle, secrets, jobs, processes)):
        for job in interrupted:
            if (yield from _run_pool(bundle, secrets, iter([job]), 1)):
                yield job.key, "The judge's process ended twice on this submission."


def _run_pool(
    bundle: Bundle, secrets: list[Path] | None, jobs: Iterator[Job], processes: int
) -> Generator[Finished, None, list[Job]]:
    """Returns the jobs that were left unfinished when a process died, if one did."""
    # Forked, since a new interpreter would start with the current folder, which may hold
    # students' files, on its path.
    context = multiprocessing.get_context("fork")
    running: dict[Future[Finished], Job] = {}
    unfinished: dict[str, Job] = {}
    with ProcessPoolExecutor(processes, context, _start_grader, (bundle, secrets)) as pool:
        try:
            while True:
                for job in islice(jobs, JOBS_AHEAD * processes - len(running)):
                    unfinished[job.key] = job
                    running[pool.submit(_run_job, job)] = job
                if not running:
                    return []
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    finished = future.result()
                    del unfinished[running.pop(future).key]
                    yield finished
        except BrokenProcessPool:
            return list(unfinished.values())
        except BaseException:
            for process in multiprocessing.active_children():
                process.terminate()  # or Ctrl-C would wait for each submission that hangs
            raise


def _start_grader(bundle: Bundle, secrets: list[Path] | None) -> None:
    global _grader
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
    _grader = Grader(bundle, secrets)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    command = multiprocessing.parent_process()
    assert command
    command.join()
    os._exit(0)


def _run_job(job: Job) -> Finished:
    finished = job.run(_grader)
    gc.collect()  # judging leaves cycles, which would pile up to megabytes
    return finished
