"""Spreads independent work, such as that on variants, over the cores."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from pacgrade.runtime.isolation.cores import usable_cores

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_calls: list[Callable[[], Any]] = []  # forks inherit them, since a course's code cannot be pickled


def on_all_cores(work: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
    """The first is done here, so that the forks start with its imports and caches."""
    cores = usable_cores()
    if cores == 1 or len(items) < 3:
        return list(map(work, items))
    first = work(items[0])
    _calls[:] = [partial(work, item) for item in items[1:]]
    with ProcessPoolExecutor(min(cores, len(_calls)), multiprocessing.get_context("fork")) as pool:
        return [first, *pool.map(_call, range(len(_calls)))]


def _call(index: int) -> Any:
    return _calls[index]()
