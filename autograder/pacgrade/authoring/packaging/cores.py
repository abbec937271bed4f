"""Spreads independent work, such as that on variants, over the cores."""

import gc
import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from pacgrade.runtime.isolation.cores import usable_cores

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_calls: list[Callable[[], Any]] = []  # forks inherit them, since a course's code cannot be pickled


def on_all_cores(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    """The first is done here, so that the forks start with its imports and caches."""
    cores = usable_cores()
    if cores == 1 or len(items) < 3:
        yield from map(work, items)
        return
    yield work(items[0])
    yield from _in_forks([partial(work, item) for item in items[1:]], cores)


def in_a_fork(work: Callable[[], Outcome]) -> Outcome:
    """So that the memory that it takes, as for its imports, is given back."""
    if sys.platform != "linux":
        return work()
    (outcome,) = _in_forks([work], 1)
    return outcome


def _in_forks(calls: list[Callable[[], Outcome]], cores: int) -> Iterator[Outcome]:
    _calls[:] = calls
    gc.collect()
    # A collector that walked the inherited objects would make each fork copy them.
    pool = ProcessPoolExecutor(
        min(cores, len(calls)), multiprocessing.get_context("fork"), initializer=gc.freeze
    )
    try:
        yield from pool.map(_call, range(len(calls)))
    finally:
        pool.shutdown(cancel_futures=True)


def _call(index: int) -> Any:
    gc.collect()  # figures and modules are cycles, and the last call's would otherwise linger
    return _calls[index]()
