"""Grades a source on a task that a test makes up, with no course and no build."""

from types import SimpleNamespace

from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.judge.session import Session
from pacgrade.runtime.submission.submission import Submission


def grade_task(sandbox, task, checks, source, megabytes=200):
    """The result of each case set."""
    frozen = FrozenVariant("work", "Work", "textbook", {}, [], megabytes, "visible", [task])
    bundle = SimpleNamespace(checks=checks, library_files={})
    return Session(sandbox, bundle, frozen, Submission("work.py", source.encode())).run().case_sets
