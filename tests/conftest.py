import fcntl
import os

import pytest
from hypothesis import settings

from commands import copy_course, pacgrade
from pacgrade.runtime.isolation.sandbox import Sandbox

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of the textbook rectangles, as `pacgrade build` writes it."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # one of them builds it for all
        shared = shared.parent
    with (shared / "built.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "built").exists():
            course = copy_course(tmp_path_factory.mktemp("course"))
            pacgrade("build", "rectangles", "--out", shared / "built", cwd=course)
    return shared / "built/rectangles/textbook"


@pytest.fixture(scope="session")
def solution(built):
    return (built / "solution/rectangles.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox([], []) as confined:
        yield confined
