"""Imports a submission's modules ahead of it: once for all tasks, and not on its own time."""

from collections.abc import Iterable
from contextlib import suppress


def preload(names: Iterable[str]) -> None:
    for name in names:
        with suppress(ImportError):  # the submission's own import will say so
            __import__(name)
